"""The views of the rolls needed, the convergence and a cycle. Each may draw on the board's `picture`."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.backgammon import CHECKERS, HOME, RESIDUAL, BearoffSolution, Cycle, pips, rearmost, rolls_frame, write_roll
from engine.charts import backgammon as charts
from engine.reading.spreadsheet import to_csv

from .. import layout, words
from . import board, methods, solved
from .parameters import TURN
from .setup import Setup, example_button, note_ignored, pip_counts


def rolls(setup: Setup) -> None:
    position = setup.position
    both = {"You": position.mover, "Opponent": position.opponent}
    sides = {player: side for player, side in both.items() if 0 < rearmost(side) <= HOME and not position.has_contact}
    if not sides:
        layout.finding("Rolls are counted once a player has all their checkers home, and can no longer be hit.")
        example_button("See a full bear-off", "A full bear-off", "rolls")
        return
    solution = solved.bearoff()
    needed = {player: solution.rolls(side) for player, side in sides.items()}

    subjects = {"You": "you need", "Opponent": "the opponent needs"}
    means = words.listing([f"{subjects[player]} **{each.mean:.3f} rolls**" for player, each in needed.items()])
    race = ""
    if len(sides) == 2:
        chance = words.percent(solution.approximate_win_probability(position.mover, position.opponent))
        race = f" You roll first, and your chance of winning is **approximately {chance}**."
    layout.finding(f"On average {means}.{race}")
    note_ignored(setup)
    layout.figures(
        *(
            layout.Figure(
                "Your effective pips" if player == "You" else "Their effective pips",
                f"{solution.effective_pips(side):.2f}",
                f"Exact: {words.count(pips(side), 'pip')} and {solution.wastage(side):.2f} wastage",
            )
            for player, side in sides.items()
        )
    )
    table = rolls_frame(needed)
    layout.chart(charts.rolls(table))
    shown = table.set_axis(["Player", "Rolls", "Chance", "This many or fewer"], axis=1)
    layout.table(shown, "rolls", formats={"Chance": "%.6g", "This many or fewer": "%.6g"})
    layout.download("Download every bear-off position", lambda: _all_bearoffs(solution), "bearoffs.csv", "text/csv")
    layout.method(methods.ONE_SIDED)


def convergence(setup: Setup) -> None:
    if setup.checkers == CHECKERS or setup.position.is_over:
        layout.finding("A bear-off is solved in one pass. Hits make cycles, so **hypergammon** takes many rounds.")
        example_button("See hypergammon converge", "Hypergammon's first roll", "convergence")
        return
    solution = solved.hypergammon(setup)
    layout.finding(
        f"After **{solution.rounds} rounds**, every equity meets its equation to within **{solution.residual:.1e}**. "
        f"The first player to roll wins {solution.equity():+.4f} points a game."
    )
    note_ignored(setup)
    note = f"Exact to a residual of {RESIDUAL:.0e}".replace("e-0", "e-")
    layout.figures(
        layout.Figure("Equity of this position", f"{solution.equity(setup.position):+.6f}", note),
        layout.Figure("Chance of winning", words.percent(solution.win_probability(setup.position), 4), note),
    )
    layout.chart(charts.convergence(solution.frame(), RESIDUAL))
    shown = solution.frame().set_axis(["Round", "Largest change", "Equity at the start"], axis=1)
    layout.table(shown, "convergence", formats={"Largest change": "%.2e", "Equity at the start": "%+.10f"})
    layout.method(methods.HYPERGAMMON)


def cycle(setup: Setup, picture: DeltaGenerator, under_picture: DeltaGenerator, description: DeltaGenerator) -> None:
    found = solved.cycle(setup)
    layout.finding(_cycle_finding(setup, found))
    note_ignored(setup)
    if found.turns:
        with under_picture:
            _step_through(found, setup, picture, description)
        layout.chart(charts.pip_counts(_pip_counts(found)))
        table = found.frame().replace({"player": {"mover": "You", "opponent": "Opponent"}})
        layout.table(table.set_axis(["Turn", "Player", "Roll", "Play", "Resulting ID"], axis=1), "cycle")
    else:
        example_button("See a cycle from the opening", "A cycle from the opening", "cycle")
    layout.method(methods.CYCLE)


def _all_bearoffs(solution: BearoffSolution) -> str:
    return "\ufeff" + to_csv(solution.frame())


def _cycle_finding(setup: Setup, found: Cycle) -> str:
    if found.turns:
        hits = sum(move.hits for turn in found.turns for move in turn.play.moves)
        how = f"with {words.count(hits, 'hit')}" if hits else "in which neither player can move"
        shortest = " No cycle is shorter." if found.is_exhaustive else ""
        return (
            f"This position comes back after **{len(found.turns)} turns**, {how}.{shortest} "
            f"The chance of these rolls is exactly 1 in {round(1 / found.probability):,}."
        )
    if not setup.position.has_contact:
        return "This position **cannot come back**: nothing can be hit, so the pip counts only fall."
    if found.is_exhaustive:
        return "This position **cannot come back**: every sequence of rolls and plays was tried."
    return "A bounded search found **no cycle** from this position. There may be one that moves more checkers."


def _step_through(found: Cycle, setup: Setup, picture: DeltaGenerator, description: DeltaGenerator) -> None:
    number = TURN.but(high=len(found.turns) + 1).slider("Turn of the cycle")
    if number > len(found.turns):
        picture.image(board.picture(found.turns[-1].play.result, setup.checkers), width="stretch")
        st.markdown("The same position again, and you are on roll.")
        return
    turn = found.turns[number - 1]
    yours = number % 2 == 1
    picture.image(
        board.picture(turn.position, setup.checkers, turn.roll, turn.play.moves, yours=yours), width="stretch"
    )
    if number > 1:
        counts = pip_counts(turn.position if yours else turn.position.swapped())
        description.markdown(f"{counts}\n\nPosition ID: `{turn.position.id}`")
    numbering = "" if yours or not turn.play.moves else ", counting from their side"
    who = "You roll" if yours else "The opponent rolls"
    st.markdown(f"{who} {write_roll(turn.roll)}: **{words.plain(turn.play)}**{numbering}.")


def _pip_counts(found: Cycle) -> pd.DataFrame:
    positions = [found.turns[0].position, *(turn.play.result for turn in found.turns)]
    rows = []
    for number, position in enumerate(positions):
        from_your_side = position if number % 2 == 0 else position.swapped()
        for player, count in zip(charts.PLAYERS, from_your_side.pips, strict=True):
            rows.append((number, player, count))
    return pd.DataFrame(rows, columns=["turn", "player", "pips"])
