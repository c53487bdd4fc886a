"""Run chunks of a solve side by side. Kernels release the GIL, so plain threads are enough."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from .budget import Budget, Progress

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")


def run_chunks(
    work: Callable[[Chunk], Result], chunks: Sequence[Chunk], budget: Budget, progress: Progress | None = None
) -> list[Result]:
    """Return `work(chunk)` for each chunk, in order. If `progress` raises, the waiting chunks are dropped."""
    threads = min(budget.threads, len(chunks))
    pool = ThreadPoolExecutor(threads) if threads > 1 else None
    results = []
    try:
        for result in pool.map(work, chunks) if pool else map(work, chunks):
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


def part_of(progress: Progress | None, start: float, stop: float) -> Progress | None:
    """The progress of one stage, which takes the whole job from `start` to `stop`."""
    return (lambda done: progress(start + done * (stop - start))) if progress else None


def tracked(steps: Sequence[Chunk], progress: Progress | None) -> Iterator[Chunk]:
    """Go through steps that must run in order, and report after each."""
    for done, step in enumerate(steps, start=1):
        yield step
        if progress:
            progress(done / len(steps))
