"""How many starts of turns the whole game has, for one player and for two."""

from collections import Counter
from dataclasses import dataclass

from .anchors import UPPER_BOXES, layout_of, upper_totals_at
from .rules import OFFICIAL, Rules, require_cards, sheet_of


@dataclass(frozen=True)
class AnchorCount:
    """With `open_boxes` on the mover's card: the `solitaire` anchors, and the `two_player` pairs of anchors.

    An anchor is the open boxes, the upper total up to 63, and on Yahtzee's own sheet, whether the Yahtzee box holds 50.
    Each pair must also be solved for every lead that can occur.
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
    boxes, yahtzee_box = len(rules.boxes), layout_of(rules).yahtzee_box
    totals = [len(upper_totals_at(mask)) for mask in range(UPPER_BOXES + 1)]
    anchors: Counter[int] = Counter()
    for mask in range(1 << boxes):
        may_hold_50 = sheet_of(rules).has_jokers and not mask >> yahtzee_box & 1
        anchors[mask.bit_count()] += totals[mask & UPPER_BOXES] * (2 if may_hold_50 else 1)
    return tuple(
        AnchorCount(size, anchors[size], anchors[size] * (anchors[size] + anchors[size - 1]))
        for size in range(boxes, -1, -1)
    )
