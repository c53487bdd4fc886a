"""A position in a race: the scores and the turn total, with their controls.

In a link, a score that is left out is 0. So a page may open on an example only while the link has no position at all,
and the first change writes every part, zeros too.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from engine import pig
from ui import layout, words
from ui.state import link, widgets
from ui.state.parameters import Whole
from ui.state.visit import Address

SCORES = tuple(Whole(f"score{seat}", 0, low=0, high=pig.MAX_TARGET) for seat in range(1, pig.MAX_PLAYERS + 1))
TURN_TOTAL = Whole("total", 0, low=0, high=pig.MAX_TARGET)
_BOX_WIDTH = 150
_LONGEST_SLIDER = 200  # past this, a slider is too coarse to choose a score with


class Position(NamedTuple):
    """The mover's score comes first."""

    scores: tuple[int, ...]
    total: int

    @property
    def in_words(self) -> str:
        """
        >>> Position((40, 70), 20).in_words, Position((3, 9, 0), 0).in_words
        ('You trail 40 to 70, with 20 at stake.', 'You have 3 to their 9 and 0, with nothing at stake.')
        """
        own, *others = self.scores
        stake = f"with {self.total:,} at stake" if self.total else "with nothing at stake"
        if set(others) == {own}:
            return f"You are level at {own:,}, {stake}."
        if len(others) > 1:
            return f"You have {own:,} to their {words.listing([f'{score:,}' for score in others])}, {stake}."
        return f"You {'lead' if own > others[0] else 'trail'} {own:,} to {others[0]:,}, {stake}."


class _Part(Whole):
    """A score or the turn total. It stays in the link even where it has its default."""

    def entry(self, value: int) -> Address:
        return {self.name: self.written(value)}


def is_in_the_link() -> bool:
    return any(parameter.text is not None for parameter in (*SCORES, TURN_TOTAL))


def go_to(scores: Sequence[int], total: int) -> None:
    for part in _parts(Position(tuple(scores), total)):
        part.set(part.default)


def style() -> None:
    """What the row of controls needs. Send it before the live part."""
    layout.style(Path(__file__).with_name("position.css"))


def chosen(others: Sequence[str], usual: Position, highest: Position) -> Position:
    """Draw a row of controls. `others` are the opponents' labels, and `usual` fills in what the link leaves out."""
    _keep_the_total_on_show(usual.total)
    limits = [*highest.scores, highest.total]
    parts = [part.but(high=high) for part, high in zip(_parts(usual), limits, strict=True)]

    def write_the_rest(_: int) -> None:
        for part in parts:
            if part.text is None:
                part.set(part.get())

    control = Whole.slider if max(limits) <= _LONGEST_SLIDER else Whole.number
    labels = ["Your score", *others, "Turn total"]
    with st.container(key="position", horizontal=True, gap=None):
        *scores, total = [
            control(part, label, on_change=write_the_rest) for part, label in zip(parts, labels, strict=True)
        ]
    return Position(tuple(scores), total)


def from_the_start(rules: pig.Rules, others: Sequence[str]) -> Position:
    """The same, for a view that opens at the start of the game."""
    players = 1 + len(others)
    return chosen(others, Position((0,) * players, 0), Position((rules.target - 1,) * players, rules.target))


def scores(rules: pig.Rules, labels: Sequence[str]) -> tuple[int, ...]:
    """Only the scores, with a box for each label."""
    typed = []
    for score, label in zip(SCORES, labels, strict=False):
        with st.container(width=_BOX_WIDTH):
            typed.append(score.but(high=rules.target - 1).number(label))
    return tuple(typed)


def _parts(position: Position) -> list[_Part]:
    """The parameters, each with its value in this position as its default."""
    pairs = [*zip(SCORES, position.scores, strict=False), (TURN_TOTAL, position.total)]
    return [_Part(parameter.name, value, low=0, high=parameter.high) for parameter, value in pairs]


def _keep_the_total_on_show(usual: int) -> None:
    """A link may give scores and no total, and the views differ in what that stands for."""
    shown = widgets.latest(TURN_TOTAL.name)
    if link.is_edited() and is_in_the_link() and TURN_TOTAL.text is None and shown is not None:
        TURN_TOTAL.but(default=usual).set(shown)
