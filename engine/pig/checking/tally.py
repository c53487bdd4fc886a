"""How often each result occurred. From rounded shares, that is known only within bounds."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...numerics.arrays import Floats, Ints

MAX_GAMES = 10**12
MAX_RESULT = 10**9


@dataclass(frozen=True)
class Tally:
    """`values[i]` occurred about `counts[i]` times: at least `fewest[i]`, and at most `most[i]`."""

    values: tuple[int, ...]
    counts: tuple[int, ...]
    fewest: tuple[int, ...]
    most: tuple[int, ...]

    @classmethod
    def of_results(cls, results: Ints) -> Tally:
        return cls.of_counts(*np.unique(results, return_counts=True))

    @classmethod
    def of_counts(cls, values: Ints, counts: Ints) -> Tally:
        exact = tuple(counts[counts > 0].tolist())
        return cls(tuple(values[counts > 0].tolist()), exact, exact, exact)

    @classmethod
    def of_shares(cls, values: Ints, shares: Floats, units: Floats, games: int) -> Tally:
        """Each share was rounded to its unit. If they add up to less than 1, it may have been rounded down.

        >>> Tally.of_shares(np.array([0, 20]), np.array([0.62, 0.38]), np.array([0.01, 0.01]), 1000)
        Tally(values=(0, 20), counts=(620, 380), fewest=(615, 375), most=(625, 385))
        """
        ideal = shares / shares.sum() * games
        counts = np.floor(ideal + 1e-6).astype(np.int64)
        counts[np.argsort(counts - ideal, kind="stable")[: max(games - counts.sum(), 0)]] += 1  # largest remainders
        above = units * (1 - 1e-4) if shares.sum() < 1 - 1e-9 else units / 2
        fewest = np.ceil((shares - units / 2) * games - 1e-6).clip(0, counts).astype(np.int64)
        most = np.floor((shares + above) * games + 1e-6).clip(counts, games).astype(np.int64)
        return cls(*(tuple(each.tolist()) for each in (values, counts, fewest, most)))

    @property
    def games(self) -> int:
        return sum(self.counts)

    @property
    def unplaced(self) -> int:
        """How many games the rounding leaves unaccounted for."""
        return self.games - sum(self.fewest)

    def mean_bounds(self) -> tuple[float, float]:
        """The lowest and the highest mean: the unplaced games go to the lowest values, or to the highest."""
        rooms = sorted(zip(self.values, np.subtract(self.most, self.fewest).tolist(), strict=True))
        placed = sum(value * count for value, count in zip(self.values, self.fewest, strict=True))
        bounds = []
        for order in (rooms, rooms[::-1]):
            total = placed
            left = self.unplaced
            for value, room in order:
                total += value * min(room, left)
                left -= min(room, left)
            bounds.append(total / self.games)
        return bounds[0], bounds[1]


class Results(list[int]):
    """The results in a tally, as a list that remembers the tally so that `check` can allow for its rounding."""

    def __init__(self, tally: Tally) -> None:
        super().__init__()
        for value, count in zip(tally.values, tally.counts, strict=True):
            self.extend([value] * count)
        self.tally = tally
