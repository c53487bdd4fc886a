"""An exact distribution over whole numbers."""

import math
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from .errors import InvalidInput, TooLarge, quoted
from .frames import Frame, frame_of
from .numerics.arrays import Floats, Ints, read_only

_ROUNDING = 1e-12


class Distribution:
    """The chances of `start`, `start + 1` and so on. `tail` is the chance of anything beyond the table.

    A truncated table is given its true `mean` and `sd`. A question that the tail could change is refused.

    >>> coin = Distribution([0.25, 0.5, 0.25])
    >>> coin.mean, coin.mode, coin.cdf(1), coin.quantile(0.9)
    (1.0, 1, 0.75, 2)
    """

    def __init__(
        self, chances: ArrayLike, *, start: int = 0, tail: float = 0, mean: float | None = None, sd: float | None = None
    ) -> None:
        self._chances = read_only(np.array(chances, dtype=np.float64))
        self._start = int(start)
        self._tail = float(tail)
        if mean is None:
            mean = float(self.values @ self._chances)
        if sd is None:
            sd = math.sqrt((self.values - mean) ** 2 @ self._chances)
        self._mean = float(mean)
        self._sd = float(sd)

    def __repr__(self) -> str:
        return f"Distribution(mean={self.mean:.6g}, sd={self.sd:.6g}, tail={self.tail:.2g})"

    @property
    def values(self) -> Ints:
        return read_only(np.arange(self._start, self._start + len(self._chances)))

    @property
    def probabilities(self) -> Floats:
        return self._chances

    @property
    def tail(self) -> float:
        return self._tail

    @property
    def mean(self) -> float:
        return self._mean

    @property
    def sd(self) -> float:
        return self._sd

    @property
    def mode(self) -> int:
        """The likeliest value; of several, the lowest."""
        highest = self._chances.max()
        if self._tail > highest and (highest == 0 or self._chances[-1] >= highest):  # still rising where it is cut
            raise self._beyond_table("The mode")
        return self._start + int(np.argmax(self._chances >= highest * (1 - _ROUNDING)))

    def pmf(self, value: float) -> float:
        """The chance of exactly `value`."""
        index = self._index(value)
        if 0 <= index < len(self._chances) and index == int(index):
            return float(self._chances[int(index)])
        return 0.0

    def cdf(self, value: float) -> float:
        """The chance of `value` or less."""
        count = int(min(max(self._index(value) + 1, 0), len(self._chances)))
        return min(float(self._chances[:count].sum()), 1.0)

    def quantile(self, level: float) -> int:
        """The lowest possible value whose cdf reaches `level`."""
        if not isinstance(level, Real) or not 0 <= float(level) <= 1:
            raise InvalidInput(f"A quantile's level must be from 0 to 1, not {quoted(level)}.")
        possible = np.flatnonzero(self._chances)
        if self._tail > 0 and (level > 1 - self._tail or level == 1 or not possible.size):
            raise self._beyond_table(f"The {level:g} quantile")
        if level == 1:
            return self._start + int(possible[-1])
        index = np.searchsorted(np.cumsum(self._chances), level * (1 - _ROUNDING))
        return self._start + int(np.clip(index, possible[0], possible[-1]))

    def frame(self) -> Frame:
        """Columns `value`, `probability` and `cumulative`, for the values that can occur."""
        cumulative = np.minimum(np.cumsum(self._chances), 1)
        table = frame_of({"value": self.values, "probability": self._chances, "cumulative": cumulative})
        return table[table.probability > 0].reset_index(drop=True)

    def _index(self, value: float) -> float:
        if not isinstance(value, Real) or value != value:
            raise InvalidInput(f"The value must be a number, not {quoted(value)}.")
        if value - self._start >= len(self._chances) and self._tail > _ROUNDING:
            raise self._beyond_table(quoted(value))
        return value - self._start

    def _beyond_table(self, subject: str) -> TooLarge:
        last = self._start + len(self._chances) - 1
        return TooLarge(f"{subject} lies past the table, which ends at {last:,} with a chance of {self.tail:.3g} left.")
