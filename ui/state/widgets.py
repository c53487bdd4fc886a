"""Tie Streamlit's widgets to the link.

The browser sends every widget's value again with every message, even one that the server has since replaced. So a
widget is never given a new value or new options: it is replaced by a widget with a new key, and the old one is
ignored. Streamlit's callbacks run in no set order and can be cut short, so changes are collected here instead.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from engine.errors import REFUSALS

from ..words import plain
from . import link, visit

Value = TypeVar("Value")


@dataclass
class Binding(Generic[Value]):
    """Give the widget this `key`. `first` is the value that it started with, and `latest` the last that it showed."""

    key: str
    generation: int
    options: object
    first: Value
    latest: Value
    on_change: Callable[[Value], object]
    read: Callable[[Any], Value]


@dataclass
class _Widgets:
    bindings: dict[str, Binding[Any]] = field(default_factory=dict)
    presses: list[Callable[[], object]] = field(default_factory=list)
    drawn: set[str] = field(default_factory=set)  # so far in this run


def bind(
    name: str,
    value: Value,
    on_change: Callable[[Value], object],
    *,
    options: object = None,
    forgets: bool = False,
    read: Callable[[Any], Value] = lambda held: held,
) -> Binding[Value]:
    """Prepare a widget that is to show `value`. When the visitor changes it, the next run starts with `on_change`.

    `read` turns what the widget holds, such as a chart's selection or an editor's changes, into such a value.
    A widget that `forgets` its changes once it is off the screen, as an editor does, is replaced when it comes back.
    """
    bindings = _on_this_page().bindings
    drawn().add(name)
    old = bindings.get(name)
    if old and old.latest == value and old.options == options and (not forgets or old.key in st.session_state):
        old.on_change, old.read = on_change, read
        return old
    generation = old.generation + 1 if old else 0
    key = f"{name}~{generation}" if generation else name
    bindings[name] = Binding(key, generation, options, value, value, on_change, read)
    return bindings[name]


def latest(name: str) -> Any:
    """What the widget called `name` shows, or None if it has never been drawn."""
    binding = _on_this_page().bindings.get(name)
    return binding.latest if binding else None


def drawn() -> set[str]:
    """The names of the widgets that this run has drawn so far. A control has the name of its parameter."""
    return _on_this_page().drawn


def on_press(action: Callable[[], object]) -> Callable[[], None]:
    """A button's `on_click`. The action waits until the other widgets' changes are in the link."""
    presses = _on_this_page().presses
    return lambda: presses.append(action)


def collect() -> None:
    """Apply what the visitor has changed, and then the buttons that they have pressed."""
    for binding, value in changes():
        before, binding.latest = binding.latest, value
        try:
            act(binding.on_change, value)
        except BaseException:  # the run was cut short, so the next one must find this change again
            binding.latest = before
            raise
    presses = _on_this_page().presses
    while presses:
        act(presses[0])
        del presses[0]


def discard() -> None:
    """On arriving at an address, it alone counts."""
    for binding, value in changes():
        binding.latest = value
    _on_this_page().presses.clear()


def changes() -> list[tuple[Binding[Any], Any]]:
    shown = [binding for binding in _on_this_page().bindings.values() if binding.key in st.session_state]
    values = [(binding, binding.read(st.session_state[binding.key])) for binding in shown]
    return [(binding, value) for binding, value in values if value != binding.latest]


def act(action: Callable[..., object], *arguments: object) -> None:
    """Carry out one action whole. If it is refused, nothing changes, and the visitor is told why."""
    now = visit.current()
    try:
        with visit.all_or_nothing():
            action(*arguments)
    except REFUSALS as refusal:
        if now.has_table:
            st.toast(plain(refusal), icon=":material/block:", duration="long")
        else:
            link.notice_board().error(plain(refusal), icon=":material/block:")


def _on_this_page() -> _Widgets:
    return visit.kept(f"widgets on {visit.current().page}", _Widgets)
