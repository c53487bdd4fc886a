"""A frozen stand-in for somebody's own turn, which may be any object at all.

Results are remembered under their rules, so a turn must hash, and be equal to another just when it plays the same. A
stand-in is a dataclass of the turn's numbers alone, and passes every question on to the turn that has those numbers.
"""

import inspect
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, field, make_dataclass, replace
from pathlib import Path
from typing import Any, cast

from ..errors import REFUSALS, InvalidInput
from ..push_luck import Turn
from .number import numbers_of

_LONGEST_CAUSE = 200
_RENAMED = {"target": "turn_target", "ending": "turn_ending"}


def stand_in(turn: Any, file: Path) -> Turn:
    """A field called `target` or `ending` gets `turn_` before its name, so that it is not taken for the race's."""
    numbers = {_RENAMED.get(number.name, number.name): number for number in numbers_of(turn)}

    def take_up_numbers(self: Any) -> None:
        values = {number.name: getattr(self, name) for name, number in numbers.items()}
        is_changed = any(values[number.name] != number.value for number in numbers.values())
        with blamed(file):
            vars(self).update(_parts(replace(turn, **values) if is_changed else turn, file))

    fields = []
    for name, number in numbers.items():
        limits = asdict(number)
        if name != number.name:
            limits["label"] = f"{number.label} of a turn"
        fields.append((name, type(number.value), field(default=number.value, metadata=limits)))
    methods = {"__post_init__": take_up_numbers, "__str__": lambda self: vars(self)["__str__"]}
    return cast(Turn, make_dataclass(type(turn).__name__, fields, namespace=methods, frozen=True)())


@contextmanager
def blamed(file: Path) -> Iterator[None]:
    """Turn whatever the code in this file raises into one line, which says where."""
    try:
        yield
    except SyntaxError as error:
        elsewhere = "" if error.filename == str(file) else f" of {Path(str(error.filename)).name}"
        raise InvalidInput(f"Line {error.lineno}{elsewhere}: this is not valid Python: {error.msg}.") from None
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)]
        place = f"Line {lines[-1]}: " if lines else ""
        if isinstance(error, REFUSALS):
            raise InvalidInput(f"{place}{error}") from error
        cause = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
        raise InvalidInput(f"{place}{cause[:_LONGEST_CAUSE]}") from error


def _parts(turn: Any, file: Path) -> dict[str, Any]:
    """The solvers report an exception in `node` themselves, with its state."""
    if inspect.isroutine(turn.start):
        raise InvalidInput("`start` must be a state, not a method. Put @property above it.")
    parts = {"start": turn.start, "node": turn.node, "__str__": _in_words(turn)}
    for name in ("describe", "situation"):
        if callable(getattr(turn, name, None)):
            parts[name] = _guarded(getattr(turn, name), file)
    return parts


def _guarded(method: Callable[[Any], str], file: Path) -> Callable[[Any], str]:
    def ask(state: Any) -> str:
        with blamed(file):
            return str(method(state) or "")

    return ask


def _in_words(turn: Any) -> str:
    """The turn's own `__str__`, or else the first line of its docstring and its numbers."""
    if str(turn) != repr(turn):
        return str(turn)
    summary = (turn.__doc__ or "").strip().partition("\n")[0]
    if summary.startswith(f"{type(turn).__name__}("):  # a dataclass without a docstring is given its signature
        summary = ""
    values = ", ".join(f"{number.label}: {number.value}" for number in numbers_of(turn))
    return " ".join(f"{sentence.removesuffix('.')}." for sentence in (summary, values) if sentence)
