"""How much skill matters, and how long a game lasts: best play beside play at random."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import pandas as pd
import streamlit as st

from engine import game
from engine.budget import Budget, Progress
from engine.errors import InvalidInput, NotConverged
from engine.estimate import Estimate
from engine.lab import TableGame, Values
from ui import controls, layout, words
from ui.hosting import cached

from . import guessing
from . import solved as solving
from .open_table import OpenTable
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


def against_random(solved: Solved, open_table: OpenTable) -> None:
    table, rows = solved.scene.table, open_table.rows
    plays = cached.solve("Playing at random", _plays, rows, table.discount)
    best, random, *replies = plays
    sentences = [_finding(table, best, random, replies), guessing.verdict(solved, open_table), _length(table, best)]
    layout.finding(" ".join(filter(None, sentences)))
    st.table(pd.DataFrame([_summary(table, play) for play in plays]).fillna("").set_index("Play"))
    st.caption("Exact, or rounded where marked ≈. To play at random is to give each of your moves the same chance.")

    played_out = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        seed = controls.seed()
    with played_out, layout.refusals():
        whose = "" if table.players == 1 else ", player 1"
        estimates = cached.solve("Simulating", _simulate, rows, table.discount, seed)
        layout.figures(*(layout.Figure.simulated(title + whose, estimate) for title, estimate in estimates.items()))

    if inside := layout.folded("Expected visits"):
        with inside:
            _show_visits(solved.reached, {"best_play": best, "at_random": random})


def _show_visits(positions: list[str], plays: dict[str, Play]) -> None:
    st.caption("How often one game comes to each position. At an end, that is its chance.")
    columns = {
        name: [play.visits.get(position, 0.0) for position in positions]
        for name, play in plays.items()
        if play.solution
    }
    frame = pd.DataFrame({"position": positions, **columns})
    layout.table(frame, "game-visits", formats=dict.fromkeys(columns, "%.4g"))


def _plays(rows: Rows, discount: Fraction, *, budget: Budget, progress: Progress | None) -> list[Play]:
    """Best play, play at random, and then the best reply of each player who has a choice."""
    table = solving.build(rows, discount)
    players = range(table.players)

    def play(title: str, careless: Iterable[int]) -> Play:
        try:
            solution, _ = solving.evaluate(table, dict.fromkeys(careless, table.at_random), budget, progress)
        except (InvalidInput, NotConverged):
            return Play(title, None, {})
        return Play(title, solution, solution.visits(budget=budget, progress=progress))

    best = play("Best play", [])
    plays = [best, play("At random", players)]
    if table.players > 1:
        for mover in _movers(table, best)[:_MOST_REPLIES]:
            others = [player for player in players if player != mover]
            plays.append(play(f"Only player {mover + 1} plays their best", others))
    return plays


def _simulate(
    rows: Rows, discount: Fraction, seed: int, *, budget: Budget, progress: Progress | None
) -> dict[str, Estimate]:
    table = solving.build(rows, discount)
    estimates = {}
    for title, policies in (("Best play", {}), ("At random", dict.fromkeys(range(table.players), table.at_random))):
        with suppress(InvalidInput):  # A value without a bound has been reported above.
            solution = game.evaluate(table, policies, budget=budget)
            estimates[title] = game.simulate(
                solution, games=_GAMES, seed=seed, budget=budget, progress=progress
            ).estimate
    return estimates


def _finding(table: TableGame, best: Play, random: Play, replies: list[Play]) -> str:
    """What skill adds, for each player who has a choice."""
    movers = _movers(table, best)
    if not movers:
        return "Nobody has a choice, so skill plays no part."
    careless = _values(table, random)
    careful = [_values(table, play) for play in replies or [best]]
    if not (careless and all(careful)):
        return "Against play at random the game has no finite value."
    gains = [number(values[player] - careless[player]) for player, values in zip(movers, careful, strict=False)]
    first = movers[0]
    start = f"Against play at random, player {first + 1}'s best reply is worth" if replies else "Best play is worth"
    sentence = (
        f"{start} **{number(careful[0][first])}**, and playing at random **{number(careless[first])}**: "
        f"skill adds **{gains[0]}**."
    )
    others = [f"**{gain}** for player {player + 1}" for player, gain in zip(movers[1:], gains[1:], strict=False)]
    return f"{sentence} It adds {words.listing(others)}." if others else sentence


def _movers(table: TableGame, best: Play) -> list[int]:
    """The players who can come to a position with more than one move."""
    reached = [node for position, node in table.nodes.items() if position in best.visits]
    return sorted({node.player for node in reached if isinstance(node, game.Choice) and len(node.moves) > 1})


def _length(table: TableGame, best: Play) -> str:
    choices = _so_many(_count(table, best, game.Choice), "choice")
    events = _so_many(_count(table, best, game.Chance), "chance event")
    opening = "With best play"
    if table.discount < 1:
        going_on = number(table.discount)
        opening = f"The discount is played as a chance of {going_on} of going on after each step. With best play"
    return f"{opening}, an average game has {choices} and {events}."


def _so_many(count: str, thing: str) -> str:
    return f"1 {thing}" if count == "1" else f"{count} {thing}s"


def _summary(table: TableGame, play: Play) -> dict[str, str]:
    row = {"Play": play.title}
    values = _values(table, play)
    for player in range(table.players):
        heading = "Value" if table.players == 1 else f"Player {player + 1}"
        row[heading] = number(values[player]) if values else "no finite value"
    if play.solution:
        row["Choices"] = _count(table, play, game.Choice)
        row["Chance events"] = _count(table, play, game.Chance)
    return row


def _values(table: TableGame, play: Play) -> Values:
    return play.solution.value(table.start) if play.solution else ()


def _count(table: TableGame, play: Play, kind: type) -> str:
    """The expected visits to all the positions of one kind."""
    total = sum(play.visits.get(position, 0.0) for position, node in table.nodes.items() if isinstance(node, kind))
    return number(float(f"{total:.12g}"))
