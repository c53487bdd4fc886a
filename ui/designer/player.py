"""Whose games are shown: those of the best play, or of a player with a threshold."""

from typing import NamedTuple

import streamlit as st

from engine import push_luck
from ui.hosting import cached
from ui.state.parameters import Whole

from . import headline

Solo = push_luck.SolitaireSolution | push_luck.Holding

THRESHOLD = Whole("threshold", 0, low=0, high=push_luck.MAX_TARGET)  # 0 stands for the best play
ABOUT_THRESHOLDS = (
    "A player with a threshold banks as soon as the turn total reaches it, or wins the game. Any other choice, such "
    "as how many dice to throw, is made for the most points, counting no more than the threshold."
)


class Player(NamedTuple):
    """With a `threshold` of 0, the player aims for the fewest turns."""

    rules: push_luck.Rules
    threshold: int

    @property
    def in_words(self) -> str:
        return f"a threshold of {self.threshold:,}" if self.threshold else "optimal play"

    @property
    def in_python(self) -> str:
        return f"push_luck.hold_at(rules, {self.threshold})" if self.threshold else "push_luck.solve_solitaire(rules)"

    def solved(self) -> Solo:
        if self.threshold:
            return cached.solve("Following the threshold", push_luck.hold_at, self.rules, self.threshold)
        return headline.solitaire(self.rules)


def ask(rules: push_luck.Rules) -> Player:
    """One slider, with the best play at its left end."""
    parameter = THRESHOLD.but(high=rules.target)
    value = parameter.get("Threshold")
    stops = sorted({0, *round_totals(rules.target, unit_of(rules)), value})
    key = parameter.key(value, options=stops)
    st.select_slider("Optimal play, or a threshold", stops, value, _label, help=ABOUT_THRESHOLDS, key=key)
    return Player(rules, value)


def unit_of(rules: push_luck.Rules) -> int:
    """All the turn's points are multiples of it."""
    return headline.solitaire(rules).turn.unit


def round_totals(highest: int, unit: int) -> list[int]:
    """The stops of a slider: each number of units that has at most two digits before its zeros, and the `highest`.

    >>> round_totals(125, 1)[-6:], round_totals(200, 50)
    ([98, 99, 100, 110, 120, 125], [50, 100, 150, 200])
    """
    totals = {unit * digits * 10**zeros for digits in range(1, 100) for zeros in range(len(str(highest)))}
    return [*sorted(total for total in totals if total < highest), highest]


def _label(threshold: int) -> str:
    return f"{threshold:,}" if threshold else "Optimal"
