"""The view of the Multi-player Pig page with a limit on turns."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.charts.pig_turns import by_turns_plot
from ui import chart, layout, live, words
from ui.hosting import cached
from ui.share import Heading
from ui.state.parameters import OneOf

from . import maps, position, race_guess, scenarios
from .parameters import TURNS
from .scenarios import Scenario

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
    live.part(_at_a_position, rules, turns, ending)


def _at_a_position(rules: pig.Rules, turns: int, ending: str) -> None:
    control, answer = layout.control_and_answer()
    with control:
        here = position.from_the_start(rules, ["Opponent"])
    scores, total = here
    current = Scenario(rules, "leader" if ending == "leader" else "limit", turns, scores[1:])
    if_unfinished = "the leader wins" if ending == "leader" else "each gets half a win"
    limit = f"{words.count(turns, 'turn')} left in all, after which {if_unfinished}"

    with answer:
        question = race_guess.threshold(here, rules, current, f"The game has {limit}.")
        if question.is_asked():
            return
        horizon = cached.solve("Solving the game", pig.solve_horizon, rules, turns, unfinished=ending)
        advice = f"{here.in_words} {maps.advice(horizon, scores, total)} Exact, with {limit}."
        layout.finding(f"{advice} {race_guess.judged(question, horizon, here)}".strip())

    maps.main_chart(horizon, current, f'print(f"{{solution.value({scores}):.6f}}")', (scores[0], total))
    endless = cached.solve("Solving the endless game", pig.solve_race, rules).advise(scores, 0)[0].value
    st.markdown(
        f"As your turn starts, your chance is E[{scores[0]}, {scores[1]}, {turns}] = {horizon.value(scores):.6f}, "
        f"against {endless:.6f} in the endless game. {maps.pockets(horizon, scores, total)}"
    )
    if inside := layout.folded("With fewer turns"):
        with inside:
            _fewer_turns(horizon, current, scores, endless)
    layout.method(METHOD + scenarios.twists_note(rules))


def _fewer_turns(horizon: pig.HorizonSolution, current: Scenario, scores: tuple[int, ...], endless: float) -> None:
    table = pd.DataFrame({"turns": range(horizon.turns + 1), "win_probability": horizon.values(scores)})
    settings = f"{scenarios.described(current.rules)}, at {scores[0]:,} against {scores[1]:,}"
    note = f"Exact. Unfinished: {UNFINISHED.options[UNFINISHED.get()].lower()}"
    heading = Heading("Your chance as the limit grows", settings, note)
    chart.show(by_turns_plot(table, limit=endless), heading, table.assign(endless_game=endless))
    layout.table(table, "by_turns", formats={"win_probability": "%.10f"}, download=False)
