"""Results that are worked out from a solution, and remembered without keeping its tables alive."""

import weakref
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from ui.hosting import cached

Result = TypeVar("Result")


def drawn_from(solution: object, make: Callable[..., Result], *arguments: Hashable) -> Result:
    """`make(solution, *arguments)`, for light work."""
    result: Result = cached.call(_make, make, weakref.ref(solution), *arguments)
    return result


def solved_from(label: str, solution: object, make: Callable[..., Result], **options: Hashable) -> Result:
    """`make(solution, **options)`, for a function that also takes `budget` and `progress`."""
    result: Result = cached.solve(label, _make, make, weakref.ref(solution), **options)
    return result


def _make(make: Callable[..., Result], solution: "weakref.ref[object]", *arguments: Any, **options: Any) -> Result:
    return make(solution(), *arguments, **options)
