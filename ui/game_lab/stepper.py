"""Back and Next, and the two halves of one step: a picture, and its arithmetic."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.errors import require_between
from engine.reading.text import parse_whole
from ui import layout
from ui.state import taps
from ui.state.pad import Key, pad
from ui.state.parameters import Parameter

Slide = Callable[[], None]
"""Draws one step."""

_STRIDES = {"back": -1, "next": 1}


@dataclass(frozen=True)
class Counter(Parameter[int]):
    """Which slide is on show, from the default to the `last`. Any other number gives way to the default."""

    last: int

    def parse(self, text: str) -> int:
        return require_between("It", parse_whole(text), self.default, self.last)


def add_styles() -> None:
    """The rules for graphs and slides. A page that shows either calls this once."""
    layout.style(Path(__file__).with_name("look.css"))


def follow_taps(move: Callable[[int], object]) -> None:
    """Call `move` with 1 for each press of Next, and with -1 for each of Back."""
    taps.apply(lambda tap: move(_STRIDES.get(tap, 0)))


def buttons(*, is_first: bool, is_last: bool) -> None:
    """The arrow and Page keys are those that a presenter's remote sends."""
    back = Key("back", "Back", look="dim" if is_first else "", shortcut="B ArrowLeft PageUp")
    forward = Key("next", "Next", look="dim" if is_last else "primary", shortcut="N ArrowRight PageDown")
    with st.container(width="content"):
        pad("Steps", [back, forward], css=".pad { flex-wrap: nowrap }")


def halves() -> tuple[DeltaGenerator, DeltaGenerator]:
    """Places for the words and the picture, which fit one screen together. A phone shows the words first."""
    text, picture = st.container(key="slide").columns([2, 3], gap="medium")
    return text, picture
