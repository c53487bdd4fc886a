"""The view of a few seeded games, over the exact percentiles of the score."""

from functools import partial

import streamlit as st

from engine import charts, push_luck
from engine.charts.pig_solo import paths_plot
from ui import chart, controls, layout, live, words
from ui.state.parameters import Whole
from ui.views.derived import drawn_from, solved_from
from ui.views.paths import Games, as_a_table, caption, chart_table, took, turns_of

from . import method, player, programs, screen
from .chosen import Chosen

GAMES = Whole("paths", 10, low=1, high=200)
FOLLOWED = Whole("follow", 1, low=1, high=GAMES.high)

_METHOD = """
Each game has its own random stream, made from the seed and the game's number, so it stays the same however many you ask
for. The bands are not simulated: the chance of each score is carried forward a turn at a time, and a finished game
stays at the target.
"""


def show(chosen: Chosen) -> None:
    with st.sidebar:
        st.subheader("Simulation", anchor=False)
        number = GAMES.slider("Games")
        followed = FOLLOWED.but(high=number).number("Follow game")
        seed = controls.seed()
    live.part(_draw, chosen, Games(number, seed, followed))


def _draw(chosen: Chosen, games: Games) -> None:
    control, answer, picture = screen.places()
    with control:
        who = player.ask(chosen.rules)
    target = chosen.rules.target

    with picture:
        solved = who.solved()
        paths = solved_from("Playing the games", solved, push_luck.score_paths, games=games.number, seed=games.seed)
        turns = turns_of(paths)
        bands = drawn_from(solved, type(solved).score_quantiles, int(turns.max()), charts.LEVELS)
        heading = games.heading(programs.settings(chosen, who.in_words))
        code = f"""
            player = {who.in_python}
            paths = push_luck.score_paths(player, games={games.number}, seed={games.seed})
            turns = [len(path) - 1 for path in paths]
            print(min(turns), max(turns), f"{{player.expected_turns:.2f}}")
            bands = player.score_quantiles(max(turns), charts.LEVELS)
            chart = charts.sample_paths(paths, rules.target, bands=bands, chosen={games.followed})
        """
        chart.show(
            paths_plot(paths, target, bands=bands, chosen=games.followed),
            heading,
            partial(chart_table, paths, target, bands),
            is_main=True,
            python=partial(programs.whole, chosen, code, heading),
        )
    with answer:
        sentences = [f"With {who.in_words}, {took(turns)} (simulated, seed {games.seed})."]
        if who.threshold:  # the headline has the best play's
            sentences.append(f"The exact mean is **{words.number(solved.expected_turns)}**.")
        layout.finding(" ".join(sentences))

    st.caption(caption(paths, games.followed))
    as_a_table(paths, games.seed, heading)
    method.show(_METHOD)
