"""Guess first. While a link says `reveal=0`, a page asks for a guess and shows nothing that gives the answer away.

THRESHOLD = guess.Number("Which total would you hold at?", "Hold at", about=rules, low=1, high=100)
if THRESHOLD.is_asked():
    return
...                                     # draw the answer
if (total := THRESHOLD.made()) is not None:
    ...                                 # and set the guess beside it, with what it costs
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

import streamlit as st

from engine import InvalidInput
from engine.errors import quoted

from . import controls, layout, words
from .controls import REVEAL
from .state import visit, widgets
from .state.parameters import OneOf, Parameter, Parsed, Text
from .state.visit import Address

Value = TypeVar("Value")

GUESS = Text("guess", "")  # each question reads it in its own way


def hidden(address: Address) -> Address:
    """The same link to this page, for somebody who is to guess first."""
    answering = {GUESS.name, _other_answers().get(visit.current().page)}
    return {name: text for name, text in address.items() if name not in answering} | REVEAL.entry(False)


def also_answered_by(parameter: Parameter[Value]) -> None:
    """On this page the parameter can earn the answer, as a guess does. So a link to guess first leaves it out."""
    _other_answers()[visit.current().page] = parameter.name


def beside(guessed: float, answer: float, unit: str) -> str:
    """A guess at an amount, and how far out it is.

    >>> beside(10, 12.6367, "turns")
    'You guessed **10**, which is 2.64 turns too low.'
    """
    gap = words.number(abs(guessed - answer))
    if gap == words.number(0):
        return f"You guessed **{guessed:,.12g}**, which is right."
    return f"You guessed **{guessed:,.12g}**, which is {gap} {unit} too {'low' if guessed < answer else 'high'}."


def beside_a_chance(guessed_percent: float, chance: float) -> str:
    """
    >>> beside_a_chance(50, 0.53059)
    'You guessed **50**, which is 3.06 percentage points too low.'
    """
    return beside(guessed_percent, 100 * chance, "percentage points")


@dataclass(frozen=True)
class Question(ABC, Generic[Value]):
    """The `text` is Markdown. A guess stands only while that, and whatever else it is `about`, stay the same."""

    text: str
    about: Hashable = field(kw_only=True)

    @property
    @abstractmethod
    def parameter(self) -> Parameter[Value | None]: ...

    @abstractmethod
    def take_a_guess(self) -> None:
        """Draw the controls."""

    def is_asked(self) -> bool:
        """Ask, if the link hides the answer. The page then draws nothing that would give it away."""
        if REVEAL.get():
            return False
        _last_asked()[visit.current().page] = self
        layout.finding(self.text)
        with st.container(key="guess", horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            self.take_a_guess()
            controls.button("Just show me", "show_answer", self._skip, type="tertiary")
        return True

    def made(self) -> Value | None:
        """The visitor's guess, once the answer is shown."""
        if _last_asked().setdefault(visit.current().page, self) != self:
            self.parameter.restate(None)
        return self.parameter.get()

    def answer(self, guess: Value) -> None:
        self.parameter.set(guess)
        REVEAL.clear()

    def _skip(self) -> None:
        GUESS.clear()
        REVEAL.clear()


@dataclass(frozen=True)
class Number(Question[float]):
    """A guess that `is_whole` is an `int`."""

    label: str
    low: float
    high: float
    is_whole: bool = True

    @property
    def parameter(self) -> Parameter[float | None]:
        return Parsed(GUESS.name, None, read=self._read, write="{:.12g}".format)

    def take_a_guess(self) -> None:
        """A form lets Enter press the button. A box with limits would keep back a number that is outside them."""
        step, shape = (1, "%d") if self.is_whole else (1.0, "%g")
        form = st.form("guess_form", border=False, width="content")
        with form, st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", width="content"):
            looks: dict[str, Any] = {"step": step, "format": shape, "placeholder": "Your guess", "width": 170}
            st.number_input(self.label, value=None, key="guess_box", **looks)
            check = widgets.on_press(self._take_from_the_box)
            st.form_submit_button("Check my guess", key="check_guess", on_click=check, type="primary")

    def _take_from_the_box(self) -> None:
        guess = st.session_state.get("guess_box")
        if guess is None:
            raise InvalidInput(f"Type your guess first: a number from {self.low:,} to {self.high:,}.")
        self.answer(self._read(f"{guess:.12g}"))

    def _read(self, text: str) -> float:
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not self.low <= number <= self.high or (self.is_whole and not number.is_integer()):
            kind = "whole number" if self.is_whole else "number"
            raise InvalidInput(f"A guess must be a {kind} from {self.low:,} to {self.high:,}, not {quoted(text)}.")
        return int(number) if self.is_whole else number


@dataclass(frozen=True)
class Pick(Question[str]):
    """A button for each of the `options`, which map a word for the link to a label."""

    options: Mapping[str, str]

    @property
    def parameter(self) -> Parameter[str | None]:
        return Parsed(GUESS.name, None, read=OneOf(GUESS.name, "", options=self.options).parse)

    def take_a_guess(self) -> None:
        for word, label in self.options.items():
            controls.button(label, f"guess_{word}", partial(self.answer, word))


def of_a_chance(text: str, *, about: Hashable) -> Number:
    """The guess is in percent."""
    return Number(text, "Percent", low=0, high=100, is_whole=False, about=about)


def _other_answers() -> dict[str, str]:
    """For each page that has one, the name of the parameter that can stand in for a guess."""
    return visit.kept("other answers", dict)


def _last_asked() -> dict[str, object]:
    """For each page, the question that its guess answers."""
    return visit.kept("questions", dict)
