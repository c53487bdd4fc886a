"""Two players race to the target, and each plays to win. `push_luck` solves it, and this file adds more players.

Only the chances at the starts of turns are stored: advice solves its one turn again.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput, quoted, require_between
from ..frames import Frame, frame_of_rows
from ..numerics.arrays import Bools, Floats, read_only
from ..push_luck.best_player import BestPlayer, best_turn, player_cost
from ..push_luck.ending import Ending
from ..push_luck.levels import fill
from ..push_luck.race import frame_of_chances, nearest_to_even
from ..push_luck.turn import SolvedTurn, Stakes, best_plan
from .advice import Move, Position, ranked
from .by_dice import ByDice, Rows, explored, minimum_of
from .rules import MAX_PLAYERS, MAX_TARGET, MAX_TURN_TOTAL, SIMPLE, Rules, require_rules
from .scoring import STEP, require_points


@dataclass(frozen=True, eq=False, repr=False)
class RaceSolution:
    """Optimal play for two. `scores` list the mover first, and the others in the order in which they play.

    In a final round, a score at or past the target says that the mover has a last turn.
    """

    rules: Rules
    ending: Ending = field(repr=False)
    _after: Floats = field(repr=False)  # the table of a `BestPlayer`

    def __repr__(self) -> str:
        return f"<Farkle for two to {self.rules.target:,}: the first wins {self.chances()[0]:.2%}>"

    def chances(self, scores: Sequence[int] = (0, 0)) -> tuple[float, float]:
        """Each of two players' chances of winning, at the start of the mover's turn. A tie counts as half."""
        own, other = self._steps(scores, most_players=2)
        if other >= self.ending.target:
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
        return self.turn(scores).bank_at()

    def bank_map(self, opponent: int = 0) -> Frame:
        """`bank_at` against an opponent's score, for up to 200 scores. Columns `score`, `dice_left` and `bank_at`."""
        scores = range(0, self.rules.target, STEP * math.ceil(self.ending.target / 200))
        rows = [(score, *entry) for score in scores for entry in self.bank_at((score, opponent)).items()]
        return frame_of_rows(rows, ["score", "dice_left", "bank_at"])

    def fair_head_start(self) -> int:
        """The second player's starting score that brings the chances closest to even."""
        return STEP * nearest_to_even(self.chance_map()[0])

    def chance_map(self) -> Floats:
        """The mover's chance at `[score // 50, opponent // 50]`."""
        return 1 - self._after[:, : self.ending.target]

    def frame(self, most_scores: int = MAX_TARGET) -> Frame:
        """Columns `score`, `opponent` and `win_probability`, for up to `most_scores` evenly spaced scores of each."""
        return frame_of_chances(self.chance_map(), STEP, require_between("most_scores", most_scores, 1, MAX_TARGET))

    def turn(self, scores: Sequence[int], reach: int = 0) -> ByDice:
        """What banking and throwing are worth in a turn from `scores`, for at least `reach` totals."""
        return ByDice.of(self.solved(self._steps(scores, MAX_PLAYERS), reach), Rows.of(self.ending.turn))

    def solved(self, steps: Sequence[int], reach: int = 0) -> SolvedTurn:
        """The same turn as `push_luck` has it, from scores in steps."""
        own, *others = steps
        ending = self.ending
        if max(others) >= ending.target:
            first_home = next(seat for seat, score in enumerate(others) if score >= ending.target)
            return ending.last_turn(own, max(others), reach, waiting=others[:first_home])
        if len(others) == 1:
            return best_turn(ending, self._after, own, others[0], float(self._after[others[0], own]), reach)
        tops = ending.top(np.array(own), np.array(others), self._after[others, own])
        reached = own + np.arange(max(int(tops.max()), reach) + ending.turn.menus.longest)
        bank = _against_all(self._after[others].take(reached, axis=1, mode="clip"), reached >= ending.target)
        return best_plan(ending.turn, Stakes(bank, float(bank[0]), 0.0, int(ending.least(own))))

    def _steps(self, scores: Sequence[int], most_players: int) -> list[int]:
        if isinstance(scores, str) or not hasattr(scores, "__len__") or not 2 <= len(scores) <= most_players:
            count = "two players" if most_players == 2 else f"2 to {most_players} players"
            raise InvalidInput(f"Give the scores of {count}, the mover's first, not {quoted(scores)}.")
        steps = [require_points("A score", score, 0, MAX_TARGET + MAX_TURN_TOTAL) // STEP for score in scores]
        if max(steps[:1] if self.rules.final_round else steps) >= self.ending.target:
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
    ending = ending_of(rules)
    require_room(ending, budget)
    player = BestPlayer(ending)
    fill([player], progress)
    return RaceSolution(rules, ending, read_only(player.after))


def ending_of(rules: Rules) -> Ending:
    # Just short of the target can be better than just past it, but only if there is a final round.
    turn = explored(rules.scoring, more_is_better=not rules.final_round)
    answer = explored(rules.scoring) if rules.final_round else None
    return Ending(turn, rules.target // STEP, answer, DEFAULT_BUDGET, minimum_of(rules))


def require_room(ending: Ending, budget: Budget, tables: int = 1) -> None:
    def cost(target: int) -> Cost:
        memory, seconds = player_cost(ending, target)
        return Cost(tables * memory, seconds)

    def way_out() -> str:
        largest = STEP * budget.largest(cost, ending.target)
        return f"These rules can be solved up to a target of {largest:,}." if largest else "Try smaller sets."

    budget.require(f"Two-player Farkle to {STEP * ending.target:,}", cost(ending.target), way_out)
