"""Farkle's turn, as `push_luck` takes it, with the throws of one to six dice grouped by the choice that they offer.

To a solver, a keep is only an option: its points, and the dice that it leaves. A throw is only the menu of its options.
Many throws have the same menu: under the simple scoring, the 55,986 throws come to 173 menus, busts included.
"""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..dice import throws
from ..push_luck import Add, Bank, Bust, Chance, Choice, Node
from .scoring import DICE, Scoring, dice_after

Menu = tuple[tuple[int, int], ...]
"""The points and the dice left of each option. The most points come first, and so win a tie."""


@dataclass(frozen=True)
class Turn:
    """Where more points never hurt, only the most for each number of dice left need be on a menu."""

    scoring: Scoring
    more_is_better: bool = True
    start = ("throw", DICE)

    def node(self, state: Any) -> Node:
        match state:
            case "throw", dice:
                menus = chances_of_menus(self.scoring, dice, more_is_better=self.more_is_better)
                return Chance([(chance, ("offer", dice, menu) if menu else "bust") for menu, chance in menus.items()])
            case "offer", _, menu:
                return Choice(0, {option: ("keep", *option) for option in menu})
            case "keep", points, dice_left:
                return Add(points, ("choose", dice_left))
            case "choose", dice_left:
                return Choice(0, {"bank": "bank", "roll": ("throw", dice_left)})
            case "bank":
                return Bank()
            case _:
                return Bust()


def chances_of_menus(scoring: Scoring, dice: int, *, more_is_better: bool) -> dict[Menu, float]:
    """The chance of each menu in a throw of so many dice. The empty menu is a bust.

    >>> chances_of_menus(Scoring(), 1, more_is_better=True)[((100, 6),)] == 1 / 6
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
        options = {(points, dice_after(dice, len(keep))) for keep, points in scoring.keeps(throw).items()}
        ways[tuple(sorted(options, reverse=True))] += count
    return ways
