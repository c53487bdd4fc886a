"""The lattice of the 462 sets of up to five dice, joined by adding or removing one die.

A keep is known by its place in `KEEPS`. Smaller ones come first, so the last 252 are the whole rolls.
"""

from itertools import combinations

import numpy as np

from ..dice import throws
from ..numerics.arrays import Ints

Keep = tuple[int, ...]

KEEPS = [keep for size in range(6) for keep in throws(size)]
PLACE = {keep: place for place, keep in enumerate(KEEPS)}
KEEP_COUNT = len(KEEPS)
FIRST_ROLL = PLACE[1, 1, 1, 1, 1]
ROLLS = KEEPS[FIRST_ROLL:]
WAYS = np.array(list(throws(5).values()), dtype=np.float64)  # in which each roll comes up, out of 6 ** 5


def _with_die(keep: Keep) -> list[int]:
    """What a keep becomes with one more die, of each face in turn."""
    larger = [tuple(sorted((*keep, face))) for face in range(1, 7)]
    return [PLACE[each] for each in larger]


def _without_die(keep: Keep) -> list[int]:
    """What a keep can become with one die fewer: one keep for each face in it."""
    smaller = {keep[:die] + keep[die + 1 :] for die in range(len(keep))}
    return sorted(PLACE[each] for each in smaller)


def keeps_of(roll: Keep) -> list[int]:
    """What can be kept of a roll while rerolling something, in the order that breaks ties: most dice, then highest."""
    return sorted({PLACE[keep] for size in range(5) for keep in combinations(roll, size)}, reverse=True)


def _table(rows: list[list[int]]) -> Ints:
    """Short rows are filled out with 0. The table is unsigned, which spares numba a test for negative indices."""
    width = max(map(len, rows))
    return np.array([row + [0] * (width - len(row)) for row in rows], dtype=np.uint16)


WITH_DIE = _table([_with_die(keep) for keep in KEEPS[:FIRST_ROLL]])
WITHOUT_DIE = _table([_without_die(keep) for keep in KEEPS])
FACE_COUNT = np.array([len(set(keep)) for keep in KEEPS], dtype=np.uint8)  # how much of each such row is used
KEEPS_OF = _table([keeps_of(roll) for roll in ROLLS])  # each row ends with 0, which is to keep nothing
