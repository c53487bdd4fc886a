"""Most taps change only the dice. What depends on less than that is worked out once, and kept until it changes."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from ui.state import visit

Result = TypeVar("Result")


def latest(name: str, inputs: object, work: Callable[[], Result]) -> Result:
    """`work()`, unless this visit last did the work of this `name` on equal `inputs`. The result must be small."""
    results: dict[str, tuple[object, Any]] = visit.kept("yahtzee's latest results", dict)
    if name not in results or results[name][0] != inputs:
        results[name] = inputs, work()
    return cast(Result, results[name][1])
