"""A way back in an editor, such as the Lab's table. A game in progress needs none: it is its record (ui/table/)."""

from typing import Any

from . import link, visit
from .parameters import Parameter

_MOST_STEPS = 200


def checkpoint(*parameters: Parameter[Any]) -> None:
    """Note these parameters, just before an action changes them."""
    steps = _steps()
    steps.append({each.name: each.text for each in parameters})
    del steps[:-_MOST_STEPS]


def is_possible() -> bool:
    return bool(_steps())


def step_back() -> None:
    if is_possible():
        link.write(**_steps().pop())


def forget() -> None:
    """After Back or Forward, the steps no longer lead to what is on the screen."""
    _steps().clear()


def _steps() -> list[dict[str, str | None]]:
    now = visit.current()
    return now.undo.setdefault(now.page, [])
