"""Charts of a game's expected length at each threshold, beside the histogram of whichever one is pointed at."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

import altair as alt
import numpy as np
import pandas as pd

from ..distribution import Distribution
from ..estimate import Estimate
from . import axes, keys, panels
from .common import BLUE, CHANCE, GREEN, GREY, ORANGE, RED, SKY, Chart, clickable, every_few, in_order
from .panels import FIRST, SECOND, WHOLE, Panel
from .pig_lengths import can_be_drawn, turns_to_draw

if TYPE_CHECKING:
    from ..pig import ThresholdAverages

MAX_POINTS = 200
_MATTERS = 1.5  # a threshold that takes more than this many times as long as the best is of little interest
_BARS = 60
_TURNS = alt.Tooltip("expected_turns:Q", title="turns (exact)", format=".6~g")


def range_that_matters(averages: ThresholdAverages) -> tuple[int, int]:
    """The lowest and the highest threshold that are worth drawing."""
    sensible = np.flatnonzero(averages.expected_turns <= _MATTERS * averages.expected_turns.min()) + 1
    return int(sensible[0]), int(sensible[-1])


def drawn(averages: ThresholdAverages, highest: int | None = None, also: Iterable[int] = ()) -> pd.DataFrame:
    """The rows to draw: from 1 to `highest`, or else the range that matters, widened to hold those in `also`."""
    marked = [averages.best, *also]
    ends = [*range_that_matters(averages), *marked] if highest is None else [1, highest]
    table = averages.frame()
    table = table[table.threshold.between(min(ends), max(ends)) & np.isfinite(table.expected_turns)]
    in_step = table.threshold.tolist()[:: every_few(len(table), MAX_POINTS)]
    return pd.DataFrame(table[table.threshold.isin([*in_step, *marked])])


def threshold_averages(
    averages: ThresholdAverages,
    *,
    optimal: float | None = None,
    highest: int | None = None,
    simulated: Mapping[int, Estimate] | None = None,
    histograms: Mapping[int, Distribution] | None = None,
    chosen: int | None = None,
) -> Chart:
    """The result of `pig.threshold_averages`, over the turns that `optimal` play takes.

    `simulated` has estimates by threshold. Given `histograms` by threshold, a second panel shows the one pointed at, or
    else the `chosen` one, which is by default the best.
    """
    chosen = chosen or averages.best
    table = drawn(averages, highest, [chosen])
    panel = FIRST if histograms else WHOLE
    rows = [
        (total, each.mean, each.mean - each.margin, each.mean + each.margin)
        for total, each in (simulated or {}).items()
    ]
    bounded = pd.DataFrame(rows, columns=["threshold", "simulated", "low", "high"])
    also_shown = [*bounded.low, *bounded.high]
    palette = {"Exact": BLUE, "Best": ORANGE, "Within 5%": "#9bd3c0"}
    if optimal is not None:
        also_shown.append(optimal)
        palette["Optimal play"] = GREEN
    if simulated:
        palette["Simulated"] = RED
    across, up = _axes(panel, table, also_shown)

    def layer(kind: str, data: pd.DataFrame) -> Chart:
        return alt.Chart(data.assign(kind=kind)).encode(keys.colours("kind", palette))

    zones = pd.DataFrame(averages.flat_zones(), columns=["threshold", "to"]).head(MAX_POINTS)
    zones = zones[zones.threshold <= table.threshold.max()]
    zones = (zones + np.array([-0.5, 0.5])).clip(table.threshold.min(), table.threshold.max())
    tooltip = [alt.Tooltip("threshold:Q"), _TURNS]
    layers = [
        layer("Within 5%", zones).mark_rect(opacity=0.3, **panel.full_height()).encode(across, x2=alt.X2("to")),
        layer("Exact", table).mark_line(point=alt.OverlayMarkDef(size=18)).encode(across, up, tooltip=tooltip),
        layer("Best", table[table.threshold == averages.best]).mark_circle(size=150, opacity=1).encode(across, up),
    ]
    if optimal is not None:
        level = layer("Optimal play", pd.DataFrame({"expected_turns": [optimal]}))
        layers.append(level.mark_rule(strokeDash=[5, 4], strokeWidth=2, **panel.full_width()).encode(up))
    if simulated:
        rings = layer("Simulated", bounded).encode(across)
        layers += [
            rings.mark_rule().encode(y=alt.Y("low:Q"), y2=alt.Y2("high")),
            rings.mark_point(size=45).encode(y=alt.Y("simulated:Q")),
        ]
    return _with_histograms(layers, table.threshold, histograms, chosen)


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
    held = held or {}
    panel = FIRST if histograms else WHOLE
    colour = keys.colours("scenario", in_order(curves))
    tables = []
    levels = {}
    for name, curve in curves.items():
        if isinstance(curve, float):
            levels[name] = curve
        else:
            threshold = held.get(name, curve.best)
            table = drawn(curve, highest, [threshold])
            tables.append(table.assign(scenario=name, is_held=table.threshold == threshold))
    table = pd.concat(tables)
    across, up = _axes(panel, table, list(levels.values()))
    lines = alt.Chart(table).encode(
        across, up, colour, tooltip=[alt.Tooltip("scenario:N"), alt.Tooltip("threshold:Q"), _TURNS]
    )
    layers = [lines.mark_line(), lines.transform_filter("datum.is_held").mark_circle(size=130, opacity=1)]
    if levels:
        level = alt.Chart(pd.DataFrame({"scenario": list(levels), "expected_turns": list(levels.values())}))
        layers.append(level.mark_rule(strokeDash=[5, 4], strokeWidth=2, **panel.full_width()).encode(up, colour))
    return _with_histograms(layers, table.threshold, histograms, chosen or min(histograms or [1]))


def _axes(panel: Panel, table: pd.DataFrame, also: list[float]) -> tuple[alt.X, alt.Y]:
    """The turns are on a linear axis unless that would flatten the bottom of the curve out of sight.

    The axis reaches the turns in the `table`, and those in `also`.
    """
    turns = table.expected_turns
    ends = [int(table.threshold.min()), int(table.threshold.max())]
    if turns.max() > 20 * turns.min():
        scale, ticks = axes.logarithmic(turns, also)
        labels = partial(axes.numbers, values=ticks, format=axes.ALL_DIGITS if ticks[-1] < 1e7 else ".0e")
        up = panel.y("expected_turns", "Expected turns (log scale)", scale, labels)
    else:
        up = panel.y("expected_turns", "Expected turns", axes.around(turns, also), axes.numbers)
    return panel.x("threshold", "Hold at", alt.Scale(domain=ends)), up


def _with_histograms(
    layers: list[Chart], thresholds: pd.Series[int], histograms: Mapping[int, Distribution] | None, chosen: int
) -> Chart:
    """Lay an unseen strip over each threshold that has a histogram. Pointing shows it, and a click selects it."""
    if not histograms:
        return alt.layer(*layers).properties(height=280)
    pointed, shown = panels.pointing("threshold", chosen)
    means = pd.DataFrame({"threshold": list(histograms), "expected_turns": [each.mean for each in histograms.values()]})
    means = means.sort_values("threshold")
    strips = means[means.threshold.between(thresholds.min(), thresholds.max())]
    between = strips.threshold.rolling(2).mean()
    strips = strips.assign(left=between.fillna(thresholds.min()), right=between.shift(-1).fillna(thresholds.max()))
    base = alt.Chart(strips)
    cursor = base.transform_filter("datum.threshold == shown").mark_rule(color=GREY, **FIRST.full_height())
    targets = base.mark_rect(opacity=0, cursor="pointer", **FIRST.full_height()).encode(
        x=alt.X("left:Q"), x2=alt.X2("right")
    )
    targets = clickable(targets, "picked", ["threshold"]).add_params(pointed)
    curve = [*layers, cursor.encode(x=alt.X("threshold:Q")), targets]

    words = "'Hold at ' + datum.threshold + ': ' + format(datum.expected_turns, ',.4~g') + ' turns on average'"
    heading = SECOND.heading(words, alt.Chart(means).transform_filter("datum.threshold == shown"))
    return panels.side_by_side(curve, [*_bars(histograms), heading], shown)


def _bars(histograms: Mapping[int, Distribution]) -> list[Chart]:
    """The bars of the threshold that is shown. The axes stay still, unless the histograms differ too much in size."""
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
    bars = alt.Chart(table).transform_filter("datum.threshold == shown")
    bars = bars.transform_calculate(left="datum.turns - 0.45", right="datum.last + 0.45").mark_rect(color=SKY)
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
