"""How many starts of turns the whole game has, for one player and for two."""

from collections import Counter
from dataclasses import dataclass

from .anchors import UPPER_BOXES, layout_of, upper_totals_by_mask
from .rules import OFFICIAL, Rules, has_extras, require_cards


@dataclass(frozen=True)
class AnchorCount:
    """With `open_boxes` on the mover's card: the `solitaire` anchors, and the `two_player` pairs of anchors.

    An anchor is the open boxes, the upper total up to 63 if that earns a bonus, and, under rules with extra Yahtzees,
    whether the Yahtzee box holds 50. Each pair must also be solved for every lead that can occur.
    """

    open_boxes: int
    solitaire: int
    two_player: int


def count_anchors(rules: Rules = OFFICIAL) -> tuple[AnchorCount, ...]:
    """The counts from a new card down to a full one. The opponent has as many open as the mover, or one fewer.

    >>> sum(layer.solitaire for layer in count_anchors())
    536448
    """
    require_cards(rules)
    boxes = len(rules.boxes)
    yahtzee_box = layout_of(rules).yahtzee_box
    totals = [len(each) for each in upper_totals_by_mask(rules)]
    anchors: Counter[int] = Counter()
    for mask in range(1 << boxes):
        may_hold_50 = has_extras(rules) and not mask >> yahtzee_box & 1
        anchors[mask.bit_count()] += totals[mask & UPPER_BOXES] * (2 if may_hold_50 else 1)
    return tuple(
        AnchorCount(size, anchors[size], anchors[size] * (anchors[size] + anchors[size - 1]))
        for size in range(boxes, -1, -1)
    )
