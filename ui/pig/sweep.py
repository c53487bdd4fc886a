"""The tab "Sweep" of House Rules, which varies one rule and plots one figure."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import InvalidInput, pig
from engine.budget import Budget, Progress
from engine.charts.common import every_few
from engine.charts.pig_sweeps import sweep_plot
from engine.errors import for_visitor
from engine.pig import SAME_CHANCE
from ui import chart, controls, guess, layout, live, navigation, words
from ui.hosting import cached
from ui.share import Heading
from ui.state.parameters import OneOf, Whole

from . import dice, figures, guesses, programs, rules_in_links, scenarios
from .parameters import LAST_TURN

METHOD = """
Every point is an exact solve of its own rules, with everything else as the sidebar has it. Targets share the work: what
matters in a position is how many points each player still needs, so without wipes the solution for one target holds
the solution for every smaller one. Head starts all come from one solution too.

A chance of a bust rescales the die: the outcomes that bust share that chance, and the others share the rest.
"""
_MOST_PLAYERS = 6
_HIGHEST_GUESS = 1_000_000
_MOST_POINTS = 100
_VALUES_NAMED = 3


class Varied(NamedTuple):
    label: str
    noun: str  # for the middle of a sentence
    lowest: int
    usual: int  # the highest value drawn at first
    highest: int


class Plotted(NamedTuple):
    label: str
    noun: str
    fields: tuple[str, ...]


class Swept(NamedTuple):
    """A row for each value that was solved, and the reason for each that has no answer."""

    table: pd.DataFrame
    refusals: dict[int, str]


VARIED = {
    "target": Varied("Target", "the target", 1, 100, pig.MAX_TARGET),
    "sides": Varied("Die sides", "the number of sides", 2, 20, dice.MAX_SIDES),
    "bust": Varied("Percentage of busts", "the percentage of busts", 1, 50, 99),
    "minimum_bank": Varied("Minimum to bank", "the minimum to bank", 0, 40, 1_000),
    "head_start": Varied("Second player's head start", "the head start", 0, 30, pig.MAX_TARGET),
    "players": Varied("Players", "the number of players", 2, 3, _MOST_PLAYERS),
}
PLOTTED = {
    "threshold": Plotted("Best threshold", "the best threshold", ("best_threshold",)),
    "turns": Plotted(
        "Turns, alone", "the mean number of turns at the best threshold", ("threshold_turns", "optimal_turns")
    ),
    "first": Plotted("First player's chance", "the first player's chance", ("first_player",)),
    "gain": Plotted(
        "Optimal play's edge", "optimal play's chance against the best threshold", ("optimal_against_threshold",)
    ),
    "length": Plotted(
        "Turns, two players", "the mean number of turns that two players take between them", ("game_turns",)
    ),
}
_NEED_OPPONENTS = {"head_start": ("first", "gain", "length"), "players": ("first",)}  # and the plots that each affects

VARY = OneOf("vary", "target", options={name: varied.label for name, varied in VARIED.items()})
PLOT = OneOf("plot", "first", options={name: plotted.label for name, plotted in PLOTTED.items()})
UPTO = Whole("upto", 100, low=0, high=pig.MAX_TARGET)


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    live.part(_show, rules, panel, VARY, PLOT)


def for_one_player(rules: pig.Rules, panel: DeltaGenerator) -> None:
    """For a link to a sweep on Threshold Averages."""
    options = {name: label for name, label in VARY.options.items() if name not in _NEED_OPPONENTS}
    _away_from_home(rules, panel, VARY.but(options=options), PLOT.but(default="threshold"))


def with_opponents(rules: pig.Rules, panel: DeltaGenerator) -> None:
    """For a link to a sweep on Multi-player Pig."""
    _away_from_home(rules, panel, VARY, PLOT)


def _away_from_home(rules: pig.Rules, panel: DeltaGenerator, what_to_vary: OneOf, what_to_plot: OneOf) -> None:
    with layout.refusals():
        _show(rules, panel, what_to_vary, what_to_plot)
    vary = what_to_vary.get()
    same_sweep = {  # in full, or House Rules would keep what the visitor last chose there
        controls.VIEW.name: "sweep",
        VARY.name: vary,
        PLOT.name: what_to_plot.but(options=_plots_for(vary)).get(),
        UPTO.name: UPTO.written(_upto_for(rules, vary).get()),
    }
    navigation.page_link(navigation.ENTRIES["house_rules"], "Open it in House Rules", has_icon=True, **same_sweep)


def _show(rules: pig.Rules, panel: DeltaGenerator, what_to_vary: OneOf, what_to_plot: OneOf) -> None:
    control, answer = layout.control_and_answer()
    with control, st.container(horizontal=True, gap="xsmall"):
        vary = what_to_vary.select("Vary")
        plot = what_to_plot.but(options=_plots_for(vary)).select("Plot")
    varied, plotted = VARIED[vary], PLOTTED[plot]
    with panel:
        upto = _upto_for(rules, vary).number(f"{varied.label} up to")
    if plot == "gain" and rules.last_turn:
        raise InvalidInput(f"{plotted.label} is not solved with a last turn. Turn that off, or plot something else.")

    values = _evenly_spread(varied.lowest, upto)
    with answer:
        swept = cached.solve("Solving each game", _sweep, rules, vary, values, plotted.fields)
        question = _question(rules, varied, plotted, last=swept.table.index[-1])
        if question.is_asked():
            return
        sentences = [_finding(swept.table, varied, plotted)]
        if (guessed := question.made()) is not None:
            sentences.append(_beside_the_last(guessed, swept.table, plotted))
        layout.finding(" ".join([*sentences, *_left_out(swept, varied, values)]))

    _picture(rules, swept.table, vary, plotted, values)
    layout.method(METHOD + figures.METHOD)


def _picture(rules: pig.Rules, swept: pd.DataFrame, vary: str, plotted: Plotted, values: range) -> None:
    varied = VARIED[vary]
    here = _present_value(rules, vary)
    if here is not None and not swept.index[0] <= here <= swept.index[-1]:
        here = None
    is_a_rule = vary not in _NEED_OPPONENTS
    click = chart.Click("point", {"setting": -1 if here is None else here}, partial(_play_by, rules, vary, values[-1]))
    heading = Heading(f"{plotted.label}, by {varied.noun}", scenarios.described(rules, apart_from=vary))
    table = swept.rename_axis(vary).reset_index()
    code = f"""
        games = pig.variations(rules, "{vary}", {_in_python(swept.index.tolist(), values.step)})
        table = pig.sweep(games, fields={list(plotted.fields)})
        print(table.to_string())
        chart = charts.sweep(table, "{varied.label}", here={here})
    """
    chart.show(
        sweep_plot(swept, varied.label, here=here, is_clickable=is_a_rule),
        heading,
        table,
        is_main=True,
        click=click if is_a_rule else None,
        python=partial(programs.whole, rules, code, heading),
        can_be_guessed=True,
    )
    if is_a_rule:
        st.caption(_caption(here))
    layout.folded_table(table, {field: "percent" if field in figures.CHANCES else "%.6g" for field in plotted.fields})


def _question(rules: pig.Rules, varied: Varied, plotted: Plotted, last: int) -> guess.Number:
    """It is about the last point that has an answer."""
    asked = f"When {varied.noun} is {last:,}, **what is {plotted.noun}?**"
    field = plotted.fields[0]
    if field in figures.CHANCES:
        return guess.of_a_chance(asked, about=rules)
    if field == "best_threshold":
        return guess.Number(asked, "Hold at", low=1, high=pig.MAX_TARGET, about=rules)
    return guess.Number(asked, "Turns", low=1, high=_HIGHEST_GUESS, is_whole=False, about=rules)


def _beside_the_last(guessed: float, table: pd.DataFrame, plotted: Plotted) -> str:
    field = plotted.fields[0]
    figure = float(table[field].iloc[-1])
    if field in figures.CHANCES:
        return guess.beside_a_chance(guessed, figure)
    if field == "best_threshold":
        return guesses.beside_a_threshold(int(guessed), int(figure))
    return guess.beside(guessed, figure, "turns")


def _plots_for(vary: str) -> dict[str, str]:
    return {name: PLOT.options[name] for name in _NEED_OPPONENTS.get(vary, PLOTTED)}


def _upto_for(rules: pig.Rules, vary: str) -> Whole:
    varied = VARIED[vary]
    upto = UPTO.but(default=varied.usual, low=varied.lowest, high=varied.highest)
    if vary == "target":
        return upto.but(default=max(varied.usual, rules.target))
    if vary == "head_start":
        return upto.but(high=rules.target - 1)
    return upto


def _evenly_spread(lowest: int, highest: int) -> range:
    """As many values as a chart can show, ending on the highest.

    >>> _evenly_spread(1, 20), _evenly_spread(1, 1000)
    (range(1, 21), range(10, 1001, 10))
    """
    step = every_few(highest - lowest + 1, _MOST_POINTS)
    first = lowest + (highest - lowest) % step
    return range(first, highest + 1, step)


def _caption(here: int | None) -> str:
    if here is None:
        return "Click a point to play by it."
    return "Click a point to play by it. The dashed line is the present rule."


def _sweep(
    rules: pig.Rules, vary: str, values: range, fields: tuple[str, ...], *, budget: Budget, progress: Progress
) -> Swept:
    refusals: dict[int, str] = {}

    def leave_out(value: int, refusal: Exception) -> None:
        refusals[value] = for_visitor(refusal)

    setups = pig.variations(rules, vary, values, on_refusal=leave_out)
    table = pig.sweep(setups, fields=fields, in_part=True, on_refusal=leave_out, budget=budget, progress=progress)
    return Swept(table, refusals)


def _finding(table: pd.DataFrame, varied: Varied, plotted: Plotted) -> str:
    field = plotted.fields[0]
    line = table[field]

    def shown(value: int) -> str:
        return figures.written(field, line[value])

    def places_of(figure: float) -> "pd.Index[int]":
        return table.index[np.isclose(line, figure, rtol=SAME_CHANCE, atol=0)]

    first, last = table.index[0], table.index[-1]
    if first == last:
        return f"When {varied.noun} is {first:,}, {plotted.noun} is **{shown(first)}** (exact)."
    lowest, highest = places_of(line.min()), places_of(line.max())
    if len(lowest) == len(table):
        change = f"stays at **{shown(first)}**"
    elif shown(lowest[0]) == shown(highest[0]):
        change = f"barely moves from **{shown(first)}**"
    elif shown(first) == shown(last):
        change = f"starts and ends at **{shown(first)}**"
    else:
        change = f"goes from **{shown(first)}** to **{shown(last)}**"
    sentence = f"As {varied.noun} goes from {first:,} to {last:,}, {plotted.noun} {change} (exact)."
    for word, places in (("lowest", lowest), ("highest", highest)):
        if shown(places[0]) not in (shown(first), shown(last)):
            sentence += f" It is {word} at {_some_of(places.tolist())}, with {shown(places[0])}."
    return sentence


def _some_of(values: Sequence[int]) -> str:
    """
    >>> _some_of([2, 3]), _some_of([2, 3, 5, 7])
    ('2 and 3', '2 and 3 higher values')
    """
    if len(values) > _VALUES_NAMED:
        return f"{values[0]:,} and {len(values) - 1} higher values"
    return words.listing([f"{value:,}" for value in values])


def _left_out(swept: Swept, varied: Varied, values: range) -> list[str]:
    """A sentence on the values that have no answer, and one on those for which there was no time."""
    sentences = []
    if refused := sorted(swept.refusals):
        cause = _cause(swept.refusals[refused[0]])
        sentences.append(f"There is no answer when {varied.noun} is {refused[0]:,}: {cause}.")
        if len(refused) > 1:
            sentences.append(f"There is none at {_some_of(refused[1:])} either.")
    if untried := [value for value in values if value not in swept.table.index and value not in swept.refusals]:
        sentences.append(f"From {untried[0]:,} on, there is too much to solve here.")
    return sentences


def _cause(refusal: str) -> str:
    """A refusal's first sentence, to go inside another. The advice that follows it is for a single game."""
    sentence = refusal.partition(". ")[0].removesuffix(".")
    return words.plain(sentence[:1].lower() + sentence[1:])


def _in_python(values: list[int], step: int) -> range | list[int]:
    evenly = range(values[0], values[-1] + 1, step)
    return evenly if len(evenly) == len(values) else values


def _present_value(rules: pig.Rules, vary: str) -> int | None:
    """Where the rules in force stand among the varied ones, if they do."""
    match vary:
        case "target":
            return rules.target
        case "minimum_bank":
            return rules.minimum_bank
        case "sides":
            faces = dice.faces_of(rules.die)
            return faces.sides if faces else None
        case "bust":
            busts = [each for each in rules.die.outcomes if each.effect in (pig.Effect.BUST, pig.Effect.HALVE)]
            percent = 100 * sum(bust.weight for bust in busts)
            return int(percent) if percent == int(percent) else None
    return None


def _play_by(rules: pig.Rules, vary: str, upto: int, point: dict[str, int]) -> None:
    value = int(point["setting"])
    clicked = pig.variations(rules, vary, [value])[value].rules
    rules_in_links.adopt(replace(clicked, last_turn=LAST_TURN.get()))  # a page for one player must pass that on
    _upto_for(clicked, vary).set(upto)  # or the range would shrink to a new target
