"""One player with a limit on turns. Every turn leads to one with fewer left, so there are no cycles to cut."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between
from ...numerics.arrays import Bools, Floats, Ints
from ...runtime.progress import tracked
from ..core.solution import Scores, Solution, turns_remaining
from ..core.stakes import Stakes, turn_values
from ..core.timing import pass_seconds
from ..rules import STANDARD, Rules

if TYPE_CHECKING:
    import pandas as pd

MAX_TURNS = 10_000


@dataclass(frozen=True, eq=False, repr=False)
class DeadlineSolution(Solution):
    """A move's value is the chance of reaching the target in time. `turns_left` counts this turn."""

    rules: Rules
    turns: int
    _chances: Floats = field(repr=False)  # [turns left, 0, score], and at [turns left, 1, score] that less 1
    reads = frozenset({"score", "turns_left"})

    def __repr__(self) -> str:
        return f"<{self.rules.target:,} within {self.turns:,} turns: {100 * self.win_probability:.4g}% at best>"

    @property
    def win_probability(self) -> float:
        return self.value(0)

    def value(self, score: Scores, *, turns_left: int | None = None) -> float:
        """P(n, s): the chance at the start of a turn."""
        return float(self._chances[turns_index(turns_left, self.turns), 0, self._checked(score, 0)[0, 0]])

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

    def _worth(self, values: Floats, scores: Ints, turns_left: int | None) -> Floats:
        return values + self._is_likely(scores, turns_left)


def solve_deadline(
    rules: Rules = STANDARD, turns: int = 10, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> DeadlineSolution:
    """Maximise the chance of reaching the target within `turns`. With P(n, s) that chance from s with n turns left,

        P(n, target) = 1,  P(0, s) = 0,  P(n, s) = the highest mean of P(n - 1, the next score) over all plans.

    >>> round(solve_deadline(turns=1).win_probability, 6)
    0.010197
    """
    turns = require_turns(turns, rules.target, rules, budget, values_each=2)
    chances = np.zeros((turns + 1, 2, rules.target + 1))
    chances[:, 0, -1], chances[0, 1, :-1] = 1, -1
    solution, scores = DeadlineSolution(rules, turns, chances), np.arange(rules.target)[:, None]
    for left in tracked(range(1, turns + 1), progress):
        values = np.minimum(turn_values(rules, solution._stakes(scores, left, 0)), 1)
        is_likely = solution._is_likely(scores[:, 0], left)
        chances[left, :, :-1] = values + is_likely, values - ~is_likely
    return solution


def finishing_chances(solution: DeadlineSolution) -> Floats:
    """P(n, s) as a table, for every number of turns from 0 and every score below the target."""
    return solution._chances[:, 0, :-1].copy()


def turns_index(turns_left: int | None, turns: int) -> int:
    return turns if turns_left is None else require_between("The number of turns left", turns_left, 0, turns)


def require_turns(turns: int, anchors: int, rules: Rules, budget: Budget, *, values_each: int = 1) -> int:
    """Check a limit on turns, and that so many layers of `anchors` fit the budget."""
    turns = require_between("The number of turns", turns, 1, MAX_TURNS)

    def cost(turns: int) -> Cost:
        memory = 8 * values_each * anchors * (turns + 12)
        return Cost(memory, turns * anchors * pass_seconds(rules, rules.target / 2))

    def way_out() -> str:
        most = budget.largest(cost, turns)
        return f"At this target, at most {most:,} turns fit." if most else "Lower the target."

    budget.require(f"A game of {turns:,} turns to {rules.target:,}", cost(turns), way_out)
    return turns
