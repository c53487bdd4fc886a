"""Where the parts of the Designer stand, so that the main chart is on the first screen."""

from pathlib import Path
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ui import layout


class Places(NamedTuple):
    """For a view's main control, its finding, and its chart. A solve belongs with the chart, and so shows its bar."""

    control: DeltaGenerator
    answer: DeltaGenerator
    picture: DeltaGenerator


def picker_and_headline() -> tuple[DeltaGenerator, DeltaGenerator]:
    """Side by side, or on a phone one above the other."""
    layout.style(Path(__file__).with_name("screen.css"))
    row = st.container(key="picker_and_headline", horizontal=True, vertical_alignment="center", gap=None)
    return row.container(key="picker", gap=None), row.container(key="headline", gap=None)


def places() -> Places:
    """On a phone the chart comes first, since the headline has taken the room above it."""
    with st.container(key="first_screen", gap=None):
        control, answer = layout.control_and_answer()
        return Places(control, answer, st.container(gap=None))


def row_of_controls() -> DeltaGenerator:
    return st.container(key="controls", horizontal=True, gap=None)
