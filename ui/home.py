"""What stands around the turn on Home: its rules, and the way into each page."""

from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig

from . import controls, layout, navigation
from .navigation import ENTRIES
from .pig import rules_in_words
from .pig.parameters import RULES

AT_THE_TABLE = {
    "play": "Pig",
    "yahtzee": "Yahtzee",
    "farkle": "Farkle",
    "cant_stop": "Can't Stop",
    "backgammon": "Backgammon",
}
THE_REST = {
    "More Pig": ["play", "house_rules", "tournament", "check", "classroom"],
    "A game of your own": ["designer", "game_lab"],
    "How games are solved": ["method", "coino"],
}
_WITH_REAL_DICE = {"play": {"mode": "real"}, "yahtzee": {"dice": ""}}


def style() -> None:
    layout.style(Path(__file__).with_name("home.css"))


def rules_of_the_turn() -> str:
    """It is always plain Pig. House rules in the link are only passed on."""
    line = rules_in_words.line(pig.Rules())
    if any(rule.text for rule in RULES):
        return f"{line} (Your house rules apply on the other pages, not here.)"
    return line


def ways_in() -> None:
    with st.container(key="five_pages", horizontal=True, gap="xsmall"):
        for entry in navigation.GROUPS["Pig"]:
            with st.container(border=True, gap=None):
                navigation.page_link(entry)
                st.caption(entry.summary)
    with st.container(key="the_rest", gap="xsmall"):
        with _row("Advice at your table"):
            for name, label in AT_THE_TABLE.items():
                _to_the_table(ENTRIES[name], label)
        for purpose, names in THE_REST.items():
            with _row(purpose):
                for name in names:
                    navigation.page_link(ENTRIES[name], has_icon=False)


def _row(purpose: str) -> DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    row.caption(purpose)
    return row


def _to_the_table(entry: navigation.Entry, label: str) -> None:
    """A game for the table opens ready for real dice, unless the visitor has one to go back to."""
    is_resumed = navigation.address_of(entry).keys() - {each.name for each in (*RULES, controls.REVEAL)}
    changes = {} if is_resumed else _WITH_REAL_DICE.get(entry.name, {})
    navigation.page_link(entry, label, has_icon=False, **changes)
