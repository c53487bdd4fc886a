"""What is said of a game's expected length at every threshold."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd

from engine.charts.pig_thresholds import TAPPED
from engine.estimate import Estimate
from engine.thresholds import ThresholdAverages
from ui import chart, words
from ui.state.parameters import Whole

from . import clicks

TITLE = "Expected turns at each threshold"
FORMATS = dict.fromkeys(("expected_turns", "simulated", "margin", "optimal_turns"), "%.6g")
_ZONES_NAMED = 4


def click(threshold: Whole, chosen: int) -> chart.Click:
    """A click on the curve moves the slider."""
    return clicks.beside_controls(TAPPED, {"threshold": chosen}, lambda point: threshold.set(int(point["threshold"])))


def taken(averages: ThresholdAverages, threshold: int) -> str:
    """How long a game is at this threshold."""
    turns = float(averages.expected_turns[threshold - 1])
    return f"**{words.number(turns)} turns** on average" if math.isfinite(turns) else "**too many turns to count**"


def are_all_alike(averages: ThresholdAverages) -> bool:
    """Whether there are several thresholds, and none is better than another."""
    highest = len(averages.expected_turns)
    return averages.flat_zones(0) == ((averages.lowest, highest),) and averages.best < highest


def cost(averages: ThresholdAverages, threshold: int) -> str:
    """The turns that it takes beyond the best threshold's, in words that are empty if there are none."""
    if any(first <= threshold <= last for first, last in averages.flat_zones(0)):
        return ""
    extra = float(averages.expected_turns[threshold - 1] - averages.expected_turns.min())
    return "countless" if math.isinf(extra) else words.cost(extra)


def beside_the_best(averages: ThresholdAverages, chosen: int) -> str:
    if chosen == averages.best:
        return "That is **the best**."
    if not cost(averages, chosen):
        return f"That ties with **the best, {averages.best:,}**."
    return f"**The best is {averages.best:,}**, with {words.number(averages.expected_turns.min())}."


def nearly_as_good(averages: ThresholdAverages) -> str:
    zones = averages.flat_zones()
    if len(zones) == 1:
        low, high = zones[0]
        return f"Anything from {span(low, high)} is within 5%." if low < high else "No other is within 5%."
    named = [span(low, high) for low, high in zones[:_ZONES_NAMED]]
    if len(zones) > _ZONES_NAMED:
        _, last = zones[-1]
        named.append(f"{words.count(len(zones) - _ZONES_NAMED, 'more run')} up to {last:,}")
    return f"Within 5% are {words.listing(named)}."


def span(first: int, last: int) -> str:
    """
    >>> span(27, 27), span(15, 28)
    ('27', '15 to 28')
    """
    return f"{first:,}" if first == last else f"{first:,} to {last:,}"


def chart_table(
    averages: ThresholdAverages, optimal: float | None = None, simulated: Mapping[int, Estimate] | None = None
) -> pd.DataFrame:
    """A row for each threshold."""
    table = averages.frame()
    if simulated:
        rows = [(total, each.mean, each.margin) for total, each in simulated.items()]
        table = table.merge(pd.DataFrame(rows, columns=["threshold", "simulated", "margin"]), how="left")
    is_near = np.zeros(len(table), dtype=bool)
    for first, last in averages.flat_zones():
        is_near[first - 1 : last] = True
    table = table.assign(within_5_percent=is_near)
    return table if optimal is None else table.assign(optimal_turns=optimal)
