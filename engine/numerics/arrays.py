"""Names for the arrays that kernels take."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

Array = TypeVar("Array", bound=NDArray[Any])


def read_only(array: Array) -> Array:
    """Lock an array that a solution exposes: visitors share solutions."""
    array.flags.writeable = False
    return array


def runs_of(flags: Bools, first: int = 0) -> tuple[tuple[int, int], ...]:
    """The first and last index of each unbroken run of True, where the indices start at `first`.

    >>> runs_of(np.array([True, True, False, True]))
    ((0, 1), (3, 3))
    """
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)) + first
    return tuple((start, stop - 1) for start, stop in edges.reshape(-1, 2).tolist())
