"""The expected turns of holding at each threshold, by the recurrence of moments.py."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import InvalidInput, require_between
from ...numerics.arrays import Floats, read_only, runs_of
from ...numerics.ties import TIE
from ...runtime.progress import tracked
from ..core.odds import odds_of
from ..core.timing import pass_seconds
from ..core.turn_table import ENTRY_BYTES, sample_turn, threshold_table
from ..rules import MAX_TARGET, STANDARD, Rules
from .moments import astronomical, mean_from_zero, until_wiped

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class ThresholdAverages:
    """`expected_turns[k - 1]` is the mean for holding at k, or infinite if that is past 1e308.

    Thresholds below a minimum to bank all play alike, so `best` and the zones start at `lowest`, that minimum.
    """

    expected_turns: Floats
    lowest: int = 1

    def __repr__(self) -> str:
        return f"<The best threshold is {self.best}, at {self.expected_turns.min():.4f} turns>"

    @property
    def best(self) -> int:
        """The threshold with the fewest turns; of several, the lowest."""
        return self.flat_zones(0)[0][0]

    def flat_zones(self, within: float = 0.05) -> tuple[tuple[int, int], ...]:
        """The first and last of each unbroken run of thresholds that take at most so much longer than the best."""
        if not within >= 0:
            raise InvalidInput(f"The allowance must be 0 or more, not {within}.")
        first = min(self.lowest, len(self.expected_turns))
        turns = self.expected_turns[first - 1 :]
        return runs_of(turns <= turns.min() * (1 + within + TIE), first)

    def flat_zone(self, within: float = 0.05) -> tuple[int, int]:
        """The one of the `flat_zones` that holds the best threshold."""
        return next(zone for zone in self.flat_zones(within) if zone[1] >= self.best)

    def frame(self) -> pd.DataFrame:
        """A row for each `threshold`, with its `expected_turns`."""
        import pandas as pd

        thresholds = range(1, len(self.expected_turns) + 1)
        return pd.DataFrame({"threshold": thresholds, "expected_turns": self.expected_turns})


def threshold_averages(
    rules: Rules = STANDARD,
    *,
    stop_at_target: bool = True,
    highest: int | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> ThresholdAverages:
    """The expected turns for every threshold from 1 to `highest`: by default the target, or a higher minimum to bank.

    >>> threshold_averages().best, threshold_averages(stop_at_target=False).best
    (20, 19)
    """
    count = max(rules.target, rules.minimum_bank) if highest is None else highest
    count = require_between("The highest threshold", count, 1, MAX_TARGET)

    def way_out() -> str:
        most = budget.largest(lambda count: thresholds_cost(rules, count), count)
        return f"At most {most:,} fit." if most else "Lower the target."

    budget.require(f"Comparing {count:,} thresholds", thresholds_cost(rules, count), way_out)
    means = np.array([mean_from_zero(work) for work in by_threshold(rules, count, stop_at_target, progress)])
    if not np.isfinite(means).any():
        raise astronomical()
    return ThresholdAverages(read_only(means), max(rules.minimum_bank, 1))


def by_threshold(rules: Rules, count: int, stop_at_target: bool, progress: Progress | None) -> Iterator[Floats]:
    """`until_wiped` for each threshold from 1 to `count`. One table of turns serves them all."""
    table = threshold_table(rules, np.arange(1, count + 1))
    needed = np.arange(rules.target, 0, -1) if stop_at_target else np.full(rules.target, count)
    for threshold in tracked(range(1, count + 1), progress):
        yield until_wiped(table._replace(rows=np.minimum(needed, threshold) - 1))


def thresholds_cost(rules: Rules, count: int) -> Cost:
    entries = sample_turn(rules, count // 2 + 1).entries
    one_threshold = rules.target * (12 + 1.5 * entries) * 1e-9 + pass_seconds(rules, odds_of(rules).longest) + 2e-5
    return Cost(count * (1.7 * entries * ENTRY_BYTES + 100) + 100 * rules.target, count * one_threshold)
