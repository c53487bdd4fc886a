"""The view that varies the target or one of the turn's numbers, and plots one figure."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from engine import designs, push_luck
from engine.budget import Budget, Progress
from engine.charts.common import every_few
from engine.charts.pig_sweeps import sweep_plot
from engine.errors import REFUSALS, InvalidInput, TooLarge, for_visitor
from engine.runtime.progress import part_of
from ui import chart, layout, live, words
from ui.hosting import cached
from ui.share import Heading
from ui.state.parameters import OneOf, Whole
from ui.views import sweeps
from ui.views.programs import literal

from . import method, programs, screen
from .chosen import Chosen

_TARGETS = 10  # at most, in a sweep. The lower ones are quick.
_GAPS = 5  # at most, between the values of a number, each of which makes a new turn to explore
_SHARE_OF_THE_TIME = 1 / 4
_OF_THE_RACE = ("target", "ending")  # to a sweep, these names never mean a field of the turn
_DIGITS = 12  # that are kept of a step's multiple, so that 3 * 0.1 is 0.3
_METHOD = """
Every point of the sweep is a whole solve, with everything else as it is set. So there are only a few, spread evenly.
"""


class Plotted(NamedTuple):
    """A `field` of `push_luck.sweep`. The `noun` is for the middle of a sentence."""

    field: str
    label: str
    noun: str
    written: Callable[[float], str]


class Varied(NamedTuple):
    """A `field` for `push_luck.sweep`, the `values` to try, and the one that is in force."""

    field: str
    label: str
    values: tuple[float, ...]
    present: float


PLOTTED = {
    "first": Plotted("first_player", "First wins", "the first player's chance", words.percent),
    "turns": Plotted("optimal_turns", "Turns", "optimal play's mean number of turns", words.number),
    "skill": Plotted("skill", "Skill", "skill's chance against random play", words.percent),
    "head_start": Plotted("head_start", "Head start", "the second player's fair head start", "{:,.0f}".format),
    "points": Plotted("turn_score", "Points a turn", "the most that a turn can average", words.number),
}
VARY = OneOf("vary", "target", options={"target": "Target"})
PLOT = OneOf("plot", "first", options={word: plotted.label for word, plotted in PLOTTED.items()})
UPTO = Whole("upto", _TARGETS, low=1, high=push_luck.MAX_TARGET)


def show(chosen: Chosen) -> None:
    live.part(_draw, chosen)


def _draw(chosen: Chosen) -> None:
    control, answer, picture = screen.places()
    with control, screen.row_of_controls():
        plotted = PLOTTED[PLOT.select("Plot")]
        varied = _ask_what_to_vary(chosen)
    noun = "the target" if varied.field == "target" else f"“{words.plain(varied.label)}”"

    with picture:
        swept = cached.solve("Solving each game", _sweep, chosen.rules, varied.field, varied.values, plotted.field)
        solved = [value for value in varied.values if value in swept.table.index]
        here = varied.present if solved[0] <= varied.present <= solved[-1] else None
        heading = Heading(f"Sweep: {plotted.noun}", programs.settings(chosen, apart_from=varied.field))
        column = "setting" if varied.field == plotted.field else varied.field  # a turn may have a field called skill
        table = swept.table.rename_axis(column).reset_index()
        code = f"""
            table = push_luck.sweep(rules, "{varied.field}", {solved}, fields=["{plotted.field}"])
            print(table.to_string())
            chart = charts.sweep(table, {literal(varied.label)}, here={here})
        """
        chart.show(
            sweep_plot(swept.table, varied.label, here=here, is_clickable=False),
            heading,
            table,
            is_main=True,
            python=partial(programs.whole, chosen, code, heading),
        )
    with answer:
        finding = sweeps.finding(swept.table[plotted.field], noun, plotted.noun, plotted.written)
        left_out = sweeps.left_out(swept, noun, varied.values, most_named=len(varied.values))
        layout.finding(" ".join([finding, *left_out]))

    notes = ["The dashed line is the present rule."] if here is not None else []
    if plotted.field == "head_start" and swept.table.head_start.min() < 0:
        notes.append("Below 0, it is the first player who needs the head start.")
    st.caption(" ".join(notes))
    layout.folded_table(table, {plotted.field: "percent" if plotted.written is words.percent else "%.6g"})
    method.show(_METHOD)


def _ask_what_to_vary(chosen: Chosen) -> Varied:
    numbers = {number.name.lower(): number for number in chosen.numbers if number.name not in _OF_THE_RACE}
    labels = {word: number.label for word, number in numbers.items()}
    word = VARY.but(options={**VARY.options, **labels}).select("Vary")
    if word in numbers:
        return _across_its_slider(numbers[word])
    target = chosen.rules.target
    highest = UPTO.but(default=max(target, _TARGETS)).number("Up to")
    return Varied("target", "Target", tuple(sweeps.evenly_spread(1, highest, _TARGETS)), target)


def _across_its_slider(number: designs.Number) -> Varied:
    """
    >>> _across_its_slider(designs.Number("risk", "Risk", 0.25, 0.0, 1.0, 0.05)).values
    (0.0, 0.2, 0.25, 0.4, 0.6, 0.8, 1.0)
    """
    if isinstance(number.value, bool):
        return Varied(number.name, f"{number.label} (1 is yes)", (False, True), int(number.value))
    last = int(round((number.high - number.low) / number.step, _DIGITS // 2))
    steps = {*range(0, last, every_few(last, _GAPS)), last}
    values = {round(number.low + count * number.step, _DIGITS) for count in steps}
    return Varied(number.name, number.label, tuple(sorted({*values, number.value})), number.value)


def _sweep(
    rules: push_luck.Rules, field: str, values: tuple[float, ...], figure: str, *, budget: Budget, progress: Progress
) -> sweeps.Swept:
    """Each value has a share of the budget, so that one large game cannot cost the answers for all the others."""
    share = replace(budget, seconds=budget.seconds * _SHARE_OF_THE_TIME)
    rows = []
    refusals: dict[float, str] = {}
    for done, value in enumerate(values):
        stage = part_of(progress, done / len(values), (done + 1) / len(values))
        try:
            rows.append(push_luck.sweep(rules, field, [value], fields=[figure], budget=share, progress=stage))
        except TooLarge:
            refusals[value] = "It is too large for a sweep."
        except REFUSALS as refusal:
            refusals[value] = for_visitor(_plainest(refusal, rules.turn, field, value))
    if not rows:
        raise InvalidInput(f"No value has an answer. At {values[0]:,}: {refusals[values[0]]}")
    return sweeps.Swept(pd.concat(rows), refusals)


def _plainest(refusal: Exception, turn: push_luck.Turn, field: str, value: Any) -> Exception:
    """A solver names the state at fault, which means nothing to somebody who has only filled a bag."""
    if isinstance(turn, designs.Bag) and field != "target":
        try:
            replace(turn, **{field: value}).require_a_game()
        except REFUSALS as about_the_bag:
            return about_the_bag
    return refusal
