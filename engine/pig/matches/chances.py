"""Chances compared and subtracted, where rounding must not settle a tie or make the impossible possible."""

import numpy as np
from numpy.typing import ArrayLike

from ...numerics.arrays import Floats

SAME_CHANCE = 1e-9
"""Games that are solved by iteration, or from a table that is cut short, are exact only to about this."""
NO_COST = 1e-11
"""A move that gives up less than this is no mistake: a solution's own iteration may be out by as much."""
_ROUNDING = 1e-13  # what a long sum of chances may be out by


def leaders(chances: ArrayLike) -> list[int]:
    """The places of the highest chance and of all that tie with it.

    >>> leaders([0.3, 0.1, 0.1 + 0.2])
    [0, 2]
    """
    values = np.asarray(chances, dtype=float)
    return np.flatnonzero(values >= values.max() - SAME_CHANCE).tolist()


def complement(chances: ArrayLike) -> Floats:
    """1 less each chance. What is left of a certainty is rounding, and so is 0.

    >>> complement([0.25, sum([0.1] * 10)]).tolist()
    [0.75, 0.0]
    """
    rest = 1 - np.asarray(chances, dtype=float)
    return np.where(rest < _ROUNDING, 0.0, rest)
