"""What the throws offer, worked out once for each set of marked columns.

Heights play no part here. A step that cannot be taken (in a finished column, or from the top) is left in, and
moves nothing. Columns are counted from 0, and one past the last stands for "no column".
"""

from collections import Counter
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..dice import throws
from ..numerics.arrays import Floats, Ints, read_only
from .rules import DICE, MARKERS, splits

Play = tuple[int, int]
Offer = tuple[Play, ...]


class Choices(NamedTuple):
    """Each set of markers has a run of *slots*: its plays, and then its *picks*, each the better of two earlier slots.

    The best play of any throw is then one slot, and throws that offer the same plays share it: with three markers
    out, the 126 throws of real dice shrink to about 20 slots.
    """

    markers: Ints  # [set, 3], padded in front with "no column". Fuller sets come first, as plays lead to them.
    joined: Ints  # [set, column]: the set with a marker in that column too, if one is free
    first_slot: Ints  # [set], and the end
    plays: Ints  # [set]: how many of its slots are plays
    advance: Floats  # [set]: the chance that a throw offers any play
    pairs: Ints  # [slot, 2]: a play's columns, or a pick's slots
    chance: Floats  # [slot]: the chance that a throw's best play is this slot


@cache
def choices_for(sides: int) -> Choices:
    nowhere = 2 * sides - 1
    sets = [marked for size in range(MARKERS, -1, -1) for marked in combinations(range(nowhere), size)]
    sums = []  # for each throw, the pairs of columns that it can make, and the ways in which it comes up
    for dice, ways in throws(DICE, sides).items():
        sums.append(({(min(pair) - 2, max(pair) - 2) for pair in splits(dice)}, ways))
    numbers = {frozenset(marked): number for number, marked in enumerate(sets)}
    joined = [[numbers.get(marked | {column}, numbers[marked]) for column in range(nowhere)] for marked in numbers]
    first_slot = [0]
    plays = []
    advance = []
    pairs = []
    ways_of_slot = []
    for marked in sets:
        offers: Counter[Offer] = Counter()
        for options, ways in sums:
            offered = {play for pair in options for play in _plays(pair, marked, nowhere)}
            offers[tuple(sorted(offered))] += ways
        del offers[()]  # the busts
        slots = _slots(offers)
        first_slot.append(first_slot[-1] + len(slots))
        plays.append(sum(len(offer) == 1 for offer in slots))
        advance.append(offers.total())
        for offer in slots:
            if len(offer) == 1:  # a play
                pairs.append(offer[0])
            else:  # a pick, between the best of its earlier plays and its last one
                pairs.append((slots[offer[:-1]], slots[offer[-1:]]))
        ways_of_slot += [offers[offer] for offer in slots]
    return Choices(
        markers=read_only(np.array([(nowhere,) * (MARKERS - len(marked)) + marked for marked in sets], np.uint8)),
        joined=read_only(np.array(joined, np.uint8)),
        first_slot=read_only(np.array(first_slot, np.int64)),
        plays=read_only(np.array(plays, np.int64)),
        advance=read_only(np.array(advance) / sides**DICE),
        pairs=read_only(np.array(pairs, np.uint16)),
        chance=read_only(np.array(ways_of_slot) / sides**DICE),
    )


def _plays(sums: tuple[int, int], marked: tuple[int, ...], nowhere: int) -> list[Play]:
    if len({*marked, *sums}) <= MARKERS:
        return [sums]
    return [(column, nowhere) for column in sums if len({*marked, column}) <= MARKERS]


def _slots(offers: Counter[Offer]) -> dict[Offer, int]:
    """Number the single plays, and then every longer start of an offer: the best of (a, b, c) builds on (a, b)."""
    singles = {(play,) for offer in offers for play in offer}
    starts = {offer[:length] for offer in offers for length in range(2, len(offer) + 1)}
    return {offer: slot for slot, offer in enumerate(sorted(singles | starts, key=lambda offer: (len(offer), offer)))}
