"""The Odds view, for one set of rules, and the Compare view, for two."""

from functools import partial
from typing import NamedTuple

import pandas as pd
import streamlit as st

from engine import farkle
from engine.charts import farkle as charts
from engine.charts import races
from engine.distribution import Distribution
from ui import chart, controls, layout, words
from ui.hosting import cached
from ui.share import Heading

from . import house_rules, methods

_LENGTH = "One player's turns to the target, playing for the fewest"
_ABOUT_COPYING = "Then change A under Rules, and come back."
_WIDEST = 640  # pixels


class _Solved(NamedTuple):
    turn: farkle.TurnSolution
    length: Distribution
    race: farkle.RaceSolution


def show(rules: farkle.Rules) -> None:
    with st.sidebar:
        house_rules.choose("Rules")
    turn, length, race = _solved(rules)
    head_start = race.fair_head_start()
    fairest = (
        f"The fairest head start for the second is **{head_start:,}**, which makes it "
        f"{words.percent(race.chances((0, head_start))[0])}"
        if head_start
        else "No head start makes that fairer"
    )
    layout.finding(
        f"{house_rules.named(rules)}: the first of two players wins **{words.percent(race.chances()[0])}** of games. "
        f"{fairest} (exact)."
    )
    settings = f"Farkle, {house_rules.named(rules)}"
    chances = race.frame(most_scores=races.HEATMAP_SIDE)
    heading = Heading("The chance of winning, at the start of your turn", settings)
    with st.container(width=_WIDEST):
        chart.show(races.chance_map(chances, rules.target), heading, chances)
    if inside := layout.folded("How often does a throw bust?"):
        with inside:
            busts = turn.frame()
            chart.show(charts.bust_chances(busts), Heading("The chance of a bust in one throw", settings), busts)
    if inside := layout.folded(f"A turn averages {words.number(turn.expected_score)} points at best", "turn"):
        with inside:
            _turn_scores(turn, settings)
    if inside := layout.folded(f"A game averages {words.number(length.mean)} turns at best", "length"):
        with inside:
            _game_length(length, settings)
    layout.method(methods.ODDS)


def _turn_scores(turn: farkle.TurnSolution, settings: str) -> None:
    scores = cached.call(farkle.TurnSolution.scores, turn)
    st.markdown(f"Of such turns, {words.percent(scores.pmf(0), 1)} bust.")
    heading = Heading("A turn's score, playing for the most points", settings)
    chart.show(charts.distribution(scores.frame(), "Points", farkle.STEP), heading, scores.frame)


def _game_length(length: Distribution, settings: str) -> None:
    chart.show(charts.distribution(length.frame(), "Turns", 1), Heading(_LENGTH, settings), length.frame)
    if length.tail > 0.005:
        st.caption(f"{words.percent(length.tail)} of games are too long to draw.")


def compare(rules: farkle.Rules) -> None:
    answer = st.container()
    with st.container(horizontal=True, wrap=False, width=_WIDEST):
        house_rules.choose("Rules A", describes=False)
        other = house_rules.choose("Rules B", house_rules.OTHER, describes=False)
    with answer:
        solved = {
            f"{letter}: {house_rules.named(each)}": _solved(each) for letter, each in (("A", rules), ("B", other))
        }
        first, second = solved.values()
        layout.finding(
            f"At best, A takes **{words.number(first.length.mean)} turns** and "
            f"B **{words.number(second.length.mean)}**. "
            f"The first of two players wins {words.percent(first.race.chances()[0])} under A, and "
            f"{words.percent(second.race.chances()[0])} under B (exact)."
        )
    lengths = {name: each.length.frame() for name, each in solved.items()}
    chart.show(
        charts.two_lengths(lengths),
        Heading(_LENGTH, f"Farkle, {' and '.join(solved)}"),
        lambda: pd.concat([table.assign(rules=name) for name, table in lengths.items()], ignore_index=True),
        compare=partial(controls.button, "Copy A to B", "pin", _pin, help=_ABOUT_COPYING, size="small"),
    )
    layout.folded_table(
        lambda: pd.DataFrame({"A": _figures(first), "B": _figures(second)}).reset_index(names="figure"),
        label="More figures",
        file_name="farkle-compared",
    )
    layout.method(methods.ODDS)


def _pin() -> None:
    house_rules.adopt(house_rules.RULES.get(), house_rules.OTHER)


def _solved(rules: farkle.Rules) -> _Solved:
    race = cached.solve("Solving the game", farkle.solve_race, rules)
    solitaire = cached.solve("Finding the fewest turns", farkle.solve_solitaire, rules)
    length = cached.call(farkle.SolitaireSolution.length, solitaire)
    return _Solved(cached.solve("Solving a turn", farkle.solve_turn, rules), length, race)


def _figures(solved: _Solved) -> dict[str, str]:
    turn, length, race = solved
    return {
        "Six dice bust": words.percent(farkle.bust_chances(race.rules.scoring)[farkle.DICE]),
        "Points in a turn": words.number(turn.expected_score),
        "Turns to the target": words.number(length.mean),
        "Their standard deviation": words.number(length.sd),
        "The first player wins": words.percent(race.chances()[0]),
        "Fair head start": f"{race.fair_head_start():,}",
        **{f"Bank at, {dice} left": f"{total:,}" for dice, total in turn.bank_at().items()},
    }
