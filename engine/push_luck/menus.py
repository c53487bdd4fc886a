"""A turn as the kernels read it: rows, menus and options.

A row is a node whose value is stored. It has menus, each with a chance. A menu has options, and an option adds some
points and leads to a row. So a throw and the choice that follows it are one row: the throw picks a menu, and the player
an option. A throw with no choice after it has menus of one option, and a choice by itself has a single menu.

The first rows are the ends of graph.py. The others come after every row that they lead to without adding points,
except within a loop.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Bools, Floats, Ints
from .graph import BANK, BUST, ENDS, ENTRY, HOLD, Edges, firsts, parts_of

NONE = -1


class Menus(NamedTuple):
    """Each entry of a `first_` array runs up to the next.

    Those two and `leads_to` are unsigned, which spares the kernels a test for a negative index at every option.
    """

    first_menu: Ints  # by row
    chance: Floats  # by menu
    first_option: Ints  # by menu; a bank comes first, and so wins a tie
    points: Ints  # by option
    leads_to: Ints  # by option
    bust: Floats  # by row: the chance of a bust at once, which has no menu
    start: int  # the row at which a turn begins
    longest: int  # the most points that one option adds

    @property
    def rows(self) -> int:
        return len(self.bust)

    @property
    def row_of_menu(self) -> Ints:
        return np.repeat(np.arange(self.rows), np.diff(self.first_menu).astype(int))

    @property
    def menu_of_option(self) -> Ints:
        return np.repeat(np.arange(len(self.chance)), np.diff(self.first_option).astype(int))

    @property
    def row_of_option(self) -> Ints:
        return self.row_of_menu[self.menu_of_option]

    def options_at(self, chosen: Ints | int) -> Ints:
        """For each menu, the option that is in the `chosen` place on it."""
        return np.asarray(self.first_option[:-1].astype(int) + chosen)

    def highest(self, values: Floats) -> Floats:
        """For each option, the highest of the `values` on its menu."""
        return np.maximum.reduceat(values, self.options_at(0))[self.menu_of_option]

    def with_points(self, points: Ints) -> "Menus":
        return self._replace(points=points, longest=int(points.max()))


class Index(NamedTuple):
    """Where the graph's nodes and edges went. A node that has no row, or no menu, has NONE."""

    row_of_node: Ints
    menu_of_node: Ints
    edge_of_option: Ints


def fused(edges: Edges, is_choice: Bools) -> tuple[Menus, Index]:
    nodes = len(is_choice)
    is_move = is_choice[edges.source]
    edges = _with_holds(edges, is_move)

    # A choice that follows only one throw, at once, becomes one of that throw's menus.
    is_used_once = np.bincount(edges.target, minlength=nodes) == 1
    opens_menu = ~is_move & (edges.points == 0) & (is_choice & is_used_once)[edges.target]
    has_row = np.bincount(edges.source, minlength=nodes) > 0
    has_row[edges.target[opens_menu]] = False
    row_of_node = _rows_in_order(edges, has_row)
    rows = int(row_of_node.max()) + 1

    # Each outcome of a throw is a menu, and so is each choice that has a row.
    outcomes = np.flatnonzero(~is_move & (edges.target != BUST))
    choices = np.flatnonzero(is_choice & has_row)
    row_of_menu = row_of_node[np.append(edges.source[outcomes], choices)]
    chance = np.append(edges.chance[outcomes], np.ones(len(choices)))
    menu_order = np.argsort(row_of_menu, kind="stable")
    numbers_of_outcomes, numbers_of_choices = np.split(np.argsort(menu_order), [len(outcomes)])

    menu_of_edge = np.full(len(is_move), NONE)
    menu_of_edge[outcomes] = numbers_of_outcomes
    menu_of_node = np.full(nodes, NONE)
    menu_of_node[choices] = numbers_of_choices
    menu_of_node[edges.target[opens_menu]] = menu_of_edge[opens_menu]
    menu_of_edge[is_move] = menu_of_node[edges.source[is_move]]
    menu_of_edge[opens_menu] = NONE

    order = np.lexsort([~is_bank(edges.target), menu_of_edge])
    order = order[menu_of_edge[order] != NONE]
    options = edges.only(order)
    busts = edges.only(~is_move & (edges.target == BUST))
    menus = Menus(
        first_menu=firsts(row_of_menu, rows).astype(np.uint32),
        chance=chance[menu_order],
        first_option=firsts(menu_of_edge[order], len(chance)).astype(np.uint32),
        points=options.points,
        leads_to=row_of_node[options.target].astype(np.uint32),
        bust=np.bincount(row_of_node[busts.source], busts.chance, rows).astype(np.float64),
        start=int(row_of_node[ENTRY]),
        longest=int(options.points.max()),
    )
    return menus, Index(row_of_node, menu_of_node, options.origin)


def is_bank(rows: Ints) -> Bools:
    return np.asarray((rows == BANK) | (rows == HOLD))


def _with_holds(edges: Edges, is_move: Bools) -> Edges:
    could_go_on = np.isin(edges.source, edges.source[edges.target >= ENDS])
    return edges._replace(target=np.where(is_move & could_go_on & (edges.target == BANK), HOLD, edges.target))


def _rows_in_order(edges: Edges, has_row: Bools) -> Ints:
    free = edges.only(edges.points == 0)
    order = parts_of(len(has_row), free.source, free.target).order
    in_order = np.append(np.arange(ENDS), order[has_row[order]])
    row_of_node = np.full(len(has_row), NONE)
    row_of_node[in_order] = np.arange(len(in_order))
    return row_of_node
