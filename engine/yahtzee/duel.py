"""Two players who see each other's cards, solved exactly by expectiminimax.

Let W(a, b, d) be the first player's chance of winning at the start of a turn, when their anchor is a, the second
player's is b, and the first leads by d points. Then

    W(full, full, d) = 1, 1/2 or 0, as d is above, at or below 0
    W(a, b, d)       = the first player's turn, for the highest value, with exits worth W(next a, b, d + gain)
                    or the second player's turn, for the lowest value, with exits worth W(a, next b, d - gain)

Each pair of anchors has a band of leads (bands.py).
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput
from ..numerics.arrays import Ints
from ..runtime.progress import part_of
from .anchors import layout_of
from .bands import Bands, Turns, bands_cost, solve_rows
from .moves import Move, Turn
from .reach import Reach, reach_cost, reach_from
from .rules import Card, Rules, require_cards

_TYPICAL_WIDTH = 100  # leads in a band, for an estimate that must not list the pairs


class _Stage(NamedTuple):
    """All pairs of anchors after so many turns. Pair (i, j) of the two layers is row `start + i * len(second) + j`."""

    start: int
    first: Ints  # places in the first player's reach
    second: Ints

    @property
    def size(self) -> int:
        return len(self.first) * len(self.second)


@dataclass(frozen=True, eq=False, repr=False)
class DuelSolution:
    """The best play for both, from `card` (the first to move) and `opponent`. A tie is half a win."""

    rules: Rules
    card: Card
    opponent: Card
    _reaches: tuple[Reach, Reach] = field(repr=False)
    _stages: tuple[_Stage, ...] = field(repr=False)
    _bands: Bands = field(repr=False)

    def __repr__(self) -> str:
        return f"<Two optimal players: the one on move wins {self.win_probability:.2%}>"

    @property
    def win_probability(self) -> float:
        """The chance of the player who moves first."""
        return self.chance(self.card, self.opponent)

    @property
    def positions(self) -> int:
        """How many starts of turns (both anchors and the lead) were solved."""
        return len(self._bands.values)

    def chance(self, card: Card, opponent: Card, *, to_move: bool = True) -> float:
        """The chance of either player, who holds `card`. With `to_move=False`, the next turn is the opponent's."""
        require_cards(self.rules, card, opponent)
        mover, waiter = (card, opponent) if to_move else (opponent, card)
        played = len(self._stages) - 1 - len(card.open) - len(opponent.open)
        if played < 0 or len(mover.open) - len(waiter.open) not in (0, 1):
            raise InvalidInput("These cards cannot follow from the ones that were solved. Solve again from these.")
        is_first = to_move == (played % 2 == 0)
        first, second = (card, opponent) if is_first else (opponent, card)
        stage = self._stages[played]
        down = np.searchsorted(stage.first, self._reaches[0].place_of(self.rules, first))
        across = np.searchsorted(stage.second, self._reaches[1].place_of(self.rules, second))
        chance = self._bands.at(int(stage.start + down * len(stage.second) + across), first.score - second.score)
        return chance if is_first else 1 - chance

    def advise(self, card: Card, opponent: Card, dice: Iterable[int] | str, rerolls: int) -> tuple[Move, ...]:
        """Every box and keep for the holder of `card`, ranked by the chance of winning."""
        self.chance(card, opponent)  # refuses cards that it does not cover
        return Turn(self.rules, card, partial(self.chance, opponent=opponent, to_move=False)).advise(dice, rerolls)


