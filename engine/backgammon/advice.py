"""Plays in order of merit."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from ..ranking import rank
from .rules import Play, Position

Unit = Literal["points", "rolls"]


@dataclass(frozen=True)
class Advice:
    """A `play`, its `value` to the mover, and its `cost`: how much worse it is than the best play.

    Their `unit` is "points" for an equity, or "rolls" for the mean number of rolls still needed to bear off.
    """

    play: Play
    value: float
    cost: float
    unit: Unit = "points"


def rank_plays(plays: Iterable[Play], value_of: Callable[[Position], float], unit: Unit = "points") -> list[Advice]:
    """Rank plays by `value_of` their results: the most points or the fewest rolls first. Ties keep their order."""
    values = {play: value_of(play.result) + 0.0 for play in plays}  # adding 0.0 turns -0.0 into 0.0
    ranked = rank(values, lowest_first=unit == "rolls", scale=1)  # an equity near 0 is still a sum of terms near 1
    return [Advice(play, value, cost, unit) for play, value, cost in ranked]
