"""The expected turns of holding at each threshold, by the recurrence of moments.py."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between
from ...numerics.arrays import read_only
from ...runtime.progress import tracked
from ...thresholds import ThresholdAverages
from ..core.odds import odds_of
from ..core.timing import NANOSECOND, pass_seconds
from ..core.turn_table import ENTRY_BYTES, sample_turn, threshold_table
from ..rules import MAX_TARGET, STANDARD, Rules
from .moments import Attempt, astronomical, attempt_of, mean_from_zero

# Fitted estimates: see core/timing.py.
_THRESHOLD_SECONDS = 2e-5
_SCORE_NANOSECONDS = 12  # for each threshold and score
_ENTRY_NANOSECONDS = 1.5  # more there, for each of a turn's results
_ROW_BYTES = 100
_SPARE_ENTRIES = 1.7  # a table is allocated this much larger than it turns out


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
    job = f"Comparing {count:,} thresholds"
    budget.require_room(job, partial(thresholds_cost, rules), count, "At most {:,} fit.", "Lower the target.")
    attempts = by_threshold(rules, count, stop_at_target, progress)
    means = np.array([mean_from_zero(attempt) for attempt in attempts])
    if not np.isfinite(means).any():
        raise astronomical()
    return ThresholdAverages(read_only(means), rules.lowest_hold)


def by_threshold(rules: Rules, count: int, stop_at_target: bool, progress: Progress | None) -> Iterator[Attempt]:
    """What lies ahead of each score, for each threshold from 1 to `count`. One table of turns serves them all."""
    table = threshold_table(rules, np.arange(1, count + 1))  # row k - 1 holds at k
    highest_hold = np.arange(rules.target, 0, -1) if stop_at_target else np.full(rules.target, count)  # by score
    for threshold in tracked(range(1, count + 1), progress):
        holds_at = np.minimum(highest_hold, threshold)
        yield attempt_of(table._replace(rows=holds_at - 1))


def thresholds_cost(rules: Rules, count: int) -> Cost:
    """The cost of `threshold_averages` for so many thresholds, judged by the middle one."""
    entries = sample_turn(rules, count // 2 + 1).entries
    recurrence = rules.target * (_SCORE_NANOSECONDS + _ENTRY_NANOSECONDS * entries) * NANOSECOND
    one_threshold = recurrence + pass_seconds(rules, odds_of(rules).longest) + _THRESHOLD_SECONDS
    table_bytes = count * (_SPARE_ENTRIES * entries * ENTRY_BYTES + _ROW_BYTES)
    return Cost(table_bytes + _ROW_BYTES * rules.target, count * one_threshold)
