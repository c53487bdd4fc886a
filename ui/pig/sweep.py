"""The tab "Sweep" of House Rules, which varies one rule and plots one figure."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import InvalidInput, pig
from engine.budget import Budget, Progress
from engine.charts.pig_sweeps import sweep_plot
from engine.errors import for_visitor
from ui import chart, controls, guess, layout, live, navigation
from ui.hosting import cached
from ui.share import Heading
from ui.state.parameters import OneOf, Whole
from ui.views import sweeps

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

    values = sweeps.evenly_spread(varied.lowest, upto, _MOST_POINTS)
    with answer:
        swept = cached.solve("Solving each game", _sweep, rules, vary, values, plotted.fields)
        question = _question(rules, varied, plotted, last=swept.table.index[-1])
        if question.is_asked():
            return
        field = plotted.fields[0]
        sentences = [sweeps.finding(swept.table[field], varied.noun, plotted.noun, partial(figures.written, field))]
        if (guessed := question.made()) is not None:
            sentences.append(_beside_the_last(guessed, swept.table, plotted))
        layout.finding(" ".join([*sentences, *sweeps.left_out(swept, varied.noun, values)]))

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


def _caption(here: int | None) -> str:
    if here is None:
        return "Click a point to play by it."
    return "Click a point to play by it. The dashed line is the present rule."


def _sweep(
    rules: pig.Rules, vary: str, values: range, fields: tuple[str, ...], *, budget: Budget, progress: Progress
) -> sweeps.Swept:
    refusals: dict[float, str] = {}

    def leave_out(value: int, refusal: Exception) -> None:
        refusals[value] = for_visitor(refusal)

    setups = pig.variations(rules, vary, values, on_refusal=leave_out)
    table = pig.sweep(setups, fields=fields, in_part=True, on_refusal=leave_out, budget=budget, progress=progress)
    return sweeps.Swept(table, refusals)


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
