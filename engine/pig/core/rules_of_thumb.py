"""Strategies that a person can follow: hold at a total, keep pace with the leader, or hold after so many throws."""

from __future__ import annotations

import math
from abc import abstractmethod
from dataclasses import KW_ONLY, dataclass

import numpy as np

from ...errors import require_between
from ...numerics.arrays import Ints
from ..rules import MAX_TARGET, Rules
from .odds import odds_of
from .plans import Plans, throw_limited
from .strategies import PLAN_SECONDS, Planner, Position

MAX_THROWS = 1_000
_RACE_FROM_PERCENT = 71  # of the target. Neller and Presser race from 71 in a game to 100.


class Threshold(Planner):
    """A strategy that settles, as the turn starts, on a total to hold at."""

    @abstractmethod
    def holds_at(self, rules: Rules, scores: Ints) -> Ints:
        """That total, for each row of `scores`."""

    def chance_of_rolling(self, position: Position, rules: Rules) -> float:
        return float(position.turn_total < self.holds_at(rules, np.array([position.scores]))[0])

    def plans(self, rules: Rules, scores: Ints, seat: int) -> Plans:
        return Plans.thresholds(self.holds_at(rules, scores))

    def seconds_per_plan(self, rules: Rules) -> float:
        return PLAN_SECONDS


@dataclass(frozen=True)
class HoldAt(Threshold):
    """Hold once the turn total reaches `threshold`, or sooner if that wins and `stop_at_target` is set."""

    threshold: int
    _: KW_ONLY
    stop_at_target: bool = True
    reads = frozenset({"score"})

    def __post_init__(self) -> None:
        object.__setattr__(self, "threshold", require_between("The threshold", self.threshold, 1, MAX_TARGET))

    def __str__(self) -> str:
        return f"Hold at {self.threshold}" + ("" if self.stop_at_target else ", past the target")

    def reach(self, rules: Rules) -> int:
        return min(self.threshold, rules.target) if self.stop_at_target else self.threshold

    def holds_at(self, rules: Rules, scores: Ints) -> Ints:
        if self.stop_at_target:
            return np.minimum(self.threshold, rules.target - scores[:, 0])
        return np.full(len(scores), self.threshold)


@dataclass(frozen=True, kw_only=True)
class KeepPace(Threshold):
    """Hold at `base`, plus a point for each `per` that you trail the leader (halves round up; 0 ignores the
    deficit). Once anyone has `race_from`, go for the target; by default, that is at 71% of it.

    The defaults are "keep pace and end race", from Neller and Presser, Practical Play of the Dice Game Pig (2010).
    """

    base: int = 21
    per: int = 8
    race_from: int | None = None
    reads = frozenset({"score", "leader"})

    def __post_init__(self) -> None:
        require_between("The base threshold", self.base, 1, MAX_TARGET)
        require_between("The deficit for each extra point", self.per, 0, MAX_TARGET)
        if self.race_from is not None:
            require_between("The score from which to race", self.race_from, 0, MAX_TARGET)

    def __str__(self) -> str:
        if self == KeepPace():
            return "Keep pace and end race"
        deficit = f" + deficit/{self.per}" if self.per else ""
        race_from = f"{_RACE_FROM_PERCENT}%" if self.race_from is None else self.race_from
        return f"Hold at {self.base}{deficit}, race from {race_from}"

    def holds_at(self, rules: Rules, scores: Ints) -> Ints:
        own = scores[:, 0]
        leader = scores[:, 1:].max(axis=1) if scores.shape[1] > 1 else own
        pace = np.full(len(scores), self.base)
        if self.per:
            pace += np.floor((leader - own) / self.per + 0.5).astype(np.int64)
        race_from = self.race_from
        if race_from is None:
            race_from = math.ceil(_RACE_FROM_PERCENT * rules.target / 100)
        is_racing = np.maximum(own, leader) >= race_from
        needed = rules.target - own
        return np.where(is_racing, needed, np.clip(pace, 1, needed))


@dataclass(frozen=True)
class HoldAfter(Planner):
    """Hold after so many throws, or sooner if that wins."""

    throws: int
    reads = frozenset({"score", "throws"})

    def __post_init__(self) -> None:
        object.__setattr__(self, "throws", require_between("The number of throws", self.throws, 1, MAX_THROWS))

    def __str__(self) -> str:
        return "Hold after 1 throw" if self.throws == 1 else f"Hold after {self.throws} throws"

    def chance_of_rolling(self, position: Position, rules: Rules) -> float:
        return float(position.throws < self.throws and position.scores[0] + position.turn_total < rules.target)

    def reach(self, rules: Rules) -> int:
        return min(self.throws * odds_of(rules).longest, rules.target)

    def plans(self, rules: Rules, scores: Ints, seat: int) -> Plans:
        reach = self.reach(rules)
        return throw_limited(rules, self.throws, np.minimum(rules.target - scores[:, 0], reach), reach)
