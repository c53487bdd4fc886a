"""Two players with a limit on turns. Every turn leads to one with fewer left, so there are no cycles to cut."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Progress
from ...errors import require_one_of
from ...frames import Frame, frame_of
from ...numerics.arrays import Floats, Ints, read_only
from ...runtime.progress import tracked
from ..core.solution import Scores, Solution, turns_remaining
from ..core.stakes import Stakes, turn_values
from ..rules import STANDARD, Rules, refuse_last_turn
from ..solo.deadline import require_turns, turns_index


@dataclass(frozen=True, eq=False, repr=False)
class HorizonSolution(Solution):
    """A move's value is the mover's chance of winning. `turns_left` counts both players' turns, and this one."""

    rules: Rules
    turns: int
    _chances: Floats = field(repr=False)  # [turns left, the next mover's score, the other's]: the other's chance
    reads = frozenset({"score", "leader", "turns_left"})

    def __repr__(self) -> str:
        return f"<Two players to {self.rules.target:,} within {self.turns:,} turns: the first wins {self.value():.2%}>"

    def value(self, scores: Scores = (0, 0), *, turns_left: int | None = None) -> float:
        """E[x, y, n]: the chance of the player about to move."""
        return float(self.values(scores)[turns_index(turns_left, self.turns)])

    def values(self, scores: Scores = (0, 0)) -> Floats:
        """E[x, y, n] for every n from 0."""
        own, other = self._checked(scores, 0)[0]
        return read_only(1 - self._chances[:, own, other])

    def frame(self) -> Frame:
        """The first player's chance, for each limit on turns."""

        return frame_of({"turns": range(self.turns + 1), "win_probability": self.values()})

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
    turns = require_turns(turns, target**2, rules, budget)
    scores = np.indices((target, target)).reshape(2, -1).T
    chances = np.ones((turns + 1, target, target + 1))  # the last column stays 1: there, the other player has won
    chances[0, :, :-1] = 0.5
    if unfinished == "leader":
        lead = np.sign(scores[:, 1] - scores[:, 0]).reshape(target, target)
        chances[0, :, :-1] += 0.5 * lead
    solution = HorizonSolution(rules, turns, chances)
    for left in tracked(range(1, turns + 1), progress):
        values = np.minimum(turn_values(rules, solution._stakes(scores, left, 0)), 1)
        chances[left, :, :-1] = 1 - values.reshape(target, target)
    return solution
