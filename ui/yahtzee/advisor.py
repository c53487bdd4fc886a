"""The move that gives the most points, through a whole game."""

from collections.abc import Sequence

import pandas as pd
import streamlit as st

from engine.yahtzee import Move
from ui import layout, words

from . import coach, moves, solved
from .latest import latest
from .scene import Scene, View
from .table_top import TableTop, next_step

_METHOD = r"""
Between turns, all that matters of a card is its **anchor** $a$: the open boxes, the upper total up to 63, and whether
the Yahtzee box holds 50. Let $V(a)$ be the expected points to come, which is 0 on a full card. With $n$ rerolls left,
a roll $r$ is worth

$$R_0(r) = \max_{\text{box}} \big[\text{gain} + V(a')\big]$$

$$R_n(r) = \max_{k \subseteq r} \sum_{r'} P(r' \mid k)\, R_{n-1}(r')$$

where $k$ is the dice kept, and $V(a)$ is the mean of $R_2$ over the first roll. The solver works back from the full
card and stores only $V$. The turn on show is worked out again from it.

To split a difference, the game is solved once more with each bonus raised by a tiny share. The best play stays the
same, so each move's value rises by that share of what the bonus adds to it.
"""


def show() -> None:
    top = TableTop(View())
    now = top.apply_taps(_advise)
    with top.working:
        advice = _advise(now)
        verdict = _verdict(now, advice)
    top.draw(now, verdict, advice)
    with top.analysis:
        with st.container(gap="xsmall"):
            if advice:
                _show_moves(now, advice)
            elif not now.card.open:
                coach.show_review(now)
        layout.method(_METHOD)


def _advise(now: Scene) -> Sequence[Move]:
    if not now.awaits_move:
        return ()
    return solved.turn_for_points(now.rules, now.card).advise(now.dice, now.rerolls)


def _verdict(now: Scene, advice: Sequence[Move]) -> str:
    if advice:
        return f"**{advice[0]}**: the exact expected final score is **{advice[0].value:.2f}**. {_then(now, advice)}"
    if not now.card.open:
        return coach.ending(now)
    expected = latest("expected", (now.rules, now.card), lambda: solved.solitaire(now.rules).expected_score(now.card))
    return f"**{next_step(now)}** From the start of this turn, the exact expected final score is {expected:.2f}."


def _then(now: Scene, advice: Sequence[Move]) -> str:
    cost = now.chosen(advice).cost
    return f"The dice that you lifted cost {words.number(cost)}." if cost else next_step(now, advice)


def _compared(now: Scene, advice: Sequence[Move]) -> str:
    """The best move against the one that the lifted dice stand for, or else against the second best."""
    chosen = now.chosen(advice)
    rival = chosen if chosen.cost else advice[1]
    if not rival.cost:
        return f"“{rival}” is just as good."
    return coach.why(now.rules, now.card, now.dice, now.rerolls, advice[0], rival)


def _show_moves(now: Scene, advice: Sequence[Move]) -> None:
    if len(advice) == 1:
        st.markdown("It is the only move.")
        return
    st.markdown(moves.leading(advice, "Points lost", lambda cost: f"{cost:.3g}"))
    if inside := layout.folded("Why this move?"):
        with inside:
            st.markdown(_compared(now, advice))
    moves.every_move(now, lambda: _table(advice), "Expected points lost")


def _table(advice: Sequence[Move]) -> pd.DataFrame:
    rows = [(str(move), move.cost, move.value) for move in advice]
    return pd.DataFrame(rows, columns=["Move", "Cost", "Expected final score"])
