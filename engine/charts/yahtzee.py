"""The pictures of the Yahtzee page."""

import altair as alt
import pandas as pd

from . import axes, keys
from .common import BLUE, GREY, HEIGHT, ORANGE, Chart


def final_scores(scores: pd.DataFrame, percentiles: pd.DataFrame, mine: int) -> Chart:
    """The chance of each final score, coloured by whether it is below `mine`, with percentiles marked."""
    below, rest = f"Below {mine}", f"{mine} or more"
    sides = scores.assign(
        side=[below if score < mine else rest for score in scores.Score],
        left=scores.Score - 0.5,
        right=scores.Score + 0.5,
    )
    whole = axes.counts(tickCount=10)
    bars = (
        alt.Chart(sides, height=HEIGHT)
        .mark_rect()
        .encode(
            x=alt.X("left:Q", title="Final score", scale=alt.Scale(zero=False, nice=False), axis=whole),
            x2="right:Q",
            y=alt.Y("Chance:Q", scale=axes.up_to_chances(1.15 * scores.Chance), axis=axes.chances()),
            y2=alt.datum(0),
            color=keys.colours("side", {below: BLUE, rest: ORANGE}),
            tooltip=["Score:Q", alt.Tooltip("Chance:Q", format=".4%"), alt.Tooltip("At most:Q", format=".4%")],
        )
    )
    numbered = percentiles.assign(line=range(len(percentiles)))
    marks = alt.Chart(numbered).encode(x="Score:Q", tooltip=["Percentile:N", "Score:Q"])
    dashes = marks.mark_rule(color=GREY, strokeDash=[3, 3])
    a_line_each = alt.ExprRef("12 * datum.line")  # or close percentiles would be written over each other
    labels = marks.mark_text(align="left", baseline="top", dx=3, dy=a_line_each, color=GREY)
    return bars + dashes + labels.encode(y=alt.value(0), text="Percentile:N")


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
    line = base.mark_line(color=BLUE, point=len(steps) == 1)
    if not (steps.cost > 0).any():
        return line
    size = keys.sizes("cost", "Points lost")
    mistakes = base.transform_filter("datum.cost > 0").mark_circle(color=ORANGE, opacity=0.9).encode(size=size)
    return line + mistakes


def gains(departures: pd.DataFrame) -> Chart:
    """What playing to win gains and gives up, on each roll where it departs from playing for points."""
    return (
        alt.Chart(departures, height=300)
        .mark_circle(size=70, color=BLUE, opacity=0.7)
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
            color=keys.colours("Game", dict(zip(counts.columns[1:], (BLUE, ORANGE), strict=True))),
            tooltip=["Game:N", "Open boxes:Q", alt.Tooltip("Anchors:Q", format=",d")],
        )
    )
