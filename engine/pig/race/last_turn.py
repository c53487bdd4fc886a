"""Two players, where the second gets a turn to answer once the first has reached the target. Ties are shared.

The first player may then want more than the target. The table has a row of anchors for each seat and score, as in
cycle.py, and the rows run past the target to a lead that the answer overtakes less than once in 1e10 games.
"""

from bisect import bisect_left

import numpy as np

from ...budget import Progress
from ...errors import InvalidInput
from ...numerics.arrays import Floats, Ints
from ...runtime.jit import kernel
from ...runtime.progress import tracked
from ..core.odds import Odds, Scratch, odds_of, scratch_for, throw_chances
from ..core.stakes import Stakes, turn_values
from ..rules import Effect, Rules
from .cycle import Cycle, new_cycle, settle
from .equilibria.mixed import equilibrium

_SAFE = 1e-10
_LARGEST_EXPONENT = 700  # exp of much more would overflow
_ALL_SETTLED = -1  # in place of a score


def overshoot(rules: Rules) -> int:
    """A lead that is safe. If sum of p * exp(r * points) <= 1, a turn adds d points with chance at most exp(-r * d)."""
    if not rules.die.can_fail:
        raise InvalidInput("This die cannot bust, so no lead is safe from a last turn. Give it a bust or a wipe.")
    odds = odds_of(rules)
    chances = throw_chances(rules, Effect.ADD) + throw_chances(rules, Effect.FORCE)
    points = np.arange(len(chances))

    def is_safe(lead: int) -> bool:
        rate = -np.log(_SAFE) / lead
        return bool(chances @ np.exp(np.minimum(rate * points, _LARGEST_EXPONENT)) <= 1)

    lead = bisect_left(range(2**62), True, lo=1, key=is_safe)
    without_risk = int(odds.bust_points.max(initial=0))  # the points that a turn can gain for certain
    if rules.safe_first_throw:
        without_risk += odds.longest
    return lead + without_risk + 1


def answering(deficits: Ints) -> Stakes:
    """The stakes of the last turn: a loss short of the deficit, half a win level with it, and a win past it."""
    level = int(deficits.max())
    values = np.concatenate([np.zeros(level), [0.5, 1.0]])
    return Stakes(
        values,
        starts=level - deficits,
        lasts=np.full(len(deficits), level + 1),
        wiped=np.zeros_like(deficits),
        rooms=deficits + 1,
    )


def new_table(rules: Rules, overshoot: int) -> Floats:
    """Laid out as [place, the seat on move, its score, the other's score]."""
    target = rules.target
    width = target + overshoot + 1
    answers = turn_values(rules, answering(np.arange(1, width)))  # the second player's chance, by deficit
    table = np.full((2, 2, target, width), 0.5)
    table[0, 0, :, target:] = 0  # the second player has finished, after an equal number of turns
    for second in range(target):
        table[0, 1, second, target:] = answers[target - second - 1 : width - second - 1]
    np.subtract(1, table[0], out=table[1])  # the other player's chance, without making a copy of the table
    return table.reshape(2, -1)


def anchor_of(table: Floats, target: int, seat: int, own: Ints, other: Ints) -> Ints:
    width: int = table.shape[1] // (2 * target)
    return (seat * target + own) * width + np.minimum(other, width - 1)


def top_score(table: Floats, target: int, seat: int) -> int:
    """The score at which a seat always holds."""
    width: int = table.shape[1] // (2 * target)
    return width - 1 if seat == 0 else target


def sweep(rules: Rules, table: Floats, warm: bool, progress: Progress | None) -> None:
    top = top_score(table, rules.target, 0)
    odds = odds_of(rules, top)
    cycle = new_cycle(2)
    scratch = scratch_for(odds, top)
    for first in tracked(range(rules.target - 1, -1, -1), progress):
        highest = rules.target - 1
        while True:
            unsettled = _solve_row(odds, table, rules.target, top, first, highest, warm, cycle, scratch)
            if unsettled == _ALL_SETTLED:
                break
            equilibrium(rules, table, cycle, scratch)  # between two players, it needs no randomising
            highest = unsettled - 1


@kernel
def _solve_row(
    odds: Odds,
    table: Floats,
    target: int,
    top: int,
    first: int,
    highest: int,
    warm: bool,
    cycle: Cycle,
    scratch: Scratch,
) -> int:
    """Solve the cycles for the second player's scores from `highest` down, as far as one that does not settle.

    Returns that score, or `_ALL_SETTLED`.
    """
    for second in range(highest, -1, -1):
        cycle.scores[0], cycle.scores[1] = first, second
        cycle.rooms[0] = top - first
        cycle.rooms[1] = target - second
        cycle.anchors[0] = first * (top + 1) + second
        cycle.anchors[1] = (target + second) * (top + 1) + first
        if not settle(odds, table, cycle, warm, scratch):
            return second
    return _ALL_SETTLED
