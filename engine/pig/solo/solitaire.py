"""The fewest expected turns for one player to reach the target."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import NotConverged, TooLarge
from ...frames import Frame, frame_of
from ...numerics.arrays import Floats, Ints
from ...runtime.jit import kernel
from ...runtime.progress import part_of, tracked
from ...runtime.threads import spans
from ..core.odds import Odds, Scratch, odds_of, scratch_for
from ..core.passes import banked, best_plan, follow
from ..core.solution import Solution
from ..core.stakes import Stakes
from ..core.timing import turn_seconds
from ..rules import STANDARD, Rules
from .turns_to_target import require_score

_MAX_ROUNDS = 100
_LONGEST_GAME = 1e300  # in turns: about the most that a float can hold
_SETTLED = 1e-14  # a relative change in the cost of a wipe that is only rounding
_SCORES_AT_ONCE = 500  # between reports of progress

# Fitted estimates: see core/timing.py.
_TURNS_PER_SCORE = 1.2  # the first guess is seldom wrong
_TURNS_PER_SCORE_WITH_WIPES = 8
_SCORE_BYTES = 100


@dataclass(frozen=True, eq=False, repr=False)
class SolitaireSolution(Solution):
    """A move's value is the expected number of turns to come, counting this one."""

    rules: Rules
    expected_turns: float
    _saved: Floats = field(repr=False)  # see `_Outlook`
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

    def frame(self) -> Frame:
        """The `expected_turns` from each `score`."""

        return frame_of({"score": range(self.rules.target), "expected_turns": self._restart - self._saved[:-1]})

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        own = scores[:, 0].copy()
        return Stakes.in_rows(self._saved, starts=own, scores=own, rooms=self.rules.target - own)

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
    job = f"Solitaire to {rules.target:,}"
    budget.require_room(job, partial(solitaire_cost, rules), rules.target, "The largest target is {:,}.")
    odds = odds_of(rules, rules.target)
    scratch = scratch_for(odds, rules.target)
    if not odds.wipe:
        return _sweep(rules, odds, 0.0, scratch, progress)

    restart = _LONGEST_GAME  # Newton's method comes down from above
    for sweeps in range(_MAX_ROUNDS):
        # The number of sweeps is not known, so each one fills two fifths of what is left of the progress bar.
        stage = part_of(progress, 1 - 0.6**sweeps, 1 - 0.6 ** (sweeps + 1))
        solution = _sweep(rules, odds, restart, scratch, stage)
        if solution.expected_turns > restart * (1 - _SETTLED):
            if progress:
                progress(1.0)
            return solution
        restart = solution.expected_turns
    raise NotConverged("The cost of a wipe did not settle.")


def solitaire_cost(rules: Rules, target: int) -> Cost:
    """The cost of `solve_solitaire`, for these rules with another target."""
    turns_per_score = _TURNS_PER_SCORE_WITH_WIPES if odds_of(rules).wipe else _TURNS_PER_SCORE
    return Cost(_SCORE_BYTES * target, turns_per_score * target * turn_seconds(rules, target / 2))


class _Outlook(NamedTuple):
    """What lies ahead of each score. An attempt at the target lasts until it finishes or is wiped, so

        E(s) = turns[s] + (1 - finishes[s]) * restart,

    where `restart` is what a wipe costs. Plans are compared by `saved`, which keeps its digits in a very long game.
    An ordinary die has no wipes. Then `restart` is 0, every attempt finishes, and `saved` is just -E(s).
    """

    turns: Floats  # the expected turns left in this attempt
    finishes: Floats  # the chance that it reaches the target
    saved: Floats  # restart - E(s), so that more is better


