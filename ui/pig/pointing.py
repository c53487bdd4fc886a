"""The part of the Threshold Averages chart that answers the pointer: a histogram for each threshold."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from engine import pig
from engine.budget import Budget, Progress
from engine.distribution import Distribution
from engine.runtime.progress import tracked
from ui.hosting import cached

from . import chart_tables, lengths, scenarios
from .scenarios import Scenario

_MAX_HISTOGRAMS = 100
_MAX_WORK = 5e7  # a game's turns, times its target, times the die's outcomes, added up over all the histograms
_MAX_WORK_EACH = _MAX_WORK / 10
_WORK_WITH_WIPES = 8  # how many times as much work a die that wipes is taken to be


class Pointing(NamedTuple):
    """The thresholds are drawn up to `highest`, or as far as matters if that is None."""

    current: Scenario
    highest: int | None
    histograms: dict[int, Distribution]

    @property
    def options(self) -> dict[str, Any]:
        """For the chart."""
        return {"highest": self.highest, "histograms": self.histograms, "chosen": self.current.number}

    def beside(self, curves: pd.DataFrame) -> pd.DataFrame:
        """The whole chart's table, given that of its other panel."""
        return chart_tables.beside_histogram(curves, self.current.number, self.histograms[self.current.number])

    @property
    def python(self) -> list[str]:
        """The lines that leave the chart's `options`."""
        totals = sorted(self.histograms)
        is_unbroken = totals[-1] - totals[0] == len(totals) - 1
        listed = f"range({totals[0]}, {totals[-1] + 1})" if is_unbroken else totals
        return [
            f"histograms = {{total: pig.turns_to_target({self.holding_total}, rules) for total in {listed}}}",
            f"options = dict(highest={self.highest}, histograms=histograms, chosen={self.current.number})",
        ]

    @property
    def holding_total(self) -> str:
        """In Python, the strategy whose threshold is the variable `total`."""
        return scenarios.KINDS[self.current.kind].python.format(n="total")


def histograms(current: Scenario, curve: pd.DataFrame) -> dict[int, Distribution]:
    """For the chosen threshold, and for as many of the curve's as there is time for."""
    any_threshold = replace(current, number=1)  # so that they are remembered while the chosen one moves
    spread = cached.solve("Finding the histograms", _turns_at_each, any_threshold, _affordable(current.rules, curve))
    with_chosen = spread | {current.number: lengths.exact(current)}
    return dict(sorted(with_chosen.items()))


def _affordable(rules: pig.Rules, curve: pd.DataFrame) -> tuple[int, ...]:
    """Thresholds evenly spread along the curve. Nobody holds below the minimum to bank, so those are left out."""
    work = curve.expected_turns * rules.target * len(rules.die.outcomes)
    if rules.die.chance(pig.Effect.WIPE):
        work *= _WORK_WITH_WIPES
    is_possible = (curve.threshold >= rules.minimum_bank) & (work <= _MAX_WORK_EACH)
    thresholds = curve.threshold[is_possible]
    times_too_slow = work[is_possible].sum() / _MAX_WORK
    times_too_many = len(thresholds) / _MAX_HISTOGRAMS
    step = math.ceil(max(times_too_slow, times_too_many, 1))
    return tuple(thresholds[::step])


def _turns_at_each(
    scenario: Scenario, totals: tuple[int, ...], *, budget: Budget, progress: Progress
) -> dict[int, Distribution]:
    return {
        total: pig.turns_to_target(scenario.holding_at(total), scenario.rules, budget=budget)
        for total in tracked(totals, progress)
    }
