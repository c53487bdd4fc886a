"""What a table must know of a game before it is played: a mark of its rules, and the room that its moves need."""

import zlib
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..solver.nodes import Chance, Choice
from .nodes import Add, Bust, Turn
from .phrases import labels_of


class Outline(NamedTuple):
    """Turns with the same `checksum` play a record alike, whatever they call their states and moves."""

    checksum: int
    most_moves: int
    longest_label: int


def outline_of(turn: Turn) -> Outline:
    """The turn must be one that the solvers accept.

    Links hold the checksum, so it must never change. That is why this walk shares nothing with the solvers' own.
    """
    checksum = 0
    most_moves = 0
    longest_label = 0
    for line, labels in _lines(turn):
        checksum = zlib.crc32(line.encode(), checksum)
        most_moves = max(most_moves, len(labels))
        longest_label = max([longest_label, *map(len, labels)])
    return Outline(checksum, most_moves, longest_label)


def _lines(turn: Turn) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each node as text, with the labels of any moves. States are numbered in the order in which they are met."""
    states = [turn.start]
    numbers = {turn.start: 0}

    def number(state: Hashable) -> int:
        if state not in numbers:
            numbers[state] = len(states)
            states.append(state)
        return numbers[state]

    for state in states:  # the list grows as it is read
        match turn.node(state):
            case Chance(outcomes):
                parts = [f"{float(chance):.9g}:{number(following)}" for chance, following in outcomes if chance > 0]
                yield f"chance {' '.join(parts)};", ()
            case Choice(_, moves):
                yield f"choice {[number(following) for following in moves.values()]};", labels_of(moves)
            case Add(points, following):
                yield f"add {int(points)} {number(following)};", ()
            case Bust(wipe):
                yield "wipe;" if wipe else "bust;", ()
            case _:
                yield "bank;", ()
