"""The most points in a fixed number of turns, with no target: SKUNK for one player."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import InvalidInput, require_between
from ...frames import Frame, frame_of
from ...numerics.arrays import Floats, Ints
from ...runtime.progress import part_of, tracked
from ..core.odds import odds_of, twists_of
from ..core.solution import MAX_TURN_TOTAL, Scores, Solution, checked_scores, turns_remaining
from ..core.stakes import Stakes, turn_values
from ..core.timing import pass_seconds
from ..core.turn_table import sample_turn
from ..rules import MAX_POINTS, STANDARD, Effect, Rules
from .deadline import MAX_TURNS

MAX_SCORE = 1_000_000

# Fitted estimates: see core/timing.py.
_TURN_SECONDS = 4e-4
_WORKING_ROWS = 20  # the memory that solving one turn takes, in rows of the table


@dataclass(frozen=True, eq=False, repr=False)
class FixedTurnsSolution(Solution):
    """A move's value is the expected final score. `turns_left` counts this turn.

    With n turns left, score s is worth `_from_zero[n] + _kept(rules) ** n * _leads[n, s]`. Over many turns, wipes
    leave a banked point worth next to nothing, so the lead of s over 0 is scaled up to keep its digits. Past the table
    the lead grows point for point, because nothing is left to decide there that depends on the score.
    """

    rules: Rules
    turns: int
    _from_zero: Floats = field(repr=False)
    _leads: Floats = field(repr=False)
    reads = frozenset({"score", "turns_left"})
    stop_at_target = False

    def __repr__(self) -> str:
        return f"<The most points in {self.turns:,} turns: {self.expected_score:.4f} on average>"

    @property
    def expected_score(self) -> float:
        return float(self._from_zero[-1])

    @property
    def ceiling(self) -> int:
        """The roll map covers the scores below this. From here on, the plan no longer changes with the score."""
        return self.reach(self.rules)

    def value(self, score: Scores, *, turns_left: int | None = None) -> float:
        """V(n, s): the expected final score, at the start of a turn."""
        return self.advise(score, 0, turns_left=turns_left)[0].value

    def frame(self) -> Frame:
        """The expected score from 0, for each number of turns."""

        return frame_of({"turns": range(1, self.turns + 1), "expected_score": self._from_zero[1:]})

    def reach(self, rules: Rules) -> int:
        return int(self._leads.shape[1])

    def _worth(self, values: Floats, scores: Ints, turns_left: int | None) -> Floats:
        after = turns_remaining(turns_left, self.turns) - 1
        return np.asarray(self._from_zero[after] + _kept(self.rules) ** after * values)

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        own = scores[:, 0].copy()
        known = self._leads[turns_remaining(turns_left, self.turns) - 1]
        most_banked = self.ceiling + MAX_TURN_TOTAL + 2 * MAX_POINTS + twists_of(self.rules).spill
        beyond_the_table = known[-1] + np.arange(1, own.max() + most_banked)
        values = np.concatenate([known, beyond_the_table])
        rooms = np.full(len(own), self.ceiling)
        if odds_of(self.rules).wipe:  # the score is at stake too, so it counts towards the ceiling
            rooms = np.maximum(rooms - own, 1)
        lasts = np.full(len(own), len(values) - 1)
        return Stakes(values, starts=own, lasts=lasts, wiped=np.zeros_like(own), rooms=rooms)

    def _checked(self, scores: Scores | None, seat: int) -> Ints:
        return np.array([checked_scores(scores, 1, MAX_SCORE)])

    def _seen(self, rules: Rules, scores: Ints) -> Ints:
        return scores[:, :1]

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
    turns = require_between("The number of turns", turns, 1, MAX_TURNS)
    wipe = rules.die.chance(Effect.WIPE)
    risk = wipe or rules.die.chance(Effect.BUST) + rules.die.chance(Effect.HALVE) / 2
    if not risk:
        raise InvalidInput("This die cannot bust, so one turn can score without limit. Give it a bust or a wipe.")
    gain = float(sum(outcome.weight * outcome.points for outcome in rules.die.outcomes))  # the most that a throw adds
    break_even = gain / risk  # the points at stake with which a throw risks as much as it gains
    if not wipe:
        return _solve_below(math.ceil(break_even) + 2, rules, turns, budget, progress)

    ceiling = math.ceil(1.5 * break_even) + 2  # with some to spare, so that it seldom needs doubling
    left_to_do = 1.0  # the number of tries is not known, so each fills nine tenths of the rest of the progress bar
    while True:
        solution = _solve_below(ceiling, rules, turns, budget, part_of(progress, 1 - left_to_do, 1 - left_to_do / 10))
        if wipe * solution._leads[:, -1].min() >= gain:
            if progress:
                progress(1.0)
            return solution
        ceiling *= 2
        left_to_do /= 10


def _solve_below(
    ceiling: int, rules: Rules, turns: int, budget: Budget, progress: Progress | None
) -> FixedTurnsSolution:
    seconds = turns * (ceiling * pass_seconds(rules, ceiling, math.inf) + _TURN_SECONDS)
    cost = Cost(8 * ceiling * (turns + _WORKING_ROWS), seconds)
    budget.require(f"{turns:,} turns with this die", cost, lambda: "Use fewer turns, or a die that fails more often.")

    scores = np.arange(ceiling)
    from_zero = np.zeros(turns + 1)
    leads = np.zeros((turns + 1, ceiling))
    leads[0] = scores
    solution = FixedTurnsSolution(rules, turns, from_zero, leads)
    kept = _kept(rules)
    for left in tracked(range(1, turns + 1), progress):
        values = turn_values(rules, solution._stakes(scores[:, None], left, 0))
        from_zero[left] = from_zero[left - 1] + kept ** (left - 1) * values[0]
        leads[left] = (values - values[0]) / kept
    return solution


def _kept(rules: Rules) -> float:
    """The chance that a banked point survives a turn that ends as soon as the rules allow."""
    return float(1 - sample_turn(rules, 1).wipe) if odds_of(rules).wipe else 1.0
