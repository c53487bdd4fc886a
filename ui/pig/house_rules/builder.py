"""The dice builder, so that nobody counts 36 throws by hand."""

from dataclasses import replace

import streamlit as st

from engine import pig
from ui import controls
from ui.state import widgets

from .draft import Draft

_EFFECTS = {
    "none": "Nothing special",
    "bust": "Busts",
    "halve": "Banks half",
    "wipe": "Wipes the score",
    "force": "Forces a throw",
    "add": "Adds its points",
}


def show(draft: Draft) -> None:
    with st.expander("Build it from several dice"):
        with st.container(horizontal=True):
            dice = controls.number("Dice", "dice", 1, 10, 2)
            sides = controls.number("Sides of each", "faces", 2, 100, 6)
        with st.container(horizontal=True):
            controls.choice("Any 1", "any_one", _EFFECTS, "bust", style="select")
            controls.choice("All 1s", "all_ones", _EFFECTS, style="select")
            controls.choice("Doubles", "doubles", _EFFECTS, style="select", help="All the dice alike.")
        with st.container(horizontal=True):
            controls.several("A sum of", "sums", {str(it): str(it) for it in range(dice, dice * sides + 1)}, [])
            effects = {word: label for word, label in _EFFECTS.items() if word != "none"}
            controls.choice("Such a sum", "on_sum", effects, style="select")
        st.caption("A throw adds its sum. If several effects apply, the order is all 1s, a sum, any 1, doubles.")
        controls.button("Use these dice", "use_built", lambda: draft.replace(_with_built_die), type="primary")


def _with_built_die(rules: pig.Rules) -> pig.Rules:
    dice, sides = widgets.latest("dice"), widgets.latest("faces")
    effects = {name: widgets.latest(name) for name in ("any_one", "all_ones", "doubles")}
    special = {name: None if word == "none" else pig.Effect(word) for name, word in effects.items()}
    totals = [total for total in map(int, widgets.latest("sums")) if dice <= total <= dice * sides]
    sums = dict.fromkeys(totals, pig.Effect(widgets.latest("on_sum")))
    return replace(rules, die=pig.Die.of_dice(dice, sides, sums=sums, **special))
