"""The charts of a class's board. Each draws the theory only if its table has it, so a hidden one shapes no axis."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from . import axes, keys
from .common import GREY, Chart
from .plot import Plot, Table

CLASS = "The class"
_HEIGHT = 240
_DOT: dict[str, Any] = {"filled": True, "size": 110, "opacity": 0.75}
_PAST_THE_BEST = 2  # the curve runs to so many times the best threshold, or to the highest guess
_ABOVE_THE_DOTS = 1.6  # it leaves the picture at so many times the highest dot, or its own lowest point


def guesses_plot(thresholds: pd.Series, best: int | None = None) -> Plot:
    """How many pupils chose each threshold, and perhaps a line at the `best`."""
    counts = thresholds.value_counts().sort_index()
    bars = pd.DataFrame({"first": counts.index, "last": counts.index, "pupils": counts.to_numpy()})
    return Plot(_guesses, bars=bars, best=best)


def _guesses(bars: Table, best: int | None) -> Chart:
    colour = keys.colours("kind", [CLASS] if best is None else [CLASS, "Best"])
    tooltip = [alt.Tooltip("first:Q", title="hold at"), alt.Tooltip("pupils:Q")]
    layers = [_columns(bars, _threshold("left"), "pupils", "Pupils").encode(colour, tooltip=tooltip)]
    if best is not None:
        line = alt.Chart(pd.DataFrame({"threshold": [best], "kind": "Best"})).mark_rule(strokeWidth=2.5)
        layers.append(line.encode(_threshold("threshold"), colour))
    return alt.layer(*layers).properties(height=_HEIGHT)


def games_plot(bars: pd.DataFrame, unit: str) -> Plot:
    """The class's `games` in bars from `first` to `last`, under a line of those `expected`. `unit` names the axis."""
    return Plot(_games, bars=bars, unit=unit, has_exact="expected" in bars)


def _games(bars: Table, unit: str, has_exact: bool) -> Chart:
    def across(field: str) -> alt.X:
        return alt.X(f"{field}:Q", title=unit, axis=axes.counts(), scale=alt.Scale(nice=False, zero=False))

    colour = keys.colours("kind", [CLASS, "Exact"] if has_exact else [CLASS])
    tooltip = [alt.Tooltip("first:Q", title="from"), alt.Tooltip("last:Q", title="to"), alt.Tooltip("games:Q")]
    if has_exact:
        tooltip.append(alt.Tooltip("expected:Q", format=".2f"))
    layers = [_columns(bars, across("left"), "games", "Games").encode(colour, tooltip=tooltip)]
    if has_exact:
        exact = alt.Chart(bars).transform_calculate(kind="'Exact'", middle="(datum.first + datum.last) / 2")
        line = exact.mark_line(point=alt.OverlayMarkDef(aria=False))
        layers.append(line.encode(across("middle"), _count("expected", "Games"), colour, tooltip=tooltip))
    return alt.layer(*layers).properties(height=_HEIGHT)


def curve_to_draw(curve: pd.DataFrame, dots: pd.DataFrame, best: int) -> pd.DataFrame:
    """The part of the `exact` means by `threshold` that lies around the best and the dots."""
    rightmost = np.max(dots.threshold.to_numpy(), initial=_PAST_THE_BEST * best)
    highest = _ABOVE_THE_DOTS * np.max(dots.result.to_numpy(), initial=curve.exact.iloc[best - 1])
    is_drawn: pd.Series = (curve.threshold <= rightmost) & (curve.exact <= highest)
    return curve[is_drawn]


def dots_plot(dots: pd.DataFrame, curve: pd.DataFrame | None, unit: str) -> Plot:
    """Each pupil at their `threshold` and mean `result`, and perhaps the `exact` mean of each threshold."""
    return Plot(_dots, dots=dots, curve=curve, unit=unit, has_names="name" in dots)


def _dots(dots: Table, curve: Table | None, unit: str, has_names: bool) -> Chart:
    def up(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", title=f"{unit} on average", axis=axes.numbers(), scale=alt.Scale(zero=True))

    colour = keys.colours("kind", [CLASS] if curve is None else [CLASS, "Exact"])
    layers = []
    if curve is not None:
        line = alt.Chart(curve).transform_calculate(kind="'Exact'").mark_line()
        tooltip = [alt.Tooltip("threshold:Q"), alt.Tooltip("exact:Q", format=".2f")]
        layers.append(line.encode(_threshold("threshold"), up("exact"), colour, tooltip=tooltip))
    pupils = alt.Chart(dots).transform_calculate(kind=f"'{CLASS}'").mark_point(**_DOT)
    tooltip = [*_who(has_names), alt.Tooltip("result:Q", title=unit.lower(), format=".2f")]
    layers.append(pupils.encode(_threshold("threshold"), up("result"), colour, tooltip=tooltip))
    return alt.layer(*layers).properties(height=_HEIGHT)


def luck_and_skill_plot(dots: pd.DataFrame, unit: str) -> Plot:
    """Each pupil's `luck` and `skill`. Both axes reach as far as the larger, so that the two can be compared."""
    reach = 1.05 * np.max(dots[["luck", "skill"]].abs().to_numpy(), initial=1)
    side = -1 if dots.skill.sum() < 0 else 1  # skill has only one sign
    corners = pd.DataFrame({"luck": [-reach, reach], "skill": [0, side * reach]})
    return Plot(_luck_and_skill, dots=dots, corners=corners, unit=unit, has_names="name" in dots)


def _luck_and_skill(dots: Table, corners: Table, unit: str, has_names: bool) -> Chart:
    across = alt.X("luck:Q", title=f"Luck: {unit.lower()} added by the dice", axis=axes.numbers())
    up = alt.Y("skill:Q", title=["Skill: " + unit.lower(), "added by decisions"], axis=axes.numbers())
    unseen = alt.Chart(corners).mark_point(opacity=0, aria=False).encode(across, up)
    no_luck = alt.Chart(corners).transform_calculate(luck="0").mark_rule(color=GREY, aria=False).encode(across)
    tooltip = [*_who(has_names), alt.Tooltip("luck:Q", format="+.2f"), alt.Tooltip("skill:Q", format="+.2f")]
    pupils = keys.coloured(alt.Chart(dots).mark_point(**_DOT), CLASS).encode(across, up, tooltip=tooltip)
    return alt.layer(unseen, no_luck, pupils).properties(height=_HEIGHT)


def _columns(bars: Table, across: alt.X, field: str, title: str) -> Chart:
    edges = alt.Chart(bars).transform_calculate(kind=f"'{CLASS}'", left="datum.first - 0.45", right="datum.last + 0.45")
    return edges.mark_rect(opacity=0.75).encode(across, _count(field, title), x2=alt.X2("right"), y2=alt.Y2Datum(0))


def _count(field: str, title: str) -> alt.Y:
    return alt.Y(f"{field}:Q", title=title, axis=axes.counts())


def _threshold(field: str) -> alt.X:
    return alt.X(f"{field}:Q", title="Hold at", axis=axes.counts(), scale=alt.Scale(zero=True, nice=True))


def _who(has_names: bool) -> list[alt.Tooltip]:
    facts = [alt.Tooltip("threshold:Q"), alt.Tooltip("games:Q")]
    return [alt.Tooltip("name:N"), *facts] if has_names else facts
