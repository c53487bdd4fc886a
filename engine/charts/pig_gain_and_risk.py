"""What one more throw of Pig stands to gain, against what it risks."""

import altair as alt
import pandas as pd

from . import axes, keys
from .common import Chart
from .plot import Plot, Table

# The words Roll and Hold stand where their areas are wide. On a long axis, Roll's is too small to hold one.
_ROOM_FOR_A_WORD = "(datum.turn_total == 5 && datum.highest <= 80) || datum.turn_total == round(datum.highest * 7 / 8)"


def gain_and_risk_plot(stakes: pd.DataFrame, yours: int) -> Plot:
    """`stakes` is a `pig.gain_and_risk`, and a line marks the turn total that is `yours`."""
    return Plot(_gain_and_risk, stakes=stakes.assign(is_yours=stakes.turn_total == yours))


def _gain_and_risk(stakes: Table) -> Chart:
    across = alt.X("turn_total:Q", title="Turn total", axis=axes.counts(), scale=alt.Scale(nice=False))
    colour = keys.colours("kind", ["Gain", "Risk", "You"])
    base = alt.Chart(stakes).encode(across)

    def between(move: str, where: str) -> Chart:
        shade = alt.Fill("move:N", scale=alt.Scale(domain=["Roll", "Hold"]), legend=None)
        part = base.transform_filter(where).transform_calculate(move=f"'{move}'")
        return part.mark_area(opacity=0.22, aria=False).encode(_points("gain"), alt.Y2("risk"), shade)

    lines = base.transform_calculate(Gain="datum.gain", Risk="datum.risk").transform_fold(
        ["Gain", "Risk"], as_=["kind", "points"]
    )
    moves = (
        base.transform_joinaggregate(highest="max(turn_total)")
        .transform_filter(_ROOM_FOR_A_WORD)
        .transform_calculate(middle="(datum.gain + datum.risk) / 2", move="datum.gain > datum.risk ? 'Roll' : 'Hold'")
    )
    crossing = base.transform_filter("datum.gain == datum.risk")
    yours = base.transform_filter("datum.is_yours").transform_calculate(kind="'You'")
    return alt.layer(
        between("Roll", "datum.gain >= datum.risk"),
        between("Hold", "datum.gain <= datum.risk"),
        lines.mark_line(strokeWidth=2.5).encode(_points("points"), colour),
        yours.mark_rule(strokeWidth=3).encode(colour),
        moves.mark_text(fontSize=14, fontWeight="bold").encode(_points("middle"), text="move:N"),
        crossing.mark_text(fontSize=14, fontWeight="bold", dy=-13).encode(_points("gain"), text="turn_total:Q"),
    ).properties(height=240)


def _points(field: str) -> alt.Y:
    return alt.Y(f"{field}:Q", title="Mean points of one more roll", axis=axes.numbers())
