"""The fewest expected turns for one player to reach the target."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import NotConverged, TooLarge
from ...numerics.arrays import Floats, Ints
from ...runtime.jit import kernel
from ...runtime.threads import spans
from ..core.odds import Odds, Scratch, odds_of, scratch_for
from ..core.passes import banked, best_plan, follow
from ..core.solution import Solution
from ..core.stakes import Stakes
from ..core.timing import turn_seconds
from ..rules import STANDARD, Rules
from .turns_to_target import require_score

if TYPE_CHECKING:
    import pandas as pd

_MAX_ROUNDS = 100
_LONGEST_GAME = 1e300


@dataclass(frozen=True, eq=False, repr=False)
class SolitaireSolution(Solution):
    """A move's value is the expected number of turns to come, counting this one."""

    rules: Rules
    expected_turns: float
    _saved: Floats = field(repr=False)  # for each score: `_restart` less the expected turns
    _restart: float = field(repr=False)  # the turns that a wipe costs; 0 for a die without wipes
    unwiped: float  # the chance of finishing without losing any points to a wipe
    reads = frozenset({"score"})

    def __str__(self) -> str:
        return "Fewest turns"

    def __repr__(self) -> str:
        return f"<Fewest turns to {self.rules.target:,}: {self.expected_turns:.4f} on average>"

    def turns_from(self, score: int) -> float:
        """The expected turns to come, at the start of a turn from this score."""
        return float(self._restart - self._saved[require_score(score, self.rules)])

    def frame(self) -> pd.DataFrame:
        """The `expected_turns` from each `score`."""
        import pandas as pd

        return pd.DataFrame({"score": range(self.rules.target), "expected_turns": self._restart - self._saved[:-1]})

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        own = scores[:, 0].copy()
        return Stakes.in_rows(self._saved, own, own, self.rules.target - own)

    def _worth(self, values: Floats, scores: Ints, turns_left: int | None) -> Floats:
        return 1 + self._restart - values


def solve_solitaire(
    rules: Rules = STANDARD, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> SolitaireSolution:
    """Minimise the expected turns. With E(s) the turns to come from score s, and E(target) = 0,

        E(s) = 1 + the least mean of E(the next score) over all plans for the turn.

    A bust leads back to s, so each E(s) is a fixed point, found by Newton's method. A wipe leads back to 0, and
    E(0) is found in the same way, around the whole sweep.

    >>> round(solve_solitaire().expected_turns, 3)
    12.545
    """

    def way_out() -> str:
        largest = budget.largest(lambda target: solitaire_cost(rules, target), rules.target)
        return f"The largest target is {largest:,}."

    budget.require(f"Solitaire to {rules.target:,}", solitaire_cost(rules, rules.target), way_out)
    odds = odds_of(rules, rules.target)
    work, scratch = np.zeros((3, rules.target + 1)), scratch_for(odds, rules.target)
    saved, turns, finishes = work
    restart = _LONGEST_GAME if odds.wipe else 0.0  # Newton's method comes down from above
    for sweep in range(_MAX_ROUNDS):
        saved[0], saved[-1], finishes[-1] = 0, restart, 1
        for start, stop in reversed(spans(rules.target, 500)):
            if not _fewest_turns(odds, work, restart, start, stop, scratch):
                raise NotConverged(f"The plan for a score from {start} to {stop - 1} did not settle.")
            if progress:
                progress(1 - 0.6**sweep * (0.6 + 0.4 * start / rules.target) if odds.wipe else 1 - start / rules.target)
        expected = float(turns[0]) / float(finishes[0]) if finishes[0] > 0 else math.inf
        if not expected < _LONGEST_GAME:
            raise TooLarge("Even at best this game lasts over 1e300 turns: in effect it never ends. Lower the target.")
        if not odds.wipe or expected > restart * (1 - 1e-14):
            saved[0] = 0 if odds.wipe else saved[0]
            return SolitaireSolution(rules, expected, saved, restart, float(finishes[0]))
        restart = expected
    raise NotConverged("The cost of a wipe did not settle.")


def solitaire_cost(rules: Rules, target: int) -> Cost:
    passes = 8 if odds_of(rules).wipe else 1.2
    return Cost(100 * target, passes * target * turn_seconds(rules, target / 2))


@kernel
def _fewest_turns(odds: Odds, work: Floats, restart: float, start: int, stop: int, scratch: Scratch) -> bool:
    """For each score: the turns until the game ends or is wiped, the chance that it ends, and from those the turns
    saved against starting again. The plans compare savings, which keep their digits when a game is very long."""
    saved, turns, finishes = work[0], work[1], work[2]
    for score in range(stop - 1, start - 1, -1):
        hold, room, settled = saved[score:], len(saved) - 1 - score, False
        restarts = score == 0 and odds.wipe > 0  # then failing saves nothing, and the caller's loop is the cycle
        guess = 0.0 if restarts else hold[1] - 1 if room == 1 else 2 * hold[1] - hold[2]
        for _ in range(_MAX_ROUNDS):
            first_hold, margin = best_plan(odds, odds.twists, hold, guess, 0.0, room, scratch)
            turn = follow(odds, odds.twists, scratch.plan, first_hold, room, room, scratch)
            success, later_turns = banked(odds, turn, scratch.banks, turns[score:])
            leaves = success + (turn.throws * odds.wipe if score else 0.0)
            turns[score] = (1 + later_turns) / leaves
            finishes[score] = banked(odds, turn, scratch.banks, finishes[score:])[1] / leaves
            saved[score] = finishes[score] * restart - turns[score]
            settled = restarts or abs(saved[score] - guess) <= margin
            if settled:
                break
            guess = saved[score] if leaves > 1e-300 else -1e300
        if not settled:
            return False
    return True
