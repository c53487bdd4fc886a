"""Compare: keep a scenario as a curve while the controls move on. The link's `kept` lists them, joined by "~"."""

import zlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

import streamlit as st

from engine import InvalidInput, pig
from engine.errors import REFUSALS
from ui import controls, words
from ui.hosting import cached
from ui.state import link, visit, widgets

from . import scenarios
from .scenarios import Scenario

Result = TypeVar("Result")

MAX_KEPT = 5
ALONE = ("hold", "past", "throws", "pace", "fewest")  # the kinds of strategy that can play a game by themselves
_OFFERED = [
    ("fewest", 0),
    ("pace", 0),
    *(("hold", total) for total in range(1, 101)),
    *(("throws", throws) for throws in range(1, 21)),
]


def row(current: Scenario, kinds: Collection[str] = ALONE) -> dict[str, Scenario]:
    """Draw the buttons that keep and drop scenarios. Returns the kept ones and the current one, by name."""
    kept = _kept(kinds)
    # A press only leaves a request, because what is "this one" is not known until the page has read its controls.
    requests: list[tuple[str, int] | None] = visit.kept("requests to keep", list)
    if requests:
        wanted = [current if each is None else replace(current, kind=each[0], number=each[1]) for each in requests]
        kept = list(dict.fromkeys([*kept, *wanted]))[:MAX_KEPT]
        link.write(kept="~".join(map(str, kept)))
        requests.clear()
    shown = scenarios.named(list(dict.fromkeys([*kept, current])))
    is_full = len(kept) == MAX_KEPT
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        help = f"At most {MAX_KEPT} can be kept." if is_full else "Keep it on the chart while you change the controls."
        controls.button(
            "Keep this one",
            "keep",
            partial(requests.append, None),
            icon=":material/keep:",
            help=help,
            disabled=is_full,
        )
        _other_strategies(current, kinds, requests.append, disabled=is_full)
        for name, scenario in shown.items():
            if scenario in kept:
                key = f"drop_{zlib.crc32(str(scenario).encode())}"
                drop = partial(_drop, scenario, kinds)
                controls.button(name, key, drop, icon=":material/close:", type="tertiary", help="Stop keeping this")
    return shown


def each(shown: Mapping[str, Scenario], answer: Callable[[Scenario], Result]) -> dict[str, Result]:
    """The answer for each scenario. One that is refused is left out, and the visitor is told."""
    answers = {}
    with st.container(gap=None):  # so that the chart keeps its place, however many there are
        for name, scenario in shown.items():
            try:
                answers[name] = answer(scenario)
            except REFUSALS as refusal:
                st.warning(f"“{name}” is left out. {words.plain(refusal)}")
    return answers


def strategy(scenario: Scenario) -> pig.Strategy:
    return cached.solve("Solving the game", scenarios.strategy, scenario)


def _other_strategies(
    current: Scenario, kinds: Collection[str], request: Callable[[tuple[str, int]], object], *, disabled: bool
) -> None:
    offered = {
        replace(current, kind=kind, number=number).strategy_words.capitalize(): (kind, number)
        for kind, number in _OFFERED
        if kind in kinds and (kind != "hold" or number <= current.rules.target)
    }
    labels = {label: label for label in offered}

    def add(label: str | None) -> None:
        if label:
            request(offered[label])

    st.selectbox(
        "Add a strategy",
        list(offered),
        None,
        key=widgets.bind("add_strategy", None, add, options=labels).key,
        placeholder="Add a strategy",
        label_visibility="collapsed",
        disabled=disabled,
        width=180,
    )


def _kept(kinds: Collection[str]) -> list[Scenario]:
    return link.read("kept", partial(_parse, kinds=kinds), [])


def _parse(written: str, kinds: Collection[str]) -> list[Scenario]:
    parts = [part for part in written.split("~") if part.strip()]
    if len(parts) > MAX_KEPT:
        raise InvalidInput(f"At most {MAX_KEPT} can be kept, not {len(parts):,}.")
    return list(dict.fromkeys(Scenario.parse(part, kinds) for part in parts))


def _drop(scenario: Scenario, kinds: Collection[str]) -> None:
    kept = _kept(kinds)
    link.write(kept="~".join(str(other) for other in kept if other != scenario) or None)
