"""The aims of a player alone: the most points in one turn, and the fewest turns. `push_luck` solves both."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..budget import DEFAULT_BUDGET, Budget, Progress
from ..distribution import Distribution
from ..frames import Frame, frame_of_rows
from ..push_luck.most_points import MostPoints, scores_of
from ..push_luck.solitaire import FewestTurns, solitaire_cost
from ..push_luck.turn import SolvedTurn
from .advice import Move, Position, ranked
from .by_dice import ByDice, Rows, explored, minimum_of
from .rules import SIMPLE, Rules, require_rules
from .scoring import STEP, require_points
from .throws import bust_chances


@dataclass(frozen=True, eq=False, repr=False)
class TurnSolution:
    """The play that scores the most in one turn, on average. That average is `expected_score`."""

    rules: Rules
    expected_score: float
    aim: MostPoints

    def __repr__(self) -> str:
        return f"<One turn of Farkle: {self.expected_score:.4f} points on average>"

    def advise(
        self, turn_total: int = 0, dice: str | Sequence[int] | None = None, *, dice_left: int | None = None
    ) -> list[Move]:
        """Rank each keep from the `dice`, with rolling on or banking. `turn_total` is from before that throw.

        Without dice, rank rolling `dice_left` against banking. A value is the turn's expected score.
        """
        position = Position.checked(turn_total, dice, dice_left)
        return ranked(self._by_dice(position.reach(self.rules.scoring)), self.rules.scoring, position)

    def bank_at(self) -> dict[int, int]:
        """For each number of dice left, the first turn total at which to bank."""
        return self._by_dice().bank_at()

    def scores(self) -> Distribution:
        """The exact distribution of the turn's score."""
        return scores_of(self.solved().plan.outcome(), STEP)

    def frame(self) -> Frame:
        """Columns `dice_left`, `bust_chance` and `bank_at`."""
        busts = bust_chances(self.rules.scoring)
        rows = [(dice, busts[dice], total) for dice, total in self.bank_at().items()]
        return frame_of_rows(rows, ["dice_left", "bust_chance", "bank_at"])

    def solved(self, reach: int = 0) -> SolvedTurn:
        """The turn, for at least `reach` totals."""
        return self.aim.solved(max(self.aim.steady, reach))

    def _by_dice(self, reach: int = 0) -> ByDice:
        return ByDice.of(self.solved(reach), Rows.of(self.aim.turn))


def solve_turn(
    rules: Rules = SIMPLE, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> TurnSolution:
    """Find the play that maximises one turn's expected score. It obeys `minimum_bank`, but no target and no entry.

    >>> turn = solve_turn()
    >>> round(turn.expected_score, 2), turn.bank_at()[3]
    (446.57, 400)
    """
    require_rules(rules)
    aim = MostPoints(explored(rules.scoring), budget, minimum_of(rules).later)
    solution = TurnSolution(rules, aim.solved(aim.steady, budget=budget).value, aim)
    if progress:
        progress(1.0)
    return solution


class SolitaireSolution(FewestTurns):
    """The play that reaches the target in the fewest turns, on average."""

    def __init__(self, rules: Rules, budget: Budget, progress: Progress | None) -> None:
        self.rules = rules
        super().__init__(explored(rules.scoring), rules.target, minimum_of(rules), budget, progress)

    def __repr__(self) -> str:
        return f"<Farkle in the fewest turns to {self.rules.target:,}: {self.expected_turns:.4f} on average>"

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
        moves = ranked(self._by_dice(score, position.reach(self.rules.scoring)), self.rules.scoring, position)
        return [replace(move, value=1 - move.value) for move in moves]

    def bank_at(self, score: int = 0) -> dict[int, int]:
        """For each number of dice left, the first turn total at which to bank."""
        return self._by_dice(score).bank_at()

    def in_units(self, score: int) -> int:
        return require_points("The score", score, 0, self.rules.target - STEP) // STEP

    def _by_dice(self, score: int, reach: int = 0) -> ByDice:
        return ByDice.of(self.solved(self.in_units(score), reach), Rows.of(self.turn))


def solve_solitaire(
    rules: Rules = SIMPLE, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> SolitaireSolution:
    """Find the play that takes the fewest turns to the target. A final round means nothing to a player alone.

    >>> round(solve_solitaire().expected_turns, 3)
    23.004
    """
    require_rules(rules)
    cost = solitaire_cost(explored(rules.scoring), rules.target // STEP, minimum_of(rules).later)
    budget.require(f"Farkle to {rules.target:,}", cost, lambda: "A lower target takes less.")
    return SolitaireSolution(rules, budget, progress)
