"""Each thread works on a turn of its own, so a job's memory grows with its threads."""

from collections.abc import Callable
from dataclasses import replace

from ..budget import Budget, Cost


def fewer_threads(budget: Budget, cost_with: Callable[[int], Cost]) -> Budget:
    """The budget with as many of its threads as the job has room for, and at least one.

    >>> fewer_threads(Budget(memory=50e6, threads=32), lambda threads: Cost(threads * 12e6, 1)).threads
    4
    """
    return replace(budget, threads=max(budget.largest(cost_with, budget.threads + 1), 1))
