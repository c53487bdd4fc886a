"""A simulated estimate, with its error."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

MAX_SEED = 2**53 - 1  # the largest whole number that a browser holds exactly
Z_95 = 1.959963984540054
_PIECE = 50_000


@dataclass(frozen=True)
class Estimate:
    """A simulated mean with its standard `error`, from so many `games` under a `seed`."""

    mean: float
    error: float
    games: int
    seed: int

    @classmethod
    def of(cls, results: ArrayLike, seed: int) -> Estimate:
        """Summarise one result for each game. A single game tells nothing of its error, which is then infinite."""
        sample = np.asarray(results)
        games = sample.size
        mean = float(sample.mean())
        if games == 1:
            return cls(mean, math.inf, games, seed)
        squares = sum(np.square(piece - mean).sum() for piece in pieces_of(sample))
        variance = squares / (games - 1)
        return cls(mean, math.sqrt(variance / games), games, seed)

    @classmethod
    def of_share(cls, successes: float, games: int, seed: int) -> Estimate:
        """A chance. The error is Agresti and Coull's, which stays above 0 when every game goes one way."""
        padded = games + Z_95**2
        centre = (successes + Z_95**2 / 2) / padded
        return cls(successes / games, math.sqrt(centre * (1 - centre) / padded), games, seed)

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval, by Student's t: for ten games, the normal one is too narrow."""
        return _student_975(max(self.games - 1, 1)) * self.error


def pieces_of(results: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """The results, a piece at a time. Arithmetic on all of them at once would need room for a copy."""
    for start in range(0, len(results), _PIECE):
        yield results[start : start + _PIECE]


def _student_975(freedom: int) -> float:
    """The 97.5th percentile of Student's t. For all but small samples, Fisher's series spares importing scipy."""
    if freedom < 200:
        from scipy.special import stdtrit

        return float(stdtrit(freedom, 0.975))
    z = Z_95
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
