"""The most points in one turn: the recurrence of turn.py, with bank(t) = t and a bust worth 0."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..distribution import Distribution
from ..frames import Frame, frame_of_rows
from .advice import Move, Position, ranked
from .menus import Menus, menus_of
from .rules import SIMPLE, Rules, require_rules
from .scoring import DICE, STEP
from .turn import SolvedTurn, best_plan, pass_seconds


@dataclass(frozen=True, eq=False, repr=False)
class TurnSolution:
    """The play that scores the most in one turn, on average. That average is `expected_score`."""

    rules: Rules
    expected_score: float

    def __repr__(self) -> str:
        return f"<One turn of Farkle: {self.expected_score:.4f} points on average>"

    def advise(
        self, turn_total: int = 0, dice: str | Sequence[int] | None = None, *, dice_left: int | None = None
    ) -> list[Move]:
        """Rank each keep from the `dice`, with rolling on or banking. `turn_total` is from before that throw.

        Without dice, rank rolling `dice_left` against banking. A value is the turn's expected score.
        """
        position = Position.checked(turn_total, dice, dice_left)
        return ranked(most_points(self.rules, position.reach(self.rules.scoring)), self.rules.scoring, position)

    def bank_at(self) -> dict[int, int]:
        """For each number of dice left, the first turn total at which to bank."""
        return most_points(self.rules).plan.bank_at()

    def scores(self) -> Distribution:
        """The exact distribution of the turn's score."""
        outcome = most_points(self.rules).plan.outcome()
        chances = np.zeros(STEP * len(outcome.banked))
        chances[::STEP] = outcome.banked
        chances[0] = outcome.bust
        return Distribution(np.trim_zeros(chances, "b"))

    def frame(self) -> Frame:
        """Columns `dice_left`, `bust_chance` and `bank_at`."""
        plan = most_points(self.rules).plan
        rows = [(dice, plan.menus.bust[dice], total) for dice, total in plan.bank_at().items()]
        return frame_of_rows(rows, ["dice_left", "bust_chance", "bank_at"])


def solve_turn(
    rules: Rules = SIMPLE, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> TurnSolution:
    """Find the play that maximises one turn's expected score. It obeys `minimum_bank`, but no target and no entry.

    >>> turn = solve_turn()
    >>> round(turn.expected_score, 2), turn.bank_at()[3]
    (446.57, 400)
    """
    require_rules(rules)
    menus = menus_of(rules.scoring, more_is_better=True)
    totals = _always_banks_from(menus) + rules.minimum_bank // STEP + menus.longest
    cost = Cost(200 * totals, pass_seconds(menus, totals))
    budget.require("One turn of Farkle", cost, lambda: "Sets that are worth fewer points take less.")
    solution = TurnSolution(rules, most_points(rules).value)
    if progress:
        progress(1.0)
    return solution


def most_points(rules: Rules, reach: int = 0) -> SolvedTurn:
    """The turn, solved up to the total `reach` at least."""
    menus = menus_of(rules.scoring, more_is_better=True)
    least = rules.least_bank(STEP) // STEP
    top = max(_always_banks_from(menus), least, reach)
    return best_plan(menus, STEP * np.arange(top + menus.longest, dtype=np.float64), 0.0, least)


def _always_banks_from(menus: Menus) -> int:
    """From this total on, any one throw risks more than it adds on average. So does any number of throws."""
    adds = menus.chance * menus.points[menus.first_option[:-1]]
    means = np.add.reduceat(adds, menus.first_menu[1 : DICE + 1].astype(int))
    return int((means / menus.bust[1:]).max()) + 1
