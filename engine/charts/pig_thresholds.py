"""Charts of a game's expected length at each threshold, alone or beside the histogram of the one pointed at."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import altair as alt
import numpy as np
import pandas as pd

from ..distribution import Distribution
from ..estimate import Estimate
from ..numerics.arrays import Floats, Ints
from . import axes, keys, panels
from .common import CHANCE, GREY, Chart, clickable, every_few
from .panels import FIRST, SECOND, WHOLE, Panel
from .pig_lengths import can_be_drawn, turns_to_draw
from .plot import Plot, Table

if TYPE_CHECKING:
    from ..pig import ThresholdAverages

MAX_POINTS = 200
TAPPED, PICKED = "tapped", "picked"  # the selection that a click makes: on a curve alone, and on one with histograms

_MATTERS = 1.5  # a threshold that takes more than this many times as long as the best is of little interest
_MOST_LINEAR = 20  # if the top of a curve is more times its bottom than this, a linear axis would flatten the bottom
_MOST_TURNS = 1e250  # an axis that reached further would overflow
_BARS = 60
_HEIGHT = 280
_HOLD_AT = "Hold at"
_TURNS = alt.Tooltip("expected_turns:Q", title="turns", format=".6~g")

Row = dict[str, Any]


class _TurnsAxis(NamedTuple):
    """The turns that the upright axis reaches at least. A linear one grows with the data."""

    low: float
    high: float
    is_log: bool


def range_that_matters(averages: ThresholdAverages) -> tuple[int, int]:
    """The lowest and the highest threshold that are worth drawing."""
    sensible = np.flatnonzero(averages.expected_turns <= _MATTERS * averages.expected_turns.min()) + 1
    return int(sensible[0]), int(sensible[-1])


def drawn(averages: ThresholdAverages, highest: int | None = None, also: Iterable[int] = ()) -> Ints:
    """The thresholds to draw: from 1 to `highest`, or else the range that matters, widened to hold those in `also`."""
    marked = [averages.best, *also]
    ends = [*range_that_matters(averages), *marked] if highest is None else [1, highest]
    thresholds = np.flatnonzero(averages.expected_turns < _MOST_TURNS) + 1
    thresholds = thresholds[(min(ends) <= thresholds) & (thresholds <= max(ends))]
    in_step = thresholds[:: every_few(len(thresholds), MAX_POINTS)]
    return thresholds[np.isin(thresholds, [*in_step, *marked])]


def threshold_averages(
    averages: ThresholdAverages,
    *,
    optimal: float | None = None,
    highest: int | None = None,
    simulated: Mapping[int, Estimate] | None = None,
    histograms: Mapping[int, Distribution] | None = None,
    chosen: int | None = None,
    across: str = _HOLD_AT,
) -> Chart:
    """The result of a `threshold_averages`, over the turns that `optimal` play takes, with the `chosen` one ringed.

    `simulated` has estimates by threshold. Given `histograms` by threshold, a second panel shows the one pointed at, or
    else the chosen one, which is by default the best. `across` is the title of the thresholds' axis.
    """
    plot = curve_plot(averages, optimal=optimal, highest=highest, simulated=simulated, chosen=chosen, across=across)
    if not histograms:
        return plot.chart()
    first = Plot(_curve, panel=FIRST, **plot.tables, **plot.options)
    return _with_histograms(first, histograms, chosen or averages.best)


def curve_plot(
    averages: ThresholdAverages,
    *,
    optimal: float | None,
    highest: int | None,
    simulated: Mapping[int, Estimate] | None,
    chosen: int | None,
    guess: int | None = None,
    across: str = _HOLD_AT,
) -> Plot:
    """The curve alone, with a line at somebody's `guess` of the best threshold."""
    pointed_out = {"Best": averages.best, "Chosen": chosen, "Your guess": guess}
    thresholds = drawn(averages, highest, [total for total in pointed_out.values() if total])
    turns = averages.expected_turns[thresholds - 1]

    marks = _zones(averages, thresholds)
    for kind, total in pointed_out.items():
        if total and total in thresholds:
            here = averages.expected_turns[total - 1]
            marks.append({"kind": kind, "threshold": total, "expected_turns": here, "side": _side(total, thresholds)})
    if optimal is not None:
        side = "left" if len(turns) and turns[0] > turns[-1] else "right"  # where the curve leaves its label most room
        marks.append({"kind": "Optimal play", "expected_turns": optimal, "side": side})
    for total, each in (simulated or {}).items():
        bounds = {"low": each.mean - each.margin, "high": each.mean + each.margin}
        marks.append({"kind": "Simulated", "threshold": total, "expected_turns": each.mean} | bounds)

    names = ["Best"]
    if chosen:
        names.append("Chosen")
    if simulated:
        names.append("Simulated")
    always_drawn = averages.expected_turns[drawn(averages, highest) - 1]
    return Plot(
        _curve,
        curve=pd.DataFrame({"threshold": thresholds, "expected_turns": turns} | _strips(thresholds)),
        marks=pd.DataFrame(marks, columns=["kind", "threshold", "to", "expected_turns", "low", "high", "side"]),
        names=tuple(names),
        up=_turns_axis(turns, always_drawn, [] if optimal is None else [optimal]),
        has_guess=guess is not None,
        title=across,
    )


