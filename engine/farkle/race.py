"""Two players race to the target, and each plays to win.

Let P(x, y) be the mover's chance of winning at the start of a turn, with a score x against y. A turn is the
recurrence of turn.py, with

    bank(t) = 1 - P(y, x + t)        bust = 1 - P(y, x)        P(x, y) = bust + roll(0, 6)

From the target on, bank(t) is 1, or in a final round the chance of not being caught (ending.py). P(x, y) and P(y, x)
need each other, and cycle.py solves such a pair. sweep.py takes the pairs in order. Only P is stored: advice solves
its one turn again.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput, quoted, require_between
from ..frames import Frame, frame_of, frame_of_rows
from ..numerics.arrays import Bools, Floats, read_only
from .advice import Move, Position, ranked
from .ending import Ending
from .rules import MAX_PLAYERS, MAX_TARGET, MAX_TURN_TOTAL, SIMPLE, Rules, require_rules
from .scoring import STEP, require_points
from .sweep import sweep, sweep_cost
from .turn import SolvedTurn, best_plan


@dataclass(frozen=True, eq=False, repr=False)
class RaceSolution:
    """Optimal play for two. `scores` list the mover first, and the others in the order in which they play.

    In a final round, a score at or past the target says that the mover has a last turn.
    """

    rules: Rules
    _ending: Ending = field(repr=False)
    _after: Floats = field(repr=False)  # the table of sweep.py

    def __repr__(self) -> str:
        return f"<Farkle for two to {self.rules.target:,}: the first wins {self.chances()[0]:.2%}>"

    def chances(self, scores: Sequence[int] = (0, 0)) -> tuple[float, float]:
        """Each of two players' chances of winning, at the start of the mover's turn. A tie counts as half."""
        own, other = self._steps(scores, most_players=2)
        if other >= self._ending.target:
            chance = self.turn(scores).value
            return chance, 1 - chance
        return 1 - float(self._after[own, other]), float(self._after[own, other])

    def advise(
        self,
        scores: Sequence[int] = (0, 0),
        turn_total: int = 0,
        dice: str | Sequence[int] | None = None,
        *,
        dice_left: int | None = None,
    ) -> list[Move]:
        """Rank the moves, as `TurnSolution.advise` does. A value is the mover's chance of winning.

        With three or more scores the moves are an approximation, and say so: their `exact` is False.
        """
        position = Position.checked(turn_total, dice, dice_left)
        turn = self.turn(scores, position.reach(self.rules.scoring))
        return ranked(turn, self.rules.scoring, position, exact=len(scores) == 2)

    def bank_at(self, scores: Sequence[int] = (0, 0)) -> dict[int, int]:
        """For each number of dice left, the first turn total at which to bank."""
        return self.turn(scores).plan.bank_at()

    def bank_map(self, opponent: int = 0) -> Frame:
        """`bank_at` against an opponent's score, for up to 200 scores. Columns `score`, `dice_left` and `bank_at`."""
        scores = range(0, self.rules.target, STEP * math.ceil(self._ending.target / 200))
        rows = [(score, *entry) for score in scores for entry in self.bank_at((score, opponent)).items()]
        return frame_of_rows(rows, ["score", "dice_left", "bank_at"])

    def fair_head_start(self) -> int:
        """The second player's starting score that brings the chances closest to even."""
        return STEP * int(np.abs(self._after[0, : self._ending.target] - 0.5).argmin())

    def chance_map(self) -> Floats:
        """The mover's chance at `[score // 50, opponent // 50]`."""
        return 1 - self._after[:, : self._ending.target]

    def frame(self, most_scores: int = MAX_TARGET) -> Frame:
        """Columns `score`, `opponent` and `win_probability`, for up to `most_scores` evenly spaced scores of each."""
        every = math.ceil(self._ending.target / require_between("most_scores", most_scores, 1, MAX_TARGET))
        chances = self.chance_map()[::every, ::every]
        score, opponent = STEP * every * np.indices(chances.shape).reshape(2, -1)
        return frame_of({"score": score, "opponent": opponent, "win_probability": chances.ravel()})

    def turn(self, scores: Sequence[int], reach: int = 0) -> SolvedTurn:
        """The terms of the recurrence for a turn from `scores`, for at least `reach` totals."""
        own, *others = self._steps(scores, MAX_PLAYERS)
        ending = self._ending
        if max(others) >= ending.target:
            first_home = next(seat for seat, score in enumerate(others) if score >= ending.target)
            return ending.last_turn(own, max(others), others[:first_home], reach)
        tops = ending.top(np.array(own), np.array(others), self._after[others, own])
        reached = own + np.arange(max(int(tops.max()), reach) + ending.menus.longest)
        against_each = self._after[others].take(reached, axis=1, mode="clip")
        bank = against_each[0] if len(others) == 1 else _against_all(against_each, reached >= ending.target)
        return best_plan(ending.menus, bank, float(bank[0]), int(ending.least(own)))

    def _steps(self, scores: Sequence[int], most_players: int) -> list[int]:
        if isinstance(scores, str) or not hasattr(scores, "__len__") or not 2 <= len(scores) <= most_players:
            count = "two players" if most_players == 2 else f"2 to {most_players} players"
            raise InvalidInput(f"Give the scores of {count}, the mover's first, not {quoted(scores)}.")
        steps = [require_points("A score", score, 0, MAX_TARGET + MAX_TURN_TOTAL) // STEP for score in scores]
        if max(steps[:1] if self.rules.final_round else steps) >= self._ending.target:
            raise InvalidInput(f"The game is over: a score of {max(scores):,} has reached the target.")
        return steps


def _against_all(against_each: Floats, is_home: Bools) -> Floats:
    """Approximate the chance of beating several opponents from the exact chance of beating each alone.

    During the race, the odds against the player add up, as in Luce's choice rule. In a final round each opponent has
    one try, so the chances multiply.
    """
    chances = np.maximum(against_each, 1e-100)
    odds_against = (1 - chances) / chances
    return np.asarray(np.where(is_home, against_each.prod(axis=0), 1 / (1 + odds_against.sum(axis=0))))


def solve_race(
    rules: Rules = SIMPLE, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> RaceSolution:
    """Find both players' optimal play from every pair of scores.

    >>> race = solve_race(Rules(2_000))
    >>> best = race.advise((500, 550), turn_total=350, dice="15523")[0]
    >>> best.keep, best.action
    ((1, 5, 5), 'bank')
    """
    require_rules(rules)
    ending = Ending(rules)
    require_room_for_sweep(ending, budget)
    return RaceSolution(rules, ending, read_only(sweep(ending, progress)))


def require_room_for_sweep(ending: Ending, budget: Budget, tables: int = 1) -> None:
    def cost(target: int) -> Cost:
        memory, seconds = sweep_cost(ending, target)
        return Cost(tables * memory, seconds)

    def way_out() -> str:
        largest = STEP * budget.largest(cost, ending.target)
        return f"These rules can be solved up to a target of {largest:,}." if largest else "Try smaller sets."

    budget.require(f"Two-player Farkle to {ending.rules.target:,}", cost(ending.target), way_out)
