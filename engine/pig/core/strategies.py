"""Strategies: the chance of rolling in a position.

A game in progress asks about each position. A solver calls `plans` for whole turns, which gives the same in bulk.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import NamedTuple

from ...numerics.arrays import Ints
from ..rules import Rules
from .plans import Plans

READABLE = frozenset({"score", "leader", "scores", "throws", "turns_left", "seat"})
READ_BY_DEFAULT = frozenset({"scores", "throws", "seat"})

# Fitted estimates for making a plan: see timing.py.
PLAN_SECONDS = 5e-8
_TOTAL_SECONDS = 2e-9


class Position(NamedTuple):
    """`scores` has the mover's first, then the others' in playing order. `throws` counts this turn's so far."""

    scores: tuple[int, ...]
    turn_total: int
    throws: int = 1
    turns_left: int | None = None
    seat: int = 0


class Strategy(ABC):
    """To write one, give `chance_of_rolling`, and narrow `reads` if you can: that keeps large tables exact.

    It is asked only where the rules allow holding, and is shown only what it `reads`. It holds by itself on reaching
    the target, unless it sets `stop_at_target` to False.
    """

    stop_at_target: bool = True

    @property
    def reads(self) -> frozenset[str]:
        """What it looks at besides the turn total: its own "score", the "leader" among its opponents, all the
        "scores", "throws", "turns_left" or "seat"."""
        return READ_BY_DEFAULT

    @abstractmethod
    def chance_of_rolling(self, position: Position, rules: Rules) -> float:
        """1 rolls and 0 holds."""


class Planner(Strategy):
    """A strategy that can answer for many turns at once. This is how the solvers see every strategy."""

    @abstractmethod
    def plans(self, rules: Rules, scores: Ints, seat: int) -> Plans:
        """What `chance_of_rolling` comes to, over a whole turn from each row of `scores`."""

    def reach(self, rules: Rules) -> int:
        """About the highest turn total at which it ever rolls by choice, for estimates of the work."""
        return rules.target

    def seconds_per_plan(self, rules: Rules) -> float:
        """About how long `plans` takes for each row."""
        return PLAN_SECONDS + _TOTAL_SECONDS * self.reach(rules)