def _zones(averages: ThresholdAverages, thresholds: Ints) -> list[Row]:
    """The stretches within 5% of the best. Only the first has a `side`, and so a label."""
    zones: list[Row] = []
    for first, last in averages.flat_zones()[:MAX_POINTS]:
        if len(thresholds) and first <= thresholds[-1]:
            left, right = max(first - 0.5, thresholds[0]), min(last + 0.5, thresholds[-1])
            side = None if zones else _side(first, thresholds)
            zones.append({"kind": "Within 5%", "threshold": left, "to": right, "side": side})
    return zones


def _side(threshold: int, thresholds: Ints) -> str:
    """Which end of a label stands at this threshold, so that its words run into the chart and not off it."""
    return "left" if threshold <= (thresholds[0] + thresholds[-1]) / 2 else "right"


def _curve(
    curve: Table,
    marks: Table,
    names: tuple[str, ...],
    up: _TurnsAxis,
    has_guess: bool,
    title: str,
    panel: Panel = WHOLE,
    can_be_tapped: bool = False,
) -> Chart:
    across, turns = _axes(panel, up, title)
    colour = keys.colours("key", names)

    def only(kind: str, coloured_as: str | None = None) -> Chart:
        rows = alt.Chart(marks).transform_filter(f"datum.kind == '{kind}'")
        return rows.transform_calculate(key=f"'{coloured_as}'").encode(colour) if coloured_as else rows

    def label(kind: str, **place: Any) -> Chart:
        rows = only(kind).transform_filter("isValid(datum.side)")
        inwards = alt.ExprRef("datum.side == 'left' ? 5 : -5")
        return rows.mark_text(text=kind, fontSize=12, align=alt.ExprRef("datum.side"), dx=inwards, **place)

    top = alt.ExprRef(panel.top)
    edge = alt.ExprRef(f"datum.side == 'left' ? ({panel.left}) : ({panel.right})")
    layers = [
        only("Within 5%", "Best").mark_rect(opacity=0.14, **panel.full_height()).encode(across, x2=alt.X2("to:Q")),
        label("Within 5%", y=top, dy=12).encode(across),
        only("Optimal play", "Best").mark_rule(strokeDash=[5, 4], strokeWidth=2, **panel.full_width()).encode(turns),
        label("Optimal play", x=edge, dy=-9).encode(turns),
        alt.Chart(curve).mark_line(strokeWidth=2.5).encode(across, turns),
        only("Best", "Best").mark_circle(size=110, opacity=1).encode(across, turns),
    ]
    if "Simulated" in names:
        simulated = only("Simulated", "Simulated").encode(across)
        layers.append(simulated.mark_rule().encode(y=alt.Y("low:Q"), y2=alt.Y2("high")))
        layers.append(simulated.mark_point(size=45).encode(turns))
    if "Chosen" in names:
        layers.append(only("Chosen", "Chosen").mark_point(size=300, strokeWidth=3, opacity=1).encode(across, turns))
    if has_guess:
        guessed = only("Your guess", "Chosen")
        layers.append(guessed.mark_rule(strokeWidth=2, **panel.full_height()).encode(across))
        layers.append(guessed.mark_circle(size=70, opacity=1).encode(across, turns))
        layers.append(label("Your guess", y=top, dy=30).encode(across))
    if panel == WHOLE:
        layers.append(_targets(alt.Chart(curve), can_be_tapped).encode(tooltip=[alt.Tooltip("threshold:Q"), _TURNS]))
    return alt.layer(*layers).properties(height=_HEIGHT)


