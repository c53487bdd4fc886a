"""The best number of coins to flip, in every position.

Let V(c, n) be the chance of winning with c coins left and n points still needed, and B(k, j) the chance that exactly j
of k coins are heads, which is also the chance that j are tails. Then V(c, n) is 1 if n <= 0, and 0 if c = 0. Otherwise

    V(c, n) = the highest, over k = 1 ... c, of    the sum over j >  k/2 of B(k, j) * V(c, n - j)      (heads score)
                                                 + the sum over j >= k/2 of B(k, j) * V(c - j, n)      (tails are lost)

Every flip lowers n or c, so one pass from the smallest of each fills the table. textbook.py does just that.
This file does the same quickly, and keeps the digits of chances that are too small for a float.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import require_between
from ..frames import Frame, frame_of, frame_of_rows
from ..numerics.arrays import Floats, Ints, read_only
from ..numerics.ties import beats
from ..ranking import rank
from ..runtime.jit import inlined, kernel
from ..runtime.threads import spans
from .rules import Rules

_NEGLIGIBLE = 200  # a chance that is 2 ** 200 times smaller than another adds nothing to it
_CHUNK_SECONDS = 0.1


class _Table(NamedTuple):
    """Indexed by [points still needed, coins]. A chance is `fraction * 2 ** exponent`.

    One coin reaches 2,000 points with a chance of 1e-602, far below the smallest float. With exponents of their
    own, such positions keep all their digits, and so their best moves.
    """

    fraction: Floats
    exponent: Ints
    best: Ints  # the fewest coins that it is best to flip
    tied: Ints  # how many choices are that good
    binomial: Floats  # [j, k]: the chance of j heads, or equally of j tails, from k coins
    powers: Floats  # of 2, from 2 ** -_NEGLIGIBLE up; the first is 0 in its place


@dataclass(frozen=True)
class Flip:
    """The choice of flipping so many `coins`. `share_of_best` is its chance of winning over the best choice's.

    As in every game, it has a `value`, which is that chance, and a `cost`, which is how far it falls short of the best.
    """

    coins: int
    value: float
    share_of_best: float
    is_best: bool
    cost: float

    win_probability = property(lambda self: self.value)


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """Best play with up to `coins` coins, on the way to `target` points."""

    coins: int
    target: int
    _table: _Table = field(repr=False)

    def __repr__(self) -> str:
        return f"<Coino with {self.coins:,} coins to {self.target:,}: {self.win_probability:.2%} at best>"

    @property
    def win_probability(self) -> float:
        return self.chance(self.coins, 0)

    @property
    def plan(self) -> Ints:
        """How many to flip, by [coins, points]. Of tied choices it holds the fewest."""
        return read_only(_by_coins_and_points(self._table.best))

    def chance(self, coins: int, points: int) -> float:
        """The chance of winning from a position. It rounds to 0 below 5e-324: see `log10_chance`."""
        cell = self._cell(coins, points)
        return math.ldexp(self._table.fraction[cell], int(self._table.exponent[cell]))

    def log10_chance(self, coins: int, points: int) -> float:
        """The logarithm of `chance`, which keeps its digits however remote the win."""
        cell = self._cell(coins, points)
        fraction = float(self._table.fraction[cell])
        exponent = int(self._table.exponent[cell])
        if fraction == 0:
            return -math.inf
        return (math.log2(fraction) + exponent) * math.log10(2)

    def advise(self, coins: int, points: int) -> tuple[Flip, ...]:
        """Every number of coins that could be flipped, best first. Tied best choices go from the fewest up."""
        coins = require_between("coins", coins, 1, self.coins)
        needed = self.target - require_between("points", points, 0, self.target - 1)
        values = np.empty(coins + 1)
        exponent = _flip_values(self._table, needed, coins, values)
        by_count = dict(enumerate(values[1:].tolist(), start=1))
        highest = max(by_count.values())
        flips = []
        for count, value, cost in rank(by_count):
            chance = min(math.ldexp(value, exponent), 1.0)
            flips.append(Flip(count, chance, value / highest, is_best=cost == 0, cost=math.ldexp(cost, exponent)))
        return tuple(flips)

    choices = advise

    def frame(self) -> Frame:
        """A row for each position: the best `flip`, how many `best_choices` tie with it, and the chance of winning."""

        def column(array: NDArray[Any]) -> NDArray[Any]:
            with_a_coin = _by_coins_and_points(array)[1:]
            return with_a_coin.ravel()

        fraction = column(self._table.fraction)
        exponent = column(self._table.exponent)
        return frame_of(
            {
                "coins": np.repeat(np.arange(1, self.coins + 1), self.target),
                "points": np.tile(np.arange(self.target), self.coins),
                "flip": column(self._table.best),
                "best_choices": column(self._table.tied),
                "win_probability": np.ldexp(fraction, exponent),
                "log10_win_probability": (np.log2(fraction) + exponent) * math.log10(2),
            }
        )

    def _cell(self, coins: int, points: int) -> tuple[int, int]:
        points = require_between("points", points, 0, self.target + self.coins)
        coins = require_between("coins", coins, 0, self.coins)
        needed = max(self.target - points, 0)
        return needed, coins


def _by_coins_and_points(array: NDArray[Any]) -> NDArray[Any]:
    """Turn one of the table's arrays round. It counts the points still needed, and its first row is for none."""
    return array[1:][::-1].T


