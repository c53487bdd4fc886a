"""The review of a finished race, in any game: how much was luck, and how much was skill."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import pandas as pd
import streamlit as st

from engine.review import Review
from ui import layout, words
from ui.layout import Figure


def show(history: pd.DataFrame, names: Sequence[str], seat: int, start: float, note: str = "Exact") -> None:
    """`history` has a row for each event, with the mover's `seat`, `luck` and `cost`, as chances of winning.

    Between two players, the way from `seat`'s chance at the `start` to the result is split into its causes. With more,
    a mistake helps the others unevenly, so each player's own luck and mistakes are listed.
    """
    caption = f"In points of the chance of winning, judged by the best play ({note.lower()})."
    if len(names) > 2:
        layout.section("Review", caption)
        totals = 100 * history.groupby("seat")[["luck", "cost"]].sum().reindex(range(len(names)), fill_value=0)
        table = pd.DataFrame({"player": names, "luck_of_own_dice": totals.luck, "lost_by_mistakes": totals.cost})
        layout.table(table, "review", formats={"luck_of_own_dice": "%+.1f", "lost_by_mistakes": "%.1f"})
        return
    own = history.seat == seat
    luck = history.luck[own].sum() - history.luck[~own].sum()
    layout.section("Review", f"{caption} They add up to the result.")
    layout.figures(
        Figure(f"{words.plain(names[seat])}: at the start", f"{100 * start:.1f}", note),
        Figure("Luck of the dice", f"{100 * luck:+.1f}", note),
        Figure("Own mistakes", f"{-100 * history.cost[own].sum() + 0:+.1f}", note),
        Figure("The opponent's mistakes", f"{100 * history.cost[~own].sum():+.1f}", note),
    )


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


def throws_taken_back(moves: Sequence[int]) -> None:
    """Say that the record leaves throws out. `moves` count from 1, and are those that were played in their place."""
    if not moves:
        return
    if len(moves) == 1:
        what = f"**A throw was taken back** at move {moves[0]:,}"
    else:
        what = f"**Throws were taken back** at moves {words.listing(moves)}"
    st.markdown(f"{what}. The review covers only the moves that stood, so what that gained or lost counts as luck.")


def mistakes(history: pd.DataFrame, names: Sequence[str], columns: Sequence[str]) -> None:
    """The events that cost something, the costliest first. `columns` say what was played and what was best."""
    errors = history[history.cost > 0].sort_values("cost", ascending=False)
    if errors.empty:
        st.markdown("Neither player made a mistake." if len(names) == 2 else "Nobody made a mistake.")
        return
    table = errors[[*columns, "cost"]]
    table.insert(0, "player", [names[mover] for mover in errors.seat])
    st.markdown(f"{words.count(len(errors), 'mistake')}, the costliest first:")
    layout.table(table, "mistakes", formats={"cost": "percent"})
