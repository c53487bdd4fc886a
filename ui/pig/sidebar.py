"""The start of every Pig page, with the rules in its sidebar, and the controls that several pages have."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from ui import layout, navigation
from ui.state import visit
from ui.state.parameters import Whole

from . import rules_in_links, rules_in_words
from .dice import NamedDie
from .parameters import (
    BUST,
    DIE,
    FINISH,
    LAST_TURN,
    MINIMUM_BANK,
    MODE,
    SAFE_FIRST_THROW,
    SIDES,
    bust_for,
    target_for,
    threshold_for,
)

_LONGEST_SLIDER = 200  # past this, a slider is too coarse to choose a threshold with


def page(title: str, question: str, *, opponents: bool = False) -> tuple[pig.Rules, DeltaGenerator]:
    """Start a page about a race to the target. Returns the rules, and the top of the sidebar for its own controls.

    The `question` may name the {target}.
    """
    rules, panel, heading = start(title, question, opponents=opponents)
    heading.caption(rules_in_words.line(rules if _has_last_turns() else replace(rules, last_turn=False)))
    explain_skunk(rules)
    return rules, panel


def start(title: str, question: str, *, opponents: bool = False) -> tuple[pig.Rules, DeltaGenerator, DeltaGenerator]:
    """Like `page`, where only some views are races. It also returns the heading, for the view's own line of rules."""
    heading = layout.page(title)
    panel = st.sidebar.container()
    rules_controls(opponents=opponents)
    rules = rules_in_links.in_force()
    if not opponents:  # there is nobody to answer, but the link keeps the rule for the next page
        rules = replace(rules, last_turn=False)
    heading.markdown(question.format(target=f"{rules.target:,}"))
    return rules, panel, heading


def rules_controls(*, opponents: bool) -> None:
    with st.sidebar:
        st.subheader("Rules", anchor=False)
        _die_and_target()
        _twists(opponents=opponents)


def _has_last_turns() -> bool:
    """Neither a solo game nor a check has a last turn, though the sidebars of their pages have its switch."""
    name = visit.current().page
    if name == "play":
        return MODE.get() != "solo"
    return name != "check"


def is_skunk() -> bool:
    return DIE.get().preset == "skunk"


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


def threshold(rules: pig.Rules, label: str = "Hold at", parameter: Whole | None = None) -> int:
    """The turn total to hold at. It is the page's usual threshold, unless another `parameter` is given.

    A note may follow it, so it comes last in its container.
    """
    parameter = parameter or threshold_for(rules)
    total = parameter.slider(label) if rules.target <= _LONGEST_SLIDER else parameter.number(label)
    if total < rules.minimum_bank:
        st.caption(f"Nobody may bank less than {rules.minimum_bank:,}, so this rolls on until then.")
    return total


def stops_at_target() -> bool:
    return FINISH.radio("Near the target") == "stop"


def _die_and_target() -> None:
    die = DIE.select("Game", on_change=_change_the_die)
    target_for(die).number("Target")
    if die.preset == "pig":
        sides = SIDES.number("Die sides", on_change=_fit_the_busts)
        bust_for(sides).select("Bust faces")
    elif die.preset:
        st.caption(pig.PRESETS[die.preset].description)


def _change_the_die(die: NamedDie) -> None:
    rules_in_links.replace(rules_in_links.with_die(die))


def _fit_the_busts(sides: int) -> None:
    """A smaller die keeps the bust faces that it has. If it has none of them, its highest face is the nearest."""
    if busts := BUST.get():
        remaining = [face for face in busts if int(face) <= sides]
        BUST.set(remaining or [str(sides)])


def _twists(*, opponents: bool) -> None:
    """They are folded away until one is used, and then stay open for the rest of the visit."""
    used = visit.kept("twists used", set[str])
    used.update(twist.name for twist in (MINIMUM_BANK, SAFE_FIRST_THROW, LAST_TURN) if twist.text)
    with st.expander("Twists", expanded=bool(used)):
        MINIMUM_BANK.number("Minimum to bank", help="Nobody may hold on less, even to win.")
        SAFE_FIRST_THROW.toggle("Safe first throw", help="A first throw that would end the turn is thrown again.")
        if opponents:
            help = "When the first player finishes, the second gets one more turn."
            LAST_TURN.toggle("Last turn to answer", help=help)
        st.caption("Throws that force another, and busts that bank half, are part of the die: see House Rules.")
