"""The controls that many pages have. Each page declares the rest for itself, with ui/state/parameters.py."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

import streamlit as st

from engine.estimate import MAX_SEED

from .state import widgets
from .state.parameters import Flag, OneOf, Text, Whole

Value = TypeVar("Value")

VIEW = Text("view", "")  # each page has its own views, and `view` checks the word
SEED = Whole("seed", 1, low=0, high=MAX_SEED)
REVEAL = Flag("reveal", True, follows=True)  # a class that is to guess first is not told the answer on the next page


def view(
    views: Mapping[str, tuple[str, Value]],
    default: str | None = None,
    *,
    name: str = VIEW.name,
    unlisted: Collection[str] = (),
) -> Value:
    """Tabs that compute only the view on show. `views` map a word for the link to a label and a function to return.

    An `unlisted` view has its home on another page. It has a tab here only when a link asks for it.
    """
    labels = {word: label for word, (label, _) in views.items()}
    parameter = OneOf(name, default or next(iter(views)), options=labels)
    listed = {word: label for word, label in labels.items() if word not in unlisted or word == parameter.get()}
    chosen = parameter.but(options=listed).tabs("View") if len(listed) > 1 else parameter.default
    return views[chosen][1]


def button(label: str, key: str, action: Callable[[], object], **looks: Any) -> None:
    """A button whose `action` runs once anything typed is in the link. It must read the link, not what was drawn.

    Two quick presses may count as one, so the moves of a game belong on a pad (state/pad.py).
    """
    st.button(label, key, on_click=widgets.on_press(action), **looks)


def seed() -> int:
    """The seed of a simulation, and a button that moves on to the next."""
    value = SEED.number("Seed", help="The same seed always gives the same games.")
    button("New games", "new_games", next_seed, icon=":material/refresh:", width="stretch")
    return value


def next_seed() -> None:
    SEED.set((SEED.get() + 1) % (MAX_SEED + 1))
