"""Why one move beats another: how much of the difference is upper bonus, Yahtzee bonuses, and the boxes themselves.

Under a fixed plan, a move's expected final score is

    value = points in the boxes + upper bonus * its chance + Yahtzee bonus * the expected number of them

Raise one bonus by a tiny share. The best plan stays as it was, so the value rises by that share of the bonus's part.
One more solve for each bonus therefore finds its part in the value of every move, to about five decimal places.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput, quoted
from ..numerics.arrays import Floats
from ..runtime.progress import part_of
from .anchors import anchor_of
from .dice import Dice, read_dice
from .moves import Move, Turn
from .rules import Card
from .sheets import UPPER_GOAL
from .solitaire import Extras, SolitaireSolution, contents, cost_to_come, points_to_come

_SHARE = 1e-7


class Difference(NamedTuple):
    """The expected points by which one move beats another, in three parts that add up to the whole."""

    upper_bonus: float
    yahtzee_bonuses: float
    boxes: float


@dataclass(frozen=True, eq=False)
class Reasons:
    """Splits the difference between two moves, when each is followed by the best play for points."""

    solution: SolitaireSolution
    _with_more_upper: Floats = field(repr=False)
    _with_more_yahtzee: Floats | None = field(repr=False)  # None under rules without that bonus

    def why(self, card: Card, dice: Iterable[int] | str, rerolls: int, move: Move, other: Move) -> Difference:
        """How far `move` is ahead of `other`, part by part. Both come from the advice for these dice."""
        rules = self.solution.rules
        roll = read_dice(dice)

        def lead_under(turn: Turn) -> float:
            values = {each.choice: each.value for each in turn.advise(roll, rerolls)}
            for each in (move, other):
                if not isinstance(each, Move) or each.choice not in values:
                    raise InvalidInput(f"{quoted(str(each))} is not one of the moves for these dice.")
            return values[move.choice] - values[other.choice]

        def with_more_upper(after: Card) -> float:
            extra = _SHARE * rules.upper_bonus if after.upper >= UPPER_GOAL else 0.0
            return after.score + extra + float(self._with_more_upper[anchor_of(rules, after)])

        lead = lead_under(Turn(rules, card, self.solution.expected_score))
        upper = (lead_under(Turn(rules, card, with_more_upper)) - lead) / _SHARE
        yahtzee = 0.0
        if (to_come := self._with_more_yahtzee) is not None:

            def with_more_yahtzee(after: Card) -> float:
                return after.score + float(to_come[anchor_of(rules, after)])

            def extra_for(last_roll: Dice) -> float:
                return _SHARE * rules.yahtzee_bonus if card.earns_bonus(last_roll, rules) else 0.0

            yahtzee = (lead_under(Turn(rules, card, with_more_yahtzee, extra_for)) - lead) / _SHARE
        return Difference(upper, yahtzee, lead - upper - yahtzee)


def explain(
    solution: SolitaireSolution, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> Reasons:
    """Prepare the reasons behind a solution's advice. It takes up to twice as long as the solution did."""
    if not isinstance(solution, SolitaireSolution):
        raise InvalidInput(f"Expected the result of solve, not {quoted(solution)}.")
    rules = solution.rules
    card = contents(solution)[0]
    one = cost_to_come(rules, card)
    solves = 2 if rules.yahtzee_bonus else 1
    cost = Cost(solves * one.memory, solves * one.seconds)
    budget.require("Explaining the advice", cost, lambda: "Fill more of the card first.")
    more_upper = Extras(upper=_SHARE * rules.upper_bonus)
    upper = points_to_come(rules, card, budget, part_of(progress, 0, 1 / solves), more_upper)
    if not rules.yahtzee_bonus:
        return Reasons(solution, upper, None)
    more_yahtzee = Extras(yahtzee=_SHARE * rules.yahtzee_bonus)
    yahtzee = points_to_come(rules, card, budget, part_of(progress, 0.5, 1), more_yahtzee)
    return Reasons(solution, upper, yahtzee)
