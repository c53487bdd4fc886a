"""What a plain threshold is worth in a race, if it is kept to for one turn."""

from collections.abc import Sequence

import numpy as np

from ...numerics.arrays import Floats
from .solution import Solution, options_of
from .stakes import plan_values


def chance_holding_at(solution: Solution, threshold: int, scores: Sequence[int], turn_total: int = 0) -> float:
    """The mover's chance if this turn rolls on to `threshold`, or to a win, and all later turns are played best.

    >>> from engine import pig
    >>> race = pig.solve_race()
    >>> round(chance_holding_at(race, 21, (0, 0)), 4), round(chance_holding_at(race, 10, (0, 0)), 4)
    (0.5306, 0.5203)
    """
    best_plan = solution.plan(scores)
    banking = _banking(solution, scores, len(best_plan))
    wiped = _banking(solution, (0, *scores[1:]), 1)[0]

    def worth(plan: Floats) -> float:
        return float(plan_values(solution.rules, plan, banking, wiped, turn_total, forced=False)[0])

    best = worth(best_plan)
    if best == 0:
        return 0.0
    plain_plan = np.ones(min(threshold, len(best_plan) - 1))
    share_of_the_best = min(worth(plain_plan) / best, 1)
    # In an exact solution this is `best` again. An approximate one reports its chances on another scale.
    reported = solution.advise(scores, turn_total)[0].value
    return share_of_the_best * reported


def _banking(solution: Solution, scores: Sequence[int], width: int) -> Floats:
    """What banking each total below `width` is worth to the mover, as a column."""
    return options_of(solution, np.array([scores]), width).held.T
