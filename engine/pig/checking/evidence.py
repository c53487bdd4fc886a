"""What a student reports, and the chance that a given program would report something as far out."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..arrays import Ints
from ..distribution import Distribution
from ..errors import InvalidInput, quoted, require_between
from ..text import parse_number

MAX_GAMES = 10**12
_MAX_RESULT = 10**9
_MAX_EXACT_SUMS = 300_000  # past this many possible sums, the normal curve is as good


@dataclass(frozen=True, eq=False)
class Evidence:
    """The mean of `games` results lies from `low` to `high`. `results` has them all, if they were given."""

    low: float
    high: float
    games: int
    results: Ints | None = None

    @classmethod
    def from_mean(cls, reported: str | float, games: int, *, is_rate: bool) -> Evidence:
        """Take the digits as rounded: "12.6" is anything from 12.55 to 12.65. A fraction is exact, and
        so is a win rate of a bare 0 or 1."""
        text = str(reported).strip()
        value = float(parse_number(text))
        decimals, exponent = re.search(r"(?:[.,](\d*))?(?:[eE]([+-]?\d+))?\s*%?$", text).groups("")  # type: ignore[union-attr]
        last_digit = 10.0 ** min(int(exponent or 0) - len(decimals) - 2 * ("%" in text), 300)
        rounding = 0.0 if "/" in text or (is_rate and text in ("0", "1")) else last_digit / 2
        if is_rate and 1 < value <= 100 and "%" not in text:
            value, rounding = value / 100, rounding / 100
        if value < 0 or (is_rate and value > 1):
            raise InvalidInput(f"{quoted(text)} cannot be {'a win rate' if is_rate else 'a mean: it is negative'}.")
        if "%" in text and not is_rate:
            raise InvalidInput(f"{quoted(text)} is a percentage. Is it a win rate?")
        return cls(value - rounding, value + rounding, require_between("The number of games", games, 1, MAX_GAMES))

    @classmethod
    def from_results(cls, results: Iterable[float], *, is_rate: bool) -> Evidence:
        try:
            values = np.array(list(results), dtype=float)
        except (TypeError, ValueError, OverflowError):
            raise InvalidInput("The results must be a list of whole numbers.") from None
        if values.ndim != 1 or not values.size:
            raise InvalidInput("Give a flat list with one result for each game.")
        wrong = ~((values >= 0) & (values <= (1 if is_rate else _MAX_RESULT)) & (values == np.floor(values)))
        if wrong.any():
            kind = "1 if the first player won, and 0 if not" if is_rate else "a whole number, 0 or more"
            raise InvalidInput(f"Result {wrong.argmax() + 1:,} is {values[wrong.argmax()]:g}, but each must be {kind}.")
        return cls(float(values.mean()), float(values.mean()), values.size, values.astype(np.int64))

    def p_value(self, exact: Distribution) -> float:
        """Two-sided, for the mean. Given all the results, their shape is tested too, and the tests share the risk."""
        of_mean = min(1.0, 2 * min(self._tails(exact)))
        if self.results is None or len(exact.probabilities) <= 2:
            return of_mean
        return min(1.0, 2 * min(of_mean, _shape_p_value(self.results, exact)))

    def _tails(self, exact: Distribution) -> tuple[float, float]:
        """The chances of a sum no higher than the highest that the report allows, and no lower than the lowest."""
        from scipy import special

        games, chances, start = self.games, exact.probabilities, int(exact.values[0])
        lowest = math.ceil(min(self.low, _MAX_RESULT) * games * (1 - 1e-14)) - start * games
        highest = math.floor(min(self.high, _MAX_RESULT) * games * (1 + 1e-14)) - start * games
        lowest, highest = sorted((lowest, highest))  # the digits may fall between two possible sums
        sums = (len(chances) - 1) * games + 1
        if highest < 0 or lowest >= sums:
            return 0.0, 0.0
        if len(chances) == 2:
            at_most = special.betaincc(highest + 1, games - highest, chances[1]) if highest < games else 1
            return float(at_most), float(special.betainc(lowest, games - lowest + 1, chances[1]) if lowest > 0 else 1)
        if sums <= _MAX_EXACT_SUMS:
            size = 1 << sums.bit_length()
            of_sum = np.fft.irfft(np.fft.rfft(chances, size) ** games, size)[:sums]
            return max(float(of_sum[: highest + 1].sum()), 0), max(float(of_sum[max(lowest, 0) :].sum()), 0)
        centre, spread = (exact.mean - start) * games, max(exact.sd * math.sqrt(games), 1e-9)
        return float(special.ndtr((highest + 0.5 - centre) / spread)), float(
            special.ndtr((centre - lowest + 0.5) / spread)
        )


def _shape_p_value(results: Ints, exact: Distribution) -> float:
    """Pearson's chi-squared test, pooling neighbours until each group expects 10. An impossible result fails."""
    from scipy import special

    places, size = results - int(exact.values[0]), len(exact.probabilities)
    if places.min() < 0 or places.max() >= size or not exact.probabilities[places].all():
        return 0.0
    groups = [[0.0, 0.0]]
    for seen, expected in zip(np.bincount(places, minlength=size), exact.probabilities * len(results), strict=True):
        if groups[-1][1] >= 10:
            groups.append([0.0, 0.0])
        groups[-1] = [groups[-1][0] + seen, groups[-1][1] + expected]
    if len(groups) > 1 and groups[-1][1] < 10:
        groups[-2:] = [np.sum(groups[-2:], axis=0).tolist()]
    statistic = sum((seen - expected) ** 2 / expected for seen, expected in groups)
    return float(special.chdtrc(len(groups) - 1, statistic)) if len(groups) > 1 else 1.0
