"""The exact distribution of the optimal solitaire player's final score, by a forward pass.

The player's choices ignore the score. So a turn leads from the anchor a to the anchor b, with a gain of g points, by a
fixed chance T(a, b, g). Call that a flow. The chance P(b, s) of starting a turn at b with s points is then

    P(b, s) = sum over a and g of P(a, s - g) * T(a, b, g)

Each anchor that the player can reach holds a band, which is P for each score. A flow moves a whole band to the next
anchor, shifted by the gain and scaled by the chance.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..distribution import Distribution
from ..numerics.arrays import Floats, Ints
from ..runtime.jit import kernel
from ..runtime.progress import part_of
from ..runtime.storage import load_tables, save_tables
from .anchors import (
    SCORED,
    UPPER_BITS,
    anchor_of,
    layout_of,
    mask_of,
    masks_within,
)
from .flows import SLOTS, list_flows
from .rules import OFFICIAL, Card, Rules, card_or_new
from .sheets import UPPER_GOAL
from .solitaire import cost_to_come, points_to_come

_VERSION = 1
_UNREACHED = 1 << 30


class ScoreDistribution(Distribution):
    """Final scores, with the chances that the full card has the upper bonus, and 50 in the Yahtzee box."""

    def __init__(self, chances: Floats, start: int, upper_bonus: float, yahtzee: float) -> None:
        super().__init__(chances, start=start)
        self._upper_bonus = min(float(upper_bonus), 1.0)
        self._yahtzee = min(float(yahtzee), 1.0)

    @property
    def upper_bonus_probability(self) -> float:
        return self._upper_bonus

    @property
    def yahtzee_probability(self) -> float:
        return self._yahtzee


class _Block(NamedTuple):
    """The anchors with one set of open boxes. Slot s has the chances `bands[starts[s]:starts[s + 1]]` from `low[s]`."""

    low: Ints
    starts: Ints
    bands: Floats
    flows: Ints  # as flows.py lists them
    chances: Floats  # of each flow


def score_distribution(
    rules: Rules = OFFICIAL,
    card: Card | None = None,
    *,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> ScoreDistribution:
    """The final score when the card is played out for the most points. Nothing is truncated.

    The card is new by default, and the result for a new card is cached on disk.

    >>> round(score_distribution(Rules(), Card(["yahtzee"])).pmf(50), 6)
    0.046029
    """
    card = card_or_new(rules, card)
    name = f"{rules.sheet}-scores-{rules.joker}-{rules.yahtzee_bonus}"
    is_new = len(card.open) == len(rules.boxes)
    tables = load_tables(name, _VERSION) if is_new else None
    if tables is None:
        budget.require("This score distribution", _cost(rules, card), lambda: "Fill more of the card first.")
        values = points_to_come(rules, card, budget, part_of(progress, 0, 0.1))
        tables = _summarise(_play_forward(rules, card, values, part_of(progress, 0.1, 1)))
        if is_new:
            save_tables(name, _VERSION, tables)
    if progress:
        progress(1.0)
    return ScoreDistribution(tables["chances"], card.score + int(tables["least"]), *tables["bonuses"])


def _cost(rules: Rules, card: Card) -> Cost:
    """Fitted to the dearest cards of each size. The bands widen with the Yahtzee bonus."""
    masks = 2 ** len(card.open)
    flows = 4_700 * masks
    bands = max(14e6, 8e6 + 0.6e6 * rules.yahtzee_bonus) * 0.55 ** max(12 - len(card.open), 0)
    return cost_to_come(rules, card).plus(Cost(flows + bands, (6 + rules.yahtzee_bonus / 200) * masks / 8_192))


def _play_forward(rules: Rules, card: Card, values: Floats, progress: Progress | None) -> _Block:
    """The block of full cards, in points gained. A block is dropped as soon as all that follow it are made."""
    first = mask_of(rules, card)
    first_slot = anchor_of(rules, card) % SLOTS
    masks = np.concatenate(masks_within(first)[::-1]).tolist()
    blocks: dict[int, _Block] = {}
    for done, mask in enumerate(masks, 1):
        sources = {box: mask | 1 << box for box in range(len(rules.boxes)) if (first ^ mask) >> box & 1}
        low, high = np.full(SLOTS, _UNREACHED), np.full(SLOTS, -1)
        if mask == first:
            low[first_slot] = high[first_slot] = 0
        for box, source in sources.items():
            _widen(blocks[source], box, low, high)
        starts = np.append(0, np.cumsum(np.maximum(high - low + 1, 0)))
        bands = np.full(starts[-1], float(mask == first))
        for box, source in sources.items():
            _pour(blocks[source], box, low, starts, bands)
            if mask == source & (source - 1):  # masks rise within a layer, so this is the last one to follow it
                del blocks[source]
        reached = np.flatnonzero(high >= 0)
        flows, chances = list_flows(layout_of(rules), values, mask, reached)
        blocks[mask] = _Block(low, starts, bands, flows, chances)
        if progress and (done % 32 == 0 or not mask):
            progress(done / len(masks))
    return blocks[0]


def _summarise(full: _Block) -> dict[str, Floats]:
    slots = np.flatnonzero(np.diff(full.starts))
    bands = [full.bands[full.starts[slot] : full.starts[slot + 1]] for slot in slots]
    gained = np.concatenate([full.low[slot] + np.arange(len(band)) for slot, band in zip(slots, bands, strict=True)])
    totals = np.array([band.sum() for band in bands])
    with_bonus = totals[slots & UPPER_BITS == UPPER_GOAL]
    with_yahtzee = totals[slots & SCORED > 0]
    return {
        "least": np.array(gained.min()),
        "chances": np.bincount(gained - gained.min(), weights=full.bands).astype(float),
        "bonuses": np.array([with_bonus.sum(), with_yahtzee.sum()]) / totals.sum(),
    }


@kernel
def _widen(source: _Block, box: int, low: Ints, high: Ints) -> None:
    """Stretch the bands to take what flows in when `source` fills `box`."""
    for flow in range(len(source.flows)):
        if source.flows[flow, 1] // SLOTS == box:
            slot = source.flows[flow, 0]
            following = source.flows[flow, 1] % SLOTS
            gain = source.flows[flow, 2]
            least = source.low[slot] + gain
            width = source.starts[slot + 1] - source.starts[slot]
            low[following] = min(low[following], least)
            high[following] = max(high[following], least + width - 1)


@kernel
def _pour(source: _Block, box: int, low: Ints, starts: Ints, bands: Floats) -> None:
    """Add what flows in when `source` fills `box`: this is the sum for P."""
    for flow in range(len(source.flows)):
        if source.flows[flow, 1] // SLOTS == box:
            slot = source.flows[flow, 0]
            following = source.flows[flow, 1] % SLOTS
            gain = source.flows[flow, 2]
            band = source.bands[source.starts[slot] : source.starts[slot + 1]]
            chance = source.chances[flow]
            into = bands[starts[following] + source.low[slot] + gain - low[following] :]
            for score in range(len(band)):
                into[score] += chance * band[score]
