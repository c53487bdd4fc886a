"""Seeded throws inside kernels. Columns are counted from 0, and a play is a pair of them."""

import numpy as np

from ..numerics.arrays import Ints
from ..numerics.streams import draw, open_stream
from ..runtime.jit import inner
from .rules import DICE, MARKERS

NO_COLUMN = -1  # the second column of a play of one step
MAX_PLAYS = 6  # three splits, each in both orders


def dice_for(seed: int, game: int) -> Ints:
    """A game's dice: the state of its random stream, in an array so that a kernel can move it on."""
    return np.array([open_stream(seed, game)], np.uint64)


@inner
def throw(dice: Ints, anchor: Ints, left: Ints, plays: Ints) -> int:
    """Throw, list the `plays` (some of them twice) and count them. This is `legal_plays`, compiled."""
    sides = (len(anchor) + 1) // 2
    free_markers = MARKERS
    for column in range(len(anchor)):
        free_markers -= left[column] < anchor[column]
    faces = np.empty(DICE, np.int64)
    for die in range(DICE):
        dice[0], number = draw(dice[0])
        faces[die] = int(number * sides)
    count = 0
    for partner in range(1, DICE):
        one = faces[0] + faces[partner]
        other = faces[0] + faces[1] + faces[2] + faces[3] - one
        for first, second in ((one, other), (other, one)):
            free = free_markers
            if left[first] == anchor[first]:  # the first sum takes a marker
                free -= 1
            if left[first] == 0 or free < 0:
                continue  # the other order plays the second sum alone
            if first == second:
                second_fits = left[first] > 1
            else:
                has_marker = left[second] < anchor[second]
                second_fits = left[second] > 0 and (has_marker or free > 0)
            if second_fits:
                plays[count, 0] = min(first, second)
                plays[count, 1] = max(first, second)
            else:
                plays[count, 0] = first
                plays[count, 1] = NO_COLUMN
            count += 1
    return count


@inner
def step_up(left: Ints, play: tuple[int, int]) -> None:
    """Make a play, by taking its steps from those `left`."""
    for column in play:
        if column != NO_COLUMN:
            left[column] -= 1
