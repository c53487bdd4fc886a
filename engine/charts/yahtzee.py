"""The pictures of the Yahtzee page."""

import altair as alt
import pandas as pd

from .common import BLUE, GREY, HEIGHT, ORANGE, Chart, colours, whole_axis


def final_scores(scores: pd.DataFrame, percentiles: pd.DataFrame, mine: int) -> Chart:
    """The chance of each final score, coloured by whether it is below `mine`, with percentiles marked."""
    below, rest = f"Below {mine}", f"{mine} or more"
    sides = scores.assign(
        side=[below if score < mine else rest for score in scores.Score],
        left=scores.Score - 0.5,
        right=scores.Score + 0.5,
    )
    whole = alt.Axis(format="d", tickMinStep=1, tickCount=10)
    bars = (
        alt.Chart(sides, height=HEIGHT)
        .mark_rect()
        .encode(
            x=alt.X("left:Q", title="Final score", scale=alt.Scale(zero=False, nice=False), axis=whole),
            x2="right:Q",
            y=alt.Y("Chance:Q", scale=alt.Scale(domain=[0, 1.15 * scores.Chance.max()]), axis=alt.Axis(format=".2~%")),
            y2=alt.datum(0),
            color=colours("side", {below: BLUE, rest: ORANGE}),
            tooltip=["Score:Q", alt.Tooltip("Chance:Q", format=".4%"), alt.Tooltip("At most:Q", format=".4%")],
        )
    )
    marks = alt.Chart(percentiles).encode(x="Score:Q", tooltip=["Percentile:N", "Score:Q"])
    labels = marks.mark_text(align="left", baseline="top", dx=3, color=GREY)
    return bars + marks.mark_rule(color=GREY, strokeDash=[3, 3]) + labels.encode(y=alt.value(0), text="Percentile:N")


def game_so_far(decisions: pd.DataFrame) -> Chart:
    """The expected final score after each decision, from `Review.frame`. A mistake is marked by what it cost."""
    steps = decisions.assign(decision=range(1, len(decisions) + 1))
    base = alt.Chart(steps, height=260).encode(
        x=alt.X("decision:Q", title="Decision", scale=alt.Scale(nice=False), axis=whole_axis()),
        y=alt.Y("value:Q", title="Expected final score", scale=alt.Scale(zero=False)),
        tooltip=[
            *("turn:Q", "dice:N", "played:N", "best:N"),
            *(alt.Tooltip(f"{column}:Q", format=".2f") for column in ("luck", "cost", "value")),
        ],
    )
    size = alt.Size("cost:Q", title="Points lost", scale=alt.Scale(range=[20, 300]), legend=alt.Legend(orient="top"))
    mistakes = base.transform_filter("datum.cost > 0").mark_circle(color=ORANGE, opacity=0.9).encode(size=size)
    return base.mark_line(color=BLUE) + mistakes


def gains(departures: pd.DataFrame) -> Chart:
    """What playing to win gains and gives up, on each roll where it departs from playing for points."""
    return (
        alt.Chart(departures, height=300)
        .mark_circle(size=70, color=BLUE, opacity=0.7)
        .encode(
            x=alt.X("Points given up:Q", title="Expected points given up"),
            y=alt.Y("Gain:Q", title="Gain, in percentage points"),
            tooltip=[
                *(f"{column}:N" for column in ("Dice", "For points", "To win")),
                *(alt.Tooltip(f"{column}:Q", format=".3~g") for column in ("Gain", "Points given up")),
            ],
        )
    )


def anchor_counts(counts: pd.DataFrame) -> Chart:
    """Anchors for one player and for two, as the card fills up."""
    long = counts.melt("Open boxes", var_name="Game", value_name="Anchors")
    return (
        alt.Chart(long, height=300)
        .mark_line(point=True)
        .encode(
            x=alt.X("Open boxes:Q", scale=alt.Scale(reverse=True, nice=False), axis=alt.Axis(tickMinStep=1)),
            y=alt.Y("Anchors:Q", scale=alt.Scale(type="log"), axis=alt.Axis(values=[1, 1e3, 1e6, 1e9], format=",d")),
            color=colours("Game", dict(zip(counts.columns[1:], (BLUE, ORANGE), strict=True))),
            tooltip=["Game:N", "Open boxes:Q", alt.Tooltip("Anchors:Q", format=",d")],
        )
    )
