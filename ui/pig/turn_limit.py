"""The view of the Multi-player Pig page with a limit on turns."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import charts, pig
from ui import layout, words
from ui.hosting import cached
from ui.state.parameters import OneOf

from . import maps, position, scenarios, sidebar, takeaway
from .parameters import TURNS
from .scenarios import Scenario
from .takeaway import Heading

TURNS_OF_BOTH = TURNS.but(default=40, high=200)
UNFINISHED = OneOf("unfinished", "draw", options={"draw": "Half a win each", "leader": "The leader wins"})

METHOD = r"""
$E[x, y, n]$ is the chance of the player on move, at score $x$ against $y$, with $n$ turns left between the two:

$$
E[x, y, n] = \max_{\text{plans}}\ \mathbb{E}\big[1 - E[y, x', n - 1]\big]
$$

where $x'$ is the score after the turn. $E[x, y, 0]$ is ½, or goes to the leader. Every turn lowers $n$, so there are no
cycles, and the values tend to those of the endless game.
"""


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    with panel:
        turns = TURNS_OF_BOTH.slider("Turns left, both players'")
        ending = UNFINISHED.radio("An unfinished game")
    with st.container(horizontal=True):
        scores = position.scores(rules, ["Your score", "Opponent's score"])
        total = position.turn_total(rules.target)
    score, opponent = scores
    left = f"{words.count(turns, 'turn')} left"
    if sidebar.is_guessing(f"At {score:,} against {opponent:,}, with {left}: **which total would you hold at?**"):
        return

    horizon = cached.solve("Solving the game", pig.solve_horizon, rules, turns, unfinished=ending)
    endless = cached.solve("Solving the endless game", pig.solve_race, rules).chances(scores)[0]
    counting = ", and an unfinished game as half a win" if ending == "draw" else ""
    layout.finding(f"{maps.verdict(horizon, scores, total)} Exact, with {left}{counting}.")

    current = Scenario(rules, "leader" if ending == "leader" else "limit", turns, (opponent,))
    here = (score, total)
    comparison = maps.compared(horizon, current)
    _, heading = maps.show(horizon, current, here)

    table = pd.DataFrame({"turns": range(turns + 1), "win_probability": horizon.values(scores)})
    picture = charts.by_turns(table, limit=endless)
    takeaway.chart(picture, _growing_limit(rules, score, opponent, ending), table.assign(endless_game=endless))
    st.caption(
        f"As your turn starts, E[{score}, {opponent}, {turns}] = {horizon.value(scores):.6f}, "
        f"against {endless:.6f} in the endless game."
    )
    takeaway.folded_table(table, {"win_probability": "%.10f"})
    takeaway.in_python(comparison or maps.program(current, heading, f"solution.value({scores}):.6f", here))
    layout.method(METHOD + scenarios.twists_note(rules))


def _growing_limit(rules: pig.Rules, score: int, opponent: int, ending: str) -> Heading:
    settings = f"{scenarios.described(rules)}, at {score:,} against {opponent:,}"
    return Heading(
        "Your chance as the limit grows", settings, f"Exact. Unfinished: {UNFINISHED.options[ending].lower()}"
    )
