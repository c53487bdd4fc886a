"""One turn of Farkle, in the two passes over (turn total, dice left) that every solver is built from.

An aim says what the end of a turn is worth: `bust` for a bust, and bank(t) for banking a turn total of t. We count
from the bust, so stake(t) = bank(t) - bust is what a player stands to lose by rolling on. With n dice to throw,

    roll(t, n) = sum over the menus of n dice of  chance * max over the menu's options of  gain(t + points, dice left)
    gain(t, n) = max(stake(t), roll(t, n))

A bust adds nothing to the sum, and a whole turn is worth bust + roll(0, 6). Where banking is not allowed, the stake is
minus infinity. From some total `top` on, the player always banks. Totals are in steps of 50 points.

`best_plan` works backward through these equations. `Plan.outcome` works forward, and finds what a plan banks.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Bools, Floats
from ..numerics.ties import TIE
from ..runtime.jit import kernel
from .menus import ONE, Menus
from .scoring import DICE, STEP


class Outcome(NamedTuple):
    """How a turn ends: the chance of a `bust`, and of banking each total."""

    bust: float
    banked: Floats


class Plan(NamedTuple):
    """How to play a turn. Take the option that leads to the highest `gain[t, n]`, and bank if `banks[t, n]`."""

    menus: Menus
    gain: Floats
    banks: Bools

    def outcome(self) -> Outcome:
        reached = np.zeros(self.gain.shape)
        _forward(self.menus, self.gain, self.banks, reached)
        throws = np.where(self.banks, 0, reached).sum(axis=0)
        return Outcome(float(throws @ self.menus.bust), np.where(self.banks, reached, 0).sum(axis=1))

    def bank_at(self) -> dict[int, int]:
        """For each number of dice left, the first turn total at which the plan banks, in points."""
        return {dice: STEP * int(self.banks[:, dice].argmax()) for dice in range(1, DICE + 1)}


class SolvedTurn(NamedTuple):
    """The best `plan` for an aim, with the terms of the recurrence."""

    plan: Plan
    bust: float
    stake: Floats
    roll: Floats

    @property
    def value(self) -> float:
        return self.bust + float(self.roll[0, DICE])


def best_plan(menus: Menus, bank: Floats, bust: float, least: int) -> SolvedTurn:
    """Solve a turn in which totals from `least` on may be banked. `bank` runs on for `menus.longest` past `top`."""
    stake = bank - bust
    stake[:least] = -np.inf
    roll = np.full((len(stake), DICE + 1), -np.inf)
    gain = np.repeat(stake[:, None], DICE + 1, axis=1)
    _backward(menus, roll, gain)
    banks = stake[:, None] >= roll - TIE * np.abs(roll)  # of tied moves, bank
    return SolvedTurn(Plan(menus, gain, banks), bust, stake, roll)


def pass_seconds(menus: Menus, totals: float) -> float:
    """About how long either pass takes over so many turn totals."""
    return 3e-5 + totals * len(menus.points) * 1.2e-9


@kernel
def _backward(menus: Menus, roll: Floats, gain: Floats) -> None:
    """`gain` comes in holding the stakes."""
    top = len(gain) - menus.longest
    for total in range(top - 1, -1, -1):
        for dice in range(1, DICE + 1):
            mean = 0.0
            for menu in range(menus.first_menu[dice], menus.first_menu[dice + 1]):
                best = -np.inf
                for option in range(menus.first_option[menu], menus.first_option[menu + ONE]):
                    best = max(best, gain[total + menus.points[option], menus.dice_left[option]])
                mean += menus.chance[menu] * best
            roll[total, dice] = mean
            gain[total, dice] = max(gain[total, dice], mean)


@kernel
def _forward(menus: Menus, gain: Floats, banks: Bools, reached: Floats) -> None:
    """Fill in the chance that the turn comes to each total with each number of dice left."""
    reached[0, DICE] = 1.0
    for total in range(len(gain) - menus.longest):
        for dice in range(1, DICE + 1):
            if banks[total, dice] or reached[total, dice] == 0:
                continue
            for menu in range(menus.first_menu[dice], menus.first_menu[dice + 1]):
                best = -np.inf
                after = 0
                left = 0
                for option in range(menus.first_option[menu], menus.first_option[menu + ONE]):
                    value = gain[total + menus.points[option], menus.dice_left[option]]
                    if value - best > TIE * abs(value):  # of tied options, the first has the most points
                        best = value
                        after = total + menus.points[option]
                        left = menus.dice_left[option]
                reached[after, left] += reached[total, dice] * menus.chance[menu]
