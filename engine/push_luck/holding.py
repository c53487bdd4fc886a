"""Holding at a threshold: go on until the turn total reaches k, or the target, and then bank.

A turn may have other choices, such as how many dice to throw. They are made for the most points, counting no more than
k. That is the recurrence of turn.py with bank(t) = min(t, k), where holding under k is worse than a bust.
"""

from __future__ import annotations

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import TooLarge, require_between
from ..numerics.arrays import Bools, Ints, read_only
from ..runtime.progress import part_of, tracked
from ..thresholds import ThresholdAverages
from .explored import Explored, explore
from .rules import MAX_TARGET, Rules, require_rules
from .solo import Outcomes, Solo, tables_cost
from .turn import Plan, Stakes, best_plan, pass_cost

_ASTRONOMICAL = 1e100


class Holding(Solo):
    """The game of a player who holds at the `threshold`."""

    def __init__(self, rules: Rules, threshold: int, turn: Explored, budget: Budget, progress: Progress | None) -> None:
        super().__init__(turn, rules.target, budget)
        self.rules = rules
        self.threshold = threshold
        units = min(turn.units_for(threshold), self.target)
        self._outcomes = _by_threshold(turn, units, self.target, progress)
        self._plan_at = _plans_at(units, self.target)
        self._turns[:-1] = self._outcomes.expected_sums(self._plan_at, np.ones(self.target))
        if not self.expected_turns < _ASTRONOMICAL:
            raise TooLarge(f"A player who holds at {threshold:,} all but never gets there. Hold sooner.")
        read_only(self._turns)

    def __repr__(self) -> str:
        return f"<Holding at {self.threshold:,}: {self.expected_turns:.4f} turns on average>"

    def plan(self, score: int, reach: int = 0) -> Plan:
        turn = self.turn if reach else self.turn.capped(self.target)
        return _plan(turn, int(self._plan_at[score]) + 1, turn.reachable(max(self.target, reach)))

    def outcomes(self) -> tuple[Outcomes, Ints]:
        return self._outcomes, self._plan_at


def hold_at(
    rules: Rules, threshold: int, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> Holding:
    """The game of a player alone who banks from a turn total of `threshold`, or on reaching the target."""
    require_rules(rules)
    threshold = require_between("The threshold", threshold, 1, MAX_TARGET)
    turn = explore(rules.turn, budget, progress)
    _require_room(rules, turn, budget, is_every_threshold=False)
    return Holding(rules, threshold, turn, budget, progress)


def threshold_averages(
    rules: Rules, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> ThresholdAverages:
    """The expected turns of `hold_at`, for every threshold from 1 to the target."""
    require_rules(rules)
    turn = explore(rules.turn, budget, progress)
    _require_room(rules, turn, budget, is_every_threshold=True)
    target = turn.units_for(rules.target)
    outcomes = _by_threshold(turn, target, target, part_of(progress, 0, 0.5))
    thresholds = tracked(range(1, target + 1), part_of(progress, 0.5, 1))
    turns = np.array([outcomes.expected_sums(_plans_at(each, target), np.ones(target))[0] for each in thresholds])
    if not np.isfinite(turns).any():
        raise TooLarge("At every threshold, a player all but never gets there. Lower the target.")
    return ThresholdAverages(read_only(np.repeat(turns, turn.unit)[: rules.target]))


def _by_threshold(turn: Explored, highest: int, target: int, progress: Progress | None) -> Outcomes:
    """Plan k - 1 holds at k."""
    turn = turn.capped(target)
    reachable = turn.reachable(target)
    ends = [_plan(turn, threshold, reachable).outcome() for threshold in tracked(range(1, highest + 1), progress)]
    return Outcomes.of(ends, target)


def _plans_at(threshold: int, target: int) -> Ints:
    return np.minimum(threshold, target - np.arange(target)) - 1


def _plan(turn: Explored, threshold: int, reachable: Bools) -> Plan:
    bank = np.minimum(np.arange(len(reachable) + turn.menus.longest, dtype=float), threshold)
    return best_plan(turn, Stakes(bank, 0.0, 0.0, least=threshold, refused=-1.0), reachable).plan


def _require_room(rules: Rules, turn: Explored, budget: Budget, *, is_every_threshold: bool) -> None:
    def cost_of(points: int) -> Cost:
        target = turn.units_for(points)
        memory, seconds = pass_cost(turn, target, min(turn.menus.longest, target))
        games = target if is_every_threshold else 1
        return Cost(memory + 16 * points, target * seconds + games * 1e-9 * target**2).plus(tables_cost(target))

    job = f"Following thresholds to {rules.target:,}"
    budget.require_room(job, cost_of, rules.target, "The highest target that fits is {:,}.", "Try fewer states.")
