"""Chances of winning, which depend on the score as well as the anchor: each row of the table is a band of scores.

A band covers the scores that can occur, less those at which the result is already certain. Beyond its ends the chance
stays as it is at the ends, so nothing is lost. Neighbouring scores have the same exits, and fill the lanes.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

import numpy as np

from ..budget import Budget, Cost, Progress
from ..numerics.arrays import Floats, Ints
from ..numerics.lanes import LANES, new_table
from ..runtime.jit import kernel
from ..runtime.threads import run_chunks
from .anchors import BARRED, BOX, MASK_SHIFT, Layout, list_exits
from .keeps import KEEP_COUNT
from .turn import WORTHLESS, solve_turn

_SECONDS_PER_CELL = 6e-7
_CELLS_PER_CHUNK = 30_000
_BYTES_PER_ROW = 80  # its bounds, and the arrays that lay it out


class Bands(NamedTuple):
    """Row r has a cell for each score from `low[r]` to `high[r]`. They stand in `values`, from `starts[r]` on."""

    low: Ints
    high: Ints
    starts: Ints
    values: Floats

    @classmethod
    def empty(cls, low: Ints, high: Ints) -> Bands:
        """A table with its rows end to end."""
        widths = high - low + 1
        starts = np.cumsum(widths, dtype=np.int64) - widths
        return cls(low.astype(np.int32), high.astype(np.int32), starts, np.empty(starts[-1] + widths[-1]))

    def row(self, row: int) -> Floats:
        return self.values[self.starts[row] : self.starts[row] + self.high[row] - self.low[row] + 1]

    def scores(self, row: int) -> Ints:
        return np.arange(self.low[row], self.high[row] + 1)

    def at(self, row: int, score: int) -> float:
        band = self.row(row)
        return float(band[min(max(score - int(self.low[row]), 0), len(band) - 1)])

    def only(self, rows: Ints) -> Bands:
        """A copy of some of the rows."""
        kept = Bands.empty(self.low[rows], self.high[rows])
        for place, row in enumerate(rows):
            kept.row(place)[:] = self.row(row)
        return kept


class Turns(NamedTuple):
    """Rows that can be solved side by side, and where their exits lead: to row `offsets[i] + lookup[next anchor]`."""

    rows: Ints
    anchors: Ints
    offsets: Ints
    lookup: Ints
    sign: int  # -1 if the mover's points count against the score, and the mover wants a low value


def bands_cost(rows: int, cells: int, cells_held: int | None = None) -> Cost:
    """To solve so many rows and cells, of which only `cells_held` need be in memory at once."""
    memory = 8 * (cells if cells_held is None else cells_held) + _BYTES_PER_ROW * rows
    return Cost(memory, _SECONDS_PER_CELL * (cells + LANES / 2 * rows))


def solve_rows(layout: Layout, bands: Bands, turns: Turns, budget: Budget, progress: Progress | None) -> None:
    """Fill in the rows of `turns`. The rows that they lead to must be finished."""
    work = np.cumsum(bands.high[turns.rows] - bands.low[turns.rows] + LANES, dtype=np.int64)
    cuts = np.flatnonzero(np.diff(work // _CELLS_PER_CHUNK)) + 1
    chunks = np.split(np.arange(len(work)), cuts)
    run_chunks(partial(_solve_chunk, layout, bands, turns), chunks, budget, progress)


@kernel
def _solve_chunk(layout: Layout, bands: Bands, turns: Turns, chunk: Ints) -> None:
    """An exit is worth the chance at the next anchor, with the score moved by the exit's gain."""
    exits = layout.exits
    exit_values = new_table(len(exits))
    table = new_table(KEEP_COUNT)
    gains = np.empty(len(exits), dtype=np.int64)
    followers = np.empty(len(exits), dtype=np.int64)
    low, high, starts, values = bands
    sign = turns.sign
    for turn in chunk:
        row = turns.rows[turn]
        mask = turns.anchors[turn] >> MASK_SHIFT
        list_exits(layout, turns.anchors[turn], gains, followers)
        for way in range(len(exits)):
            if gains[way] == BARRED and mask >> exits[way, BOX] & 1:
                for lane in range(LANES):
                    exit_values[way, lane] = WORTHLESS
        for score in range(low[row], high[row] + 1, LANES):
            for way in range(len(exits)):
                if gains[way] == BARRED:
                    continue
                next_row = turns.offsets[turn] + turns.lookup[followers[way]]
                first = starts[next_row]
                last = first + high[next_row] - low[next_row]
                source = first + score + sign * gains[way] - low[next_row]
                if first <= source <= last - LANES:  # the usual case, as a plain copy
                    for lane in range(LANES):
                        exit_values[way, lane] = sign * values[np.uint64(source + lane)]
                else:
                    for lane in range(LANES):
                        exit_values[way, lane] = sign * values[np.uint64(min(max(source + lane, first), last))]
            solve_turn(layout.exit_of, exit_values, mask, table)
            for lane in range(min(LANES, high[row] + 1 - score)):
                values[starts[row] + score - low[row] + lane] = sign * table[0, lane]
