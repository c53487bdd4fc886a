"""Put moves in order of merit, in the same way in every game."""

from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from .numerics.ties import TIE

Move = TypeVar("Move")


class Ranked(NamedTuple, Generic[Move]):
    """A `move`, its `value`, and its `cost`: how much worse that is than the best move's."""

    move: Move
    value: float
    cost: float


def rank(values: Mapping[Move, float], *, lowest_first: bool = False, scale: float = 0) -> list[Ranked[Move]]:
    """The moves, best first. Tied moves keep the order of `values` and have the same cost, which for the best is 0.

    Values within a relative 1e-12 are tied. Where a value near 0 may be what is left of larger gains and losses,
    `scale` is the size of those.

    >>> [(move, cost) for move, _, cost in rank({"pass": 18.0, "hold": 20.0 - 1e-14, "roll": 20.0})]
    [('hold', 0.0), ('roll', 0.0), ('pass', 2.0)]
    """
    if not values:
        return []
    highest_first = not lowest_first
    in_order = sorted(values.values(), reverse=highest_first)
    best = in_order[0]

    # Going down the values, each counts as the first of those that it ties with.
    counts_as = {}
    first_of_tie = best
    for value in in_order:
        if not _are_tied(first_of_tie, value, scale):
            first_of_tie = value
        counts_as[value] = first_of_tie

    moves = sorted(values, key=lambda move: counts_as[values[move]], reverse=highest_first)
    costs = {value: 0.0 if tie == best else abs(best - tie) for value, tie in counts_as.items()}
    return [Ranked(move, values[move], costs[values[move]]) for move in moves]


def _are_tied(one: float, other: float, scale: float) -> bool:
    smaller = min(abs(one), abs(other))
    return one == other or abs(one - other) <= TIE * max(smaller, scale)
