"""The boxes for a position: the scores and the turn total. They go in the main area, where a phone shows them."""

from collections.abc import Sequence

import streamlit as st

from engine import pig
from ui.state.parameters import Whole

SCORES = tuple(Whole(f"score{seat}", 0, low=0, high=pig.MAX_TARGET) for seat in range(1, pig.MAX_PLAYERS + 1))
TURN_TOTAL = Whole("total", 0, low=0, high=pig.MAX_TARGET)
_BOX_WIDTH = 150


def scores(rules: pig.Rules, labels: Sequence[str], *, past_target: int = 0) -> tuple[int, ...]:
    """A score for each label, the mover's first. The others' may go so far `past_target`."""
    chosen = []
    for seat, label in enumerate(labels):
        highest = rules.target - 1
        if seat > 0:
            highest += past_target
        with st.container(width=_BOX_WIDTH):
            chosen.append(SCORES[seat].but(high=highest).number(label))
    return tuple(chosen)


def turn_total(highest: int, default: int = 0) -> int:
    with st.container(width=_BOX_WIDTH):
        return TURN_TOTAL.but(default=default, high=highest).number("Turn total", stays=True)
