"""A solved game: ask it for any position's value and best move."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import simulation
from ..budget import DEFAULT_BUDGET, Budget, Progress
from ..errors import InvalidInput, quoted
from ..estimate import Estimate
from ..frames import Frame, frame_of
from ..numerics.arrays import Floats, Ints, read_only
from .graph import CHANCE, REWARD, TERMINAL, Graph

KINDS = {CHANCE: "chance", REWARD: "reward", TERMINAL: "terminal"}


class Endless(InvalidInput):
    """A position has no finite value, because play can collect payoffs for ever."""


@dataclass(frozen=True)
class Move:
    """A move's `name`, its `next` position and that position's `value`, for each player.

    Its `cost` is what the mover gives up by not taking the best move. Tied moves cost 0, and are all `is_best`.
    """

    name: Any
    next: Hashable
    value: tuple[float, ...]
    is_best: bool
    cost: float


class Simulation(simulation.Simulation):
    """The `results` are the first player's payoffs."""

    word = "payoff"

    def __init__(self, payoffs: Floats, lengths: Floats, seed: int) -> None:
        super().__init__(payoffs[:, 0], seed)
        self._payoffs = read_only(payoffs)
        self._lengths = read_only(lengths)

    @property
    def payoffs(self) -> Floats:
        """All that was paid, by [game, player]."""
        return self._payoffs

    @property
    def lengths(self) -> Floats:
        """Each game's steps from one position to the next. In a loop with no way out, they are infinite."""
        return self._lengths

    @property
    def estimates(self) -> tuple[Estimate, ...]:
        """Each player's mean payoff, with its error."""
        return tuple(Estimate.of(column, self.seed) for column in self.payoffs.T)


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """The result of `solve` or `evaluate`. Only the positions that can be reached from the start are in it.

    With `exact=True`, every finite value and cost is a `Fraction`.
    """

    _positions: Sequence[Any]  # in the order of solving, like the arrays
    _found_at: Mapping[Hashable, int]  # in the order of exploring, which `_rank` turns into the other
    _rank: Ints
    _graph: Graph
    _cycles: Ints
    _moves: Sequence[Any]
    _first_move: Ints
    _plan: Ints
    _values: Floats
    _rounding: Floats

    def __repr__(self) -> str:
        return f"Solution({len(self):,} positions)"

    def __len__(self) -> int:
        return len(self._positions)

    def __contains__(self, position: Hashable) -> bool:
        return position in self._found_at

    def value(self, position: Hashable) -> tuple[float, ...]:
        """Each player's expected payoff from here on, under best play."""
        values = tuple(self._values[self._node(position)].tolist())
        if all(map(math.isfinite, values)):
            return values
        raise Endless(self._why_unbounded(position))

    def best(self, position: Hashable) -> Any:
        """The name of the best move. Of tied moves it is the first, unless that would go round in circles."""
        node = self._choice(position)
        return self._move_name(node, self._plan[node])

    def advise(self, position: Hashable) -> tuple[Move, ...]:
        """Every move, best first. A value here is infinite where it is unbounded.

        The plan's move leads, because of moves with equal values, some may only go round in circles.
        """
        node = self._choice(position)
        planned = self._plan[node]
        edges = range(self._graph.first[node], self._graph.first[node + 1])
        others = [self._move(node, edge) for edge in edges if edge != planned]
        others.sort(key=lambda move: move.cost)
        return self._move(node, planned), *others

    moves = advise

    def visits(self, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None) -> dict[Any, float]:
        """The expected number of times that one game comes to each position, when everyone follows this solution.

        At a terminal position that is the chance of ending there. In a loop that is never left, it is infinite.
        """
        from .meter import Meter  # These two import numba, which describing a game should not.
        from .visits import count_visits

        visits = count_visits(self._graph, self._plan, Meter(budget, progress))
        return dict(zip(self._positions, visits.tolist(), strict=True))

    def frame(self) -> Frame:
        """A row for each position, in the order of solving. The positions of one cycle share a `step`."""
        import pandas

        mover = self._graph.mover
        new_step = np.ones(len(self), np.int64)
        in_cycle = np.zeros(len(self), bool)
        for start, stop in self._cycles:
            new_step[start + 1 : stop] = 0
            in_cycle[start:stop] = True
        best = [self._move_name(node, edge) if mover[node] >= 0 else None for node, edge in enumerate(self._plan)]
        return frame_of(
            {
                "position": pandas.Series(self._positions, dtype=object),
                "kind": [KINDS.get(code, "choice") for code in mover.tolist()],
                "player": pandas.Series(mover, dtype="Int64").where(mover >= 0),
                "best": pandas.Series(best, dtype=object),
                **{f"value_{player}": column for player, column in enumerate(self._values.T)},
                "step": np.cumsum(new_step),
                "in_cycle": in_cycle,
            }
        )

    def _node(self, position: Hashable) -> int:
        try:
            return int(self._rank[self._found_at[position]])
        except (KeyError, TypeError):
            raise InvalidInput(f"Position {quoted(position)} cannot be reached from the start.") from None

    def _choice(self, position: Hashable) -> int:
        node = self._node(position)
        if kind := KINDS.get(self._graph.mover[node]):
            raise InvalidInput(f"Position {quoted(position)} is a {kind} position, so nobody has a move there.")
        return node

    def _move(self, node: int, edge: int) -> Move:
        following = self._graph.target[edge]
        chosen = self._graph.target[self._plan[node]]
        cost = self._shortfall(self._graph.mover[node], following, chosen)
        value = tuple(self._values[following].tolist())
        return Move(self._move_name(node, edge), self._positions[following], value, is_best=cost == 0, cost=cost)

    def _shortfall(self, player: int, node: int, best_node: int) -> float:
        """How much less one node is worth to a player than the best. What may be rounding counts as 0."""
        value, best = self._values[[node, best_node], player].tolist()
        rounding = max(self._rounding[node, player], self._rounding[best_node, player])
        shortfall: float = best - value
        if node == best_node or value == best or shortfall <= rounding:
            return type(shortfall)(0)  # a Fraction in an exact solution
        if math.isnan(shortfall):  # one of the two has no total
            return math.inf
        return shortfall

    def _move_name(self, node: int, edge: int) -> Any:
        return self._moves[self._first_move[node] + edge - self._graph.first[node]]

    def _why_unbounded(self, position: Hashable) -> str:
        """Follow best play to the loop that is to blame, and name one of its rewards."""
        node = self._node(position)
        player = int(np.argmin(np.isfinite(self._values[node].astype(float))))
        value = self._values[node, player]
        while node not in (rewards := self._endless_rewards(node, player)):
            node = rewards[-1]
        subject = f"The value of position {quoted(position)}"
        loop = f"play can go round the loop through {quoted(self._positions[node])} for ever"
        if math.isnan(value):
            return f"{subject} is undefined: {loop}, and its gains and losses never settle on a total."
        return f"{subject} is unbounded: {loop}, and its {'rewards' if value > 0 else 'costs'} add up without limit."

    def _endless_rewards(self, node: int, player: int) -> list[int]:
        """The player's rewards that best play can meet after a node, while the value is still not finite."""
        mover, first, target, _, payoff = self._graph
        reached = [node]
        seen = set[int]()
        for member in reached:
            stop = self._plan[member] + 1 if mover[member] >= 0 else first[member + 1]
            edges = range(self._plan[member], stop)  # the plan's move, or every outcome of chance
            fresh = {int(target[edge]) for edge in edges if not math.isfinite(self._values[target[edge], player])}
            reached += fresh - seen
            seen |= fresh
        return [member for member in reached[1:] if payoff[member, player]]


def graph_and_plan(solution: Solution) -> tuple[Graph, Ints]:
    """What it takes to play a solution out."""
    return solution._graph, solution._plan