def thresholds_compared(
    curves: Mapping[str, ThresholdAverages | float],
    held: Mapping[str, int] | None = None,
    *,
    highest: int | None = None,
    histograms: Mapping[int, Distribution] | None = None,
    chosen: int | None = None,
) -> Chart:
    """A curve for each named result of `pig.threshold_averages`, with a dot at the threshold that it has `held`.

    A plain number, such as the expected turns of another kind of strategy, is drawn as a level line.
    """
    plot = curves_plot(curves, held or {}, highest=highest)
    if not histograms:
        return plot.chart()
    first = Plot(_curves, panel=FIRST, **plot.tables, **plot.options)
    return _with_histograms(first, histograms, chosen or min(histograms))


def curves_plot(
    curves: Mapping[str, ThresholdAverages | float], held: Mapping[str, int], *, highest: int | None
) -> Plot:
    """A level line is a row with no threshold. Of the rows for one threshold, only the first has a strip."""
    tables, always_drawn, levels = [], [], []
    for name, curve in curves.items():
        if isinstance(curve, float):
            levels.append(curve)
            tables.append(pd.DataFrame({"scenario": name, "expected_turns": [curve], "is_held": False}))
            continue
        threshold = held.get(name, curve.best)
        thresholds = drawn(curve, highest, [threshold])
        points = {"threshold": thresholds, "expected_turns": curve.expected_turns[thresholds - 1]}
        tables.append(pd.DataFrame({"scenario": name, "is_held": thresholds == threshold} | points))
        always_drawn.append(curve.expected_turns[drawn(curve, highest) - 1])
    table = pd.concat(tables, ignore_index=True)
    up = _turns_axis(table.expected_turns.to_numpy(), np.concatenate(always_drawn), levels)
    one_of_each = table.threshold.dropna().drop_duplicates().sort_values()
    strips = pd.DataFrame(_strips(one_of_each.to_numpy()), index=one_of_each.index)
    return Plot(_curves, curve=table.join(strips), names=tuple(curves), up=up)


def _curves(
    curve: Table,
    names: tuple[str, ...],
    up: _TurnsAxis,
    panel: Panel = WHOLE,
    can_be_tapped: bool = False,
) -> Chart:
    across, turns = _axes(panel, up, _HOLD_AT)
    base = alt.Chart(curve).encode(turns, keys.colours("scenario", names))
    tooltip = [alt.Tooltip("scenario:N"), alt.Tooltip("threshold:Q"), _TURNS]
    lines = base.transform_filter("isValid(datum.threshold)").encode(across, tooltip=tooltip)
    levels = base.transform_filter("!isValid(datum.threshold)")
    layers = [
        levels.mark_rule(strokeDash=[5, 4], strokeWidth=2, **panel.full_width()),
        lines.mark_line(),
        lines.transform_filter("datum.is_held").mark_circle(size=130, opacity=1),
    ]
    if can_be_tapped:
        strips = alt.Chart(curve).transform_filter("isValid(datum.left)")
        layers.insert(0, _targets(strips, can_be_tapped))  # underneath, so that a line keeps its tooltip
    return alt.layer(*layers).properties(height=_HEIGHT)


def to_be_tapped(plot: Plot) -> Plot:
    """A `curve_plot` or a `curves_plot` on which a click puts the threshold in the selection `TAPPED`."""
    return Plot(plot.draw, can_be_tapped=True, **plot.tables, **plot.options)


def _strips(thresholds: Ints) -> dict[str, Floats]:
    """The edges of a strip for each threshold, which reaches halfway to its neighbours."""
    edges = np.concatenate([thresholds[:1], (thresholds[:-1] + thresholds[1:]) / 2, thresholds[-1:]])
    return {"left": edges[:-1], "right": edges[1:]}


def _targets(strips: Chart, can_be_tapped: bool) -> Chart:
    """Unseen strips from top to bottom, so that a finger need not hit the line itself."""
    cursor = "pointer" if can_be_tapped else "default"
    targets = strips.mark_rect(opacity=0, cursor=cursor, aria=False, **WHOLE.full_height())
    same_strip = alt.Key("threshold:Q")  # so that the browser keeps a strip, and does not make a new one
    targets = targets.encode(same_strip, x=alt.X("left:Q"), x2=alt.X2("right:Q"))
    return clickable(targets, TAPPED, ["threshold"]) if can_be_tapped else targets


