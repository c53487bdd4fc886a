"""The lessons in order, and the way from one slide to the next."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from ui.game_lab import stepper
from ui.game_lab.stepper import Counter, Slide
from ui.state.parameters import OneOf

from . import anchors, beyond, cuts, induction, limit, three_players


class Lesson(NamedTuple):
    title: str
    slides: Callable[[], list[Slide]]


LESSONS = {
    "induction": Lesson("Backward induction", induction.one_player),
    "minimax": Lesson("Two players: max and min", induction.two_players),
    "anchors": Lesson("Anchors and components", anchors.slides),
    "limit": Lesson("A cycle, ended by a limit on turns", limit.slides),
    "piglet": Lesson("Cutting the cycle: Piglet", cuts.piglet),
    "cant_stop": Lesson("Cutting the cycle: Can't Stop", cuts.cant_stop_slides),
    "three": Lesson("Three players", three_players.slides),
    "backgammon": Lesson("Backgammon: no anchor to cut", lambda: [beyond.backgammon_cycle]),
    "sources": Lesson("Sources and the manual", lambda: [beyond.sources]),
}
_ORDER = list(LESSONS)
_TITLES = {name: f"{place}. {lesson.title}" for place, (name, lesson) in enumerate(LESSONS.items(), start=1)}

LESSON = OneOf("lesson", _ORDER[0], options=_TITLES)
STEP = Counter("step", 1, last=1)  # each lesson has its own last


def show() -> None:
    bar = st.container(horizontal=True, vertical_alignment="center", key="lesson_bar")
    stepper.follow_taps(_move)
    with bar:
        name = LESSON.select("Lesson", on_change=lambda _: STEP.clear())
        counter = st.empty()
        buttons = st.container(width="content")
    slides = LESSONS[name].slides()
    step = STEP.but(last=len(slides)).get()
    counter.caption(f"{step} of {len(slides)}", width=50)
    with buttons:
        is_first = name == _ORDER[0] and step == 1
        is_last = name == _ORDER[-1] and step == len(slides)
        stepper.buttons(is_first=is_first, is_last=is_last)
    slides[step - 1]()


def _move(stride: int) -> None:
    """Go on or back by one slide, into the next lesson or the one before if need be."""
    name = LESSON.get()
    place = _ORDER.index(name)
    last = _length(name)
    step = STEP.but(last=last).get() + stride
    if 1 <= step <= last:
        STEP.set(step)
    elif step > last and name != _ORDER[-1]:
        LESSON.set(_ORDER[place + 1])
        STEP.set(1)
    elif step < 1 and name != _ORDER[0]:
        earlier = _ORDER[place - 1]
        LESSON.set(earlier)
        STEP.set(_length(earlier))


def _length(name: str) -> int:
    return len(LESSONS[name].slides())
