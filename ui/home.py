"""The views of the Home page."""

from pathlib import Path

import numpy as np
import pandas as pd
import streamlit as st

from engine import pig
from engine.charts import pig_solo

from . import controls, layout, navigation
from .navigation import ENTRIES
from .pig.parameters import RULES

PURPOSES = {
    "Play": ("Advice for a game on your table.", ["play", "yahtzee", "cant_stop", "farkle", "backgammon"]),
    "Explore Pig": (
        "Change the rules, and see what follows.",
        [*(entry.name for entry in navigation.GROUPS["Pig"]), "house_rules", "tournament"],
    ),
    "Teach": ("How such games are solved.", ["method", "check", "game_lab", "coino"]),
}
_LABELS = {"play": "Pig", "cant_stop": "Can't Stop, solo"}
_WITH_REAL_DICE = {"play": {"mode": "real"}, "yahtzee": {"dice": ""}}
_PIG = (
    "In Pig you throw a die as often as you dare. Hold, and you bank the turn's total; throw a 1, and you lose it. "
    "The first to 100 wins."
)


def ways_in() -> None:
    layout.style(Path(__file__).with_name("home.css"))
    with st.container(key="purposes"):
        for column, (purpose, (caption, names)) in zip(st.columns(3), PURPOSES.items(), strict=True):
            with column:
                layout.section(purpose, caption)
                with st.container(horizontal=True, gap="xsmall"):
                    for name in names:
                        _way_in(ENTRIES[name])


def _way_in(entry: navigation.Entry) -> None:
    is_resumed = navigation.address_of(entry).keys() - {each.name for each in (*RULES, controls.REVEAL)}
    changes = {} if is_resumed else _WITH_REAL_DICE.get(entry.name, {})
    with st.container(key=f"way_in_{entry.name}", gap=None):
        navigation.page_link(entry, _LABELS.get(entry.name), has_icon=True, **changes)
        st.caption(entry.summary)


def pig_in_brief() -> None:
    finding = st.container()
    if not controls.is_revealed():
        with finding:
            layout.finding(f"{_PIG} For the most points, **which total would you hold at?**")
        return
    turn, totals = pig.solve_turn(), np.arange(36)
    with finding:
        layout.finding(
            f"{_PIG} For the most points, **hold at {turn.threshold}**: a turn is then worth "
            f"**{turn.expected_score:.2f}** (exact). Winning takes more thought."
        )
    gains = pd.DataFrame({"turn_total": totals, "gain": pig.throw_gains(turn.rules, totals)})
    layout.chart(pig_solo.throw_gains(gains))
