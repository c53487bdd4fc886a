"""Advice for winning, set beside the advice for points. The To win and Two players views share it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pandas as pd
import streamlit as st

from engine import TooLarge, yahtzee
from engine.charts import yahtzee as charts
from engine.yahtzee import Move, Turn
from ui import chart, controls, layout, words
from ui.share import Heading

from . import moves, solved
from .scene import Scene
from .table import Adviser
from .table_top import TableTop, next_step

TOO_EARLY = (TooLarge, solved.NeedsClick)


class Outlook(NamedTuple):
    """The mover's `chance` at the start of the turn, and the `turn` solved for it. A full card has no turn."""

    chance: float
    turn: Turn | None
    aim: str  # in words, for a chart that has left the page
    is_exact: bool = True

    @property
    def note(self) -> str:
        return "Exact" if self.is_exact else "Approximation"

    def worded(self, chance: float) -> str:
        kind = "an exact" if self.is_exact else "an approximate"
        return f"{kind} chance of **{words.percent(chance)}**"


def adviser(outlook_at: Callable[[Scene], Outlook]) -> Adviser:
    def advise(now: Scene) -> Sequence[Move]:
        try:
            return advice_for(now, outlook_at(now))
        except TOO_EARLY:
            return ()

    return advise


def advice_for(now: Scene, outlook: Outlook) -> list[Move]:
    """Of moves that tie for the best chance, as all do in a game that is settled, more points come first."""
    if not (now.awaits_move and outlook.turn):
        return []
    points_lost = {move.choice: move.cost for move in _for_points(now)}
    return sorted(outlook.turn.advise(now.dice, now.rerolls), key=lambda move: (move.cost, points_lost[move.choice]))


def show(top: TableTop, now: Scene, outlook: Outlook, overall: Callable[[], str]) -> None:
    """Draw the game with its advice. The sentence on the game `overall` may take a solve, and so is folded."""
    with top.working:
        advice = advice_for(now, outlook)
    if advice:
        verdict = f"**{advice[0]}**, for {outlook.worded(advice[0].value)}. {next_step(now, advice)}"
    else:
        verdict = f"**{next_step(now)}** The turn starts with {outlook.worded(outlook.chance)}."
    top.draw(now, verdict, advice)
    with top.analysis:
        with st.container(gap="xsmall"):
            if advice:
                _show_moves(now, outlook, advice)
        if inside := layout.folded("The whole turn"):
            with inside:
                st.markdown(overall())
                _show_departures(now, outlook)


def show_too_early(top: TableTop, now: Scene, why: Exception) -> None:
    """A card with many open boxes is no mistake. Offer the long solve if it fits, and an endgame in any case."""
    if isinstance(why, solved.NeedsClick):
        wait = "about a minute" if why.seconds > 40 else "under a minute"
        top.draw(now, f"**So early a card takes {wait} to solve.** A tap stops it. Later turns are quick.")
        with top.verdict:
            controls.button("Solve it now", "solve_opening", solved.ask_for_long_solve, type="primary")
    else:
        top.draw(now, "**Fill in more of the card first.** Until then, the Advisor plays for points.")
        top.analysis.warning(words.plain(why), icon=":material/edit_note:")
    with top.analysis:
        controls.button("Try an example endgame", "try_example", top.table.load_example)


def _for_points(now: Scene) -> Sequence[Move]:
    return solved.turn_for_points(now.rules, now.card).advise(now.dice, now.rerolls)


def _show_moves(now: Scene, outlook: Outlook, advice: Sequence[Move]) -> None:
    for_points = {move.choice: move for move in _for_points(now)}
    lost = "Percentage points lost"

    def table() -> pd.DataFrame:
        rows = [
            (str(move), 100 * move.cost, 100 * move.value, for_points[move.choice].value, for_points[move.choice].cost)
            for move in advice
        ]
        return pd.DataFrame(rows, columns=["Move", "Cost", "Chance, %", "Expected final score", "Points given up"])

    best = advice[0]
    greedy = next(move for move in advice if not for_points[move.choice].cost)
    compared = f"“{best}” gives the most points too."
    if greedy is not best:
        compared = (
            f"The most points come from “{greedy}”, with a chance of {words.percent(greedy.value)}. "
            f"Playing to win gains {100 * greedy.cost:.3g} percentage points, and gives up "
            f"{for_points[best.choice].cost:.3g} expected points."
        )
    st.markdown(f"{compared}\n\n{moves.leading(advice, lost, lambda cost: f'{100 * cost:.3g}')}")
    moves.every_move(now, table, lost, f"{outlook.aim}. {outlook.note}")


def _show_departures(now: Scene, outlook: Outlook) -> None:
    assert outlook.turn  # the card has an open box
    found = yahtzee.list_departures(solved.turn_for_points(now.rules, now.card), outlook.turn, now.rerolls)
    rerolls = f"{words.count(now.rerolls, 'reroll')} left"
    if not found:
        st.markdown(f"With {rerolls}, the move for the most points also gives the best chance on every roll.")
        return
    rows = [
        (yahtzee.as_digits(each.dice), 100 * each.gain, str(each.to_win), str(each.for_points), each.price)
        for each in found
    ]
    table = pd.DataFrame(rows, columns=["Dice", "Gain", "To win", "For points", "Points given up"])
    st.markdown(
        f"With {rerolls}, playing to win changes the move on **{len(found)}** of the 252 rolls. It matters most on "
        f"{table.Dice[0]}: “{found[0].to_win}” in place of “{found[0].for_points}” gains {table.Gain[0]:.3g} "
        "percentage points."
    )
    heading = Heading("Where the advice departs", f"{moves.position(now)}, {rerolls}", f"{outlook.aim}. {outlook.note}")
    chart.show(charts.gains(table), heading, table)
    layout.table(table, "yahtzee_departures", formats={"Gain": "%.4g", "Points given up": "%.4f"}, download=False)
