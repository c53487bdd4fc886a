"""A link's parameter, declared once: its name, its default, its limits, and whether it follows the visitor.

    GAMES = Whole("games", 1_000, low=1, high=10_000_000)

    games = GAMES.scale("Games")    # draw its control, wherever this is called
    GAMES.set(2 * GAMES.get())      # in an action

A default is left out of the link. Where a control takes `on_change`, that is given the new value just before it is
written, and may write whatever else must change with it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from engine.errors import require_one_of
from engine.reading.text import parse_whole

from . import following, link, widgets
from .visit import Address

Value = TypeVar("Value")
OnChange = Callable[[Any], object] | None

_YES_NO = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


@dataclass(frozen=True)
class Parameter(ABC, Generic[Value]):
    """One that `follows` the visitor is taken along from one Pig page to the next."""

    name: str
    default: Value
    follows: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        if self.follows:
            following.NAMES.add(self.name)

    @abstractmethod
    def parse(self, text: str) -> Value:
        """The value that a link's text stands for. Text that stands for none is refused."""

    def written(self, value: Value) -> str:
        return str(value)

    def but(self, **changes: Any) -> Self:
        """The same parameter with other limits, options or default, where those depend on the rules."""
        return replace(self, **changes)

    @property
    def text(self) -> str | None:
        """As it stands in the link, or None if the link leaves it out."""
        return link.text(self.name)

    def get(self) -> Value:
        """The value in force. If the link's cannot be used, that is the default, and the visitor is told once."""
        return link.read(self.name, self.parse, self.default)

    def read_from(self, address: Mapping[str, str]) -> Value:
        """The value in another address than the page's. One that cannot be used is refused."""
        return self.parse(address[self.name]) if self.name in address else self.default

    def entry(self, value: Value) -> Address:
        """What an address needs to hold this value: nothing, for the default."""
        return {} if value == self.default else {self.name: self.written(value)}

    def set(self, value: Value) -> None:
        """Do it in an action, or before anything that reads the parameter is drawn."""
        link.write(**{self.name: self.entry(value).get(self.name)})

    def restate(self, value: Value) -> None:
        """Like `set`, for a value that the link already stands for. It adds nothing to the browser's history."""
        link.restate(self.name, self.entry(value).get(self.name))

    def clear(self) -> None:
        link.write(**{self.name: None})

    def repair(self, value: Value, why: str) -> None:
        """The link's value does not go with the rest of the link, and this one is used in its place."""
        link.repair(self.name, self.entry(value).get(self.name), why)

    def key(self, value: Value, *, options: object = None, on_change: OnChange = None) -> str:
        """The key that ties any widget to this parameter, given the `value` that the widget is to show."""

        def store(chosen: Value) -> None:
            if on_change:
                on_change(chosen)
            self.set(self.default if chosen is None else chosen)

        return widgets.bind(self.name, value, store, options=options).key


@dataclass(frozen=True)
class Whole(Parameter[int]):
    """A whole number. One that is out of range becomes the nearest in range."""

    low: int
    high: int

    def parse(self, text: str) -> int:
        return parse_whole(text)

    def get(self, label: str | None = None) -> int:
        wanted = link.read(self.name, self.parse, self._nearest(self.default))
        value = self._nearest(wanted)
        if value != wanted:
            limits = f"“{label or self.name}” runs from {self.low:,} to {self.high:,} here"
            self.repair(value, f"{limits}, so {value:,} is used instead of {self.text}.")
        return value

    def slider(self, label: str, *, help: str | None = None, on_change: OnChange = None) -> int:
        if self.low == self.high:  # a slider cannot show a single value
            return self.number(label, help=help, on_change=on_change)
        value = self.get(label)
        key = self.key(value, options=(self.low, self.high), on_change=on_change)
        st.slider(label, self.low, self.high, value, help=help, key=key)
        return value

    def number(self, label: str, *, step: int = 1, help: str | None = None, on_change: OnChange = None) -> int:
        value = self.get(label)
        key = self.key(value, options="number", on_change=on_change)
        st.number_input(label, self.low, self.high, value, step, help=help, key=key)
        return value

    def scale(self, label: str, *, help: str | None = None) -> int:
        """A slider that goes 1, 2, 5, 10, 20, for sizes."""
        stops = [digit * 10**power for power in range(len(str(self.high))) for digit in (1, 2, 5)]
        return self.stepped(label, stops, help=help)

    def stepped(self, label: str, stops: Iterable[int], *, help: str | None = None) -> int:
        """A slider with uneven `stops` between the limits. A link may hold any number in between."""
        value = self.get(label)
        inner = [stop for stop in stops if self.low < stop < self.high]
        options = sorted({self.low, *inner, value, self.high})
        st.select_slider(label, options, value, "{:,}".format, help=help, key=self.key(value, options=options))
        return value

    def _nearest(self, number: int) -> int:
        return min(max(number, self.low), self.high)


