"""The lattice of the 462 sets of up to five dice, joined by adding or removing one die.

A keep is known by its place in `KEEPS`. Smaller ones come first, so the last 252 are the whole rolls.
"""

from itertools import combinations

import numpy as np

from ..dice import throws

KEEPS = [keep for size in range(6) for keep in throws(size)]
PLACE = {keep: place for place, keep in enumerate(KEEPS)}
KEEP_COUNT, FIRST_ROLL = len(KEEPS), PLACE[1, 1, 1, 1, 1]
ROLLS = KEEPS[FIRST_ROLL:]
WAYS = np.array(list(throws(5).values()), dtype=np.float64)  # in which each roll comes up, out of 6 ** 5

# The tables are unsigned, which spares numba a test for negative indices.
WITH_DIE = np.array(
    [[PLACE[tuple(sorted((*keep, face)))] for face in range(1, 7)] for keep in KEEPS[:FIRST_ROLL]], dtype=np.uint16
)
_SMALLER = [sorted({PLACE[keep[:die] + keep[die + 1 :]] for die in range(len(keep))}) for keep in KEEPS]
WITHOUT_DIE = np.array([(smaller + [0] * 5)[:5] for smaller in _SMALLER], dtype=np.uint16)
FACE_COUNT = np.array([len(smaller) for smaller in _SMALLER], dtype=np.uint8)  # how much of each such row is used


def keeps_of(roll: tuple[int, ...]) -> list[int]:
    """What can be kept of a roll while rerolling something, in the order that breaks ties: most dice, then highest."""
    return sorted({PLACE[keep] for size in range(5) for keep in combinations(roll, size)}, reverse=True)


KEEPS_OF = np.array([(keeps_of(roll) + [0] * 31)[:31] for roll in ROLLS], dtype=np.uint16)  # each ends with 0
