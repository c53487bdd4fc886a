"""A game as arrays: positions are numbered nodes, and each node's edges lie side by side."""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np

from ..numerics.arrays import Floats, Ints

CHANCE, REWARD, TERMINAL = -1, -2, -3

wide = cast(Callable[[Any], int], np.int64)
"""Make an argument a plain 64-bit number. numba compiles a kernel again for each literal and each narrower type."""


class Graph(NamedTuple):
    mover: Ints  # for each node: the player who chooses, or else CHANCE, REWARD or TERMINAL
    first: Ints  # a node's edges run from first[node] up to first[node + 1]
    target: Ints  # for each edge: the next node
    chance: Floats  # for each edge: its probability, which is 1 for a move
    payoff: Floats  # for each node and player

    def reordered(self, order: Ints, rank: Ints) -> "Graph":
        """The same graph with node `order[n]` numbered n. `rank` is the inverse of `order`."""
        counts = np.diff(self.first)[order]
        first = np.concatenate(([0], np.cumsum(counts)))
        edges = np.repeat(self.first[order] - first[:-1], counts)
        edges += np.arange(len(edges))
        return Graph(self.mover[order], first, rank[self.target[edges]], self.chance[edges], self.payoff[order])
