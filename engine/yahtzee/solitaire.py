"""Solitaire Yahtzee: the play that gives the most points on average.

Let V(a) be the expected points to come at the anchor a, which is the start of a turn, and R(n, roll) the same for a
roll with n rerolls left. Scoring a roll in a box adds a gain, bonuses included, and leads to the next anchor. So

    V(a)       = 0 on a full card, and otherwise the mean of R(2, roll) over the first roll
    R(0, roll) = max over the open boxes of gain + V(next anchor)
    R(n, roll) = max over the keeps within the roll of the mean of R(n - 1, keep + the dice thrown)

turn.py works out R. Only V is stored, from the full card backwards.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput
from ..frames import Frame, frame_of
from ..numerics.arrays import Floats, Ints
from ..numerics.lanes import LANES, new_table
from ..runtime.jit import inlined, kernel
from ..runtime.progress import part_of
from ..runtime.threads import run_chunks, spans
from .anchors import (
    BARRED,
    BOX,
    FACE,
    HIGHEST,
    MASK_SHIFT,
    MOST_POINTS,
    POINTS,
    SCORED,
    UPPER_AHEAD,
    UPPER_BITS,
    UPPER_BOXES,
    UPPER_COUNT,
    Layout,
    anchor_limit,
    anchor_of,
    earns_bonus,
    layout_of,
    list_exits,
    mask_of,
    masks_within,
    upper_totals_at,
    upper_totals_by_mask,
)
from .keeps import KEEP_COUNT
from .moves import Move, Turn
from .rules import OFFICIAL, Card, Rules, card_or_new, has_extras, sheet_of
from .sheets import UPPER_GOAL
from .turn import WORTHLESS, solve_turn

_MASKS_PER_CHUNK = 64
_SECONDS_PER_MASK = 3.5e-5


class Extras(NamedTuple):
    """Amounts to add to the `upper` bonus and the `yahtzee` bonus. reasons.py finds what each is worth that way."""

    upper: float = 0.0
    yahtzee: float = 0.0


_NO_EXTRAS = Extras()


def _totals_to_solve(upper_mask: int) -> list[int]:
    """The upper totals that matter while these upper boxes are open. Those that cannot reach 63 all count as 0."""
    ahead = UPPER_AHEAD[upper_mask]
    return [total for total in upper_totals_at(upper_mask) if total == 0 or total + ahead >= UPPER_GOAL]


def _padded(totals: list[int]) -> list[int]:
    """A place for every total from 0 to 63. Spare lanes repeat the last one."""
    spare = UPPER_GOAL + 1 - len(totals)
    return totals + [totals[-1]] * spare


_TOTALS = [_totals_to_solve(upper_mask) for upper_mask in range(UPPER_BOXES + 1)]
_TOTAL_COUNT = np.array([len(totals) for totals in _TOTALS])
_TOTAL_AT = np.array([_padded(totals) for totals in _TOTALS])


@dataclass(frozen=True, eq=False, repr=False)
class SolitaireSolution:
    """The best play for points, from any card whose open boxes were solved."""

    rules: Rules
    _card: Card = field(repr=False)
    _to_come: Floats = field(repr=False)

    def __repr__(self) -> str:
        return f"<Solitaire {sheet_of(self.rules).title}: {self.expected_score(self._card):.4f} points on average>"

    def expected_score(self, card: Card | None = None) -> float:
        """The mean final total from the start of a turn, points so far included. The default is a new card."""
        card = card_or_new(self.rules, card)
        if unsolved := set(card.open) - set(self._card.open):
            title = sheet_of(self.rules).box(min(unsolved)).title
            raise InvalidInput(f"{title} was not open on the card that was solved. Solve again from this card.")
        return card.score + float(self._to_come[anchor_of(self.rules, card)])

    def advise(self, card: Card, dice: Iterable[int] | str, rerolls: int) -> tuple[Move, ...]:
        """Every box and keep for the dice, with so many rerolls left, ranked by expected final score."""
        return Turn(self.rules, card, self.expected_score).advise(dice, rerolls)

    def frame(self) -> Frame:
        """One row for each anchor: which boxes are open, `upper` (up to 63), `yahtzee_scored` and points `to_come`."""
        anchors = _list_anchors(self.rules, self._card)
        masks = anchors >> MASK_SHIFT
        columns = {name: (masks >> box) & 1 == 1 for box, name in enumerate(self.rules.boxes)}
        columns["upper"] = anchors & UPPER_BITS
        columns["yahtzee_scored"] = (anchors & SCORED) > 0
        columns["to_come"] = self._to_come[anchors]
        return frame_of(columns)


def _list_anchors(rules: Rules, card: Card) -> Ints:
    """Every anchor whose open boxes are among the card's, in rising order."""
    totals = [np.array(each) for each in upper_totals_by_mask(rules)]
    masks = np.concatenate(masks_within(mask_of(rules, card)))
    anchors = np.concatenate([mask << MASK_SHIFT | totals[mask & UPPER_BOXES] for mask in masks.tolist()])
    if has_extras(rules):  # once the Yahtzee box is filled, it matters whether it holds 50
        yahtzee_is_open = 1 << (MASK_SHIFT + layout_of(rules).yahtzee_box)
        filled = anchors[(anchors & yahtzee_is_open) == 0]
        anchors = np.append(anchors, filled | SCORED)
    return np.sort(anchors)


