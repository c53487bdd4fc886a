"""Everywhere that a card can lead, whatever the player does: the anchors, and the points gained on the way to each."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..budget import Cost
from ..errors import InvalidInput
from ..numerics.arrays import Ints
from ..runtime.jit import kernel
from .anchors import BARRED, MASK_SHIFT, Layout, anchor_limit, anchor_of, layout_of, list_exits
from .rules import Card, Rules


class Reach(NamedTuple):
    """For each anchor, in rising order: the `least` and `most` score on arriving, and the most points still `ahead`."""

    anchors: Ints
    least: Ints
    most: Ints
    ahead: Ints

    def open_counts(self) -> Ints:
        """The number of open boxes at each anchor."""
        counts: Ints = np.bitwise_count(self.anchors >> MASK_SHIFT)
        return counts

    def fewest_open(self) -> int:
        """The open boxes in the last layer. It is 0 unless only the opening turns were kept."""
        return (int(self.anchors[0]) >> MASK_SHIFT).bit_count()

    def layers(self) -> list[Ints]:
        """The places of the anchors, by their number of open boxes."""
        counts = self.open_counts()
        return [np.flatnonzero(counts == count) for count in range(counts[-1] + 1)]

    def find(self, rules: Rules, card: Card) -> int | None:
        """The place of a card's anchor, if play can lead there with its score."""
        anchor = anchor_of(rules, card)
        place = min(int(np.searchsorted(self.anchors, anchor)), len(self.anchors) - 1)
        is_found = self.anchors[place] == anchor and self.least[place] <= card.score <= self.most[place]
        return place if is_found else None

    def place_of(self, rules: Rules, card: Card) -> int:
        place = self.find(rules, card)
        if place is None:
            raise InvalidInput("This card cannot follow from the one that was solved. Solve again from this card.")
        return place

    def lookup(self, numbers: Ints | None = None) -> Ints:
        """A table from any of these anchors to its place, or to the number given for that place."""
        table = np.zeros(self.anchors[-1] + 1, dtype=np.int32)
        table[self.anchors] = np.arange(len(self.anchors)) if numbers is None else numbers
        return table


def reach_cost(rules: Rules, card: Card) -> Cost:
    """Exploring takes three numbers for each anchor up to the card's own. A set of open boxes has about 50 anchors."""
    anchors = 50 * 2 ** len(card.open)
    limit = anchor_limit(rules, card)
    return Cost(13 * limit + 20 * anchors, 1.5e-6 * anchors + 4e-9 * limit)


def reach_from(rules: Rules, card: Card) -> Reach:
    start = anchor_of(rules, card)
    least = np.full(start + 1, np.iinfo(np.int32).max, dtype=np.int32)
    most = np.full(start + 1, -1, dtype=np.int32)  # it stays negative at an anchor that cannot be reached
    ahead = np.zeros(start + 1, dtype=np.int32)
    least[start] = most[start] = card.score
    _explore(layout_of(rules), least, most, ahead)
    anchors = np.flatnonzero(most >= 0)
    return Reach(anchors, least[anchors], most[anchors], ahead[anchors])


@kernel
def _explore(layout: Layout, least: Ints, most: Ints, ahead: Ints) -> None:
    """Every exit leads to a smaller anchor, so counting down goes forwards through the game, and up goes backwards."""
    ways = len(layout.exits)
    gains = np.empty(ways, dtype=np.int64)
    followers = np.empty(ways, dtype=np.int64)
    for anchor in range(len(most) - 1, -1, -1):
        if most[anchor] >= 0:
            list_exits(layout, anchor, gains, followers)
            for way in range(ways):
                if gains[way] != BARRED:
                    least[followers[way]] = min(least[followers[way]], least[anchor] + gains[way])
                    most[followers[way]] = max(most[followers[way]], most[anchor] + gains[way])
    for anchor in range(len(most)):
        if most[anchor] >= 0:
            list_exits(layout, anchor, gains, followers)
            for way in range(ways):
                if gains[way] != BARRED:
                    ahead[anchor] = max(ahead[anchor], gains[way] + ahead[followers[way]])
