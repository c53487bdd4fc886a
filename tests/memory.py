"""Measure what a job holds in memory."""

import tracemalloc
from collections.abc import Callable


def peak_memory(job: Callable[[], object]) -> int:
    """The most bytes that a warm job holds at once, counting numpy's and numba's arrays."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
