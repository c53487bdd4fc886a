"""The table of a race: a place for each anchor. cycle.py says what it holds, and why it is laid out like this."""

import numpy as np

from ...numerics.arrays import Floats, Ints
from ...runtime.jit import inlined
from ..rules import Rules
from .cycle import Cycle, seat_after


def new_table(rules: Rules, players: int) -> Floats:
    """Each row of anchors ends with one more, where the player who has just moved has won."""
    table = np.full((players, rules.target ** (players - 1), rules.target + 1), 1 / players)
    table[:, :, rules.target] = 0
    table[players - 1, :, rules.target] = 1
    return table.reshape(players, -1)


def anchor_of(scores: Ints, target: int) -> Ints:
    """The anchor of each row of `scores`, mover first."""
    return np.asarray(np.ravel_multi_index(tuple(scores.T), _shape(target, scores.shape[-1])))


def scores_at(anchors: Ints, target: int, players: int) -> Ints:
    return np.transpose(np.unravel_index(anchors, _shape(target, players)))


def _shape(target: int, players: int) -> tuple[int, ...]:
    return (target,) * (players - 1) + (target + 1,)


@inlined
def locate(cycle: Cycle, target: int) -> bool:
    """Fill in the anchors and rooms of the cycle's scores.

    Every rotation of those scores gives the same cycle. So that it is solved only once, this returns whether the first
    anchor is the lowest.
    """
    players = len(cycle.scores)
    is_lowest = True
    for mover in range(players):
        row = 0
        for place in range(players - 1):
            row = row * target + cycle.scores[seat_after(mover, place, players)]
        cycle.anchors[mover] = row * (target + 1) + cycle.scores[seat_after(mover, players - 1, players)]
        cycle.rooms[mover] = target - cycle.scores[mover]
        if cycle.anchors[mover] < cycle.anchors[0]:
            is_lowest = False
    return is_lowest
