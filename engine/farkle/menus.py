"""The throws of one to six dice, grouped by the choice that they offer.

To a solver, a keep is only an option: its points, and the dice that it leaves. A throw is only the menu of its options.
Many throws have the same menu: under the simple scoring, the 55,986 throws come to 173 menus, busts included.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..dice import throws
from ..numerics.arrays import Floats, Ints
from .scoring import DICE, STEP, Scoring, dice_after

Option = tuple[int, int]
"""Points, in steps of 50, and dice left."""
Menu = tuple[Option, ...]
ONE = np.uint64(1)  # adding this keeps an index unsigned


class Menus(NamedTuple):
    """The menus, as the kernels read them. Each entry of a `first_` array runs up to the next.

    Those two are unsigned, which spares the kernels a test for a negative index at every option.
    """

    first_menu: Ints  # by the number of dice thrown
    chance: Floats  # by menu
    first_option: Ints  # by menu
    points: Ints  # by option, in steps of 50; within a menu, the most come first
    dice_left: Ints  # by option
    bust: Floats  # by the number of dice thrown
    longest: int  # the most steps that one throw adds


@lru_cache(maxsize=16)
def menus_of(scoring: Scoring, *, more_is_better: bool) -> Menus:
    """Where more points never hurt, only the most for each number of dice left need be on a menu."""
    by_dice = [chances_of_menus(scoring, dice, more_is_better=more_is_better) for dice in range(1, DICE + 1)]
    bust = [0.0, *(chances.pop(()) for chances in by_dice)]
    menus = [menu for chances in by_dice for menu in chances]
    points = np.array([points for menu in menus for points, _ in menu])
    return Menus(
        first_menu=np.cumsum([0, 0, *map(len, by_dice)], dtype=np.uint64),
        chance=np.array([chance for chances in by_dice for chance in chances.values()]),
        first_option=np.cumsum([0, *map(len, menus)], dtype=np.uint64),
        points=points,
        dice_left=np.array([left for menu in menus for _, left in menu]),
        bust=np.array(bust),
        longest=int(points.max()),
    )


def chances_of_menus(scoring: Scoring, dice: int, *, more_is_better: bool) -> dict[Menu, float]:
    """The chance of each menu in a throw of so many dice. The empty menu is a bust.

    >>> chances_of_menus(Scoring(), 1, more_is_better=True)[((2, 6),)] == 1 / 6
    True
    """
    ways: Counter[Menu] = Counter()
    for menu, count in _ways(scoring, dice).items():
        if more_is_better:
            most = {left: points for points, left in sorted(menu)}
            menu = tuple(option for option in menu if option[0] == most[option[1]])
        ways[menu] += count
    return {menu: count / 6**dice for menu, count in ways.items()}


def bust_chances(scoring: Scoring) -> dict[int, float]:
    """The chance that a throw scores nothing, by its number of dice.

    >>> round(bust_chances(Scoring())[6], 4)
    0.0309
    """
    return {dice: _ways(scoring, dice)[()] / 6**dice for dice in range(1, DICE + 1)}


@lru_cache(maxsize=16 * DICE)
def _ways(scoring: Scoring, dice: int) -> Counter[Menu]:
    ways: Counter[Menu] = Counter()
    for throw, count in throws(dice).items():
        options = {(points // STEP, dice_after(dice, len(keep))) for keep, points in scoring.keeps(throw).items()}
        ways[tuple(sorted(options, reverse=True))] += count
    return ways
