"""A position in which the choice matters, found from the rules without solving the game."""

import math

import numpy as np

from ..rules import STANDARD, Rules
from ..solo.one_turn import throw_gains

_TURNS_TO_GO = 3
_MOST_OF_THE_GAME = 0.8  # in a short game, the mover has at most this share of the target to go


def example_position(rules: Rules = STANDARD) -> tuple[tuple[int, int], int]:
    """The scores and the turn total of a player who has made a good turn, but is too far behind to bank it.

    A good turn is the total at which a throw stops paying. The mover needs three, and the opponent half as much.

    >>> example_position()
    ((40, 70), 20)
    """
    totals_that_pay = int(np.count_nonzero(throw_gains(rules, np.arange(rules.target)) > 0))
    good_turn = max(totals_that_pay, rules.lowest_hold)
    to_go = min(_TURNS_TO_GO * good_turn, math.ceil(_MOST_OF_THE_GAME * rules.target))
    if to_go <= rules.lowest_hold:  # the first total that may be banked would win
        to_go = rules.target
    opponent_to_go = math.ceil(to_go / 2)
    if rules.minimum_bank >= totals_that_pay:  # the turn has gone past what pays, so the threat must be closer
        opponent_to_go = min(opponent_to_go, good_turn)
    scores = (rules.target - to_go, rules.target - opponent_to_go)

    totals = _totals_below(rules, to_go)
    with_a_choice = [total for total in totals if rules.may_hold(total)] or [0]
    wanted = min(good_turn, 2 * to_go // 3)
    return scores, min(with_a_choice, key=lambda total: abs(total - wanted))


def _totals_below(rules: Rules, limit: int) -> list[int]:
    """The turn totals that throws can make."""
    points = np.array([outcome.points for outcome in rules.die.adding], dtype=int)
    is_made = np.zeros(limit + points.max(initial=0), dtype=bool)
    is_made[0] = True
    for total in range(limit):
        if is_made[total]:
            is_made[total + points] = True
    return [total for total in range(limit) if is_made[total]]
