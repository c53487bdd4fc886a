"""The most points in a fixed number of turns, with no target: SKUNK for one player."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Ints
from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput, require_between
from ..threads import tracked
from .deadline import MAX_TURNS
from .rules import MAX_POINTS, STANDARD, Effect, Rules
from .solution import MAX_TURN_TOTAL, Scores, Solution, Stakes, checked_scores, turn_values, turns_remaining
from .turn import odds_of, pass_seconds

if TYPE_CHECKING:
    import pandas as pd

MAX_SCORE = 1_000_000


@dataclass(frozen=True, eq=False)
class FixedTurnsSolution(Solution):
    """A move's value is the expected final score. `turns_left` counts this turn.

    With n turns left, score s is worth `_from_zero[n] + _kept(n) * _leads[n, s]`. Past the table the lead grows
    point for point, because nothing is left to decide there that depends on the score.
    """

    rules: Rules
    turns: int
    _from_zero: Floats = field(repr=False)
    _leads: Floats = field(repr=False)
    reads = frozenset({"score", "turns_left"})

    @property
    def expected_score(self) -> float:
        return float(self._from_zero[-1])

    @property
    def ceiling(self) -> int:
        """The roll map covers the scores below this. From here on, the plan no longer changes with the score."""
        return self._reach(self.rules)

    def value(self, score: Scores, *, turns_left: int | None = None) -> float:
        return self.advise(score, 0, turns_left=turns_left)[0].value

    def frame(self) -> pd.DataFrame:
        """The expected score from 0, for each number of turns."""
        import pandas as pd

        return pd.DataFrame({"turns": range(1, self.turns + 1), "expected_score": self._from_zero[1:]})

    def _kept(self, turns: int) -> float:
        """The chance that a point survives so many turns of one throw each."""
        return (1 - self.rules.die.chance(Effect.WIPE)) ** turns

    def _worth(self, value: float, score: int, turns_left: int | None) -> float:
        after = turns_remaining(turns_left, self.turns) - 1
        return float(self._from_zero[after] + self._kept(after) * value)

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        own, known = scores[:, 0].copy(), self._leads[turns_remaining(turns_left, self.turns) - 1]
        beyond = np.arange(1, own.max() + self._reach(self.rules) + MAX_TURN_TOTAL + 2 * MAX_POINTS)
        values = np.concatenate([known, known[-1] + beyond])
        rooms = np.maximum(len(known) - own, 1) if odds_of(self.rules.die).wipe else np.full(len(own), len(known))
        return Stakes(values, own, np.full(len(own), len(values) - 1), np.zeros_like(own), rooms)

    def _checked(self, scores: Scores | None, seat: int) -> Ints:
        return np.array([checked_scores(scores, 1, MAX_SCORE)])

    def _seen(self, rules: Rules, scores: Ints) -> Ints:
        return scores[:, :1]

    def _reach(self, rules: Rules) -> int:
        return int(self._leads.shape[1])

    def _scores_on_map(self) -> int:
        return self.ceiling


def solve_fixed_turns(
    rules: Rules = STANDARD, turns: int = 5, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> FixedTurnsSolution:
    """Maximise the expected score after `turns`. With V(n, s) that score from s with n turns left,

        V(0, s) = s,  V(n, s) = the highest mean of V(n - 1, the next score) over all plans.

    Scores have no bound, but the table needs none. Without wipes, every turn holds at the same total. With them,
    V is convex in s, so once a throw risks more than it can gain, it does at every higher score too. The table is
    doubled until it reaches that point.

    >>> round(solve_fixed_turns(turns=5).expected_score, 3)
    40.709
    """
    turns, odds = require_between("The number of turns", turns, 1, MAX_TURNS), odds_of(rules.die)
    risk = odds.wipe or rules.die.chance(Effect.BUST)
    if not risk:
        raise InvalidInput("This die cannot bust, so one turn can score without limit. Give it a bust or a wipe.")
    gain = float(odds.chances @ odds.points + odds.bust_chances @ odds.bust_points)  # the most that a throw adds
    size = math.ceil(gain / risk * (1.5 if odds.wipe else 1)) + 2
    while True:
        seconds = turns * (size * pass_seconds(rules.die, size) + 4e-4)
        job, cost = f"{turns:,} turns with this die", Cost(8 * size * (turns + 20), seconds)
        budget.require(job, cost, lambda: "Use fewer turns, or a die that fails more often.")
        from_zero, leads = np.zeros(turns + 1), np.tile(np.arange(size, dtype=float), (turns + 1, 1))
        solution = FixedTurnsSolution(rules, turns, from_zero, leads)
        for left in tracked(range(1, turns + 1), progress):
            values = turn_values(rules, solution._stakes(np.arange(size)[:, None], left, 0))
            from_zero[left], leads[left] = solution._worth(values[0], 0, left), (values - values[0]) / (1 - odds.wipe)
        if not odds.wipe or odds.wipe * leads[:, -1].min() >= gain:
            return solution
        size *= 2
