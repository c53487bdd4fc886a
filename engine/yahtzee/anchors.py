"""Starts of turns as whole numbers, and the exits that lead from one to the next.

An anchor packs three things, from its highest bits down: a mask with a bit for each open box, a bit for a 50 in the
Yahtzee box, and six bits for the upper total. The total stops at 63, and counts as 0 once 63 is out of reach, or on a
sheet with no upper bonus. Filling a box always gives a smaller number.

An exit is a way to end a turn: a box, and a class of rolls that score the same there. Each five of a kind is a class
of its own, since it may be a joker. That makes Yahtzee's 3,276 pairs of roll and box into about 200 exits.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Ints
from ..runtime.jit import inner
from .dice import is_five_alike
from .keeps import ROLLS
from .rules import JOKERS, Card, Rules, sheet_of, upper_totals
from .sheets import UPPER, UPPER_GOAL, possible_entries

MASK_SHIFT = 7  # an anchor, shifted right by this, is its mask
SCORED = 0b1000000  # the anchor's bit for a 50 in the Yahtzee box
UPPER_BITS = 0b111111  # the anchor's bits for the upper total
UPPER_COUNT = len(UPPER)  # on every sheet, the upper boxes come first
UPPER_BOXES = (1 << UPPER_COUNT) - 1  # their bits in a mask
FORCED, HIGHEST, TRAVEL, NO_JOKER = map(JOKERS.index, ("forced", "highest", "travel", "none"))
BARRED = -1  # the gain of an exit that the rules do not allow


def _most_ahead(upper_mask: int) -> int:
    open_faces = [box + 1 for box in range(UPPER_COUNT) if upper_mask >> box & 1]
    return 5 * sum(open_faces)


UPPER_AHEAD = np.array([_most_ahead(upper_mask) for upper_mask in range(UPPER_BOXES + 1)])
"""For each set of open upper boxes, the most that they can still add."""


class Layout(NamedTuple):
    """The rules as numbers, for the kernels. A box is known by its place on the sheet, and an exit by its `way`."""

    exit_of: Ints  # for each roll and box
    exits: Ints  # a row for each way, with the columns below
    yahtzee_box: int
    joker: int  # its place in JOKERS
    yahtzee_bonus: int
    upper_bonus: int


BOX, POINTS, FACE, JOKER_POINTS, MOST_POINTS = range(5)  # the face is that of five alike, and 0 for any other roll


@cache
def layout_of(rules: Rules) -> Layout:
    exit_of, exits = _exits_of(rules.sheet)
    yahtzee_box = rules.boxes.index("yahtzee")
    joker = JOKERS.index(rules.joker)
    return Layout(exit_of, exits, yahtzee_box, joker, rules.yahtzee_bonus, rules.upper_bonus)


@cache
def _exits_of(sheet: str) -> tuple[Ints, Ints]:
    boxes = list(enumerate(sheet_of(Rules(sheet=sheet)).boxes.values()))
    classes = []
    for roll in ROLLS:
        face = roll[0] if is_five_alike(roll) else 0
        classes.append(
            [(place, box.points(roll), face, box.joker_points, max(possible_entries(box))) for place, box in boxes]
        )
    exits = sorted({each for row in classes for each in row})
    ways = {each: way for way, each in enumerate(exits)}
    exit_of = [[ways[each] for each in row] for row in classes]
    return np.array(exit_of, dtype=np.uint16), np.array(exits, dtype=np.int64)


def upper_totals_at(mask: int) -> list[int]:
    """The totals, up to 63, that can stand in the upper section while the boxes in `mask` are open."""
    filled = tuple(name for box, name in enumerate(UPPER) if not mask >> box & 1)
    return sorted({min(total, UPPER_GOAL) for total in upper_totals(filled)})


def upper_totals_by_mask(rules: Rules) -> list[list[int]]:
    """For each set of open upper boxes, the totals that these rules tell apart."""
    return [upper_totals_at(mask) if rules.upper_bonus else [0] for mask in range(UPPER_BOXES + 1)]


def masks_within(mask: int) -> list[Ints]:
    """The subsets of the boxes in `mask`, in layers by how many they hold."""
    masks = np.flatnonzero(np.arange(mask + 1) & ~mask == 0)
    sizes = np.bitwise_count(masks)
    return [masks[sizes == size] for size in range(mask.bit_count() + 1)]


def mask_of(rules: Rules, card: Card) -> int:
    return sum(1 << place for place, box in enumerate(rules.boxes) if box in card.open)


def anchor_of(rules: Rules, card: Card) -> int:
    mask = mask_of(rules, card)
    is_in_reach = rules.upper_bonus > 0 and card.upper + UPPER_AHEAD[mask & UPPER_BOXES] >= UPPER_GOAL
    total = min(card.upper, UPPER_GOAL) if is_in_reach else 0
    scored = SCORED if card.yahtzee_scored else 0
    return mask << MASK_SHIFT | scored | total


def anchor_limit(rules: Rules, card: Card) -> int:
    """A number above every anchor whose open boxes are among the card's."""
    return (mask_of(rules, card) + 1) << MASK_SHIFT


@inner
def earns_bonus(joker: int, scored: int, box: int, face: int) -> bool:
    """Whether an exit earns the Yahtzee bonus. This is `Card.earns_bonus`, compiled."""
    return scored != 0 and face != 0 and (joker != TRAVEL or box == face - 1)


@inner
def list_exits(layout: Layout, anchor: int, gains: Ints, followers: Ints) -> None:
    """Fill in each exit's gain, bonuses included, and the anchor that follows. This is `Card.after`, compiled."""
    mask = anchor >> MASK_SHIFT
    scored = anchor & SCORED
    upper = anchor & UPPER_BITS
    has_jokers = layout.joker != NO_JOKER and not mask >> layout.yahtzee_box & 1
    is_forced = layout.joker in (FORCED, TRAVEL)
    exits = layout.exits
    for way in range(len(exits)):
        box = exits[way, BOX]
        gain = exits[way, POINTS]
        face = exits[way, FACE]
        gains[way] = BARRED
        if not mask >> box & 1:
            continue
        if face and has_jokers:
            if layout.joker == HIGHEST:
                if scored:
                    gain = exits[way, MOST_POINTS]
            elif mask >> (face - 1) & 1:  # the joker's own upper box is open
                if is_forced and box != face - 1:
                    continue
            elif box >= UPPER_COUNT:
                gain = max(gain, exits[way, JOKER_POINTS])
            elif is_forced and mask > UPPER_BOXES:  # a lower box is open
                continue
        rest = mask ^ (1 << box)
        total = upper
        if box < UPPER_COUNT and layout.upper_bonus:
            total = min(upper + gain, UPPER_GOAL)
            if upper < UPPER_GOAL == total:
                gain += layout.upper_bonus
            if total + UPPER_AHEAD[rest & UPPER_BOXES] < UPPER_GOAL:
                total = 0
        if earns_bonus(layout.joker, scored, box, face):
            gain += layout.yahtzee_bonus
        gains[way] = gain
        scored_after = SCORED if face and box == layout.yahtzee_box else scored
        followers[way] = rest << MASK_SHIFT | scored_after | total
