"""Hold a solve to its budget. A game's size is unknown until it is explored, so the cost is checked on the way."""

import time
from collections.abc import Callable
from typing import TypeVar

from ..budget import Budget, Cost, Progress
from ..runtime.dispatcher import seconds_compiling
from ..runtime.uncompiled import without_waiting
from .graph import Graph

Result = TypeVar("Result")

SMALL_EDGES = 1_000
_PATIENCE_SECONDS = 1.0  # after which a small game has proved to be a hard one


class Meter:
    def __init__(self, budget: Budget, progress: Progress | None) -> None:
        self.held = 0.0  # bytes that stay in use until the solve ends
        self.done = 0.0
        self._budget = budget
        self._progress = progress
        self._started = _clock()

    @property
    def seconds(self) -> float:
        return _clock() - self._started

    def check(self, way_out: str, *, memory: float = 0, seconds: float = 0) -> None:
        """Refuse if the work so far and the next step do not fit. This is also the caller's chance to interrupt."""
        self._budget.require("This game", Cost(self.held + memory, self.seconds + seconds), lambda: way_out)
        if self._progress:
            self._progress(self.done)

    def run(self, kernel: Callable[..., Result], graph: Graph, *arguments: object) -> Result:
        """Call a kernel for cycles. Those take some 15 s to compile, and a small game is solved sooner without."""
        is_small = len(graph.target) <= SMALL_EDGES and self.seconds < _PATIENCE_SECONDS
        return (without_waiting(kernel) if is_small else kernel)(graph, *arguments)


def _clock() -> float:
    """This thread's work so far. Compiling a kernel is no part of a game's cost."""
    return time.thread_time() - seconds_compiling()
