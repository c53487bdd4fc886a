"""The backward pass of turn.py for many turns of a race at once, one to each lane of a vector.

The recurrence is the same, and `turn.best_plan` is its plain twin. Every turn walks the same menus in the same order,
so the turns differ only in their stakes.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Floats, Ints
from ..numerics.lanes import LANES, add, get, higher, new_table, put, times
from ..runtime.jit import kernel
from .menus import ONE, Menus
from .scoring import DICE

_WIDTH = DICE + 1  # gain(t, n) is row t * _WIDTH + n of the table. No turn has 0 dice left, so row 0 stays 0.


class Turns(NamedTuple):
    """An entry for each turn, in steps of 50 points. `least` and `top` are as in turn.py."""

    score: Ints
    opponent: Ints
    least: Ints
    top: Ints
    bust: Floats


class SideBySide:
    """Room for solving turns of up to `top` totals. `after[opponent, score]` is what banking to a score is worth."""

    def __init__(self, menus: Menus, after: Floats, top: int) -> None:
        self._menus = menus
        self._after = after
        self._rows_ahead = menus.points * _WIDTH + menus.dice_left
        self._gain = new_table((top + menus.longest) * _WIDTH)

    def gains(self, turns: Turns) -> Floats:
        """roll(0, 6) for each turn. Neighbours should have a similar `top`, since a vector takes the highest."""
        results = np.empty(len(turns.score))
        _solve(self._menus, self._rows_ahead, self._after, turns, self._gain, results)
        return results


@kernel(_nrt=False)
def _solve(menus: Menus, rows_ahead: Ints, after: Floats, turns: Turns, gain: Floats, results: Floats) -> None:
    highest_score = after.shape[1] - 1
    for first_turn in range(0, len(results), LANES):
        lanes = min(LANES, len(results) - first_turn)
        top = 0
        for lane in range(lanes):
            top = max(top, turns.top[first_turn + lane])

        # The stakes go where the player has 1 die left, and are copied from there.
        for lane in range(lanes):
            turn = first_turn + lane
            score = turns.score[turn]
            opponent = turns.opponent[turn]
            least = turns.least[turn]
            bust = turns.bust[turn]
            for total in range(top + menus.longest):
                stake = after[opponent, min(score + total, highest_score)] - bust
                gain[total * _WIDTH + 1, lane] = stake if total >= least else -np.inf

        for total in range(top + menus.longest - 1, -1, -1):
            here = total * _WIDTH
            stakes = get(gain, here + 1)
            for dice in range(1, DICE + 1):
                if total >= top:
                    put(gain, here + dice, stakes)
                    continue
                roll = get(gain, 0)
                for menu in range(menus.first_menu[dice], menus.first_menu[dice + 1]):
                    first = menus.first_option[menu]
                    best = get(gain, here + rows_ahead[first])
                    for option in range(first + ONE, menus.first_option[menu + ONE]):
                        best = higher(best, get(gain, here + rows_ahead[option]))
                    roll = add(roll, times(best, menus.chance[menu]))
                put(gain, here + dice, higher(stakes, roll))

        for lane in range(lanes):
            results[first_turn + lane] = gain[DICE, lane]
