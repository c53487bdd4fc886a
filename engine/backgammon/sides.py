"""The ways to place one player's checkers, numbered so that any move leads to a lower number.

A side is described here by its running totals from the rear: `above[j]` counts the checkers on the highest j + 1
points. Any row of numbers that never falls is a side. A move can only lower those totals, so every side that can
follow a given one has totals within that one's. Those are its *limits*.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np

from ..numerics.arrays import Ints, read_only
from .board import BAR, HOME, Side, rearmost

NO_STEP = -1
Limits = tuple[int, ...]


def limits_of(side: Side) -> Limits:
    """The limits of the sides that can follow this one, if it is never hit. They span at least the home board.

    >>> limits_of((3, 0, 1, 0, 0, 0) + (0,) * 19)
    (0, 0, 0, 1, 1, 4)
    """
    return tuple(accumulate(side[: max(rearmost(side), HOME)][::-1]))


def count_sides(limits: Limits) -> int:
    """How many sides are within these limits.

    >>> count_sides((15,) * 6), count_sides((0, 0, 0, 0, 0, 10))
    (54264, 11)
    """
    return _rows_below(limits)[-1][-1]


@dataclass(frozen=True, eq=False)
class Sides:
    """Every side within some `limits`. Side 0 has borne all its checkers off.

    The order is by pips, and then by the fewest checkers on the highest points.

    >>> sides = Sides.of(checkers=2, points=2)
    >>> sides.counts.tolist(), sides.index((1, 1))
    ([[0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [0, 2]], 4)
    """

    limits: Limits
    counts: Ints  # [side, point - 1]
    pips: Ints  # [side]
    _by_rank: Ints  # [rank]: the side of that `_rank`

    @classmethod
    def of(cls, checkers: int, points: int) -> Sides:
        """Up to so many `checkers`, anywhere on so many `points`."""
        return cls.within((checkers,) * points)

    @classmethod
    def within(cls, limits: Limits) -> Sides:
        above = np.arange(limits[0] + 1, dtype=np.int8)[:, None]
        for limit in limits[1:]:
            rows, totals = np.nonzero(above[:, -1:] <= np.arange(limit + 1))
            above = np.column_stack([above[rows], totals.astype(np.int8)])
        pips = above.sum(axis=1, dtype=np.int16)
        order = np.argsort(pips, kind="stable")
        above = above[order]
        by_rank = np.empty(len(above), np.int32)
        by_rank[_rank(above, limits)] = np.arange(len(above))
        counts = np.ascontiguousarray(np.diff(above, prepend=np.int8(0))[:, ::-1])
        return cls(limits, read_only(counts), read_only(pips[order]), by_rank)

    def __len__(self) -> int:
        return len(self.counts)

    def __contains__(self, side: Side) -> bool:
        points = len(self.limits)
        totals = accumulate(side[:points][::-1])
        return not any(side[points:]) and all(total <= most for total, most in zip(totals, self.limits, strict=True))

    def index(self, counts: Sequence[int]) -> int:
        """The number of a side, which must be one of these."""
        totals = accumulate(counts[: len(self.limits)][::-1])
        rank = sum(below[total] for below, total in zip(_rows_below(self.limits), totals, strict=True))
        return int(self._by_rank[rank])

    def indices(self, counts: Ints) -> Ints:
        """`index` for each row of `counts`."""
        return self._by_rank[_rank(np.cumsum(counts[:, ::-1], axis=1), self.limits)]

    def steps(self) -> Ints:
        """steps[side, die - 1, point - 1]: the side after that die moves a checker from that point, or NO_STEP.

        The bar is point 25. The opponent is ignored.
        """
        points = len(self.limits)
        above = np.cumsum(self.counts.T[::-1], axis=0, dtype=np.int8)
        rank = _rank(above.T, self.limits)
        below = np.array(_rows_below(self.limits), np.int32)
        # A move from point p to q takes 1 from `above` at the points between, so the rank loses fall[p] - fall[q].
        fall = np.zeros((points + 1, len(self)), np.int32)
        for point in range(1, points + 1):
            fall[point] = fall[point - 1] + np.diff(below[points - point], prepend=0)[above[points - point]]
        last_point = np.count_nonzero(above, axis=0)

        steps = np.full((6, points, len(self)), NO_STEP, np.int32)
        for point in range(1, points + 1):
            may_move = (self.counts[:, point - 1] > 0) & ((last_point < BAR) | (point == BAR))
            for die in range(1, 7):
                if die < point:
                    legal = np.flatnonzero(may_move)
                elif die == point:  # it bears off, if all the checkers are home
                    legal = np.flatnonzero(may_move & (last_point <= HOME))
                else:  # a die that is too large bears off only the last checker
                    legal = np.flatnonzero(may_move & (last_point == point))
                fallen = fall[point][legal] - fall[max(point - die, 0)][legal]
                steps[die - 1, point - 1][legal] = self._by_rank[rank[legal] - fallen]
        return np.ascontiguousarray(steps.transpose(2, 0, 1))


@lru_cache(maxsize=64)
def _rows_below(limits: Limits) -> tuple[tuple[int, ...], ...]:
    """[j][total]: how many rows above[0], …, above[j] are within the limits and end below that total."""
    table = []
    ending_at = [1] + [0] * limits[-1]
    for limit in limits:
        ending_at = [ways if total <= limit else 0 for total, ways in enumerate(accumulate(ending_at))]
        table.append(tuple(accumulate(ending_at, initial=0)))
    return tuple(table)


def _rank(above: Ints, limits: Limits) -> Ints:
    """Each row's place when the rows are sorted by their last total, then by the one before, and so on."""
    rank = np.zeros(len(above), np.int32)
    for below, totals in zip(np.array(_rows_below(limits), np.int32), above.T, strict=True):
        rank += below[totals]
    return rank
