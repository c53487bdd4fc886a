"""The fewest turns to the target, for a player alone.

Let E(s) be the expected number of turns from a score s, and 0 from the target on. A turn is the recurrence of turn.py
with bank(t) = -E(s + t) and a bust worth -E(s), and it must save on average the one turn that it takes:

    roll(0, 6) = 1

Only E(s) is unknown, if the higher scores are solved first. Newton's method finds it: take the best plan for a guess,
work out what that plan really takes, and repeat until it is the guess.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..distribution import Distribution
from ..errors import NotConverged
from ..frames import Frame, frame_of
from ..numerics.arrays import Floats, read_only
from ..numerics.ties import TIE
from ..runtime.progress import tracked
from .advice import Move, Position, ranked
from .menus import menus_of
from .rules import SIMPLE, Rules, require_rules
from .scoring import STEP, require_points
from .turn import Plan, SolvedTurn, best_plan, pass_seconds

_MOST_PASSES = 100
_LONGEST_GAME = 1_000  # the turns in a distribution's table
_NEGLIGIBLE = 1e-14


@dataclass(frozen=True, eq=False, repr=False)
class SolitaireSolution:
    """The play that reaches the target in the fewest turns, on average."""

    rules: Rules
    _turns: Floats = field(repr=False)  # E, by score in steps, up to the target

    def __repr__(self) -> str:
        return f"<Farkle in the fewest turns to {self.rules.target:,}: {self.expected_turns:.4f} on average>"

    @property
    def expected_turns(self) -> float:
        return float(self._turns[0])

    def turns_from(self, score: int) -> float:
        """The expected number of turns that are still needed."""
        return float(self._turns[self._steps(score)])

    def advise(
        self,
        score: int = 0,
        turn_total: int = 0,
        dice: str | Sequence[int] | None = None,
        *,
        dice_left: int | None = None,
    ) -> list[Move]:
        """Rank the moves, as `TurnSolution.advise` does. A value is the expected number of turns, with this one."""
        position = Position.checked(turn_total, dice, dice_left)
        moves = ranked(self.turn(score, position.reach(self.rules.scoring)), self.rules.scoring, position)
        return [replace(move, value=1 - move.value) for move in moves]

    def bank_at(self, score: int = 0) -> dict[int, int]:
        """For each number of dice left, the first turn total at which to bank."""
        return self.turn(score).plan.bank_at()

    def turn(self, score: int, reach: int = 0) -> SolvedTurn:
        """The terms of the recurrence for a turn from `score`, for at least `reach` totals."""
        return improve_plan(self.rules, self._turns, self._steps(score), reach)

    def length(self) -> Distribution:
        """The exact distribution of the number of turns in a game. Its table ends at 1,000 turns, or sooner."""
        target = len(self._turns) - 1
        moves = np.zeros((target, target + 1))  # [score, score after the turn]
        squares = np.zeros(target + 1)  # the mean square of the turns still needed
        for score in range(target - 1, -1, -1):
            outcome = self.turn(STEP * score).plan.outcome()
            np.add.at(moves[score], np.minimum(score + np.arange(len(outcome.banked)), target), outcome.banked)
            squares[score] = (2 * self._turns[score] - 1 + moves[score] @ squares) / outcome.banked.sum()
            moves[score, score] = outcome.bust

        chances = [0.0]
        playing = np.eye(1, target)[0]
        while len(chances) <= _LONGEST_GAME and playing.sum() > _NEGLIGIBLE:
            after = playing @ moves
            chances.append(after[target])
            playing = after[:target]
        sd = np.sqrt(max(squares[0] - self.expected_turns**2, 0))
        return Distribution(chances, tail=playing.sum(), mean=self.expected_turns, sd=sd)

    def frame(self) -> Frame:
        """Columns `score` and `expected_turns`."""
        return frame_of({"score": range(0, self.rules.target, STEP), "expected_turns": self._turns[:-1]})

    def _steps(self, score: int) -> int:
        return require_points("The score", score, 0, self.rules.target - STEP) // STEP


def solve_solitaire(
    rules: Rules = SIMPLE, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> SolitaireSolution:
    """Find the play that takes the fewest turns to the target. A final round means nothing to a player alone.

    >>> round(solve_solitaire().expected_turns, 3)
    23.004
    """
    require_rules(rules)
    menus = menus_of(rules.scoring, more_is_better=True)
    target = rules.target // STEP
    totals = max(target / 2, rules.minimum_bank / STEP)
    cost = Cost(8 * target**2 + 1e6, 3 * target * pass_seconds(menus, totals))  # the memory is that of `length`
    budget.require(f"Farkle to {rules.target:,}", cost, lambda: "A lower target takes less.")
    turns = np.zeros(target + 1)
    for score in tracked(range(target - 1, -1, -1), progress):
        _settle(rules, turns, score)
    return SolitaireSolution(rules, read_only(turns))


def _settle(rules: Rules, turns: Floats, score: int) -> None:
    """Find `turns[score]`. Every guess but the first is what some plan takes, so the guesses fall to the least."""
    turns[score] = turns[score + 1] + 0.1
    for _ in range(_MOST_PASSES):
        guess = turns[score]
        plan = improve_plan(rules, turns, score).plan
        turns[score] = evaluate_plan(plan, turns, score)
        if abs(guess - turns[score]) <= TIE * guess:
            return
    raise NotConverged("The number of turns under these rules did not settle, so there is no answer to give.")


def improve_plan(rules: Rules, turns: Floats, score: int, reach: int = 0) -> SolvedTurn:
    """The best turn from a score, if a bust leaves `turns[score]` to go."""
    menus = menus_of(rules.scoring, more_is_better=True)
    least = rules.least_bank(STEP * score) // STEP
    top = max(len(turns) - 1 - score, least, reach)
    return best_plan(menus, -_ahead(turns, score, top + menus.longest), -float(turns[score]), least)


def evaluate_plan(plan: Plan, turns: Floats, score: int) -> float:
    """The turns that a game really takes from a score, if this plan is played there until it banks."""
    banked = plan.outcome().banked
    return float((1 + banked @ _ahead(turns, score, len(banked))) / banked.sum())


def _ahead(turns: Floats, score: int, totals: int) -> Floats:
    """E(score + t) for so many totals t."""
    return turns.take(np.arange(score, score + totals), mode="clip")
