"""Where playing to win parts from playing for points."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..distribution import Distribution
from ..numerics.ties import beats
from .dice import Dice
from .keeps import ROLLS
from .moves import Move, Turn, first_best


@dataclass(frozen=True)
class Departure:
    """A roll on which the two aims disagree. The `gain` in the chance of winning has a `price` in expected points."""

    dice: Dice
    for_points: Move
    to_win: Move
    gain: float
    price: float


def list_departures(for_points: Turn, to_win: Turn, rerolls: int) -> list[Departure]:
    """The rolls on which the move for the most points lowers the chance of winning, by falling gain."""
    found = []
    for roll in ROLLS:
        by_points = for_points.moves(roll, rerolls)
        by_chance = to_win.moves(roll, rerolls)
        greedy = first_best(by_points)
        bold = first_best(by_chance)
        if beats(by_chance[bold].value, by_chance[greedy].value):
            gain = by_chance[bold].value - by_chance[greedy].value
            price = max(by_points[greedy].value - by_points[bold].value, 0.0)
            found.append(Departure(roll, by_points[greedy], by_chance[bold], gain, price))
    return sorted(found, key=lambda departure: -departure.gain)


def chance_of_reaching(mine: Distribution, target: int) -> float:
    """The chance that a final score is `target` or more."""
    return min(float(mine.probabilities[mine.values >= target].sum()), 1.0)


def chance_of_beating(mine: Distribution, theirs: Distribution) -> float:
    """For two independent final scores, with a tie as half a win."""
    below = np.append(0, np.cumsum(theirs.probabilities))
    beaten, or_tied = (below[np.searchsorted(theirs.values, mine.values + extra)] for extra in (0, 1))
    return min(float(mine.probabilities @ (beaten + or_tied)) / 2, 1.0)
