"""The scores that the players start on. They stay from one view to the next."""

import streamlit as st

from engine import pig
from ui import words
from ui.pig import position


def ask(rules: pig.Rules, labels: list[str]) -> tuple[int, ...]:
    with st.expander("Starting scores"), st.container(horizontal=True):
        return position.scores(rules, labels)


def note(scores: tuple[int, ...]) -> str:
    """Their boxes are folded away, so the answer names any scores that it assumed."""
    return f" The players start on **{words.listing(scores)}**." if any(scores) else ""
