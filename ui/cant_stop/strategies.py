"""The heuristic against the Rule of 28, and against optimal play where that is known."""

import numpy as np
import pandas as pd
import streamlit as st

from engine import cant_stop
from engine.charts import cant_stop as charts
from engine.charts.common import BLUE, ORANGE, PINK
from ui import controls, layout, words
from ui.hosting import cached
from ui.state.parameters import Whole

from . import inputs, planners

GAMES = Whole("games", 50, low=10, high=2_000)
_COLOURS = (BLUE, ORANGE, PINK)
_METHOD = r"""
**The heuristic** solves each turn exactly against an estimate of the anchors' values. With $u_c$ a nearness that falls
with the steps that column $c$ still needs,

$$
\hat V = 1 + k \ln\Big(1 + 1 \Big/ \sum_{a<b<c} u_a u_b u_c\Big)^{3/4}
$$

Its figure has each game's luck taken out, which leaves the mean alone and narrows the interval.

**The Rule of 28** is for six-sided dice. With $d$ a column's distance from 7, each step this turn counts $d + 1$, and
so does each marker. With three markers out, add 2 if all are odd, subtract 2 if all are even, and add 4 if all are
below 8 or all above 6. Stop at 28, or on finishing a column; but throw again if that cannot bust, unless stopping
wins. Play the split with the highest sum of $6 - d$ for each step, less 6 for each new marker. The **count only**
reading does not stop for a finished column.
"""


def show(rules: cant_stop.Rules) -> None:
    method = planners.method()
    with st.sidebar:
        games = GAMES.scale("Games for each strategy")
        seed = controls.seed()
    with st.container(horizontal=True):
        start = cant_stop.Position.parse(inputs.progress_box(), inputs.markers_box())
    cant_stop.needs_in_play(rules, start)

    heuristic = cant_stop.Heuristic(rules)
    rule_of_28 = None
    strategies: list[cant_stop.Strategy] = [heuristic]
    if rules.sides == cant_stop.Rules().sides:
        rule_of_28 = cant_stop.RuleOf28(rules)
        strategies += [rule_of_28, cant_stop.RuleOf28(rules, stop_on_finish=False)]
    planner = planners.planner(rules, start, method)
    optimal = planner.value(start) if planner.is_exact else None
    played = {
        str(strategy): cached.solve(f"Playing: {strategy}", cant_stop.simulate, strategy, start, games=games, seed=seed)
        for strategy in strategies
    }

    sentence = (
        f"In simulated games, the heuristic takes **{words.with_margin(played[str(heuristic)].adjusted)} turns**."
    )
    if rule_of_28:
        sentence += f" The Rule of 28 takes {words.with_margin(played[str(rule_of_28)].adjusted)}."
    cards = [layout.Figure.simulated(name, games.adjusted) for name, games in played.items()]
    if optimal is not None:
        sentence += f" Optimal play takes {words.number(optimal)} on average."
        cards.insert(0, layout.Figure(str(planner), words.number(optimal, 4)))
    layout.finding(sentence)
    layout.figures(*cards)
    planners.offer_exact(planner, start, method)
    layout.section("How long games take", "The share of the simulated games that are over after so many turns.")
    shares = _finished_by(played)
    long_form = shares.melt("turns", var_name="strategy", value_name="share")
    layout.chart(charts.game_lengths(long_form, dict(zip(played, _COLOURS, strict=False))))
    layout.table(shares.rename(columns={"turns": "Turns"}), "cant_stop_games", formats=dict.fromkeys(played, "percent"))
    layout.method(_METHOD)


def _finished_by(played: dict[str, cant_stop.Simulation]) -> pd.DataFrame:
    turns = np.arange(1, max(games.results.max() for games in played.values()) + 1)
    shares = {name: (games.results <= turns[:, None]).mean(axis=1) for name, games in played.items()}
    return pd.DataFrame({"turns": turns} | shares)
