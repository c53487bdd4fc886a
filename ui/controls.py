"""Controls whose values live in the link, under the parameter `name`. Defaults are left out of it.

They are drawn where they are called, so wrap them in `with st.sidebar:`. Where one takes `on_change`, that is given
the new value just before it is written, and may write whatever else must change with it.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, TypeVar

import streamlit as st

from engine.errors import require_one_of
from engine.estimate import MAX_SEED
from engine.reading.text import parse_whole

from .state import link, widgets
from .state.parameters import Flag, OneOf, Text, Whole

Value = TypeVar("Value")
OnChange = Callable[[Any], object] | None
VIEW = Text("view", "")  # each page has its own views, and `view` checks the word
SEED = Whole("seed", 1, low=0, high=MAX_SEED)
REVEAL = Flag("reveal", True, follows=True)  # a class that is to guess first is not told the answer on the next page

_YES_NO = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


def slider(
    label: str, name: str, low: int, high: int, default: int, *, help: str | None = None, on_change: OnChange = None
) -> int:
    if low == high:  # a slider cannot show a single value
        return number(label, name, low, high, default, help=help, on_change=on_change)
    value = _whole(label, name, low, high, default)
    key = bind(name, value, default, options=(low, high), on_change=on_change)
    st.slider(label, low, high, value, help=help, key=key)
    return value


def number(
    label: str,
    name: str,
    low: int,
    high: int,
    default: int,
    *,
    step: int = 1,
    help: str | None = None,
    on_change: OnChange = None,
    stays: bool = False,
) -> int:
    """A box that `stays` keeps the number on the screen when its default changes, as from one view to another."""
    if stays and link.is_edited() and link.text(name) is None and widgets.latest(name) not in (None, default):
        link.write(**{name: widgets.latest(name)})
    value = _whole(label, name, low, high, default)
    key = bind(name, value, default, options="number", on_change=on_change)
    st.number_input(label, low, high, value, step, help=help, key=key)
    return value


def scale(label: str, name: str, low: int, high: int, default: int, *, help: str | None = None) -> int:
    """A slider that goes 1, 2, 5, 10, 20, for sizes."""
    stops = [digit * 10**power for power in range(len(str(high))) for digit in (1, 2, 5)]
    return stepped(label, name, [low, *(stop for stop in stops if low < stop < high), high], default, help=help)


def stepped(label: str, name: str, stops: Sequence[int], default: int, *, help: str | None = None) -> int:
    """A slider with uneven `stops`, from the lowest to the highest. A link may hold any number in between."""
    value = _whole(label, name, stops[0], stops[-1], default)
    options = sorted({*stops, value})
    st.select_slider(label, options, value, "{:,}".format, help=help, key=bind(name, value, default, options=options))
    return value


def choice(
    label: str,
    name: str,
    options: Mapping[str, str],
    default: str | None = None,
    *,
    style: Literal["radio", "select", "tabs"] = "radio",
    help: str | None = None,
    on_change: OnChange = None,
    parse: Callable[[str], str] = str,
) -> str:
    """Choose among `options`, which map the stable word in the link to its label. The first is the default.

    `parse` turns any other spelling that a link may have into such a word.
    """
    slugs = list(options)
    default = default or slugs[0]
    value = link.read(name, lambda written: _slug(parse(written), options), default)
    key = bind(name, value, default, options=(style, dict(options)), on_change=on_change)
    shared: dict[str, Any] = {"format_func": options.__getitem__, "help": help, "key": key}
    if style == "tabs":
        st.segmented_control(label, slugs, default=value, required=True, label_visibility="collapsed", **shared)
    elif style == "select":
        st.selectbox(label, slugs, slugs.index(value), **shared)
    else:
        st.radio(label, slugs, slugs.index(value), **shared)
    return value


def view(
    views: Mapping[str, tuple[str, Value]],
    default: str | None = None,
    *,
    name: str = VIEW.name,
    on_change: OnChange = None,
) -> Value:
    """Tabs that compute only the view on show. `views` map a word for the link to a label and a function to return."""
    labels = {word: label for word, (label, _) in views.items()}
    chosen = OneOf(name, default or next(iter(views)), options=labels).tabs("View", on_change=on_change)
    return views[chosen][1]


def several(
    label: str, name: str, options: Mapping[str, str], default: list[str], *, help: str | None = None
) -> list[str]:
    """Choose any of `options`. The link lists them with commas."""

    def parse(written: str) -> list[str]:
        return list(dict.fromkeys(_slug(part, options) for part in written.split(",") if part.strip()))

    if link.is_edited() and (written := link.text(name)):  # another control may have taken some options away
        remaining = [part for part in written.split(",") if part.strip().lower() in options]
        link.write(**{name: ",".join(remaining) if remaining and remaining != default else None})
    value = link.read(name, parse, default)
    key = bind(name, value, default, ",".join, options=dict(options))
    st.multiselect(label, list(options), value, options.__getitem__, help=help, key=key)
    return value


def toggle(
    label: str, name: str, default: bool = False, *, help: str | None = None, on_change: OnChange = None
) -> bool:
    value = link.read(name, lambda written: _YES_NO[_slug(written, _YES_NO)], default)
    st.toggle(label, value, help=help, key=bind(name, value, default, int, on_change=on_change))
    return value


def text(
    label: str,
    name: str,
    default: str = "",
    *,
    placeholder: str | None = None,
    help: str | None = None,
    on_change: OnChange = None,
) -> str:
    """Text as typed. The caller parses it, so that a mistake stays in the box to be corrected."""
    value = link.read(name, str, default)
    st.text_input(label, value, placeholder=placeholder, help=help, key=bind(name, value, default, on_change=on_change))
    return value


def button(label: str, key: str, action: Callable[[], object], **looks: Any) -> None:
    """A button whose `action` runs once anything typed is in the link. It must read the link, not what was drawn.

    Two quick presses may count as one, so the moves of a game belong on a pad (state/pad.py).
    """
    st.button(label, key, on_click=widgets.on_press(action), **looks)


def shortcut(label: str, key: str, changes: Mapping[str, object], **looks: Any) -> None:
    """A button that sets parameters, or removes them with None."""
    button(label, key, partial(link.write, **changes), **looks)


def is_revealed() -> bool:
    """False while the link says `reveal=0`, for a class that is to guess first. A button then ends the guessing."""
    if REVEAL.get():
        return True
    button("Show the exact answer", "show_answer", REVEAL.clear, icon=":material/visibility:", type="primary")
    return False


def seed() -> int:
    """The seed of a simulation, and a button that moves on to the next."""
    value = SEED.number("Seed", help="The same seed always gives the same games.")
    button("New games", "new_games", next_seed, icon=":material/refresh:", width="stretch")
    return value


def next_seed() -> None:
    SEED.set((SEED.get() + 1) % (MAX_SEED + 1))


def bind(
    name: str,
    value: Value,
    default: Value,
    write: Callable[[Value], object] = str,
    *,
    options: object = None,
    on_change: OnChange = None,
) -> str:
    """The key that ties any widget to the link, given the `value` that the link holds now."""

    def store(chosen: Value) -> None:
        if on_change:
            on_change(chosen)
        link.write(**{name: None if chosen is None or chosen == default else write(chosen)})

    return widgets.bind(name, value, store, options=options).key


def _whole(label: str, name: str, low: int, high: int, default: int) -> int:
    wanted = link.read(name, parse_whole, min(max(default, low), high))
    value = min(max(wanted, low), high)
    if value != wanted:
        why = f"“{label}” runs from {low:,} to {high:,} here, so {value:,} is used instead of {link.text(name)}."
        link.repair(name, None if value == default else value, why)
    return value


def _slug(written: str, options: Mapping[str, object]) -> str:
    slug = written.strip().lower()
    require_one_of("It", slug, options)
    return slug