def flips_frame(flips: Iterable[Flip]) -> Frame:
    """A row for each choice: the coins to `flip`, its `win_probability`, `share_of_best`, `is_best` and `cost`."""
    rows = [(flip.coins, flip.value, flip.share_of_best, flip.is_best, flip.cost) for flip in flips]
    return frame_of_rows(rows, ["flip", "win_probability", "share_of_best", "is_best", "cost"])


def solve(
    coins: int = 5, target: int = 10, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> Solution:
    """Find the play with the best chance of reaching `target` points, from every position with up to so many `coins`.

    >>> solve(coins=5, target=10).win_probability
    0.19970703125
    """
    rules = Rules(coins, target)
    cost = _cost(rules.coins, rules.target)
    budget.require(f"Coino with {rules.coins:,} coins to {rules.target:,}", cost, lambda: _way_out(rules, budget))
    table = _empty_table(rules)
    rows_at_once = math.ceil(rules.target * _CHUNK_SECONDS / cost.seconds)
    for start, stop in spans(rules.target, rows_at_once):
        _fill(table, start + 1, stop + 1)
        if progress:
            progress(stop / rules.target)
    return Solution(rules.coins, rules.target, table)


def _cost(coins: int, target: int) -> Cost:
    table_bytes = 16 * (coins + 1) * (target + 1)
    binomial_bytes = 8 * (coins + 1) ** 2
    seconds_per_position = (coins**2 / 40 + 8 * coins + 50) * 1e-9  # fitted to timings
    return Cost(table_bytes + binomial_bytes, target * coins * seconds_per_position)


def _way_out(rules: Rules, budget: Budget) -> str:
    lower_target = f"The largest target for {rules.coins:,} coins is {{:,}}."
    fewer_coins = "The most coins for that target is {:,}."
    return (
        budget.offer(lambda target: _cost(rules.coins, target), rules.target, lower_target)
        or budget.offer(lambda coins: _cost(coins, rules.target), rules.coins, fewer_coins)
        or "Lower both the coins and the target."
    )


def _empty_table(rules: Rules) -> _Table:
    shape = rules.target + 1, rules.coins + 1
    fraction = np.zeros(shape)
    fraction[0] = 1  # with no points needed, the game is won
    powers = np.ldexp(1.0, np.arange(-_NEGLIGIBLE, rules.coins + 3))
    powers[0] = 0
    return _Table(
        fraction=fraction,
        exponent=np.zeros(shape, np.int32),
        best=np.zeros(shape, np.int16),
        tied=np.zeros(shape, np.int16),
        binomial=_binomials(rules.coins),
        powers=powers,
    )


def _binomials(coins: int) -> Floats:
    """B as [j, k]. This is Pascal's triangle, halved as it goes, so that nothing can overflow."""
    binomial = np.zeros((coins + 1, coins + 1))
    binomial[0, 0] = 1
    for flipped in range(1, coins + 1):
        half = binomial[:, flipped - 1] / 2
        binomial[:, flipped] = half  # the last coin is tails
        binomial[1:, flipped] += half[:-1]  # or heads
    return binomial


@kernel
def _fill(table: _Table, start: int, stop: int) -> None:
    """Solve every number of coins, for `start` up to `stop` points needed."""
    values = np.empty(table.fraction.shape[1])
    for needed in range(start, stop):
        for coins in range(1, len(values)):
            exponent = _flip_values(table, needed, coins, values)
            top = 0.0
            for flipped in range(1, coins + 1):
                top = max(top, values[flipped])
            for flipped in range(coins, 0, -1):
                if not beats(top, values[flipped]):
                    table.best[needed, coins] = flipped
                    table.tied[needed, coins] += 1
            fraction, shift = math.frexp(top)
            if exponent + shift > 0:  # a certain win, which rounding may have pushed above 1
                fraction = 1.0
                shift = -exponent
            table.fraction[needed, coins] = fraction
            table.exponent[needed, coins] = exponent + shift


@inlined
def _flip_values(table: _Table, needed: int, coins: int, values: Floats) -> int:
    """Set `values[k]` to the chance of winning after flipping k coins, in units of 2 ** the returned exponent.

    The unit is that of the position one point nearer. Flipping one coin gets there half the time, so no chance that
    matters is far below it, and none that is used is more than 2 ** coins above it.
    """
    fraction, exponent, powers = table.fraction, table.exponent, table.powers
    unit = int(exponent[needed - 1, coins])
    for flipped in range(coins + 1):
        values[flipped] = 0.0
    for same in range(1, coins + 1):  # so many heads, or so many tails: the two are equally likely
        nearer = max(needed - same, 0)
        if_heads = fraction[nearer, coins] * powers[exponent[nearer, coins] - unit + _NEGLIGIBLE]
        fewer = coins - same
        if_tails = 0.0
        if fewer > 0:
            if_tails = fraction[needed, fewer] * powers[max(exponent[needed, fewer] - unit + _NEGLIGIBLE, 0)]

        # They are the majority of any flip of fewer than twice as many coins. Slices let numba add several at once.
        majorities = values[same : min(2 * same, coins + 1)]
        chances = table.binomial[same, same:]
        for offset in range(len(majorities)):
            majorities[offset] += chances[offset] * (if_heads + if_tails)
        if 2 * same <= coins:  # an even split loses the tails
            values[2 * same] += table.binomial[same, 2 * same] * if_tails
    return unit
