"""Hypergammon's kernels: passes over a table in which table[opponent, mover] is the value to the mover.

Positions are visited in shells. Shell k holds those whose higher-numbered side is k: first with k on roll, then with
k waiting. Every play that hits nothing then leads to a position already visited, so one sweep solves all the races,
and each further sweep accounts for at least one more hit.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Floats, Ints
from ..numerics.ties import TIE
from ..runtime.jit import kernel
from .board import BAR
from .play_table import CHANCES, SIDE_SHIFT, contact_plays, facing, hit_by
from .sides import Sides


class Graph(NamedTuple):
    """A `PlayTable` and its `Contact`, with the points that each side holds in its own numbering and the other's."""

    spans: Ints
    plays: Ints
    blocks: Ints
    blots: Ints
    after_hits: Ints
    held: Ints
    faced: Ints

    @classmethod
    def of(cls, sides: Sides) -> "Graph":
        table, contact = contact_plays(sides)
        held = sides.counts[:, : BAR - 1] > 0
        return cls(*table, *contact, facing(held[:, ::-1]), facing(held))


@kernel
def improve_plan(table: Floats, graph: Graph, choices: Ints, only_check: bool, first: int, last: int) -> float:
    """In these shells, record each roll's best play, and replace each value by the mean over those plays.

    Return the largest change. With `only_check`, the values stay as they are, and that is their residual.
    """
    spans, plays, blocks, blots, after_hits, held, faced = graph
    change = 0.0
    for shell in range(first, last):
        for place in range(2 * shell - 1):
            mover, opponent = _visit(shell, place)
            if held[mover] & faced[opponent]:  # both on one point, which is no position
                continue
            blocked = blocks[opponent]
            value = 0.0
            for roll in range(len(CHANCES)):
                start = spans[blocked, mover, roll, 0]
                reply = np.inf  # the least that a play leaves the opponent
                chosen = 0
                for index in range(start, spans[blocked, mover, roll, 1]):
                    other = _reply(table, plays[index], blots, after_hits, opponent)
                    chosen = index - start if other < reply - TIE else chosen
                    reply = min(reply, other)
                choices[(shell - 1) ** 2 + place, roll] = chosen
                value -= CHANCES[roll] * reply
            change = max(change, abs(value - table[opponent, mover]))
            if not only_check:
                table[opponent, mover] = value
    return change


@kernel
def evaluate_plan(table: Floats, graph: Graph, choices: Ints, first: int, last: int) -> float:
    """Bring the values nearer to those of the recorded plays: one look-up for each roll, and no search."""
    spans, plays, blocks, blots, after_hits, held, faced = graph
    change = 0.0
    for shell in range(first, last):
        for place in range(2 * shell - 1):
            mover, opponent = _visit(shell, place)
            if held[mover] & faced[opponent]:  # both on one point, which is no position
                continue
            blocked = blocks[opponent]
            value = 0.0
            for roll in range(len(CHANCES)):
                chosen = choices[(shell - 1) ** 2 + place, roll]
                play = plays[spans[blocked, mover, roll, 0] + chosen]
                value -= CHANCES[roll] * _reply(table, play, blots, after_hits, opponent)
            change = max(change, abs(value - table[opponent, mover]))
            table[opponent, mover] = value
    return change


@kernel(inline="always")
def _visit(shell: int, place: int) -> tuple[np.uint64, np.uint64]:
    """The mover and the opponent. Unsigned indices spare numba its test for negative ones."""
    if place < shell - 1:
        return np.uint64(shell), np.uint64(place + 1)
    return np.uint64(place - shell + 2), np.uint64(shell)


@kernel(inline="always")
def _reply(table: Floats, play: int, blots: Ints, after_hits: Ints, opponent: np.uint64) -> float:
    """The value to the opponent after a play."""
    return float(table[np.uint64(play >> SIDE_SHIFT), hit_by(play, blots, after_hits, opponent)])
