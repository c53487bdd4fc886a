"""Advice for winning, set beside the advice for points. The To win and Two players views share it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pandas as pd
import streamlit as st

from engine import TooLarge, yahtzee
from engine.charts import yahtzee as charts
from engine.charts.common import move_costs
from engine.yahtzee import Card, Move, Turn
from ui import controls, layout, words

from . import solved
from .scene import Scene
from .table import Adviser
from .table_top import TableTop, next_step

TOO_EARLY = (TooLarge, solved.NeedsClick)


class Outlook(NamedTuple):
    """The mover's `chance` at the start of the turn, and as a function of the card that the turn leaves."""

    chance: float
    chance_after: Callable[[Card], float]
    is_exact: bool = True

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
    if not now.awaits_move:
        return []
    for_points, to_win = _turns(now, outlook)
    points_lost = {move.choice: move.cost for move in for_points.advise(now.dice, now.rerolls)}
    return sorted(to_win.advise(now.dice, now.rerolls), key=lambda move: (move.cost, points_lost[move.choice]))


def show(top: TableTop, now: Scene, outlook: Outlook, finding: Callable[[], str]) -> None:
    """Draw the game with its advice, and beside it the `finding`, which may take longer, and every move."""
    with top.working:
        advice = advice_for(now, outlook)
    if advice:
        verdict = f"**{advice[0]}**, for {outlook.worded(advice[0].value)}. {next_step(now, advice)}"
    else:
        verdict = f"**{next_step(now)}** The turn starts with {outlook.worded(outlook.chance)}."
    top.draw(now, verdict, advice)
    with top.analysis:
        with st.container():
            layout.finding(finding())
        for_points, to_win = _turns(now, outlook)
        note = "Exact" if outlook.is_exact else "Approximation"
        if advice:
            table = _table(advice, for_points.advise(now.dice, now.rerolls))
            layout.section("These dice", f"{note}. Chances are in percent.")
            st.markdown(_compared(table))
            layout.chart(move_costs(table.Move, table.Cost, "Percentage points lost"))
            layout.table(table, "yahtzee_moves_to_win", formats=dict.fromkeys(table.columns[1:], "%.4f"))
        _show_departures(for_points, to_win, now.rerolls, note)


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


def _turns(now: Scene, outlook: Outlook) -> tuple[Turn, Turn]:
    """The turn solved for points, and to win."""
    for_points = Turn(now.rules, now.card, solved.solitaire(now.rules).expected_score)
    to_win = Turn(now.rules, now.card, outlook.chance_after)
    return for_points, to_win


def _table(advice: Sequence[Move], for_points: Sequence[Move]) -> pd.DataFrame:
    scores = {move.choice: move for move in for_points}
    rows = [
        (str(move), 100 * move.value, 100 * move.cost, scores[move.choice].value, scores[move.choice].cost)
        for move in advice
    ]
    return pd.DataFrame(rows, columns=["Move", "Chance", "Cost", "Expected final score", "Points given up"])


def _compared(table: pd.DataFrame) -> str:
    best = table.iloc[0]
    greedy = table[table["Points given up"] == 0].iloc[0]
    advice = f"**{best.Move}**, for a chance of **{words.percent(best.Chance / 100)}**."
    if best.Move == greedy.Move:
        return f"{advice} It gives the most points too."
    return (
        f"{advice} The most points come from “{greedy.Move}”, with a chance of {words.percent(greedy.Chance / 100)}. "
        f"Playing to win gains {greedy.Cost:.3g} percentage points, and gives up {best['Points given up']:.3g} "
        "expected points."
    )


def _show_departures(for_points: Turn, to_win: Turn, rerolls: int, note: str) -> None:
    found = yahtzee.list_departures(for_points, to_win, rerolls)
    layout.section(
        "Where the advice departs", f"{note}. Every roll of this turn, with {words.count(rerolls, 'reroll')} left."
    )
    if not found:
        st.markdown("On every roll, the move for the most points also gives the best chance.")
        return
    rows = [
        (yahtzee.as_digits(each.dice), str(each.for_points), str(each.to_win), 100 * each.gain, each.price)
        for each in found
    ]
    table = pd.DataFrame(rows, columns=["Dice", "For points", "To win", "Gain", "Points given up"])
    st.markdown(
        f"Playing to win changes the move on **{len(found)}** of the 252 rolls. It matters most on {table.Dice[0]}: "
        f"“{found[0].to_win}” in place of “{found[0].for_points}” gains {table.Gain[0]:.3g} percentage points."
    )
    layout.chart(charts.gains(table))
    layout.table(table, "yahtzee_departures", formats={"Gain": "%.4g", "Points given up": "%.4f"})
