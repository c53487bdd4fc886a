"""The dice builder, so that nobody counts 36 throws by hand."""

from dataclasses import replace
from functools import partial

import streamlit as st

from engine import pig
from ui import controls
from ui.pig import rules_in_links
from ui.state.parameters import AnyOf, OneOf, Whole

from .draft import Draft

_EFFECTS = {
    "bust": "Busts",
    "halve": "Banks half",
    "wipe": "Wipes the score",
    "force": "Forces a throw",
    "add": "Adds its points",
}
_ANY_EFFECT = {"none": "Nothing special", **_EFFECTS}

DICE = Whole("dice", 2, low=1, high=10)
FACES = Whole("faces", 6, low=2, high=100)
ANY_ONE = OneOf("any_one", "bust", options=_ANY_EFFECT)
ALL_ONES = OneOf("all_ones", "none", options=_ANY_EFFECT)
DOUBLES = OneOf("doubles", "none", options=_ANY_EFFECT)
SUMS = AnyOf("sums", [], options={str(total): str(total) for total in range(1, DICE.high * FACES.high + 1)})
ON_SUM = OneOf("on_sum", "bust", options=_EFFECTS)


def show(draft: Draft) -> None:
    with st.expander("Build it from several dice"):
        with st.container(horizontal=True):
            dice = DICE.number("Dice")
            sides = FACES.number("Sides of each")
        with st.container(horizontal=True):
            ANY_ONE.select("Any 1")
            ALL_ONES.select("All 1s")
            DOUBLES.select("Doubles", help="All the dice alike.")
        with st.container(horizontal=True):
            SUMS.but(options=_possible_sums(dice, sides)).select("A sum of")
            ON_SUM.select("Such a sum")
        st.caption("A throw adds its sum. If several effects apply, the order is all 1s, a sum, any 1, doubles.")
        controls.button("Use these dice", "use_built", partial(_use_built_die, draft), type="primary")


def _use_built_die(draft: Draft) -> None:
    dice, sides = DICE.get(), FACES.get()
    possible = _possible_sums(dice, sides)  # the dice may have changed since the sums were chosen
    sums = {int(total): pig.Effect(ON_SUM.get()) for total in SUMS.get() if total in possible}
    die = pig.Die.of_dice(
        dice, sides, any_one=_effect(ANY_ONE), all_ones=_effect(ALL_ONES), doubles=_effect(DOUBLES), sums=sums
    )
    rules = replace(rules_in_links.in_force(), die=die)
    draft.start_again(die, rules_in_links.rewritten(rules))


def _possible_sums(dice: int, sides: int) -> dict[str, str]:
    return {str(total): str(total) for total in range(dice, dice * sides + 1)}


def _effect(parameter: OneOf) -> pig.Effect | None:
    word = parameter.get()
    return None if word == "none" else pig.Effect(word)
