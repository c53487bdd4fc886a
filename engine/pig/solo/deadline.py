"""Games with a limit on turns. Every turn leads to one with fewer left, so there are no cycles to cut."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import numpy as np

from ..arrays import Bools, Floats, Ints, read_only
from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import require_between, require_one_of
from ..threads import tracked
from .rules import STANDARD, Rules, refuse_last_turn
from .solution import Scores, Solution, Stakes, turn_values, turns_remaining
from .turn import pass_seconds

if TYPE_CHECKING:
    import pandas as pd

MAX_TURNS = 10_000


@dataclass(frozen=True, eq=False)
class DeadlineSolution(Solution):
    """A move's value is the chance of reaching the target in time. `turns_left` counts this turn."""

    rules: Rules
    turns: int
    _chances: Floats = field(repr=False)  # [turns left, 0, score], and at [turns left, 1, score] that less 1
    reads = frozenset({"score", "turns_left"})

    @property
    def win_probability(self) -> float:
        return self.value(0)

    def value(self, score: Scores, *, turns_left: int | None = None) -> float:
        return float(self._chances[_turns_index(turns_left, self.turns), 0, self._checked(score, 0)[0, 0]])

    def frame(self) -> pd.DataFrame:
        """The chance from a score of 0, for each number of turns."""
        import pandas as pd

        return pd.DataFrame({"turns": range(1, self.turns + 1), "win_probability": self._chances[1:, 0, 0]})

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        own, after = scores[:, 0].copy(), self._chances[turns_remaining(turns_left, self.turns) - 1]
        starts = own + self._is_likely(own, turns_left) * (self.rules.target + 1)
        return Stakes.in_rows(after.reshape(-1), starts, own, self.rules.target - own)

    def _is_likely(self, scores: Ints, turns_left: int | None) -> Bools:
        """Where success is likely, plans are compared by the chance of missing: near 1, every move would tie."""
        return np.asarray(self._chances[turns_remaining(turns_left, self.turns) - 1, 0, scores] > 0.5)

    def _worth(self, value: float, score: int, turns_left: int | None) -> float:
        return value + bool(self._is_likely(np.array(score), turns_left))


def solve_deadline(
    rules: Rules = STANDARD, turns: int = 10, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> DeadlineSolution:
    """Maximise the chance of reaching the target within `turns`. With P(n, s) that chance from s with n turns left,

        P(n, target) = 1,  P(0, s) = 0,  P(n, s) = the highest mean of P(n - 1, the next score) over all plans.

    >>> round(solve_deadline(turns=1).win_probability, 6)
    0.010197
    """
    turns = _require_turns(turns, 2 * rules.target, rules, budget)
    chances = np.zeros((turns + 1, 2, rules.target + 1))
    chances[:, 0, -1], chances[0, 1, :-1] = 1, -1
    solution, scores = DeadlineSolution(rules, turns, chances), np.arange(rules.target)[:, None]
    for left in tracked(range(1, turns + 1), progress):
        values, is_likely = _back_up(solution, scores, left), solution._is_likely(scores[:, 0], left)
        chances[left, :, :-1] = values + is_likely, values - ~is_likely
    return solution


@dataclass(frozen=True, eq=False)
class HorizonSolution(Solution):
    """A move's value is the mover's chance of winning. `turns_left` counts both players' turns, and this one."""

    rules: Rules
    turns: int
    _chances: Floats = field(repr=False)  # [turns left, the next mover's score, the other's]: the other's chance
    reads = frozenset({"score", "leader", "turns_left"})

    def value(self, scores: Scores = (0, 0), *, turns_left: int | None = None) -> float:
        """E[x, y, n]: the chance of the player about to move."""
        return float(self.values(scores)[_turns_index(turns_left, self.turns)])

    def values(self, scores: Scores = (0, 0)) -> Floats:
        """E[x, y, n] for every n from 0."""
        own, other = self._checked(scores, 0)[0]
        return read_only(1 - self._chances[:, own, other])

    def frame(self) -> pd.DataFrame:
        """The first player's chance, for each limit on turns."""
        import pandas as pd

        return pd.DataFrame({"turns": range(self.turns + 1), "win_probability": self.values()})

    def _size(self) -> int:
        return 2

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        own, other = scores.T
        after = self._chances[turns_remaining(turns_left, self.turns) - 1].reshape(-1)
        return Stakes.in_rows(after, other * (self.rules.target + 1) + own, own, self.rules.target - own)


def solve_horizon(
    rules: Rules = STANDARD,
    turns: int = 20,
    *,
    unfinished: Literal["draw", "leader"] = "draw",
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> HorizonSolution:
    """Solve two-player Pig that stops after `turns` turns in all. With x the mover's score,

        E[x, y, n] = the highest mean of 1 - E[y, the next score, n - 1] over all plans.

    An unfinished game is half a win each, or else goes to the leader.

    >>> round(solve_horizon(turns=1, unfinished="leader").value((0, 0)), 4)
    0.9167
    """
    require_one_of("unfinished", unfinished, ("draw", "leader"))
    refuse_last_turn(rules, "A game with a limit on turns")
    target = rules.target
    turns = _require_turns(turns, target**2, rules, budget)
    scores = np.indices((target, target)).reshape(2, -1).T
    chances = np.ones((turns + 1, target, target + 1))
    lead = np.sign(scores[:, 1] - scores[:, 0]).reshape(target, target)
    chances[0, :, :-1] = 0.5 + 0.5 * lead * (unfinished == "leader")
    solution = HorizonSolution(rules, turns, chances)
    for left in tracked(range(1, turns + 1), progress):
        chances[left, :, :-1] = 1 - _back_up(solution, scores, left).reshape(target, target)
    return solution


def _back_up(solution: Solution, scores: Ints, turns_left: int) -> Floats:
    return np.minimum(turn_values(solution.rules, solution._stakes(scores, turns_left, 0)), 1)


def _turns_index(turns_left: int | None, turns: int) -> int:
    return turns if turns_left is None else require_between("The number of turns left", turns_left, 0, turns)


def _require_turns(turns: int, anchors: int, rules: Rules, budget: Budget) -> int:
    turns = require_between("The number of turns", turns, 1, MAX_TURNS)

    def cost(turns: int) -> Cost:
        return Cost(8 * anchors * (turns + 12), turns * anchors * pass_seconds(rules.die, rules.target / 2))

    def way_out() -> str:
        most = budget.largest(cost, turns)
        return f"At this target, at most {most:,} turns fit." if most else "Lower the target."

    budget.require(f"A game of {turns:,} turns to {rules.target:,}", cost(turns), way_out)
    return turns
