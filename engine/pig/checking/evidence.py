"""What a student reports, and the chance that a given program would report something as far out."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...distribution import Distribution
from ...errors import InvalidInput, quoted, require_between
from ...numerics.arrays import Floats
from ...reading.text import parse_number
from .tally import MAX_GAMES, MAX_RESULT, Results, Tally

_MAX_EXACT_SUMS = 300_000  # past this many possible sums, the normal curve is as good
_FEWEST_EXPECTED = 10  # in each group of the chi-squared test
_ROUNDING = 1e-14  # the relative error in a mean times its games


@dataclass(frozen=True, eq=False)
class Evidence:
    """The mean of `games` results lies from `low` to `high`. `tally` counts them, if they were given."""

    low: float
    high: float
    games: int
    tally: Tally | None = None

    @classmethod
    def from_mean(cls, reported: str | float, games: int, *, is_rate: bool) -> Evidence:
        """Take the digits as rounded: "12.6" is anything from 12.55 to 12.65. A fraction is exact, and
        so is a win rate of a bare 0 or 1."""
        text = str(reported).strip()
        value = float(parse_number(text))
        decimals, exponent = re.search(r"(?:[.,](\d*))?(?:[eE]([+-]?\d+))?\s*%?$", text).groups("")  # type: ignore[union-attr]
        last_place = int(exponent or 0) - len(decimals)  # the last digit is worth 10 to this power
        if "%" in text:
            last_place -= 2
        is_exact = "/" in text or (is_rate and text in ("0", "1"))
        rounding = 0.0 if is_exact else 10.0 ** min(last_place, 300) / 2  # a higher power would overflow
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
        wrong = ~((values >= 0) & (values <= (1 if is_rate else MAX_RESULT)) & (values == np.floor(values)))
        if wrong.any():
            kind = "1 if the first player won, and 0 if not" if is_rate else "a whole number, 0 or more"
            raise InvalidInput(f"Result {wrong.argmax() + 1:,} is {values[wrong.argmax()]:g}, but each must be {kind}.")
        tally = Tally.of_results(values.astype(np.int64))
        if isinstance(results, Results) and _counted(results.tally) == _counted(tally):  # it has not been changed
            tally = results.tally
        return cls.from_tally(tally)

    @classmethod
    def from_tally(cls, tally: Tally) -> Evidence:
        return cls(*tally.mean_bounds(), tally.games, tally)

    def p_value(self, exact: Distribution) -> float:
        """Two-sided, for the mean. Given all the results, their shape is tested too, and the tests share the risk."""
        of_mean = min(1.0, 2 * min(self._tails(exact)))
        if self.tally is None or len(exact.probabilities) <= 2:
            return of_mean
        of_shape = _shape_p_value(self.tally, exact)
        if self.tally.unplaced:  # rounded shares may hide a few long games, and so leave the mean unknown
            return of_shape
        return min(1.0, 2 * min(of_mean, of_shape))

    def is_near(self, exact: Distribution) -> bool:
        """A quick test that spares the work of a p-value: whether the means are within 6 standard errors."""
        margin = 6 * exact.sd / math.sqrt(self.games)
        is_mean_unknown = bool(self.tally and self.tally.unplaced)
        return is_mean_unknown or self.low - margin <= exact.mean <= self.high + margin

    def p_value_of_one_game(self, exact: Distribution, others: int) -> float:
        """The same, for a program that plays one real game and reports `others` for each of the rest."""
        if self.tally:
            most = dict(zip(self.tally.values, self.tally.most, strict=True))
            if most.get(others, 0) < self.games - 1:
                return 0.0
            if self.tally.unplaced:
                return 1.0
        rest = others * (self.games - 1)
        slack = _ROUNDING * min(self.high, MAX_RESULT) * self.games
        low, high = (min(mean, MAX_RESULT) * self.games - rest for mean in (self.low, self.high))
        return Evidence(low - slack, high + slack, 1).p_value(exact) if high >= 0 else 0.0

    def _tails(self, exact: Distribution) -> tuple[float, float]:
        """The chances of a sum no higher than the highest that the report allows, and no lower than the lowest."""
        from scipy import special

        games = self.games
        chances = exact.probabilities
        start = int(exact.values[0])  # results are counted from the lowest, so that the lowest sum is 0
        lowest = math.ceil(min(self.low, MAX_RESULT) * games * (1 - _ROUNDING)) - start * games
        highest = math.floor(min(self.high, MAX_RESULT) * games * (1 + _ROUNDING)) - start * games
        lowest, highest = sorted((lowest, highest))  # the digits may fall between two possible sums
        sums = (len(chances) - 1) * games + 1
        if highest < 0 or lowest >= sums:
            return 0.0, 0.0
        if len(chances) == 2:  # the binomial distribution
            at_most = special.betaincc(highest + 1, games - highest, chances[1]) if highest < games else 1
            at_least = special.betainc(lowest, games - lowest + 1, chances[1]) if lowest > 0 else 1
            return float(at_most), float(at_least)
        if sums <= _MAX_EXACT_SUMS:
            of_sum = _chances_of_sum(chances, games, sums)
            at_most = of_sum[: highest + 1].sum()
            at_least = of_sum[max(lowest, 0) :].sum()
            return max(float(at_most), 0), max(float(at_least), 0)  # rounding may leave them just below 0
        centre = (exact.mean - start) * games
        spread = max(exact.sd * math.sqrt(games), 1e-9)
        at_most = special.ndtr((highest + 0.5 - centre) / spread)
        at_least = special.ndtr((centre - lowest + 0.5) / spread)
        return float(at_most), float(at_least)


def _chances_of_sum(chances: Floats, games: int, sums: int) -> Floats:
    """The distribution of the sum of so many results. Its Fourier transform is one result's, to that power."""
    size = 2 ** sums.bit_length()
    spectrum = np.fft.rfft(chances, size)
    matters = np.abs(spectrum) > 1e-30 ** (1 / games)  # few do, and complex powers are slow
    spectrum[matters] **= games
    spectrum[~matters] = 0
    return np.fft.irfft(spectrum, size)[:sums]


