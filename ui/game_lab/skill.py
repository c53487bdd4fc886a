"""How much skill matters, and how long a game lasts: best play beside play at random."""

from contextlib import suppress
from typing import NamedTuple

import pandas as pd
import streamlit as st

from engine import game
from engine.budget import Budget, Progress
from engine.errors import InvalidInput, NotConverged
from engine.estimate import Estimate
from engine.lab import TableGame, Values
from ui import controls, layout
from ui.hosting import cached

from . import solved as solving
from .sharing import Rows
from .solved import Solved
from .wording import number

_GAMES = 10_000
_MOST_REPLIES = 4  # players who are each shown playing their best against the rest at random


class Play(NamedTuple):
    """One way of playing. It has no `solution` if its value has no bound."""

    title: str
    solution: game.Solution | None
    visits: dict[str, float]


def against_random(solved: Solved, rows: Rows) -> None:
    table = solved.scene.table
    plays = cached.solve("Playing at random", _plays, rows)
    best, random, *replies = plays
    layout.finding(_finding(table, best, random, replies))
    st.dataframe(pd.DataFrame([_summary(table, play) for play in plays]), hide_index=True, placeholder="")
    st.caption("Exact, or rounded where marked ≈. To play at random is to give each of your moves the same chance.")

    layout.section("Expected visits", "How often one game comes to each position. At an end, that is its chance.")
    reached = solved.reached
    columns = {
        name: [play.visits.get(position, 0.0) for position in reached]
        for name, play in (("best_play", best), ("at_random", random))
        if play.solution
    }
    layout.table(pd.DataFrame({"position": reached, **columns}), "game-visits", formats=dict.fromkeys(columns, "%.4g"))

    layout.section("Played out")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        seed = controls.seed()
    with layout.refusals():
        whose = "" if table.players == 1 else ", player 1"
        estimates = cached.solve("Simulating", _simulate, rows, seed)
        layout.figures(*(layout.Figure.simulated(title + whose, estimate) for title, estimate in estimates.items()))


def _plays(rows: Rows, *, budget: Budget, progress: Progress | None) -> list[Play]:
    table = solving.build(rows)
    players = range(table.players)
    at_random = {"Best play": [], "At random": list(players)}
    if table.players > 1:
        for player in players[:_MOST_REPLIES]:
            at_random[f"Only player {player + 1} plays their best"] = [other for other in players if other != player]
    plays = []
    for title, careless in at_random.items():
        try:
            solution, _ = solving.evaluate(table, dict.fromkeys(careless, table.at_random), budget, progress)
        except (InvalidInput, NotConverged):
            plays.append(Play(title, None, {}))
        else:
            plays.append(Play(title, solution, solution.visits(budget=budget, progress=progress)))
    return plays


def _simulate(rows: Rows, seed: int, *, budget: Budget, progress: Progress | None) -> dict[str, Estimate]:
    table = solving.build(rows)
    estimates = {}
    for title, policies in (("Best play", {}), ("At random", dict.fromkeys(range(table.players), table.at_random))):
        with suppress(InvalidInput):  # A value without a bound has been reported above.
            solution = game.evaluate(table, policies, budget=budget)
            estimates[title] = game.simulate(
                solution, games=_GAMES, seed=seed, budget=budget, progress=progress
            ).estimate
    return estimates


def _finding(table: TableGame, best: Play, random: Play, replies: list[Play]) -> str:
    if not any(isinstance(table.nodes[position], game.Choice) for position in table.nodes.keys() & best.visits.keys()):
        return f"Nobody has a choice, so skill plays no part. {_length(table, best)}"
    careless, careful = _values(table, random), _values(table, replies[0] if replies else best)
    if not (careless and careful):
        return f"Against play at random the game has no finite value. {_length(table, best)}"
    start = "Against play at random, player 1's best reply is worth" if replies else "Best play is worth"
    return (
        f"{start} **{number(careful[0])}**, and playing at random **{number(careless[0])}**: "
        f"skill adds **{number(careful[0] - careless[0])}**. {_length(table, best)}"
    )


def _length(table: TableGame, best: Play) -> str:
    choices, chances = (_count(table, best, kind) for kind in (game.Choice, game.Chance))
    events = f"{chances} chance event{'s' * (chances != '1')}"
    return f"With best play, an average game has {choices} choice{'s' * (choices != '1')} and {events}."


def _summary(table: TableGame, play: Play) -> dict[str, str]:
    values = [number(value) for value in _values(table, play)] or ["no finite value"] * table.players
    names = ["Value"] if table.players == 1 else [f"Player {player + 1}" for player in range(table.players)]
    lengths = {"Choices": _count(table, play, game.Choice), "Chance events": _count(table, play, game.Chance)}
    return {"Play": play.title, **dict(zip(names, values, strict=True)), **(lengths if play.solution else {})}


def _values(table: TableGame, play: Play) -> Values:
    return play.solution.value(table.start) if play.solution else ()


def _count(table: TableGame, play: Play, kind: type) -> str:
    """The expected visits to all the positions of one kind."""
    total = sum(play.visits.get(position, 0.0) for position, node in table.nodes.items() if isinstance(node, kind))
    return number(float(f"{total:.12g}"))
