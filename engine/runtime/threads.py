"""Run chunks of a solve side by side. Kernels release the GIL, so plain threads are enough."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from ..budget import Budget, Progress

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")


def run_chunks(
    work: Callable[[Chunk], Result], chunks: Sequence[Chunk], budget: Budget, progress: Progress | None = None
) -> list[Result]:
    """Return `work(chunk)` for each chunk, in order. If `progress` raises, the waiting chunks are dropped."""
    threads = min(budget.threads, len(chunks))
    pool = ThreadPoolExecutor(threads) if threads > 1 else None
    callers_context = copy_context()

    def work_as_caller(chunk: Chunk) -> Result:
        """A new thread would not know who is watching for the compiler."""
        return callers_context.copy().run(work, chunk)

    results = []
    try:
        in_order = pool.map(work_as_caller, chunks) if pool else map(work, chunks)
        for result in in_order:
            results.append(result)
            if progress:
                progress(len(results) / len(chunks))
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)
    return results


def spans(count: int, size: int) -> list[tuple[int, int]]:
    """Cut `range(count)` into (start, stop) pieces.

    >>> spans(5, 2)
    [(0, 2), (2, 4), (4, 5)]
    """
    return [(start, min(start + size, count)) for start in range(0, count, size)]
