"""The chart of a sweep: how a figure changes as one of a game's rules does."""

from collections.abc import Callable
from typing import NamedTuple

import altair as alt
import pandas as pd

from . import axes, keys
from .common import GREY, Chart, clickable
from .panels import WHOLE, AxisKind
from .plot import Plot, Table


class Unit(NamedTuple):
    """How a kind of figure is drawn."""

    title: str
    axis: AxisKind
    scale: Callable[..., alt.Scale]
    tooltip_format: str


class Field(NamedTuple):
    name: str
    unit: Unit


class _Setting(NamedTuple):
    """What is varied."""

    title: str
    axis: AxisKind


_POINTS = Unit("Hold at", axes.counts, axes.around, ",d")
_TURNS = Unit("Expected turns", axes.numbers, axes.around, ",.5~g")
_CHANCE = Unit("Chance of winning", axes.chances, axes.around_chances, ".4~p")

FIELDS = {  # the columns of a `pig.sweep`
    "best_threshold": Field("Best threshold", _POINTS),
    "threshold_turns": Field("Turns at the best threshold", _TURNS),
    "optimal_turns": Field("Turns with optimal play", _TURNS),
    "first_player": Field("The first player wins", _CHANCE),
    "optimal_against_threshold": Field("Optimal play beats the best threshold", _CHANCE),
    "game_turns": Field("Turns of two players together", _TURNS),
}
EVERY_FIELD = FIELDS | {  # with those that only a `push_luck.sweep` has
    "turn_score": Field(
        "The most that a turn can average", Unit("Expected points", axes.numbers, axes.around, ",.5~g")
    ),
    "head_start": Field("Fair, for the second player", Unit("Head start", axes.whole_numbers, axes.around, ",d")),
    "skill": Field("The best reply beats random play", _CHANCE),
}


def sweep(table: pd.DataFrame, across: str, *, here: float | None = None) -> Chart:
    """A line for each column of a `sweep` whose labels are numbers. `across` says what those are.

    The columns should share a unit. A dashed line marks the label `here`.
    """
    return sweep_plot(table, across, here=here, is_clickable=True).chart()


def sweep_plot(table: pd.DataFrame, across: str, *, here: float | None, is_clickable: bool) -> Plot:
    fields = tuple(map(str, table.columns))
    names = {field: EVERY_FIELD[field].name for field in fields}
    points = table.rename(columns=names).rename_axis("setting").reset_index()
    points = points.melt("setting", var_name="line", value_name="figure").dropna().astype({"figure": float})
    ends = (points.figure.min(), points.figure.max())
    are_counts = bool(((points.setting >= 0) & (points.setting % 1 == 0)).all())
    setting = _Setting(across, axes.counts if are_counts else axes.numbers)
    return Plot(_sweep, points=points, fields=fields, across=setting, ends=ends, here=here, is_clickable=is_clickable)


def _sweep(
    points: Table,
    fields: tuple[str, ...],
    across: _Setting,
    ends: tuple[float, float],
    here: float | None,
    is_clickable: bool,
) -> Chart:
    unit = EVERY_FIELD[fields[0]].unit
    x = WHOLE.x("setting", across.title, alt.Scale(padding=8), across.axis)
    y = WHOLE.y("figure", unit.title, unit.scale(ends), unit.axis)
    tooltip = [
        alt.Tooltip("setting:Q", title=across.title),
        alt.Tooltip("figure:Q", title="exact", format=unit.tooltip_format),
    ]
    lines = alt.Chart(points).encode(x, y, keys.colours("line", [EVERY_FIELD[field].name for field in fields]))
    dots = lines.mark_circle(size=30, opacity=1, cursor="pointer" if is_clickable else "default")
    dots = dots.encode(tooltip=tooltip)
    if is_clickable:
        dots = clickable(dots, "point", ["setting"], nearest=True)

    guides = []
    if unit == _CHANCE and ends[0] < 0.5 < ends[1]:
        guides.append(alt.Chart(pd.DataFrame({"even": [0.5]})).mark_rule(color=GREY).encode(y="even:Q"))
    if here is not None:
        now = alt.Chart(pd.DataFrame({"setting": [here]}))
        guides.append(now.mark_rule(color=GREY, strokeDash=[5, 4], strokeWidth=2).encode(x))
    return alt.layer(*guides, lines.mark_line(), dots).properties(height=270)
