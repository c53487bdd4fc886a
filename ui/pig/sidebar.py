"""The rules in force, which follow the visitor across the Pig pages, and the controls that several of them have."""

from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.pig import MAX_TARGET, die_from_link, die_to_link, throw_gains
from ui import controls, layout, navigation
from ui.pig.parameters import PIG_RULES
from ui.state import link, visit

from . import rules_in_links
from .rules_in_links import MAX_SIDES
from .rules_in_links import usual_target as usual_target

CUSTOM = "custom"
TOO_LONG_TO_SIMULATE = "That is too long to simulate. Hold sooner, lower the target, or ask for fewer games."
"""For a class that is to guess first. The engine's own refusal gives the mean away."""


def page(
    title: str, question: str, *, opponents: bool = False, is_race: bool = True
) -> tuple[pig.Rules, DeltaGenerator]:
    """Start a Pig page. Returns the rules, and the top of the sidebar for the page's own controls.

    A page that is not always a race to the target calls `explain_skunk` itself, in the views that are.
    """
    layout.page(title, question)
    panel = st.sidebar.container()
    with st.sidebar:
        st.subheader("Rules", anchor=False)
        name, die = die_choice("Game", "die", "pig", clears=("target", "sides", "bust"))
        target = controls.number("Target", "target", 1, MAX_TARGET, usual_target(name))
        sides, busts = _faces() if name == "pig" else (0, [])
        if name != "pig" and name in pig.PRESETS:
            st.caption(pig.PRESETS[name].description)
        twists = _twists(opponents=opponents)
    rules = pig.Rules(target, pig.Die.fair(sides, bust=busts) if sides else die, **twists)
    if is_race:
        explain_skunk(rules)
    return rules, panel


def is_skunk() -> bool:
    return (link.text("die") or "").strip().lower() == "skunk"


def explain_skunk(rules: pig.Rules) -> None:
    """SKUNK has no target, so a race with its dice is another game."""
    place = st.empty()  # taken on every run, so that the rest of the page keeps its position
    if not is_skunk():
        return
    with place.container(gap="xsmall"):
        st.info(
            f"**This is not SKUNK**, which has five turns and no target. It is a race to {rules.target:,} with the "
            "same dice, which is called Two-Dice Pig.",
            icon=":material/info:",
        )
        solved = navigation.ENTRIES["optimal_strategy"]
        navigation.page_link(solved, "See SKUNK itself solved", aim="points", turns="5")


def die_choice(label: str, name: str, default: str, *, clears: tuple[str, ...]) -> tuple[str, pig.Die]:
    """A preset, or the visitor's own outcomes if the link holds some. Choosing a preset `clears` other parameters."""

    def parse(written: str) -> tuple[str, pig.Die]:
        slug = written.strip().lower()
        return slug if slug in pig.PRESETS else CUSTOM, die_from_link(written)

    slug, die = link.read(name, parse, parse(default))
    options = {key: preset.name for key, preset in pig.PRESETS.items()} | (
        {CUSTOM: "Your own outcomes"} if slug == CUSTOM else {}
    )
    key = controls.bind(name, slug, default, options=options, on_change=lambda _: link.write(**dict.fromkeys(clears)))
    st.selectbox(label, list(options), list(options).index(slug), options.__getitem__, key=key)
    return slug, die


def die_text(die: pig.Die) -> str:
    return rules_in_links.preset_of(die) or die_to_link(die)


def adopt(rules: pig.Rules) -> None:
    """Make these the rules of every Pig page."""
    link.write(**rules_in_links.rewritten(rules, {name: link.text(name) for name in PIG_RULES}))


def threshold(rules: pig.Rules, label: str = "Hold at", name: str = "threshold", *, default: int = 0) -> int:
    default = default or _usual_threshold(rules)
    total = (controls.slider if rules.target <= 200 else controls.number)(label, name, 1, rules.target, default)
    note = st.empty()
    if total < rules.minimum_bank:
        note.caption(f"Nobody may bank less than {rules.minimum_bank:,}, so this rolls on until then.")
    return total


def stops_at_target() -> bool:
    conventions = {"stop": "Stop on reaching it", "roll-on": "Always roll to the threshold"}
    return controls.choice("Near the target", "finish", conventions) == "stop"


def is_guessing(question: str) -> bool:
    """While the link hides the answer, ask the `question` in its place."""
    place = st.empty()
    if controls.is_revealed():
        return False
    with place:
        layout.finding(question)
    return True


def scores(rules: pig.Rules, labels: list[str], *, past_target: int = 0) -> tuple[int, ...]:
    """A box for each player's score, in the main area so that a phone shows them."""
    return tuple(
        _narrow_number(label, f"score{place}", rules.target - 1 + past_target * (place > 1))
        for place, label in enumerate(labels, start=1)
    )


def turn_total(highest: int, default: int = 0) -> int:
    return _narrow_number("Turn total", "total", highest, default)


def _usual_threshold(rules: pig.Rules) -> int:
    """20, or in a shorter game the total at which a throw stops paying. It is never below the minimum to bank."""
    total = 20 if rules.target >= 20 else int((throw_gains(rules, np.arange(20)) > 0).sum())
    return min(max(total, rules.minimum_bank, 1), rules.target)


def _narrow_number(label: str, name: str, highest: int, default: int = 0) -> int:
    with st.container(width=150):
        return controls.number(label, name, 0, highest, default, stays=name == "total")


def _faces() -> tuple[int, list[int]]:
    sides = controls.number("Die sides", "sides", 2, MAX_SIDES, 6)
    faces = {str(face): str(face) for face in range(1, sides + 1)}
    return sides, [int(face) for face in controls.several("Bust faces", "bust", faces, ["1"])]


def _twists(*, opponents: bool) -> dict[str, Any]:
    """They are folded away until one is used, and then stay open for the rest of the visit."""
    used = visit.kept("twists used", set[str])
    used.update(name for name in ("minimum_bank", "safe_first_throw", "last_turn") if link.text(name))
    with st.expander("Twists", expanded=bool(used)):
        minimum = controls.number(
            "Minimum to bank", "minimum_bank", 0, MAX_TARGET, 0, help="Nobody may hold on less, even to win."
        )
        is_safe = controls.toggle(
            "Safe first throw", "safe_first_throw", help="A first throw that would end the turn is thrown again."
        )
        last_turn = opponents and controls.toggle(
            "Last turn to answer", "last_turn", help="When the first player finishes, the second gets one more turn."
        )
        st.caption("Throws that force another, and busts that bank half, are part of the die: see House Rules.")
    return {"minimum_bank": minimum, "safe_first_throw": is_safe, "last_turn": last_turn}
