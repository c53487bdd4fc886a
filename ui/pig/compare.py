"""Compare: keep a scenario as a curve while the controls move on. The link's `kept` lists them, joined by "~"."""

import zlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

import streamlit as st

from engine import InvalidInput, pig
from engine.errors import REFUSALS
from ui import controls, layout, navigation, words
from ui.hosting import cached
from ui.state import link, visit, widgets
from ui.state.parameters import Parsed

from . import scenarios
from .scenarios import Scenario

Result = TypeVar("Result")

MAX_KEPT = 5
ALONE = ("hold", "past", "throws", "pace", "fewest")  # the kinds of strategy that can play a game by themselves


class _Play(NamedTuple):
    """A way to play, as a scenario has it."""

    kind: str
    number: int = 0

    def in_place_of(self, scenario: Scenario) -> Scenario:
        return replace(scenario, kind=self.kind, number=self.number)


_OFFERED = [
    _Play("fewest"),
    _Play("pace"),
    *(_Play("hold", total) for total in range(1, 101)),
    *(_Play("throws", throws) for throws in range(1, 21)),
]


def with_kept(current: Scenario, kinds: Collection[str] = ALONE) -> dict[str, Scenario]:
    """The kept scenarios and the current one, by name. They must be of the `kinds` that this view can draw."""
    parameter = _kept_parameter(kinds)
    if link.is_edited() and parameter.text:  # another tab may have kept a kind that this one cannot draw
        parameter.set([each for each in _kept_parameter(scenarios.KINDS).get() if each.kind in kinds])
    kept = parameter.get()
    if requests := _requests():
        wanted = [play.in_place_of(current) if play else current for play in requests]
        kept = _distinct([*kept, *wanted])[:MAX_KEPT]
        parameter.set(kept)
        requests.clear()
    return scenarios.named(_distinct([*kept, current]))


def button(current: Scenario, kinds: Collection[str] = ALONE) -> None:
    """Compare, which stands below a chart. It opens the controls that keep and drop scenarios."""
    inside = layout.drawer("Compare", "compare", "stacked_line_chart")
    if not inside:
        return
    parameter = _kept_parameter(kinds)
    kept = parameter.get()
    is_full = len(kept) == MAX_KEPT
    with inside:
        st.caption(f"At most {MAX_KEPT} can be kept." if is_full else "What you keep stays on the chart as you go on.")
        with st.container(horizontal=True, gap="xsmall"):
            keep = partial(_requests().append, None)
            controls.button("Keep this one", "keep", keep, icon=":material/keep:", disabled=is_full)
            _other_strategies(current, kinds, _requests().append, disabled=is_full)
        with st.container(gap=None):
            for name, scenario in with_kept(current, kinds).items():
                if scenario in kept:
                    _drop_button(name, scenario, parameter)
        navigation.page_link(navigation.ENTRIES["house_rules"], "Compare rules in House Rules", view="compare")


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


def _requests() -> list[_Play | None]:
    """A press only leaves a request, because "this one" is not known until the page has read its controls.

    None asks for the current scenario as it is.
    """
    return visit.kept("requests to keep", list)


def _other_strategies(
    current: Scenario, kinds: Collection[str], request: Callable[[_Play], object], *, disabled: bool
) -> None:
    offered = {}
    for play in _OFFERED:
        is_past_target = play.kind == "hold" and play.number > current.rules.target
        if play.kind in kinds and not is_past_target:
            offered[play.in_place_of(current).strategy_words.capitalize()] = play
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


def _drop_button(name: str, scenario: Scenario, parameter: Parsed[list[Scenario]]) -> None:
    def drop() -> None:
        parameter.set([other for other in parameter.get() if other != scenario])

    key = f"drop_{zlib.crc32(str(scenario).encode())}"  # its name and its place change as others come and go
    controls.button(name, key, drop, icon=":material/close:", type="tertiary", help="Stop keeping this")


def _kept_parameter(kinds: Collection[str]) -> Parsed[list[Scenario]]:
    def read(text: str) -> list[Scenario]:
        parts = [part for part in text.split("~") if part.strip()]
        if len(parts) > MAX_KEPT:
            raise InvalidInput(f"At most {MAX_KEPT} can be kept, not {len(parts):,}.")
        return _distinct([Scenario.parse(part, kinds) for part in parts])

    return Parsed("kept", [], read=read, write=lambda kept: "~".join(map(str, kept)))


def _distinct(listed: list[Scenario]) -> list[Scenario]:
    return list(dict.fromkeys(listed))
