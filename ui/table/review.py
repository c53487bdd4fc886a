"""The review of a finished game: which turns it covers, and in a race, how much was luck and how much was skill."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any

import pandas as pd
import streamlit as st

from engine.record import Event, Game
from engine.review import Review, Step
from ui import layout, words
from ui.layout import Figure

Columns = Callable[[Step[Game, Event]], Mapping[str, object]]
"""A game's own columns for one step, by their names."""


def of_a_race(review: Review[Any, Any], names: Sequence[str], note: str) -> None:
    """Values are chances of winning, and the `note` says whether they are exact.

    Between two players, the way from the chance at the start to the result is split into its causes. With more, a
    mistake helps the others unevenly, so each player's own luck and mistakes are listed.
    """
    caption = f"In points of the chance of winning, judged by the best play ({note.lower()})."
    if len(names) == 2:
        layout.section("Review", f"{caption} They add up to the result.")
        layout.figures(*(Figure(label, figure, note) for label, figure in _causes(review, names).items()))
    else:
        layout.section("Review", caption)
        rows = [(name, 100 * review.cost(seat), 100 * review.luck(seat)) for seat, name in enumerate(names)]
        table = pd.DataFrame(rows, columns=["player", "lost_by_mistakes", "luck_of_own_dice"])
        layout.table(table, "review", formats={"luck_of_own_dice": "%+.1f", "lost_by_mistakes": "%.1f"})
    coverage(review)


def _causes(review: Review[Any, Any], names: Sequence[str]) -> dict[str, str]:
    own, other = review.seat, 1 - review.seat
    start = round(100 * review.start, 1)
    skill = {"Own mistakes": -review.cost(own), "The opponent's mistakes": review.cost(other)}
    if review.shifts:
        skill["Corrections"] = review.corrections
    shown = {label: round(100 * change, 1) for label, change in skill.items()}
    luck = 100 * review.now - start - sum(shown.values())  # it takes the rounding, so that the figures add up
    changes = {"Luck of the dice": luck} | shown
    first = {f"{words.plain(names[own])}: at the start": f"{start:.1f}"}
    return first | {label: f"{change:+z.1f}" for label, change in changes.items()}


def coverage(review: Review[Any, Any]) -> None:
    """Say which turns a review covers, and what it leaves out of them."""
    sentences = [f"The review covers {_turns(review.turns)}."]
    if corrected := sorted({shift.turn for shift in review.shifts}):
        what = words.count(len(review.shifts), "correction")
        sentences.append(f"It takes {what} in {_turns(corrected)} as neither luck nor skill.")
    turn_at = {step.place: step.turn for step in review.steps}
    later = [[turn for each, turn in turn_at.items() if each >= place] for place in review.record.taken_back]
    if taken_back := sorted({turns[0] for turns in later if turns}):
        what = "A throw was taken back" if len(review.record.taken_back) == 1 else "Throws were taken back"
        sentences.append(f"**{what}** in {_turns(taken_back)}, and what that gained or lost counts as luck.")
    st.markdown(" ".join(sentences))


def _turns(numbers: Sequence[int]) -> str:
    """
    >>> _turns([4]), _turns([1, 2, 3, 5, 8, 9]), _turns([])
    ('turn 4', 'turns 1 to 3, 5, 8 and 9', 'no turn')
    """
    if not numbers:
        return "no turn"
    parts = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):  # constant along a run
        run = [str(number) for _, number in pairs]
        parts += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
    return f"{'turn' if len(numbers) == 1 else 'turns'} {words.listing(parts)}"


def mistakes(review: Review[Game, Event], names: Sequence[str], position: Columns[Game, Event]) -> None:
    """The moves in a race that cost something, the costliest first. The cost leads, where a phone shows it."""
    if not review.mistakes:
        st.markdown("It finds no mistake.")
        return
    rows = [
        {"cost": step.cost, "player": names[step.seat], "played": step.played, "best": step.best, **position(step)}
        for step in review.mistakes
    ]
    st.markdown(f"{words.count(len(rows), 'mistake')}, the costliest first:")
    layout.table(pd.DataFrame(rows), "mistakes", formats={"cost": "percent"})


def every_move(review: Callable[[], Review[Game, Event]], names: Sequence[str], move: Columns[Game, Event]) -> None:
    """A fold with a row for each step of a race. The `review` is made only when the fold is open."""
    inside = layout.folded("Every move")
    if not inside:
        return
    with inside:
        rows = [
            {"turn": step.turn, "cost": step.cost, "player": names[step.seat], **move(step)}
            | {"luck": step.luck, "chance_after": step.value}
            for step in review().steps
        ]
        if rows:
            layout.table(pd.DataFrame(rows), "game", formats=dict.fromkeys(("cost", "luck", "chance_after"), "percent"))
        else:
            st.markdown("No move has been made yet.")
