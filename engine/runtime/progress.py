"""Report how much of a solve is done."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from ..budget import Progress

Step = TypeVar("Step")


def part_of(progress: Progress | None, start: float, stop: float) -> Progress | None:
    """The progress of one stage, which takes the whole job from `start` to `stop`."""
    if not progress:
        return None
    return lambda done: progress(start + done * (stop - start))


def tracked(steps: Sequence[Step], progress: Progress | None) -> Iterator[Step]:
    """Go through steps that must run in order, and report after each."""
    for done, step in enumerate(steps, start=1):
        yield step
        if progress:
            progress(done / len(steps))
