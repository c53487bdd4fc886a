"""A turn's numbers: the fields of its dataclass that a slider or a switch can change."""

import math
from collections.abc import Mapping
from dataclasses import Field, dataclass, fields, is_dataclass, replace
from typing import Any

from ..errors import InvalidInput, quoted, require_one_of
from ..push_luck import Rules, Turn
from ..reading.settings import as_switch
from ..reading.text import parse_number, parse_whole

_LARGEST = 1e12  # a browser's slider cannot count much further


@dataclass(frozen=True)
class Number:
    """A field, with the limits of its slider. The `value` is an int, a float, or for a switch a bool."""

    name: str
    label: str
    value: float
    low: float
    high: float
    step: float

    def parse(self, text: str) -> float:
        """A value of this number's kind, which may lie outside the slider's limits."""
        if isinstance(self.value, bool):
            switch = {"1": True, "0": False}.get(text.strip(), as_switch(text))
            if not isinstance(switch, bool):
                raise InvalidInput(f"{quoted(text)} is not true or false.")
            return switch
        if isinstance(self.value, int):
            return parse_whole(text)
        return float(parse_number(text))


def numbers_of(turn: Turn) -> tuple[Number, ...]:
    """The ints, floats and bools among a dataclass's fields, apart from `start`, which is a state.

    A field's metadata may give its "label", "low", "high" and "step". The rest are made up from its default.

    >>> @dataclass
    ... class Coins:
    ...     most_coins: int = 8
    >>> numbers_of(Coins(3))
    (Number(name='most_coins', label='Most coins', value=3, low=1, high=16, step=1),)
    """
    if not is_dataclass(turn):
        return ()
    settable = [field for field in fields(turn) if field.init and field.name != "start"]
    values = [(field, getattr(turn, field.name)) for field in settable]
    return tuple(_number(field, value) for field, value in values if _is_number(value))


def with_numbers(rules: Rules, values: Mapping[str, float]) -> Rules:
    """The rules, with some numbers of their `turn` changed."""
    if not values:
        return rules
    for name in values:
        number_named(rules.turn, name)
    turn: Any = rules.turn
    return replace(rules, turn=replace(turn, **values))


def number_named(turn: Turn, name: str) -> Number:
    numbers = {number.name: number for number in numbers_of(turn)}
    if not numbers:
        raise InvalidInput(f"This turn has no numbers, so {quoted(name)} cannot be set. They are a dataclass's fields.")
    require_one_of("The number to set", name, numbers)
    return numbers[name]


def _is_number(value: Any) -> bool:
    return type(value) in (bool, int, float) and abs(value) <= _LARGEST


def _number(field: Field[Any], value: float) -> Number:
    label = str(field.metadata.get("label", field.name.replace("_", " ").strip().capitalize()))
    if isinstance(value, bool):
        return Number(field.name, label, value, False, True, 1)
    kind = float if isinstance(value, float) or field.type in (float, "float") else int
    default: Any = field.default if _is_number(field.default) else value
    limits = _usual_limits(kind(default))
    for name in limits.keys() & field.metadata.keys():
        given = field.metadata[name]
        if not _is_number(given) or kind(given) != given:
            wanted = "a whole number" if kind is int else "a number"
            raise InvalidInput(f"The {name} of {field.name} must be {wanted}, not {quoted(given)}.")
        limits[name] = given
    if limits["step"] <= 0:
        raise InvalidInput(f"The step of {field.name} must be more than 0.")
    low, high = min(limits["low"], value), max(limits["high"], value)
    return Number(field.name, label, kind(value), kind(low), kind(high), kind(limits["step"]))


def _usual_limits(default: float) -> dict[str, float]:
    """A count starts from 1, and a float from 0 to 1 is taken for a chance. Others go up to twice the default."""
    if isinstance(default, int):
        return {"low": min(2 * default, 1), "high": max(2 * abs(default), 10), "step": 1}
    if 0 <= default <= 1:
        return {"low": 0, "high": 1, "step": 0.01}
    magnitude = math.floor(math.log10(abs(default)))
    return {"low": min(2 * default, 0), "high": 2 * abs(default), "step": 10.0 ** (magnitude - 1)}