def _sweep(rules: Rules, odds: Odds, restart: float, scratch: Scratch, progress: Progress | None) -> SolitaireSolution:
    """The best play if a wipe costs `restart` turns. Holding leads to higher scores, so those are solved first."""
    outlook = _Outlook(*np.zeros((3, rules.target + 1)))
    outlook.finishes[rules.target] = 1
    outlook.saved[rules.target] = restart
    for start, stop in tracked(spans(rules.target, _SCORES_AT_ONCE)[::-1], progress):
        if not _solve_scores(odds, outlook, restart, start, stop, scratch):
            raise NotConverged(f"The plan for a score from {start} to {stop - 1} did not settle.")

    unwiped = float(outlook.finishes[0])
    expected_turns = float(outlook.turns[0]) / unwiped if unwiped > 0 else math.inf  # a game takes 1 / unwiped attempts
    if not expected_turns < _LONGEST_GAME:
        raise TooLarge("Even at best this game lasts over 1e300 turns: in effect it never ends. Lower the target.")
    if odds.wipe:
        outlook.saved[0] = 0  # a score of 0 is where a wipe leads, so it saves nothing
    return SolitaireSolution(rules, expected_turns, outlook.saved, restart, unwiped)


@kernel(_nrt=False)  # it makes no arrays, so numba may leave out its memory management
def _solve_scores(odds: Odds, outlook: _Outlook, restart: float, start: int, stop: int, scratch: Scratch) -> bool:
    """Newton's method, for each score from `stop - 1` down to `start`. Returns whether every plan settled."""
    saved = outlook.saved
    for score in range(stop - 1, start - 1, -1):
        is_restart = score == 0 and odds.wipe > 0  # a bust here is as bad as a wipe, so there is nothing to guess
        if is_restart:
            guess = 0.0
        elif score + 2 == len(saved):  # one point is needed, which takes at least one turn
            guess = saved[score + 1] - 1
        else:  # extrapolate from the two scores above
            guess = 2 * saved[score + 1] - saved[score + 2]

        for _ in range(_MAX_ROUNDS):
            first_hold, margin = improve_plan(odds, saved, score, guess, scratch)
            leaves = evaluate_plan(odds, outlook, restart, score, first_hold, scratch)
            if is_restart or abs(saved[score] - guess) <= margin:  # the plan is still the best one
                break
            guess = saved[score]
            if not leaves > 1 / _LONGEST_GAME:  # the plan almost never banks, so keep its value within a float
                guess = -_LONGEST_GAME
        else:
            return False
    return True


@kernel(inline="always")  # numba pastes it into its caller, and so compiles the passes only once
def improve_plan(odds: Odds, saved: Floats, score: int, guess: float, scratch: Scratch) -> tuple[int, float]:
    """Put the best plan in `scratch`, if a bust is worth `guess`. Returns its first hold and its margin."""
    room = len(saved) - 1 - score
    after_wipe = 0.0  # starting again saves nothing
    return best_plan(odds, odds.twists, saved[score:], guess, after_wipe, room, scratch)


@kernel(inline="always")
def evaluate_plan(
    odds: Odds, outlook: _Outlook, restart: float, score: int, first_hold: int, scratch: Scratch
) -> float:
    """Fill in the score's outlook under the plan in `scratch`. Returns the chance that a turn leaves the score.

    The plan is played again after every bust, so each sum over the turn's other results is divided by that chance.
    """
    room = len(outlook.saved) - 1 - score
    turn = follow(odds, odds.twists, scratch.plan, first_hold, room, room, scratch)
    banks, later_turns = banked(odds, turn, scratch.banks, outlook.turns[score:])
    _, later_finishes = banked(odds, turn, scratch.banks, outlook.finishes[score:])
    wiped = turn.throws * odds.wipe if score > 0 else 0.0  # with nothing to lose, a wipe is a bust
    leaves = banks + wiped
    outlook.turns[score] = (1 + later_turns) / leaves
    outlook.finishes[score] = later_finishes / leaves
    outlook.saved[score] = outlook.finishes[score] * restart - outlook.turns[score]
    return leaves