def _turns_axis(turns: Floats, always_drawn: Floats, levels: Sequence[float]) -> _TurnsAxis:
    """It must seldom change as a threshold is chosen. So a log axis grows by a whole power of ten at a time."""
    steady = [*always_drawn, *levels] or [1.0]
    if len(turns) and turns.max() > _MOST_LINEAR * turns.min():
        return _TurnsAxis(min(steady), 10.0 ** math.ceil(math.log10(turns.max())), is_log=True)
    return _TurnsAxis(min(steady), max(steady), is_log=False)


def _axes(panel: Panel, up: _TurnsAxis, title: str) -> tuple[alt.X, alt.Y]:
    across = panel.x("threshold", title)
    if up.is_log:
        scale, ticks = axes.logarithmic([up.low, up.high])
        labels = partial(axes.numbers, values=ticks, format=axes.ALL_DIGITS if ticks[-1] < 1e7 else ".0e")
        return across, panel.y("expected_turns", "Expected turns (log scale)", scale, labels)
    at_least = alt.DomainUnionWith(axes.around([up.low, up.high]).to_dict()["domain"])
    return across, panel.y("expected_turns", "Expected turns", alt.Scale(domain=at_least, nice=True), axes.numbers)


def _with_histograms(first: Plot, histograms: Mapping[int, Distribution], chosen: int) -> Chart:
    """Lay an unseen strip over each threshold that has a histogram. Pointing shows it, and a click selects it."""
    pointed, shown = panels.pointing("threshold", chosen)
    is_shown = f"datum.threshold == {shown.name}"
    means = pd.DataFrame({"threshold": list(histograms), "expected_turns": [each.mean for each in histograms.values()]})
    means = means.sort_values("threshold")
    on_the_curve = first.tables["curve"].threshold
    strips = means[means.threshold.between(on_the_curve.min(), on_the_curve.max())]
    base = alt.Chart(strips.assign(**_strips(strips.threshold.to_numpy())))
    cursor = base.transform_filter(is_shown).mark_rule(color=GREY, **FIRST.full_height())
    targets = base.mark_rect(opacity=0, cursor="pointer", **FIRST.full_height()).encode(
        x=alt.X("left:Q"), x2=alt.X2("right:Q")
    )
    targets = clickable(targets, PICKED, ["threshold"]).add_params(pointed)
    curve = [*_layers_of(first), cursor.encode(x=alt.X("threshold:Q")), targets]

    words = "'Hold at ' + datum.threshold + ': ' + format(datum.expected_turns, ',.4~g') + ' turns on average'"
    heading = SECOND.heading(words, alt.Chart(means).transform_filter(is_shown))
    return panels.side_by_side(curve, [*_bars(histograms, is_shown), heading], shown)


def _layers_of(plot: Plot) -> list[Chart]:
    """Where all of a chart's layers draw one table, altair keeps it only with the chart, so each is given it back."""
    chart = plot.chart()
    return [layer.properties(data=chart.data) if layer.data is alt.Undefined else layer for layer in chart.layer]


def _bars(histograms: Mapping[int, Distribution], is_shown: str) -> list[Chart]:
    """The bars that pass the test `is_shown`. The axes stay still, unless the histograms differ too much in size."""
    rows = []
    for threshold, exact in histograms.items():
        if can_be_drawn(exact):
            turns = turns_to_draw(exact, most=_BARS, left_out=2e-3)
            chances = exact.probabilities[np.array(turns) - exact.values[0]]
            rows += [(threshold, at, at + turns.step - 1, chance) for at, chance in zip(turns, chances, strict=True)]
    if not rows:
        return []
    table = pd.DataFrame(rows, columns=["threshold", "turns", "last", "exact"])
    longest = table.groupby("threshold")["last"].max()
    if longest.max() <= 5 * longest.min():
        edge = int(longest.quantile(0.7))  # the longest tails run off it
        table = table[table["last"] <= edge]
        across = alt.Scale(domain=[0, edge + 1])
        up = axes.up_to_chances(table.exact)
    else:
        across = None
        up = alt.Scale(zero=True)
    bars = alt.Chart(table).transform_filter(is_shown)
    bars = bars.transform_calculate(left="datum.turns - 0.45", right="datum.last + 0.45").mark_rect()
    return [
        bars.encode(
            SECOND.x("left", "Turns", across),
            SECOND.y("exact", "Share of games", up, axes.chances),
            x2=alt.X2("right:Q"),
            y2=alt.Y2Datum(0),
            key=alt.Key("turns:Q"),  # so that the browser moves a bar, and does not make a new one
            tooltip=[alt.Tooltip("turns:Q"), alt.Tooltip("exact:Q", format=CHANCE)],
        )
    ]
