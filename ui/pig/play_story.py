"""The story of a game between players on the Play page: its chart, its moves, and at the end its review."""

from collections.abc import Sequence
from functools import cache, partial

import pandas as pd
import streamlit as st

from engine import pig
from engine.charts.pig_play import game_so_far_plot
from engine.pig import Event, GameState
from engine.record import Record
from engine.review import Review, Step
from engine.review import review as review_with
from ui import chart, layout
from ui.share import Heading
from ui.table import review

from . import rules_in_words
from .play_dice import told

_MOST_STEPS_DRAWN = 600
_TITLE = "The chances, move by move"


def show(record: Record[GameState, Event], race: pig.AnyRace, names: Sequence[str], own_seat: int) -> None:
    """To judge every move takes longer than a tap may. So that waits until the game ends, or a fold is opened."""
    if not record.events:
        return
    judge = pig.ByTheRace(race)
    judged = cache(partial(review_with, record, judge, own_seat))
    if record.now.result:
        review.of_a_race(judged(), names, note(race))
        review.mistakes(judged(), names, _position)
        _draw(judged(), judge, names, note(race))
    elif inside := layout.folded("The game so far"):
        with inside:
            _draw(judged(), judge, names, note(race))
    review.every_move(judged, names, lambda step: {"what": told(step.before, step.event)})


def note(race: pig.AnyRace) -> str:
    return "Approximate" if isinstance(race, pig.ApproximateRace) else "Exact"


def _draw(judged: Review[GameState, Event], judge: pig.ByTheRace, names: Sequence[str], exactness: str) -> None:
    chances = _chances(judged, judge, names)
    heading = Heading(_TITLE, rules_in_words.line(judged.record.start.rules), exactness)
    chart.show(game_so_far_plot(chances, names, exactness.lower()), heading, chances)
    if judged.mistakes:
        st.caption("A diamond marks a mistake.")


def _position(step: Step[GameState, Event]) -> dict[str, object]:
    score, *others = step.before.position.scores
    return {"score": score, "opponent": max(others), "turn_total": step.before.turn_total}


def _chances(judged: Review[GameState, Event], judge: pig.ByTheRace, names: Sequence[str]) -> pd.DataFrame:
    """Each player's chance after each event, and the cost of any mistake that they made in it."""
    events = {step.place + 1: f"{names[step.seat]}: {told(step.before, step.event)}" for step in judged.steps}
    events[0] = "The start"
    costs = {(step.place + 1, step.seat): step.cost for step in judged.steps}
    rows = []
    for number, game in list(enumerate(judged.record.games))[-_MOST_STEPS_DRAWN:]:
        for seat, chance in enumerate(judge.chances(game)):
            what = events.get(number, "A correction")
            rows.append((number, what, names[seat], chance, costs.get((number, seat), 0.0)))
    return pd.DataFrame(rows, columns=["step", "what", "player", "chance", "cost"])
