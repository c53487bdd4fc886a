"""A game's settings in the link: its target, its ending, and each number of its turn."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from engine import designs, push_luck
from engine.errors import InvalidInput
from ui import words
from ui.state.parameters import Flag, OneOf, Parameter, Parsed, Whole

_ENDINGS = {"first": "First to the target", "equal_turns": "Equal turns", "final_round": "Final round"}
_ABOUT_ENDINGS = (
    "With equal turns, the second player has one turn to answer the first. "
    "With a final round, so has the first to answer the second. A tie is shared."
)


@dataclass(frozen=True)
class Settings:
    """Those of the game that the link calls `word`. Its `usual` rules give the defaults.

    A number goes by a name such as `hog.sides`, so that it cannot be taken for another game's, or for the page's own.
    """

    word: str
    usual: push_luck.Rules

    @property
    def target(self) -> Whole:
        return Whole("target", self.usual.target, low=1, high=push_luck.MAX_TARGET)

    @property
    def ending(self) -> OneOf:
        return OneOf("ending", self.usual.ending, options=_ENDINGS)

    @property
    def numbers(self) -> dict[designs.Number, Parameter[Any]]:
        numbers = designs.numbers_of(self.usual.turn)
        return {number: _parameter(f"{self.word}.{number.name}", number) for number in numbers}

    @property
    def parameters(self) -> list[Parameter[Any]]:
        return [self.target, self.ending, *self.numbers.values()]

    def draw_race(self) -> None:
        self.target.number("Target")
        self.ending.select("Ending", help=_ABOUT_ENDINGS)

    def draw_numbers(self) -> None:
        for number, parameter in self.numbers.items():
            _control(number, parameter)

    def in_force(self, **other_fields: Any) -> push_luck.Rules:
        """The rules that the link stands for. The turn's fields are set together, since it may check them together."""
        changes = {number.name: parameter.get() for number, parameter in self.numbers.items()}
        turn: Any = self.usual.turn
        turn = replace(turn, **changes, **other_fields)
        return replace(self.usual, turn=turn, target=self.target.get(), ending=self.ending.get())

    def adopt(self, rules: push_luck.Rules) -> None:
        self.target.set(rules.target)
        self.ending.set(rules.ending)
        for number, parameter in self.numbers.items():
            parameter.set(getattr(rules.turn, number.name))


def _parameter(name: str, number: designs.Number) -> Parameter[Any]:
    if isinstance(number.value, bool):
        return Flag(name, number.value)
    if isinstance(number.value, int):
        return Whole(name, number.value, low=int(number.low), high=int(number.high))
    return Parsed(name, number.value, read=partial(_within_limits, number))


def _within_limits(number: designs.Number, text: str) -> float:
    value = number.parse(text)
    if not number.low <= value <= number.high:
        raise InvalidInput(f"It runs from {number.low:g} to {number.high:g}.")
    return value


def _control(number: designs.Number, parameter: Parameter[Any]) -> None:
    label = words.plain(number.label)
    if isinstance(parameter, Flag):
        parameter.toggle(label)
        return
    value = parameter.get(number.label) if isinstance(parameter, Whole) else parameter.get()
    if number.low == number.high:  # a slider cannot show a single value
        st.caption(f"{label}: {value}")
        return
    key = parameter.key(value, options=(number.low, number.high, number.step))
    shape = "%g" if isinstance(value, float) else None
    st.slider(label, number.low, number.high, value, number.step, shape, key=key)