def solve_duel(
    rules: Rules, card: Card, opponent: Card, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> DuelSolution:
    """Solve a two-player endgame in which the holder of `card` moves next, and the other player holds `opponent`.

    >>> round(solve_duel(Rules(), Card(["chance"]), Card(["chance"])).win_probability, 4)
    0.482
    """
    require_cards(rules, card, opponent)
    if len(card.open) - len(opponent.open) not in (0, 1):
        raise InvalidInput(
            f"Players take turns, so the one to move has as many open boxes as the other, or one more. "
            f"These cards have {len(card.open)} and {len(opponent.open)}."
        )
    job = f"An exact two-player game with {len(card.open)} and {len(opponent.open)} open boxes"
    mine, yours = reach_cost(rules, card), reach_cost(rules, opponent)
    exploring = Cost(max(mine.memory, yours.memory) + min(mine.memory, yours.memory) / 2, mine.seconds + yours.seconds)
    way_out = partial(_way_out, rules, card, budget)
    least_pairs = 2 ** (len(card.open) + len(opponent.open)) // (len(card.open) + 1)  # with one anchor for each mask
    budget.require(job, exploring.plus(bands_cost(least_pairs, least_pairs)), way_out)
    reaches = reach_from(rules, card), reach_from(rules, opponent)
    stages = _stages(*reaches)
    pairs = sum(stage.size for stage in stages)

    def require(cells: int) -> None:
        budget.require(job, exploring.plus(bands_cost(pairs, cells)), way_out)

    if budget.fits(bands_cost(pairs, pairs)):
        require(pairs)
    else:  # there is no room even to measure the bands, so the refusal quotes a typical size
        require(pairs * _TYPICAL_WIDTH)
    low, high = np.hstack([_leads(stage, *reaches) for stage in stages])
    require(int(np.sum(high - low + 1)))

    bands = Bands.empty(low, high)
    for row in range(stages[-1].start, pairs):
        bands.row(row)[:] = (np.sign(bands.scores(row)) + 1) / 2
    left = 1 - bands.starts[[stage.start for stage in stages]] / max(bands.starts[stages[-1].start], 1)
    for played in reversed(range(len(stages) - 1)):
        turns = _turns(stages[played], stages[played + 1], reaches, mover=played % 2)
        solve_rows(layout_of(rules), bands, turns, budget, part_of(progress, left[played + 1], left[played]))
    return DuelSolution(rules, card, opponent, reaches, stages, bands)


def _stages(first: Reach, second: Reach) -> tuple[_Stage, ...]:
    mine, yours = first.layers()[::-1], second.layers()[::-1]
    stages = []
    start = 0
    for played in range(len(mine) + len(yours) - 1):
        stages.append(_Stage(start, mine[(played + 1) // 2], yours[played // 2]))
        start += stages[-1].size
    return tuple(stages)


def _leads(stage: _Stage, first: Reach, second: Reach) -> Ints:
    """For each pair, the lowest and highest lead that can occur, short of those that settle the game."""
    mine, yours = stage.first[:, None], stage.second[None, :]
    ends = [first.least[mine] - second.most[yours], first.most[mine] - second.least[yours]]
    leads: Ints = np.clip(ends, -first.ahead[mine] - 1, second.ahead[yours] + 1)
    return leads.reshape(2, -1)


def _turns(stage: _Stage, following: _Stage, reaches: tuple[Reach, Reach], mover: int) -> Turns:
    """A stage's rows. The mover's next anchor picks the following row, and the other player's stays as an offset."""
    pairs = np.arange(stage.size)
    down, across = np.divmod(pairs, len(stage.second))
    reach = reaches[mover]
    numbers = np.zeros(len(reach.anchors), dtype=np.int64)
    if mover == 0:
        numbers[following.first] = np.arange(len(following.first)) * len(following.second)
        anchors = reach.anchors[stage.first[down]]
        offsets = across
    else:
        numbers[following.second] = np.arange(len(following.second))
        anchors = reach.anchors[stage.second[across]]
        offsets = down * len(following.second)
    sign = 1 if mover == 0 else -1
    return Turns(stage.start + pairs, anchors, following.start + offsets, reach.lookup(numbers), sign)


def _way_out(rules: Rules, card: Card, budget: Budget) -> str:
    exploring = Cost(1.5 * reach_cost(rules, Card(rules.boxes[-1:])).memory, 0)

    def dearest(boxes: int) -> Cost:
        """Fitted to the cards that take the most: upper boxes open, and both bonuses in play."""
        cells = int(6e5 * 18.0 ** (boxes - 3) * max(1, rules.yahtzee_bonus / 100))
        return exploring.plus(bands_cost(cells // _TYPICAL_WIDTH, cells))

    offer = budget.offer(dearest, len(card.open), "Games with {} open boxes each fit.")
    return offer or "Fill more of the cards first."