def _shape_p_value(tally: Tally, exact: Distribution) -> float:
    """Pearson's chi-squared test, pooling neighbours until each group expects 10. An impossible result fails.

    A count that is known only within bounds is taken to be the one nearest to what was expected.
    """
    from scipy import special

    size = len(exact.probabilities)
    places = np.array(tally.values) - int(exact.values[0])
    is_inside = (places >= 0) & (places < size)
    fewest, most = np.zeros(size), np.full(size, float(tally.unplaced))
    fewest[places[is_inside]] = np.array(tally.fewest)[is_inside]
    most[places[is_inside]] = np.array(tally.most)[is_inside]
    if np.array(tally.fewest)[~is_inside].any() or fewest[exact.probabilities == 0].any():
        return 0.0

    expected_of_each = exact.probabilities * tally.games
    starts = _group_starts(expected_of_each)
    if len(starts) == 1:
        return 1.0
    expected = np.add.reduceat(expected_of_each, starts)
    observed = expected.clip(np.add.reduceat(fewest, starts), np.add.reduceat(most, starts))
    statistic = ((observed - expected) ** 2 / expected).sum()
    return float(special.chdtrc(len(starts) - 1, statistic))


def _group_starts(expected: Floats) -> list[int]:
    """The first result of each group. Those that are left over at the end join the group before them."""
    starts = [0]
    in_group = 0.0
    for place, count in enumerate(expected.tolist()):
        if in_group >= _FEWEST_EXPECTED:
            starts.append(place)
            in_group = 0.0
        in_group += count
    if len(starts) > 1 and in_group < _FEWEST_EXPECTED:
        starts.pop()
    return starts


def _counted(tally: Tally) -> dict[int, int]:
    return {value: count for value, count in zip(tally.values, tally.counts, strict=True) if count}
