"""Where a view draws, in the order of a phone's screen: its answer, the board, and the rest."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.backgammon import Move, Owner, Position, Roll
from ui import layout

from . import board
from .setup import Setup


class Places(NamedTuple):
    answer: DeltaGenerator
    board: DeltaGenerator
    rest: DeltaGenerator

    def finding(self, sentence: str) -> None:
        with self.answer:
            layout.finding(sentence)

    def figures(self, note: str, figures: Mapping[str, str]) -> None:
        """One line of numbers, after a `note` that says whether they are exact."""
        numbers = " ".join(f"{label}: **{figure}**." for label, figure in figures.items())
        self.rest.markdown(f"{note}. {numbers}")

    def show_position(self, setup: Setup, roll: Roll | None, owner: Owner | None, moves: Sequence[Move] = ()) -> None:
        picture = board.picture(setup.position, setup.checkers, roll, moves, cube=setup.cube_with(owner))
        self.show_board(picture, setup.position, setup.ids(roll))

    def show_board(self, picture: str, with_you_on_roll: Position, ids: str) -> None:
        pips = "Pip counts: you {}, the opponent {}.".format(*with_you_on_roll.pips)
        self.board.image(picture, width="stretch", alt="The board")
        self.board.caption(f"{pips} Position ID: {ids}")


def style() -> None:
    layout.style(Path(__file__).with_suffix(".css"))


def lay_out() -> Places:
    grid = st.container(key="places")
    return Places(*(grid.container(key=name, gap="xsmall") for name in Places._fields))
