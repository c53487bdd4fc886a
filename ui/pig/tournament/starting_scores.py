"""The scores that the players start on. They stay from one view to the next."""

import streamlit as st

from engine import pig
from ui import words
from ui.pig import position, scenarios


def ask(rules: pig.Rules, labels: list[str]) -> tuple[int, ...]:
    with st.expander("Starting scores"):
        return position.scores(rules, labels)


def note(scores: tuple[int, ...]) -> str:
    """Their boxes are in the sidebar, so the answer names any scores that it assumed."""
    return f" The players start on **{words.listing(scores)}**." if any(scores) else ""


def settings(rules: pig.Rules, scores: tuple[int, ...]) -> str:
    """The same, with the rules, for a saved picture."""
    described = scenarios.described(rules)
    return f"{described}, from {words.listing(scores)}" if any(scores) else described
