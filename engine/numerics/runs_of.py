"""Unbroken runs, such as the turn totals at which a plan rolls."""

import numpy as np

from .arrays import Bools


def runs_of(flags: Bools, first: int = 0) -> tuple[tuple[int, int], ...]:
    """The first and last index of each unbroken run of True, where the indices start at `first`.

    >>> runs_of(np.array([True, True, False, True]))
    ((0, 1), (3, 3))
    """
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)) + first
    return tuple((start, stop - 1) for start, stop in edges.reshape(-1, 2).tolist())
