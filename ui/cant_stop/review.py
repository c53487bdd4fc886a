"""The review of a finished game: how many of its turns were luck, and how many were mistakes."""

from contextlib import suppress

import pandas as pd
import streamlit as st

from engine import TooLarge, cant_stop
from engine.cant_stop import Event, Game, Solution
from engine.record import Correction, Record
from engine.review import Review
from ui import layout, words
from ui.hosting import cached
from ui.layout import Figure
from ui.table.review import coverage

from . import planners, typed
from .parameters import DICE, MARKERS, PROGRESS

_ADDS_UP = "They add up to the turns that the game took, so good luck is negative."


def show(record: Record[Game, Event], method: str) -> None:
    played = _from_the_first_move(record)
    if not played.events:
        return
    solution = _solution(played, method)
    review = cached.solve("Reviewing the game", cant_stop.review, played, solution)
    estimated = [game for game in played.games if not (game.is_over or cant_stop.is_judged_exactly(game, solution))]

    if not estimated:
        layout.section("Review", f"In turns, judged by the best play (exact). {_ADDS_UP}")
    else:
        judge = "the heuristic" if solution is None else "the heuristic, and near the end by the best play"
        caveat = "The heuristic's own errors count as luck."
        layout.section("Review", f"In turns, judged by {judge} (estimated). {_ADDS_UP} {caveat}")
    _figures(review)
    coverage(review)
    _mistakes(review)


def _from_the_first_move(record: Record[Game, Event]) -> Record[Game, Event]:
    """Corrections that come before any move only set the game up."""
    moves = [place for place, event in enumerate(record.events) if not isinstance(event, Correction)]
    first = moves[0] if moves else len(record.events)
    taken_back = frozenset(max(place - first, 0) for place in record.taken_back)
    return Record(record.games[first], record.events[first:], taken_back)


def _solution(record: Record[Game, Event], method: str) -> Solution | None:
    """One solve, from as early in the game as the advice was exact. So to follow the advice is never a mistake."""
    rules, start = record.now.rules, None
    for game in reversed(record.games):
        if game.is_over or game.rules != rules:
            continue
        earlier = planners.lowest(start or game.position, game.position)
        if earlier != start and not planners.is_to_be_solved(rules, earlier, method):
            break
        start = earlier
    if start is not None:
        with suppress(TooLarge):  # the heuristic then judges, and the review says so
            return planners.solve(rules, start)
    return None


def _figures(review: Review[Game, Event]) -> None:
    """The engine counts turns saved, and the page counts turns taken."""
    cards = [
        Figure("Expected at the start", words.number(-review.start), "Turns"),
        Figure("Luck of the dice", f"{-review.luck(0):+z.2f}", "Turns"),
        Figure("Mistakes", f"{review.cost(0):+z.2f}", "Turns"),
    ]
    if review.shifts:
        cards.append(Figure("Corrections", f"{-review.corrections:+z.2f}", "Turns"))
    layout.figures(*cards, Figure("Turns taken", f"{review.record.now.turns_taken:,}", "In all"))


def _mistakes(review: Review[Game, Event]) -> None:
    if not review.mistakes:
        st.markdown("It finds no mistake.")
        return
    rows = []
    for step in review.mistakes:
        texts = typed.texts_of(step.before)
        dice = texts[DICE] if step.before.has_whole_throw else ""
        rows.append((step.turn, step.cost, step.played, step.best, dice, texts[MARKERS], texts[PROGRESS]))
    table = pd.DataFrame(rows, columns=["turn", "cost", "played", "best", "dice", "markers", "progress"])
    st.markdown(f"{words.count(len(rows), 'mistake')}, the costliest first:")
    layout.table(table, "mistakes", formats={"cost": "%.3f"})
