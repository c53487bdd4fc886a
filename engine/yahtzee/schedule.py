"""The order in which the bands of one player's game are solved, so that finished ones can give up their memory.

A set of open boxes needs only the sets with one box fewer. Take the layers from the full card up, and in each layer
take the masks in falling order. The earliest set that a mask needs is then the one without its lowest box, and it is
never much more than one layer back. So the cells can be written round a ring that holds little more than one layer,
each over one that is no longer needed. The opening turns are solved last, and are still in the ring at the end.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Ints
from .anchors import MASK_SHIFT
from .bands import Bands
from .reach import Reach

OPENING_TURNS = 4  # a table that is not kept whole still answers for so many turns
_CELLS_PER_BATCH = 1_000_000


class Schedule(NamedTuple):
    """The rows in `batches` that can each be solved side by side, with the full cards first.

    Number all `cells` in that order. Then row r has those from `firsts[r]` on, and `ring` cells are enough at a time.
    """

    batches: list[Ints]
    firsts: Ints
    cells: int
    ring: int

    def table(self, low: Ints, high: Ints, size: int) -> Bands:
        """Empty bands round a ring of `size` cells. A row that starts near its end runs on into spare room."""
        return Bands(low, high, self.firsts % size, np.empty(size + int(np.max(high - low))))


def schedule(reach: Reach, widths: Ints) -> Schedule:
    """Plan the solve of bands with so many cells each."""
    masks = reach.anchors >> MASK_SHIFT
    layers = [rows[::-1] for rows in reach.layers()]
    order = np.concatenate(layers)
    firsts = np.empty(len(order), dtype=np.int64)
    firsts[order] = np.cumsum(widths[order], dtype=np.int64) - widths[order]
    cells = int(widths.sum(dtype=np.int64))

    batches = layers[:1]
    for rows in layers[1:]:
        batches += np.split(rows, np.flatnonzero(np.diff(firsts[rows] // _CELLS_PER_BATCH)) + 1)

    first_of_mask = np.full(masks[-1] + 1, cells)
    np.minimum.at(first_of_mask, masks, firsts)
    earliest_read = [first_of_mask[masks[rows] & (masks[rows] - 1)].min() for rows in batches]
    earliest_needed = np.minimum.accumulate(earliest_read[::-1])[::-1]  # by this batch or by any later one
    written = np.array([firsts[rows[-1]] + widths[rows[-1]] for rows in batches])
    opening = widths[opening_rows(reach)].sum()
    return Schedule(batches, firsts, cells, int(max(np.max(written - earliest_needed), opening)))


def opening_rows(reach: Reach) -> Ints:
    """The rows at which the opening turns start and end."""
    counts = reach.open_counts().astype(np.int64)
    return np.flatnonzero(counts >= counts[-1] - OPENING_TURNS)
