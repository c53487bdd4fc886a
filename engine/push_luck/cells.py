"""The cells of a strategy card within one solved turn: what each would lose there, and the plan that they make.

A move's regret is how far its value falls short of the best move's. A cell is charged the regret of what it asks for,
at each Choice on its row and each total, times how often the best play comes there. Totals are in units.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Bools, Floats, Ints
from .menus import NONE
from .situations import Rows, Situation
from .turn import Plan

_SELDOM = 1e-7  # the weight of a place to which only other play comes
_ROUNDING = 1e-12


class Cell(NamedTuple):
    """Hold from the total `hold_at` on. Below it, go on in this one of the situation's ways."""

    hold_at: int
    way: int


def losses(situation: Situation, best: Plan, visits: Floats, reachable: Bools) -> Floats:
    """[hold_at, way]: what each cell is charged. The last `hold_at` is the top of the `best` plan."""
    going_on = _values(best, situation.ways)
    if not situation.names:
        going_on = going_on.max(axis=2, keepdims=True)
    can_hold = (situation.holds != NONE)[:, None]
    holding = np.where(can_hold, _values(best, situation.holds[:, None]), going_on)
    highest = np.maximum(going_on, holding).max(axis=2, keepdims=True)

    rows = best.menus.row_of_menu[situation.menus]
    weights = visits[: best.top, rows] * best.menus.chance[situation.menus] + _SELDOM * reachable[: best.top, rows]
    for_going_on = np.einsum("tc,tcw->tw", weights, highest - going_on)
    for_holding = np.einsum("tc,tcw->tw", weights, highest - holding)

    charged = np.zeros((best.top + 1, going_on.shape[2]))
    charged[1:] += np.cumsum(for_going_on, axis=0)  # at the totals below the cell's
    charged[:-1] += np.cumsum(for_holding[::-1], axis=0)[::-1]  # and at the others
    return charged


def cheapest(charged: Floats) -> Cell:
    """Of tied cells, it takes the simplest: never to hold, or else always, or else from a total that can occur."""
    way = int(charged.min(axis=0).argmin())
    tied = np.flatnonzero(charged[:, way] <= charged.min() * (1 + _ROUNDING))
    if tied[0] == 0 and tied[-1] < len(charged) - 1:
        return Cell(0, way)
    return Cell(int(tied[-1]), way)


def following(rows: Rows, cells: Sequence[Cell], best: Plan) -> Plan:
    """The plan of a player who follows a cell on each row, and the `best` plan wherever they say nothing."""
    first_option = best.menus.options_at(0)
    if best.knots:  # its own table is sure to leave each loop
        table = best.choices.table.copy()
    else:
        table = np.zeros((best.top, len(first_option)), np.int64)
        table[:, rows.left_out.menus] = _best_ways(rows.left_out, best) - first_option[rows.left_out.menus]

    totals = np.arange(best.top)[:, None]
    for situation, cell in zip(rows.situations, cells, strict=True):
        going_on = _best_ways(situation, best) if situation.leaves_the_way_open else situation.ways[:, cell.way]
        holds = (totals >= cell.hold_at) & (situation.holds != NONE)
        table[:, situation.menus] = np.where(holds, situation.holds, going_on) - first_option[situation.menus]
    return best._replace(choices=best.choices._replace(table=table))


def _best_ways(situation: Situation, best: Plan) -> Ints:
    """[total, choice]: an option."""
    return np.asarray(situation.ways[np.arange(len(situation.ways)), _values(best, situation.ways).argmax(axis=2)])


def _values(best: Plan, options: Ints) -> Floats:
    """[total, choice, way]: what these options are worth."""
    totals = np.arange(best.top)[:, None, None]
    return np.asarray(best.choices.appeal[totals + best.menus.points[options], best.menus.leads_to[options]])
