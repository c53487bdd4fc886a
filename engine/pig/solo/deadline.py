"""One player with a limit on turns. Every turn leads to one with fewer left, so there are no cycles to cut.

Near 1, a float has no digits left to tell two chances apart, and every move would tie. So each chance is kept twice:
as it is, and less 1. Where success is likely, plans are compared by the second, which is near 0.
"""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between
from ...frames import Frame, frame_of
from ...numerics.arrays import Bools, Floats, Ints
from ...runtime.progress import tracked
from ..core.solution import Scores, Solution, turns_remaining
from ..core.stakes import Stakes, turn_values
from ..core.timing import pass_seconds
from ..rules import STANDARD, Rules

MAX_TURNS = 10_000
_AS_IT_IS, _LESS_ONE = 0, 1  # the two ways to keep a chance
_WORKING_LAYERS = 12  # the memory that solving one layer takes, in layers. It is a fitted estimate: see core/timing.py.


@dataclass(frozen=True, eq=False, repr=False)
class DeadlineSolution(Solution):
    """A move's value is the chance of reaching the target in time. `turns_left` counts this turn."""

    rules: Rules
    turns: int
    _chances: Floats = field(repr=False)  # [turns left, the way that it is kept, score]
    reads = frozenset({"score", "turns_left"})

    def __repr__(self) -> str:
        return f"<{self.rules.target:,} within {self.turns:,} turns: {100 * self.win_probability:.4g}% at best>"

    @property
    def win_probability(self) -> float:
        return self.value(0)

    def value(self, score: Scores, *, turns_left: int | None = None) -> float:
        """P(n, s): the chance at the start of a turn."""
        turns = turns_index(turns_left, self.turns)
        [[own]] = self._checked(score, 0)
        return float(self._chances[turns, _AS_IT_IS, own])

    def frame(self) -> Frame:
        """The chance from a score of 0, for each number of turns."""

        return frame_of({"turns": range(1, self.turns + 1), "win_probability": self._chances[1:, _AS_IT_IS, 0]})

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        own = scores[:, 0].copy()
        after = self._chances[turns_remaining(turns_left, self.turns) - 1]
        row = np.where(self._is_likely(own, turns_left), _LESS_ONE, _AS_IT_IS)
        starts = row * (self.rules.target + 1) + own
        return Stakes.in_rows(after.reshape(-1), starts, own, self.rules.target - own)

    def _is_likely(self, scores: Ints, turns_left: int | None) -> Bools:
        """Whether success is likely from each score, even if this turn busts."""
        return np.asarray(self._chances[turns_remaining(turns_left, self.turns) - 1, _AS_IT_IS, scores] > 0.5)

    def _worth(self, values: Floats, scores: Ints, turns_left: int | None) -> Floats:
        return np.where(self._is_likely(scores, turns_left), values + 1, values)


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
    chances[:, _AS_IT_IS, rules.target] = 1
    chances[0, _LESS_ONE, : rules.target] = -1
    solution = DeadlineSolution(rules, turns, chances)
    scores = np.arange(rules.target)[:, None]
    for left in tracked(range(1, turns + 1), progress):
        values = np.minimum(turn_values(rules, solution._stakes(scores, left, 0)), 1)
        is_likely = solution._is_likely(scores[:, 0], left)
        chances[left, _AS_IT_IS, :-1] = np.where(is_likely, values + 1, values)
        chances[left, _LESS_ONE, :-1] = np.where(is_likely, values, values - 1)
    return solution


def finishing_chances(solution: DeadlineSolution) -> Floats:
    """P(n, s) as a table, for every number of turns from 0 and every score below the target."""
    return solution._chances[:, _AS_IT_IS, :-1].copy()


def turns_index(turns_left: int | None, turns: int) -> int:
    return turns if turns_left is None else require_between("The number of turns left", turns_left, 0, turns)


def require_turns(turns: int, anchors: int, rules: Rules, budget: Budget, *, values_each: int = 1) -> int:
    """Check a limit on turns, and that so many layers of `anchors` fit the budget."""
    turns = require_between("The number of turns", turns, 1, MAX_TURNS)

    def cost(turns: int) -> Cost:
        memory = 8 * values_each * anchors * (turns + _WORKING_LAYERS)
        return Cost(memory, turns * anchors * pass_seconds(rules, rules.target / 2))

    job = f"A game of {turns:,} turns to {rules.target:,}"
    budget.require_room(job, cost, turns, "At this target, at most {:,} turns fit.", "Lower the target.")
    return turns