@dataclass(frozen=True)
class OneOf(Parameter[str]):
    """`options` map each stable word that the link may hold to its label."""

    options: Mapping[str, str]

    def parse(self, text: str) -> str:
        return _word(text, self.options)

    def radio(self, label: str, *, help: str | None = None, on_change: OnChange = None) -> str:
        value = self.get()
        words = list(self.options)
        st.radio(label, words, words.index(value), **self._widget("radio", value, help, on_change))
        return value

    def select(self, label: str, *, help: str | None = None, on_change: OnChange = None) -> str:
        value = self.get()
        words = list(self.options)
        st.selectbox(label, words, words.index(value), **self._widget("select", value, help, on_change))
        return value

    def tabs(self, label: str, *, help: str | None = None, on_change: OnChange = None) -> str:
        value = self.get()
        widget = self._widget("tabs", value, help, on_change)
        words = list(self.options)
        st.segmented_control(
            label, words, default=value, required=True, label_visibility="collapsed", wrap=False, size="small", **widget
        )
        return value

    def _widget(self, kind: str, value: str, help: str | None, on_change: OnChange) -> dict[str, Any]:
        key = self.key(value, options=(kind, dict(self.options)), on_change=on_change)
        return {"format_func": self.options.__getitem__, "help": help, "key": key}


@dataclass(frozen=True)
class AnyOf(Parameter[list[str]]):
    """Any of the `options`. The link lists them with commas."""

    options: Mapping[str, str]

    def parse(self, text: str) -> list[str]:
        words = [_word(part, self.options) for part in text.split(",") if part.strip()]
        return list(dict.fromkeys(words))

    def written(self, value: list[str]) -> str:
        return ",".join(value)

    def select(self, label: str, *, help: str | None = None) -> list[str]:
        if link.is_edited() and self.text:  # another control may have taken some options away
            remaining = [part for part in self.text.split(",") if part.strip().lower() in self.options]
            self.set(remaining or self.default)
        value = self.get()
        key = self.key(value, options=dict(self.options))
        st.multiselect(label, list(self.options), value, self.options.__getitem__, help=help, key=key)
        return value


@dataclass(frozen=True)
class Flag(Parameter[bool]):
    def parse(self, text: str) -> bool:
        return _YES_NO[_word(text, _YES_NO)]

    def written(self, value: bool) -> str:
        return "1" if value else "0"

    def toggle(self, label: str, *, help: str | None = None, on_change: OnChange = None) -> bool:
        value = self.get()
        st.toggle(label, value, help=help, key=self.key(value, on_change=on_change))
        return value


@dataclass(frozen=True)
class Text(Parameter[str]):
    """Text as typed. The caller parses it, so that a mistake stays in the box to be corrected."""

    def parse(self, text: str) -> str:
        return text

    def box(self, label: str, *, on_change: OnChange = None, **looks: Any) -> str:
        value = self.get()
        st.text_input(label, value, key=self.key(value, on_change=on_change), **looks)
        return value


@dataclass(frozen=True)
class Parsed(Parameter[Value]):
    """Anything else, such as a die or a position, with the two functions that `read` and `write` it."""

    read: Callable[[str], Value]
    write: Callable[[Value], str] = str

    def parse(self, text: str) -> Value:
        return self.read(text)

    def written(self, value: Value) -> str:
        return self.write(value)


def put_away(name: str) -> Parsed[Address]:
    """A parameter that holds others, such as those of a whole game, until they are wanted again."""
    return Parsed(name, {}, read=lambda text: dict(parse_qsl(text, keep_blank_values=True)), write=urlencode)


def clear(parameters: Iterable[Parameter[Any]]) -> None:
    for parameter in parameters:
        parameter.clear()


def saved(parameters: Iterable[Parameter[Any]]) -> Address:
    """What the link holds of these parameters."""
    return {each.name: each.text for each in parameters if each.text is not None}


def restore(parameters: Sequence[Parameter[Any]], address: Mapping[str, str]) -> None:
    """Give these parameters the text that they have in another address, and clear those that it leaves out."""
    link.write(**{each.name: address.get(each.name) for each in parameters})


def _word(text: str, options: Mapping[str, object]) -> str:
    word = text.strip().lower()
    require_one_of("It", word, options)
    return word
