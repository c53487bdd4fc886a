"""The Odds view, for one set of rules, and the Compare view, for two."""

from typing import NamedTuple

import pandas as pd
import streamlit as st

from engine import farkle
from engine.charts import farkle as charts
from engine.distribution import Distribution
from ui import controls, layout, words
from ui.hosting import cached
from ui.layout import Figure

from . import house_rules, methods


class _Solved(NamedTuple):
    turn: farkle.TurnSolution
    length: Distribution
    race: farkle.RaceSolution


def show(rules: farkle.Rules) -> None:
    with st.sidebar:
        house_rules.choose("Rules")
    turn, length, race = _solved(rules)
    scores, head_start = cached.call(farkle.TurnSolution.scores, turn), race.fair_head_start()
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
    layout.figures(
        Figure("Points in a turn, at best", words.number(turn.expected_score)),
        Figure("Such turns that bust", words.percent(scores.pmf(0), 1)),
        Figure(f"Turns to {rules.target:,}, at best", words.number(length.mean)),
    )
    left, right = st.columns(2, gap="medium")
    with left:
        layout.section("The chance of a bust", "For one throw (exact).")
        layout.chart(charts.bust_chances(turn.frame()))
        layout.download_csv(turn.frame(), "farkle-busts")
    with right:
        layout.section("A turn's score", "Playing for the most points (exact).")
        layout.chart(charts.distribution(scores.frame(), "Points", farkle.STEP))
        layout.download_csv(scores.frame(), "farkle-turn-scores")
    left, right = st.columns(2, gap="medium")
    with left:
        beyond = f" {words.percent(length.tail)} of games are too long to draw." if length.tail > 0.005 else ""
        layout.section("A game's length", f"One player's turns to the target, playing for the fewest (exact).{beyond}")
        layout.chart(charts.distribution(length.frame(), "Turns", 1))
        layout.download_csv(length.frame(), "farkle-game-length")
    with right:
        layout.section("The chance of winning", "At the start of your turn, against one opponent (exact).")
        chances = race.frame(most_scores=charts.HEATMAP_SIDE)
        layout.chart(charts.chance_heatmap(chances, rules.target))
        layout.download_csv(chances, "farkle-chances")
    layout.method(methods.ODDS)


def compare(rules: farkle.Rules) -> None:
    with st.container(horizontal=True):
        with st.container(width=340):
            house_rules.choose("Rules A")
        with st.container(width=340):
            other = house_rules.choose("Rules B", house_rules.OTHER)
    controls.button("Copy A to B", "pin", _pin, help="Then change A under Rules, and come back.")
    solved = {f"{letter}: {house_rules.named(each)}": _solved(each) for letter, each in (("A", rules), ("B", other))}
    first, second = solved.values()
    layout.finding(
        f"At best, A takes **{words.number(first.length.mean)} turns** and B **{words.number(second.length.mean)}**. "
        f"The first of two players wins {words.percent(first.race.chances()[0])} under A, and "
        f"{words.percent(second.race.chances()[0])} under B (exact)."
    )
    table = pd.DataFrame({"A": _figures(first), "B": _figures(second)}).reset_index(names="exact figure")
    layout.table(table, "farkle-compared", rows=len(table))
    layout.section("A game's length", "One player's turns to the target, playing for the fewest (exact).")
    layout.chart(charts.two_lengths({name: each.length.frame() for name, each in solved.items()}))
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