def solve(
    rules: Rules = OFFICIAL,
    card: Card | None = None,
    *,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> SolitaireSolution:
    """Find the play that maximises the expected score: for the whole game, or for the open boxes of a `card`.

    >>> round(solve(Rules()).expected_score(Card()), 4)
    254.5877
    """
    card = card_or_new(rules, card)
    job = f"Solitaire {sheet_of(rules).title}"
    budget.require(job, cost_to_come(rules, card), lambda: "Fill more of the card first.")
    return SolitaireSolution(rules, card, points_to_come(rules, card, budget, progress))


def contents(solution: SolitaireSolution) -> tuple[Card, Floats]:
    """The card that was solved, and V for every anchor."""
    return solution._card, solution._to_come


def cost_to_come(rules: Rules, card: Card) -> Cost:
    return Cost(8 * anchor_limit(rules, card) + 1e6, _SECONDS_PER_MASK * 2 ** len(card.open))


def points_to_come(
    rules: Rules, card: Card, budget: Budget, progress: Progress | None, extras: Extras = _NO_EXTRAS
) -> Floats:
    """V for every anchor whose open boxes are among the card's, a layer at a time from the fewest."""
    values = np.zeros(anchor_limit(rules, card))
    layers = masks_within(mask_of(rules, card))
    done = np.cumsum([len(masks) for masks in layers]) / 2 ** len(card.open)
    solve_masks = partial(_solve_masks, layout_of(rules), extras, values)
    for size in range(1, len(layers)):  # with no box open, V is 0
        masks = layers[size]
        chunks = [masks[start:stop] for start, stop in spans(len(masks), _MASKS_PER_CHUNK)]
        stage = part_of(progress, done[size - 1], done[size])
        run_chunks(solve_masks, chunks, budget, stage)
    return values


@kernel
def _solve_masks(layout: Layout, extras: Extras, values: Floats, masks: Ints) -> None:
    """Fill in V for these sets of open boxes.

    Anchors that differ only in the upper total have the same exits, so they share a row of lanes. Such a block of
    anchors is known by its first, whose upper total is 0.
    """
    ways = len(layout.exits)
    exit_values = new_table(ways)
    table = new_table(KEEP_COUNT)
    gains = np.empty(ways, dtype=np.int64)
    followers = np.empty(ways, dtype=np.int64)
    fifty_matters = layout.yahtzee_bonus > 0 or layout.joker == HIGHEST  # the 50 in the Yahtzee box
    for mask in masks:
        upper_mask = mask & UPPER_BOXES
        yahtzee_is_open = mask >> layout.yahtzee_box & 1
        for scored in (0, SCORED):
            block = mask << MASK_SHIFT | scored
            if scored and yahtzee_is_open:  # an open box holds nothing
                continue
            if scored and not fifty_matters:  # it is the same as the block without the 50
                for total in range(UPPER_GOAL + 1):
                    values[block + total] = values[block - SCORED + total]
                continue

            list_exits(layout, block, gains, followers)
            for first in range(0, _TOTAL_COUNT[upper_mask], LANES):
                totals = _TOTAL_AT[upper_mask, first:]
                _value_exits(layout, extras, values, block, totals, gains, followers, exit_values)
                solve_turn(layout.exit_of, exit_values, mask, table)
                for lane in range(LANES):
                    values[block + totals[lane]] = table[0, lane]  # the value with no dice kept yet
            for total in range(1, UPPER_GOAL - UPPER_AHEAD[upper_mask]):  # these cannot reach 63, just as 0 cannot
                values[block + total] = values[block]


@inlined
def _value_exits(
    layout: Layout,
    extras: Extras,
    values: Floats,
    block: int,
    totals: Ints,
    gains: Ints,
    followers: Ints,
    exit_values: Floats,
) -> None:
    """Work out gain + V(next anchor) for each way to end the turn, with one of the upper `totals` in each lane.

    `gains` and `followers` are those of an upper total of 0, so the upper bonus and the next total are added here.
    """
    exits = layout.exits
    mask = block >> MASK_SHIFT
    scored = block & SCORED
    upper_bonus = layout.upper_bonus + extras.upper
    for way in range(len(exits)):
        box = exits[way, BOX]
        if not mask >> box & 1:  # the box is filled
            continue
        if gains[way] == BARRED:
            for lane in range(LANES):
                exit_values[way, lane] = WORTHLESS
            continue

        face = exits[way, FACE]
        gain = float(gains[way])
        if earns_bonus(layout.joker, scored, box, face):
            gain += extras.yahtzee
        rise = 0  # of the upper total
        if box < UPPER_COUNT:
            is_highest_joker = layout.joker == HIGHEST and scored > 0 and face > 0
            rise = exits[way, MOST_POINTS] if is_highest_joker else exits[way, POINTS]

        next_block = followers[way] & ~UPPER_BITS
        for lane in range(LANES):
            total = min(totals[lane] + rise, UPPER_GOAL)
            reaches_goal = (totals[lane] < UPPER_GOAL) & (total == UPPER_GOAL)  # `and` would branch in every lane
            bonus = upper_bonus if reaches_goal else 0.0
            exit_values[way, lane] = gain + bonus + values[np.uint64(next_block + total)]
