"""All that the server remembers of one browser tab. A restart loses it, so whatever matters is in the address too."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

Address = dict[str, str]
"""The parameters of a page's URL."""

Kept = TypeVar("Kept")
_KEY = "_visit"


@dataclass
class Visit:
    page: str = ""
    has_run: bool = False
    address: Address = field(default_factory=dict)
    is_edited: bool = False  # the visitor has acted, and no run has finished since
    came_by_our_link: bool = False
    repairs: dict[str, str | None] = field(default_factory=dict)  # what a link from outside should have said
    published: list[Address] = field(default_factory=list)  # the browser shows one of these; soon, the last
    browser_shows: Address | None = None  # None when that is not known
    left_behind: dict[str, Address] = field(default_factory=dict)  # each page as it was last seen, the latest last
    has_table: bool = False  # the last run drew a game's keys, which a message at the top would move
    notices: DeltaGenerator | None = None
    has_notice: bool = False
    names_read: set[str] = field(default_factory=set)  # the parameters that this run has looked at so far
    live_page: str | None = None  # Streamlit's name for the page, while its live part may be redrawn alone
    undo: dict[str, list[dict[str, str | None]]] = field(default_factory=dict)
    kept: dict[str, Any] = field(default_factory=dict)


_of_this_run: ContextVar[Visit | None] = ContextVar("visit", default=None)


def current() -> Visit:
    return _of_this_run.get() or _in_the_session()


def keep_at_hand() -> None:
    """A run asks for its visit very often, and Streamlit is slow to find it. A thread serves only one visitor."""
    _of_this_run.set(_in_the_session())


def _in_the_session() -> Visit:
    return cast(Visit, st.session_state.setdefault(_KEY, Visit()))


def kept(name: str, make: Callable[[], Kept]) -> Kept:
    """An object that lasts as long as the visit, on any page. It is for what an address is too short to hold."""
    store = current().kept
    if name not in store:
        store[name] = make()
    return cast(Kept, store[name])


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """Streamlit stops a run wherever it is when more input arrives. Half an action is undone, to be done again."""
    visit = current()
    address, undo = visit.address, {page: list(steps) for page, steps in visit.undo.items()}
    try:
        yield
    except BaseException:
        visit.address, visit.undo = address, undo
        raise
