"""The pictures of the Yahtzee page."""

import altair as alt
import numpy as np
import pandas as pd

from . import axes, keys
from .common import GREY, Chart
from .plot import Plot, Table

_SIDES = ("Below yours", "Yours or more")
_SCORES_HEIGHT = 220
_ROOM_FOR_LABELS = 1.2  # the axis is so many times as high as the highest bar


def final_scores(scores: pd.DataFrame, percentiles: pd.DataFrame, mine: int) -> Chart:
    """The chance of each final score, coloured by whether it is below `mine`, with percentiles marked."""
    return final_scores_plot(scores, percentiles, mine).chart()


def final_scores_plot(scores: pd.DataFrame, percentiles: pd.DataFrame, mine: int) -> Plot:
    below, rest = _SIDES
    bars = scores.assign(side=np.where(scores.Score < mine, below, rest))
    marks = percentiles.assign(line=range(len(percentiles)), top=min(_ROOM_FOR_LABELS * scores.Chance.max(), 1))
    return Plot(_final_scores, bars=bars, percentiles=marks)


def _final_scores(bars: Table, percentiles: Table) -> Chart:
    tight = alt.Scale(zero=False, nice=False)
    columns = (
        alt.Chart(bars)
        .transform_calculate(left="datum.Score - 0.5", right="datum.Score + 0.5")
        .mark_rect(aria=False)
        .encode(
            x=alt.X("left:Q", title="Final score", scale=tight, axis=axes.counts(tickCount=10)),
            x2=alt.X2("right"),
            y=alt.Y("Chance:Q", title="Chance", axis=axes.chances()),
            y2=alt.Y2Datum(0),
            color=keys.colours("side", _SIDES),
            tooltip=[
                alt.Tooltip("Score:Q"),
                *(alt.Tooltip(f"{name}:Q", format=".4%") for name in ("Chance", "At most")),
            ],
        )
    )
    marks = alt.Chart(percentiles).encode(
        alt.X("Score:Q"), tooltip=[alt.Tooltip("Percentile:N"), alt.Tooltip("Score:Q")]
    )
    dashes = marks.mark_rule(color=GREY, strokeDash=[3, 3]).encode(y=alt.Y("top:Q"), y2=alt.Y2Datum(0))
    a_line_each = alt.ExprRef("12 * datum.line")  # or close percentiles would be written over each other
    labels = marks.mark_text(align="left", baseline="top", dx=3, dy=a_line_each)
    layers = columns, dashes, labels.encode(y=alt.value(0), text=alt.Text("Percentile:N"))
    return alt.layer(*layers).properties(height=_SCORES_HEIGHT)


def game_so_far(decisions: pd.DataFrame) -> Chart:
    """The expected final score after each decision, from `Review.frame`. A mistake is marked by what it cost."""
    steps = decisions.assign(decision=range(1, len(decisions) + 1))
    base = alt.Chart(steps, height=260).encode(
        x=alt.X("decision:Q", title="Decision", scale=alt.Scale(nice=False), axis=axes.counts()),
        y=alt.Y("value:Q", title="Expected final score", axis=axes.numbers(), scale=axes.around(steps.value)),
        tooltip=[
            *("turn:Q", "dice:N", "played:N", "best:N"),
            *(alt.Tooltip(f"{column}:Q", format=".2f") for column in ("luck", "cost", "value")),
        ],
    )
    line = base.mark_line(point=len(steps) == 1)
    if not (steps.cost > 0).any():
        return line
    size = keys.sizes("cost", "Points lost")
    mistakes = base.transform_filter("datum.cost > 0").mark_circle(opacity=0.9).encode(size)
    return line + keys.coloured(mistakes, "Cost")


def gains(departures: pd.DataFrame) -> Chart:
    """What playing to win gains and gives up, on each roll where it departs from playing for points."""
    return (
        alt.Chart(departures, height=300)
        .mark_circle(size=70, opacity=0.7)
        .encode(
            x=alt.X("Points given up:Q", title="Expected points given up", axis=axes.numbers()),
            y=alt.Y("Gain:Q", title="Gain, in percentage points", axis=axes.numbers()),
            tooltip=[
                *(f"{column}:N" for column in ("Dice", "For points", "To win")),
                *(alt.Tooltip(f"{column}:Q", format=".3~g") for column in ("Gain", "Points given up")),
            ],
        )
    )


def anchor_counts(counts: pd.DataFrame) -> Chart:
    """Anchors for one player and for two, as the card fills up."""
    long = counts.melt("Open boxes", var_name="Game", value_name="Anchors")
    scale, ticks = axes.logarithmic(long.Anchors)
    return (
        alt.Chart(long, height=300)
        .mark_line(point=True)
        .encode(
            x=alt.X("Open boxes:Q", scale=alt.Scale(reverse=True, nice=False), axis=axes.counts()),
            y=alt.Y("Anchors:Q", scale=scale, axis=axes.counts(values=ticks)),
            color=keys.colours("Game", list(counts.columns[1:])),
            tooltip=["Game:N", "Open boxes:Q", alt.Tooltip("Anchors:Q", format=",d")],
        )
    )
