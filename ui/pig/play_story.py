"""The story of a game on the Play page: its latest turns, its chart, and at the end its review."""

from collections.abc import Sequence
from itertools import groupby

import pandas as pd
import streamlit as st

from engine import pig
from engine.charts import pig_play
from engine.charts.pig_house import outcome_label
from engine.pig import Event, GameState
from engine.record import Record
from engine.review import Review, Step
from engine.review import review as review_with
from ui import layout, words
from ui.table import review

_MOST_STEPS_DRAWN = 600


def show(record: Record[GameState, Event], race: pig.AnyRace, names: Sequence[str], own_seat: int) -> None:
    judge = pig.ByTheRace(race)
    judged = review_with(record, judge, own_seat)
    st.caption(_latest_turns(judged, names))
    if record.now.result:
        review.of_a_race(judged, names, note(race))
        review.mistakes(judged, names, _position)
    layout.chart(pig_play.game_so_far(_chances(judged, judge, names), names, note(race).lower()))
    if judged.mistakes:
        st.caption("A red diamond marks a mistake.")
    with st.expander("Every move"):
        rows = [
            (step.place + 1, step.turn, names[step.seat], _told(step), step.cost, step.luck, step.value)
            for step in judged.steps
        ]
        moves = pd.DataFrame(rows, columns=["move", "turn", "player", "what", "cost", "luck", "chance_after"])
        layout.table(moves, "game", formats=dict.fromkeys(("chance_after", "cost", "luck"), "percent"))


def note(race: pig.AnyRace) -> str:
    return "Approximate" if isinstance(race, pig.ApproximateRace) else "Exact"


def _told(step: Step[GameState, Event]) -> str:
    game = step.before
    if step.event == "hold":
        return f"held {game.turn_total}"
    outcome = game.outcome(step.event)
    if game.rules.is_thrown_again(outcome, game.turn_total):
        return f"{outcome_label(outcome)} (thrown again)"
    return outcome_label(outcome)


def _latest_turns(judged: Review[GameState, Event], names: Sequence[str]) -> str:
    lines = [
        words.plain(f"{names[seat]}: {', '.join(map(_told, steps))}")
        for (_, seat), steps in groupby(judged.steps, key=lambda step: (step.turn, step.seat))
    ]
    return "  \n".join(lines[-max(3, len(names)) :])


def _position(step: Step[GameState, Event]) -> dict[str, object]:
    score, *others = step.before.position.scores
    return {"score": score, "opponent": max(others), "turn_total": step.before.turn_total}


def _chances(judged: Review[GameState, Event], judge: pig.ByTheRace, names: Sequence[str]) -> pd.DataFrame:
    """Each player's chance after each event, and the cost of any mistake that they made in it."""
    told = {step.place + 1: f"{names[step.seat]}: {_told(step)}" for step in judged.steps} | {0: "The start"}
    costs = {(step.place + 1, step.seat): step.cost for step in judged.steps}
    rows = []
    for number, game in list(enumerate(judged.record.games))[-_MOST_STEPS_DRAWN:]:
        for seat, chance in enumerate(judge.chances(game)):
            rows.append((number, told.get(number, "A correction"), names[seat], chance, costs.get((number, seat), 0.0)))
    return pd.DataFrame(rows, columns=["step", "what", "player", "chance", "cost"])
