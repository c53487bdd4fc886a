"""Each side's legal plays for every roll while there is contact, generated once for the kernels.

The opponent matters in only two ways. Their made points block, so there is a list of plays for each set of blocks.
Their blots are hit, so each play carries the set of points on which it lands. A set of points is a bit mask.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Bools, Ints
from ..runtime.jit import inner, kernel
from .board import BAR, ROLLS
from .sides import NO_STEP, Sides

DICE = np.array(list(ROLLS))
CHANCES = np.array(list(ROLLS.values()))

# A play is one number: the side that it leaves, above a bit for each point landed on.
SIDE_SHIFT = 32
DIE_UNPLAYED = 1 << BAR
_LONGEST_LIST = 256  # four dice among six points can be played in 126 ways
_POINTS = DIE_UNPLAYED - 2  # the bits of points 1 to 24
_MAX_BLOTS = 3
_ALL_DICE = 4


class PlayTable(NamedTuple):
    """With `start, stop = spans[blocks, side, roll]`, the plays are `plays[start:stop]`, in the order of the sides.

    No list is empty: a player who cannot move has one play, which changes nothing.
    """

    spans: Ints
    plays: Ints


class Contact(NamedTuple):
    """What each side means to its opponent, in the opponent's numbering of the points."""

    blocks: Ints  # [side]: which of the play table's sets of blocks it makes
    blots: Ints  # [side, 3]: one bit each, or 0
    after_hits: Ints  # [side, subset of those blots]: the side with them on the bar


def contact_plays(sides: Sides, standing: Ints | None = None) -> tuple[PlayTable, Contact]:
    """The plays against any of `sides`, which may have further checkers `standing` still."""
    all_counts = sides.counts if standing is None else sides.counts + standing
    block_masks, blocks = np.unique(np.append(0, facing(all_counts > 1)), return_inverse=True)

    is_blot = (sides.counts == 1) & (all_counts == 1)
    blots = np.zeros((len(sides), _MAX_BLOTS), np.int64)
    hit_counts = np.repeat(sides.counts[:, None], 2**_MAX_BLOTS, axis=1)
    for blot in range(_MAX_BLOTS):
        chosen = is_blot & (np.cumsum(is_blot, axis=1) == blot + 1)
        blots[:, blot] = facing(chosen)
        to_bar = chosen - np.outer(chosen.any(axis=1), np.arange(1, BAR + 1) == BAR).astype(np.int8)
        hit_counts[:, np.arange(2**_MAX_BLOTS) >> blot & 1 == 1] -= to_bar[:, None]
    after_hits = sides.indices(hit_counts.reshape(-1, BAR)).reshape(len(sides), -1)
    table = _tabulate(sides, block_masks)
    return table, Contact(blocks[1:].astype(np.uint32), blots, after_hits.astype(np.uint32))


def facing(marked: Bools) -> Ints:
    """The marked points of each side as a mask, in the opponent's numbering. The bar is left out."""
    mask: Ints = marked[..., : BAR - 1] @ (1 << np.arange(BAR - 1, 0, -1))
    return mask


@kernel(inline="always")
def hit_by(play: int, blots: Ints, after_hits: Ints, side: np.uint64) -> int:
    """What is left of `side` after its opponent's play."""
    first = 1 if play & blots[side, 0] else 0
    second = 2 if play & blots[side, 1] else 0
    third = 4 if play & blots[side, 2] else 0
    return after_hits[side, np.uint64(first | second | third)]  # type: ignore[no-any-return]


def _tabulate(sides: Sides, block_masks: Ints) -> PlayTable:
    steps = sides.steps()
    spans = np.empty((len(block_masks), len(sides), len(DICE), 2), np.uint32)
    room = 16 * len(sides) * len(DICE)
    while True:
        plays = np.empty(room + _LONGEST_LIST, np.int64)  # the part that is never written costs no memory
        used = _generate(steps, block_masks, spans, plays)
        if used >= 0:
            return PlayTable(spans, plays[:used])
        room *= 4


@kernel
def _generate(steps: Ints, block_masks: Ints, spans: Ints, plays: Ints) -> int:
    """Fill `spans` and `plays`, and return the number of plays, or -1 if there is no room for them.

    The first set of blocks is empty. Another that none of its plays runs into shares its list.
    """
    ways = np.empty((_ALL_DICE + 1, _LONGEST_LIST), np.int64)
    sizes = np.empty(_ALL_DICE + 1, np.int64)
    used = 0
    for blocks in range(len(block_masks)):
        blocked = block_masks[blocks]
        for side in range(len(steps)):
            for roll in range(len(DICE)):
                start = stop = landings = 0
                if blocks > 0:
                    start, stop = spans[0, side, roll, 0], spans[0, side, roll, 1]
                    for play in range(start, stop):
                        landings |= plays[play]
                if blocks == 0 or landings & blocked:
                    if used + _LONGEST_LIST > len(plays):
                        return -1
                    row = _play_roll(steps, side, DICE[roll, 0], DICE[roll, 1], blocked, ways, sizes)
                    for way in range(sizes[row]):
                        plays[used + way] = ways[row, way] | (0 if row == _ALL_DICE else DIE_UNPLAYED)
                    start, stop = used, used + sizes[row]
                    used = stop
                spans[blocks, side, roll, 0], spans[blocks, side, roll, 1] = start, stop
    return used


@inner
def _play_roll(steps: Ints, side: int, high: int, low: int, blocked: int, ways: Ints, sizes: Ints) -> int:
    """List the ways to play a roll in rows of `ways`, and return the row that the rules allow.

    Row n of a double has played n dice. Otherwise row 1 has played the low die, row 2 the high, and row 4 both.
    So the last row that is not empty is the legal one: as many dice as possible, and the higher if only one.
    """
    for row in range(1, _ALL_DICE + 1):
        sizes[row] = 0
    ways[0, 0] = side << SIDE_SHIFT
    sizes[0] = 1
    # Each step takes the ways in one row, plays a die, and adds the results to another row.
    double = ((0, low, 1), (1, low, 2), (2, low, 3), (3, low, 4))
    both_orders = ((0, low, 1), (0, high, 2), (1, high, 4), (2, low, 4))
    for source, die, row in double if high == low else both_orders:
        for way in range(sizes[source]):
            before = ways[source, way]
            for point in range(1, steps.shape[2] + 1):
                after = np.int64(steps[before >> SIDE_SHIFT, die - 1, point - 1])
                landing = 1 << max(point - die, 0)
                if after != NO_STEP and not landing & blocked:
                    _insert(ways, sizes, row, after << SIDE_SHIFT | (before | landing) & _POINTS)
    row = _ALL_DICE
    while sizes[row] == 0:
        row -= 1
    return row


@kernel(inline="always")
def _insert(ways: Ints, sizes: Ints, row: int, play: int) -> None:
    """Add a play to a sorted row, unless it is there."""
    place = sizes[row]
    while place > 0 and ways[row, place - 1] > play:
        place -= 1
    if place == 0 or ways[row, place - 1] != play:
        for later in range(sizes[row], place, -1):
            ways[row, later] = ways[row, later - 1]
        ways[row, place] = play
        sizes[row] += 1
