"""The tab "Compare": the rules in force beside another set."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import charts, pig
from engine.budget import Budget, Progress
from engine.charts.pig_sweeps import FIELDS
from ui import chart, controls, guess, layout, live, words
from ui.hosting import cached
from ui.pig import figures, programs, rules_in_links, scenarios
from ui.pig.dice import DieChoice, NamedDie
from ui.share import Heading
from ui.state.parameters import Flag, Whole

OTHER_DIE = DieChoice("other", NamedDie.from_preset("two-dice"))
OTHER_TARGET = Whole("other_target", 100, low=1, high=pig.MAX_TARGET)
OTHER_MINIMUM = Whole("other_minimum", 0, low=0, high=pig.MAX_TARGET)
OTHER_SAFE = Flag("other_safe", False)
OTHER_LAST_TURN = Flag("other_last_turn", False)

_TITLE = "Turns at each threshold"


class _AtBest(NamedTuple):
    """The `turns` that one optimal player takes, and the chance that the first of two wins."""

    turns: float
    first_player: float


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    live.part(_show, rules, panel)


def _show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    control, answer = layout.control_and_answer()
    with control:
        die = OTHER_DIE.select("Compare with", on_change=_leave_out_a_usual_target)
    with panel:
        other = _other_rules(die)
    ours, theirs = _name(rules), _name(other)

    asked = f"**Which game is quicker**: A, {ours}, or B, {theirs}?"
    question = guess.Pick(asked, {"a": "A", "b": "B"}, about=(rules, other))
    with answer:
        if question.is_asked():
            return
        a, b = (cached.solve("Solving both games", _at_best, each) for each in (rules, other))
        layout.finding(
            f"At best, A, {ours}, takes **{words.number(a.turns)} turns** and the first player wins "
            f"**{words.percent(a.first_player)}**. B, {theirs}, takes **{words.number(b.turns)}**, with "
            f"**{words.percent(b.first_player)}** (exact). {_beside(question.made(), a, b)}"
        )
    if die.preset == "skunk":
        st.caption("SKUNK has five turns and no target. This compares a race with its dice, which is Two-Dice Pig.")

    both = {f"A: {ours}": rules, f"B: {theirs}": other}
    _picture(both)
    _side_by_side(both)
    layout.method(figures.METHOD)


def _at_best(rules: pig.Rules, *, budget: Budget, progress: Progress) -> _AtBest:
    first_player = pig.solve_race(rules, budget=budget, progress=progress).chances()[0]
    return _AtBest(pig.solve_solitaire(rules, budget=budget).expected_turns, first_player)


def _beside(guessed: str | None, a: _AtBest, b: _AtBest) -> str:
    if guessed is None:
        return ""
    picked, other = (a, b) if guessed == "a" else (b, a)
    gap = words.number(abs(picked.turns - other.turns))
    if gap == words.number(0):
        outcome = "and neither is quicker"
    elif picked.turns < other.turns:
        outcome = f"which is right, by {gap} turns"
    else:
        outcome = f"which takes {gap} turns more"
    return f"You guessed **{guessed.upper()}**, {outcome}."


def _picture(both: Mapping[str, pig.Rules]) -> None:
    curves = {name: cached.solve("Trying every threshold", pig.threshold_averages, each) for name, each in both.items()}
    heading = Heading(_TITLE, "")
    chart.show(
        charts.thresholds_compared(curves),
        heading,
        partial(_table, curves),
        is_main=True,
        python=partial(_program, both, heading),
        can_be_guessed=True,
    )


def _table(curves: Mapping[str, pig.ThresholdAverages]) -> pd.DataFrame:
    tables = []
    for name, curve in curves.items():
        table = curve.frame()
        tables.append(table.assign(scenario=name, is_held=table.threshold == curve.best))
    return pd.concat(tables, ignore_index=True)


def _program(both: Mapping[str, pig.Rules], heading: Heading) -> str:
    (ours, rules), (theirs, other) = both.items()
    code = f"""
        other = {programs.rules_in_python(other)}
        games = {{"{ours}": rules, "{theirs}": other}}
        print(pig.sweep(games).T.to_string())
        chart = charts.thresholds_compared({{name: pig.threshold_averages(each) for name, each in games.items()}})
    """
    return programs.whole(rules, code, heading)


def _side_by_side(both: Mapping[str, pig.Rules]) -> None:
    """Every figure that a sweep can plot."""
    inside = layout.folded("Side by side")
    if not inside:
        return
    with inside, layout.refusals():
        solved = cached.solve("Solving both games", _every_figure, tuple(both.items()))
        rows = {
            figures.name(field): [figures.written(field, figure, 3) for figure in solved[field]] for field in FIELDS
        }
        st.table(pd.DataFrame.from_dict(rows, orient="index", columns=[words.plain(name) for name in both]))
        layout.download_csv(solved.reset_index(), "comparison")


def _every_figure(games: tuple[tuple[str, pig.Rules], ...], *, budget: Budget, progress: Progress) -> pd.DataFrame:
    table: pd.DataFrame = pig.sweep(dict(games), fields=FIELDS, budget=budget, progress=progress)
    return table


def _other_rules(other: NamedDie) -> pig.Rules:
    st.subheader("Rules of B", anchor=False)
    target = OTHER_TARGET.but(default=other.usual_target).number("Its target")
    with st.expander("Its twists"):
        minimum = OTHER_MINIMUM.number("Its minimum to bank")
        is_safe = OTHER_SAFE.toggle("It has a safe first throw")
        last_turn = OTHER_LAST_TURN.toggle("It has a last turn to answer")
    controls.button("Copy A to B", "pin", _pin, help="Then change either, and compare.", width="stretch")
    return pig.Rules(target, other.die, last_turn=last_turn, minimum_bank=minimum, safe_first_throw=is_safe)


def _leave_out_a_usual_target(die: NamedDie) -> None:
    if OTHER_TARGET.text == OTHER_TARGET.written(die.usual_target):
        OTHER_TARGET.clear()


def _pin() -> None:
    rules = rules_in_links.in_force()
    die = NamedDie.of(rules.die)
    OTHER_DIE.set(die)
    OTHER_TARGET.but(default=die.usual_target).set(rules.target)
    OTHER_LAST_TURN.set(rules.last_turn)
    OTHER_MINIMUM.set(rules.minimum_bank)
    OTHER_SAFE.set(rules.safe_first_throw)


def _name(rules: pig.Rules) -> str:
    game = "Pig" if rules.die == pig.Rules().die else scenarios.die_name(rules.die)
    twists = []
    if rules.minimum_bank:
        twists.append(f"a minimum of {rules.minimum_bank:,}")
    if rules.safe_first_throw:
        twists.append("a safe first throw")
    if rules.last_turn:
        twists.append("a last turn")
    name = f"{game} to {rules.target:,}"
    return f"{name} with {words.listing(twists)}" if twists else name
