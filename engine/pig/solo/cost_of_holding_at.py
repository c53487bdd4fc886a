"""What a plain threshold costs one player, if it is kept to for one whole turn."""

import numpy as np

from ...errors import require_between
from ...ranking import rank
from ..core.plans import Plans, throw_limited
from ..core.rules_of_thumb import HoldAt
from ..core.solution import Solution, in_the_aims_units, stakes_of
from ..core.stakes import Stakes
from ..core.turn_table import table_of
from ..rules import MAX_TARGET, Rules
from .one_turn import TurnSolution
from .turn_scores import first_turn


def cost_of_holding_at(solution: Solution | TurnSolution, threshold: int, score: int = 0) -> float:
    """How much worse the aim comes out if this turn rolls on to `threshold`, or to a win, and all later ones are best.

    It is in the aim's own units: points, turns or a chance. A tie costs exactly 0. The solution for a single turn
    ignores the `score`, and keeps its limit on throws.

    >>> from engine import pig
    >>> cost_of_holding_at(pig.solve_turn(), 21), round(cost_of_holding_at(pig.solve_turn(), 2), 2)
    (0.0, 4.81)
    """
    threshold = require_between("The threshold", threshold, 1, MAX_TARGET)
    if isinstance(solution, TurnSolution):
        return _in_one_turn(solution, threshold)

    rules = solution.rules
    stakes = stakes_of(solution, score)
    scores = np.array([[score]])
    plain = HoldAt(threshold, stop_at_target=solution.stop_at_target)
    best_worth = _worth(rules, solution.plans(rules, scores, seat=0), stakes)
    plain_worth = _worth(rules, plain.plans(rules, scores, seat=0), stakes)
    if not _shortfall(plain_worth, best_worth):
        return 0.0
    return abs(in_the_aims_units(solution, best_worth, score) - in_the_aims_units(solution, plain_worth, score))


def _in_one_turn(solution: TurnSolution, threshold: int) -> float:
    max_throws = len(solution.rolls) - 1
    plan = throw_limited(solution.rules, max_throws, np.array([threshold]), threshold)
    points = first_turn(table_of(solution.rules, [plan]))
    return _shortfall(points.mean, solution.expected_score)


def _worth(rules: Rules, plan: Plans, stakes: Stakes) -> float:
    """The sum, over the ways in which the turn can end, of each one's chance times what it is worth."""
    turn = table_of(rules, [plan])
    banking = stakes.holding(int(turn.points.max(initial=0)) + 1)[0]
    wiped = stakes.values[stakes.wiped[0]]
    return float(turn.chances @ banking[turn.points] + turn.busts[0] * banking[0] + turn.wipes[0] * wiped)


def _shortfall(worth: float, best: float) -> float:
    """By the same rule for ties as between moves."""
    return next(each.cost for each in rank({"best": best, "plain": worth}) if each.move == "plain")
