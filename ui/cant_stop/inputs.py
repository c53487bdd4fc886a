"""The board and the position as controls. They show the game as it is now, in every view."""

from contextlib import suppress
from functools import partial

import streamlit as st

from engine import InvalidInput
from engine.cant_stop import Position, Rules, write_heights
from ui.state import visit, widgets
from ui.state.parameters import Text, Whole

from . import typed
from .notation import GAME
from .parameters import DICE, MARKERS, PROGRESS, SHORTEST, SIDES, SIZES, STEP
from .table import TABLE

_HEIGHTS_HELP = "Each column and its height, counted from the foot: 6:11 7:4."


def rules() -> Rules:
    _restate_the_sizes()
    board = TABLE.new_game().rules
    _slider(SIDES, board.sides, "Sides of each die", "The real game has six.")
    _slider(SHORTEST, board.shortest, "Shortest column", "The real board's is 3 steps.")
    _slider(STEP, board.step, "Each next column is longer by")
    return board


def in_words(rules: Rules, position: Position | None = None) -> str:
    """For a chart that has left the page."""
    parts = [f"Can't Stop, {rules.sides}-sided dice, columns of {min(rules.lengths)} to {max(rules.lengths)} steps"]
    if position and position.progress:
        parts.append(f"progress {write_heights(position.progress)}")
    if position and position.markers:
        parts.append(f"markers {write_heights(position.markers)}")
    return ", ".join(parts)


def _restate_the_sizes() -> None:
    """A recorded game decides the board. The sliders then depend on the sizes alone, so a move does not redraw them."""
    with suppress(InvalidInput):  # the view explains a record that cannot be read
        if record := GAME.read_from(visit.current().address):
            for size in SIZES:
                size.restate(getattr(record.now.rules, size.name))


def progress_box() -> str:
    return _box(PROGRESS, "Progress kept", "e.g. 6:5 7:4", _HEIGHTS_HELP)


def markers_box() -> str:
    return _box(MARKERS, "This turn's markers", "e.g. 7:6 8:2", _HEIGHTS_HELP)


def dice_box() -> str:
    return _box(DICE, "Dice", "e.g. 1 3 4 6", "Leave empty to ask: roll or stop?")


def _slider(size: Whole, value: int, label: str, help: str | None = None) -> None:
    key = widgets.bind(size.name, value, partial(TABLE.resize, size)).key
    st.slider(label, size.low, size.high, value, help=help, key=key)


def _box(box: Text, label: str, placeholder: str, help: str) -> str:
    text = _text_to_show(box)
    key = widgets.bind(box.name, text, partial(TABLE.type_in, box)).key
    st.text_input(label, text, placeholder=placeholder, help=help, key=key)
    return text


def _text_to_show(box: Text) -> str:
    """A box keeps the visitor's own spelling for as long as it is true. To replace it would take the cursor away."""
    if box.text:
        return box.text
    game = TABLE.record().now
    shown: str | None = widgets.latest(box.name)
    if shown is not None and typed.take_in(game, {box: shown}) == (game, {}):
        return shown
    return typed.texts_of(game)[box]
