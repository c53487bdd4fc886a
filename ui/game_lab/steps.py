"""Backward induction, one position at a time. On coming to a cycle, it first goes through the steps that solve it."""

from functools import cache, partial
from typing import NamedTuple

import streamlit as st

from ui import controls, words

from . import cycle_steps, graph_charts, stepper, wording
from .parameters import CUT, STEP
from .solved import Solved

_MOST_DRAWN = 12  # positions: more would be too small to read beside the arithmetic
_THE_POSITION_ITSELF = CUT.default


class _Stop(NamedTuple):
    """`step` counts positions in the order of solving. `cut` counts the slides that come before a cycle's first one."""

    step: int
    cut: int


def step_by_step(solved: Solved) -> None:
    order = list(solved.scene.values)
    steps = STEP.but(high=len(order))

    @cache
    def slides_before(step: int) -> list[stepper.Slide]:
        position = order[step - 1]
        cycle = solved.cycles.get(position)
        if cycle and position == cycle[0]:
            return cycle_steps.slides(solved.scene, cycle)
        return []

    def stops_at(step: int) -> list[_Stop]:
        if not 1 <= step <= len(order):
            return []
        cuts = range(1, len(slides_before(step)) + 1)
        return [_Stop(step, cut) for cut in (*cuts, _THE_POSITION_ITSELF)]

    def stop_in_link(step: int) -> _Stop:
        return _Stop(step, CUT.but(last=len(slides_before(step))).get())

    def move(stride: int) -> None:
        here = stop_in_link(steps.get("Step"))
        nearby = [*stops_at(here.step - 1), *stops_at(here.step), *stops_at(here.step + 1)]
        wanted = nearby.index(here) + stride
        if 0 <= wanted < len(nearby):
            _go_to(nearby[wanted])

    stepper.follow_taps(move)
    with st.container(horizontal=True, vertical_alignment="bottom", key="stepper"):
        step = steps.slider("Step", on_change=lambda _: CUT.clear())
        stop = stop_in_link(step)
        is_first = step == 1 and stop == stops_at(1)[0]
        stepper.buttons(is_first=is_first, is_last=stop == _Stop(len(order), _THE_POSITION_ITSELF))
    if stop.cut == _THE_POSITION_ITSELF:
        _position(solved, order, step)
    else:
        slides_before(step)[stop.cut - 1]()


def _go_to(stop: _Stop) -> None:
    STEP.set(stop.step)
    CUT.set(stop.cut)


def _position(solved: Solved, order: list[str], step: int) -> None:
    position = order[step - 1]
    sentence = wording.explanation(solved.scene, position)
    text, picture = stepper.halves()
    cycle = solved.cycles.get(position, ())
    if cycle:
        size = words.count(len(cycle), "position")
        sentence += f" This is in a cycle of {size}, whose equations are solved together."
    text.markdown(sentence)
    if cycle and cycle_steps.slides(solved.scene, cycle):
        first_slide = _Stop(step=order.index(cycle[0]) + 1, cut=1)
        with text:
            controls.button("Show how the cycle was solved", "show_cut", partial(_go_to, first_slide))
    elif cycle:
        text.caption(
            "This cycle cannot be shown by cutting it at one anchor. The solver fixes everyone's moves, solves the "
            "linear equations, switches to better moves, and repeats."
        )

    drawn = solved.reached
    if len(order) > _MOST_DRAWN:
        drawn = graph_charts.around(solved.scene.table, position, _MOST_DRAWN)
    so_far = solved.scene.knowing([*order[:step], *cycle])
    with picture:
        graph_charts.show(graph_charts.drawing(so_far, drawn, current=[position]))
