"""The view of the number of turns in a game: exact, over a simulation."""

from functools import partial

import streamlit as st

from engine import TooLarge, push_luck
from engine.budget import Budget, Progress
from engine.charts.pig_lengths import histogram_plot
from engine.distribution import Distribution
from ui import chart, controls, layout, live, words
from ui.state.parameters import Whole
from ui.views import turn_counts
from ui.views.derived import drawn_from, solved_from
from ui.views.turn_counts import Sample

from . import method, player, programs, screen
from .chosen import Chosen
from .player import Player, Solo

GAMES = Whole("games", 1_000, low=1, high=1_000_000)

_METHOD = """
A plan gives the exact distribution of a turn's score. Carrying the chance of each score forward, a turn at a time,
gives the number of turns. The first of the simulated games are those that Paths draws.
"""


def show(chosen: Chosen) -> None:
    with st.sidebar:
        st.subheader("Simulation", anchor=False)
        games = GAMES.scale("Games")
        seed = controls.seed()
    live.part(_draw, chosen, games, seed)


def _draw(chosen: Chosen, games: int, seed: int) -> None:
    control, answer, picture = screen.places()
    with control:
        who = player.ask(chosen.rules)
    settings = programs.settings(chosen, who.in_words)

    with picture:
        solved = who.solved()
        exact = drawn_from(solved, type(solved).length)
        line = turn_counts.if_drawable(exact)
        sample = _sample_if_possible(solved, games, seed)
        counts = sample.counts if sample else None
        table = partial(turn_counts.chart_table, line, counts)
        has_chart = line is not None or sample is not None
        if has_chart:
            heading = turn_counts.heading(settings, line, sample)
            program = partial(programs.whole, chosen, _code(who, line, sample), heading)
            chart.show(histogram_plot(line, counts), heading, table, is_main=True, python=program)
    with answer:
        finding = f"With {who.in_words}: **{words.number(exact.mean)} turns** on average (exact)."
        layout.finding(f"{finding} {sample.sentence}" if sample else finding)

    if inside := layout.folded("What one turn scores"):
        with inside, layout.refusals():
            code = f"""
                scores = {who.in_python}.first_turn()
                print(f"{{scores.mean:.2f}}")
                chart = charts.turn_scores(scores)
            """
            scores = drawn_from(solved, type(solved).first_turn)
            turn_counts.first_turn(scores, settings, partial(programs.whole, chosen, code))
    if has_chart:
        layout.folded_table(table, turn_counts.BAR_FORMATS)
    method.show(_METHOD)


def _sample_if_possible(solved: Solo, games: int, seed: int) -> Sample | None:
    try:
        return solved_from("Simulating", solved, _simulate, games=games, seed=seed)
    except TooLarge as too_long:
        st.warning(words.plain(too_long))
        return None


def _simulate(solved: Solo, games: int, seed: int, *, budget: Budget, progress: Progress) -> Sample:
    simulation = push_luck.simulate(solved, games=games, seed=seed, budget=budget, progress=progress)
    return Sample(simulation.estimate, simulation.tally())


def _code(who: Player, line: Distribution | None, sample: Sample | None) -> str:
    code = [f"player = {who.in_python}", 'print(f"{player.expected_turns:.2f}")']
    drawn = ["None" if line is None else "player.length()"]
    if sample:
        code.append(f"sample = push_luck.simulate(player, games={sample.estimate.games}, seed={sample.estimate.seed})")
        code.append('print(f"{sample.estimate.mean:.2f} ± {sample.estimate.margin:.2f}")')
        drawn.append("sample.tally()")
    code.append(f"chart = charts.turns_histogram({', '.join(drawn)})")
    return "\n".join(code)
