"""Rank the moves of a state, for any aim."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from ..errors import InvalidInput, quoted, require_between
from ..ranking import rank
from .explored import Explored
from .menus import NONE
from .turn import SolvedTurn

MAX_TURN_TOTAL = 10**12


@dataclass(frozen=True)
class Move:
    """The move with this `name` leads to the `next` state.

    `value` is in the solution's own terms: points, turns or a chance. `cost` is how far it falls short of the best's.
    """

    name: Any
    next: Hashable
    value: float
    cost: float


class Terms:
    """What any state is worth, at any total, in one turn.

    `solve(reach)` solves the turn for the totals below `reach` at least. From the total `steady` on, the best play no
    longer changes, and each further unit adds `slope` to the stake.
    """

    def __init__(self, turn: Explored, solve: Callable[[int], SolvedTurn], steady: int, slope: float = 0) -> None:
        self._turn = turn
        self._solve = solve
        self._steady = steady
        self._slope = slope
        self._solved: SolvedTurn | None = None
        self._reach = 0

    def value(self, state: Hashable, turn_total: int) -> float:
        node = self._turn.graph.number(state)
        gain = self._gain(node, self._in_units(turn_total))
        return self._up_to(0).bust + gain

    def moves(self, state: Hashable, turn_total: int) -> list[Move]:
        """Every move, best first. Of tied moves, the one that the plan takes is first."""
        graph = self._turn.graph
        node = graph.number(state)
        total = self._in_units(turn_total)
        if node not in graph.moves:
            raise InvalidInput(f"The state {quoted(state)} is not a Choice, so it has no moves to rank.")
        planned = self._planned_edge(node, total)
        edges = sorted(graph.edges_of(node), key=lambda edge: edge != planned)
        gains = {edge: self._gain(graph.edges.target[edge], total) for edge in edges}

        bust = self._up_to(0).bust
        names = dict(zip(graph.edges_of(node), graph.moves[node], strict=True))
        return [
            Move(names[edge], graph.states[graph.edges.target[edge]], bust + gain, cost)
            for edge, gain, cost in rank(gains)
        ]

    def _gain(self, node: int, total: int) -> float:
        turn = self._turn
        total += int(turn.skips.gathers[node]) // turn.unit
        node = turn.skips.lands[node]
        if (row := turn.index.row_of_node[node]) != NONE:
            return self._gain_at_row(row, total)
        menus = turn.menus
        menu = turn.index.menu_of_node[node]  # a Choice that is a menu of the throw before it
        options = range(menus.first_option[menu], menus.first_option[menu + 1])
        return max(self._gain_at_row(menus.leads_to[option], total + int(menus.points[option])) for option in options)

    def _gain_at_row(self, row: int, total: int) -> float:
        within = min(total, self._steady)
        solved = self._up_to(within)
        return float(solved.gain[within, row] + (total - within) * self._slope * solved.plan.tail.banks[row])

    def _planned_edge(self, node: int, total: int) -> int:
        menu = int(self._turn.index.menu_of_node[node])
        if menu == NONE:  # it has only one move
            return NONE
        within = min(total, self._steady)
        return int(self._turn.index.edge_of_option[self._up_to(within).plan.option(within, menu)])

    def _up_to(self, total: int) -> SolvedTurn:
        if not self._solved or total >= self._reach:
            self._reach = min(total + self._turn.menus.longest, self._steady) + 1  # enough for the next options too
            self._solved = self._solve(self._reach)
        return self._solved

    def _in_units(self, turn_total: int) -> int:
        total, rest = divmod(require_between("The turn total", turn_total, 0, MAX_TURN_TOTAL), self._turn.unit)
        if rest:
            raise InvalidInput(f"In this game a turn total is a multiple of {self._turn.unit}, not {turn_total:,}.")
        return total
