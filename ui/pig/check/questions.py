"""What the page asks before it gives a verdict on a printout."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import streamlit as st

from engine import pig
from engine.pig.checking import Option, Reading, Role, Stated, Tally
from ui import controls, words
from ui.pig.parameters import DIE, target_for, threshold_for
from ui.state import widgets
from ui.state.parameters import Whole


class Assumption(NamedTuple):
    """A setting in the sidebar that a printout may contradict. A threshold has a value for each player."""

    role: Role
    parameter: Whole
    values: list[int]


class Evidence(NamedTuple):
    """What is left once nothing is in doubt: a mean's digits and its number of games, or a tally of every result."""

    reported: str | Tally
    games: int | None = None


def assumptions(rules: pig.Rules, thresholds: list[int]) -> list[Assumption]:
    return [
        Assumption(Role.THRESHOLD, threshold_for(rules), thresholds),
        Assumption(Role.TARGET, target_for(DIE.get()), [rules.target]),
    ]


def about_the_text(reading: Reading, on_answer: Callable[[str], object]) -> None:
    """The reader's own question, with a sample line for each answer."""
    if not reading.options and not reading.needs_games:
        st.error(words.plain(reading.question), icon=":material/block:")
        return
    st.info(words.plain(reading.question), icon=":material/help:")
    if reading.options:
        labels = [option.label for option in reading.options]
        key = widgets.bind("answer", None, lambda label: on_answer(label or ""), options=reading.options).key
        captions = [_sample(option) for option in reading.options]
        st.radio("Your answer", labels, None, _answer, key, captions=captions, label_visibility="collapsed")


def about_settings(settings: dict[Role, Stated], assumed: Sequence[Assumption], overruled: set[str]) -> bool:
    """Ask if the text states a threshold or a target that is not among those `assumed`. Returns whether it asked."""
    for role, parameter, values in assumed:
        name = parameter.name
        stated = settings.get(role)
        if stated is None or stated.value in values or name in overruled:
            continue
        own = values[0]
        st.info(
            f"Line {stated.line:,} speaks of a {name} of {stated.value:,}, and the sidebar has {own:,}. "
            "Which did your program use?",
            icon=":material/help:",
        )
        with st.container(horizontal=True):
            controls.button(f"It used {stated.value:,}", "adopt", partial(parameter.set, stated.value), type="primary")
            controls.button(f"It used {own:,}", "overrule", partial(overruled.add, name))
        return True
    return False


def _answer(label: str) -> str:
    """An answer's label starts with the earlier answers, which need not be shown again."""
    answer = label.rpartition(";")[2].strip()
    return words.plain(answer[:1].upper() + answer[1:])


def _sample(option: Option) -> str:
    first = ", ".join(f"{number:g}".replace("nan", "?") for number in option.first)
    more = "…" if len(option.first) > 1 else "."
    return words.plain(f"Line {option.line:,} is “{option.text[:60]}”. This reads {first}{more}")
