"""A turn as numbered nodes and edges, and two questions about any such graph."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..errors import InvalidInput, quoted
from ..numerics.arrays import Bools, Floats, Ints
from ..runtime.jit import kernel, without_waiting
from ..solver.parts import find_parts

# The first nodes are the ways in which a turn ends. A HOLD is a bank that the player could have declined.
BUST, WIPE, BANK, HOLD = range(4)
ENDS = 4
ENTRY = 4  # this node leads to the turn's start, and every later one is a state
NEVER = -1


class Edges(NamedTuple):
    """An entry for each edge. The `chance` of a move is 1. `origin` is the edge's number in the `Graph`."""

    source: Ints
    target: Ints
    chance: Floats
    points: Ints
    origin: Ints

    def only(self, kept: Bools | Ints) -> Edges:
        return Edges._make(column[kept] for column in self)

    def plus(self, others: Edges) -> Edges:
        return Edges._make(map(np.append, self, others))


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """A node's edges are those from `first[node]` up to `first[node + 1]`. An Add, a Bank and a Bust have one each."""

    states: list[Hashable]
    numbers: dict[Hashable, int]
    moves: dict[int, tuple[Any, ...]]  # the names of each Choice's edges
    is_choice: Bools
    first: Ints
    edges: Edges

    is_measured_once = True  # by the app, which counts the memory of each result

    def number(self, state: Hashable) -> int:
        try:
            return self.numbers[state]
        except (KeyError, TypeError):
            raise InvalidInput(f"This turn never comes to the state {quoted(state)}.") from None

    def edges_of(self, node: int) -> range:
        return range(self.first[node], self.first[node + 1])


class Parts(NamedTuple):
    """A graph's strongly connected parts, each after all those that it leads to.

    A part's nodes are `order[first[part] : first[part + 1]]`.
    """

    order: Ints
    first: Ints
    is_loop: Bools  # by part
    part_of: Ints  # by node
    place: Ints  # by node: its position within its part


def parts_of(nodes: int, source: Ints, target: Ints) -> Parts:
    # The search starts from a single node, so it is given a new node 0 that leads to all the others.
    first, targets = _by_source(nodes + 1, np.r_[np.zeros(nodes, int), source + 1], np.r_[np.arange(nodes), target] + 1)
    found, loops = without_waiting(find_parts, len(targets))(first, targets.astype(np.int32))
    order = found[:-1].astype(np.int64) - 1

    begins_part = np.ones(nodes, bool)
    for start, stop in loops.tolist():
        begins_part[start + 1 : stop] = False
    starts = np.flatnonzero(begins_part)
    position = np.argsort(order)
    part_of = (np.cumsum(begins_part) - 1)[position]
    return Parts(order, np.append(starts, nodes), np.isin(starts, loops[:, 0]), part_of, position - starts[part_of])


def steps_to(goals: list[int], nodes: int, source: Ints, target: Ints, needed: Ints | None = None) -> Ints:
    """The fewest steps from each node to one of the `goals`, or NEVER.

    A node gets there once so many of its edges do as it has `needed`, which is usually one.
    """
    steps = np.full(nodes, NEVER)
    steps[goals] = 0
    waiting_for = np.ones(nodes, np.int64) if needed is None else needed.astype(np.int64)
    waiting_for[goals] = 0
    first, sources = _by_source(nodes, target, source)
    without_waiting(_search_back, len(source))(first, sources, waiting_for, steps)
    return steps


def firsts(owners: Ints, count: int) -> Ints:
    """Where the items of each of so many owners begin, once they are sorted by owner, and where the last ends."""
    return np.append(0, np.cumsum(np.bincount(owners, minlength=count)))


def _by_source(nodes: int, source: Ints, target: Ints) -> tuple[Ints, Ints]:
    return firsts(source, nodes), target[np.argsort(source, kind="stable")].astype(np.int64)


@kernel
def _search_back(first: Ints, sources: Ints, waiting_for: Ints, steps: Ints) -> None:
    """Breadth first, against the edges."""
    queue = np.empty(len(steps), np.int64)
    queued = 0
    for node in range(len(steps)):
        if steps[node] == 0:
            queue[queued] = node
            queued += 1
    done = 0
    while done < queued:
        node = queue[done]
        done += 1
        for edge in range(first[node], first[node + 1]):
            source = sources[edge]
            waiting_for[source] -= 1
            if waiting_for[source] == 0:
                steps[source] = steps[node] + 1
                queue[queued] = source
                queued += 1
