"""The seed of the dice that the app throws for a player. Each visit has its own, unless the link names one.

The seed enters the link with the first move, and not on arrival: that would add an entry to the browser's history, and
Back would never leave the page. So a page must throw nothing before it has set the seed.

    seed = SEED.control(has_begun=...)
    ...
    SEED.set(seed)          # in the handler of a tap
    SEED.move_on(seed)      # for a new game
"""

import secrets
from dataclasses import dataclass

import streamlit as st

from engine.errors import require_between
from engine.estimate import MAX_SEED
from engine.reading.text import parse_whole
from ui.state import visit, widgets
from ui.state.parameters import OnChange, Parameter

_UNNAMED = 1  # the seed of a game whose link has moves and no seed
_SEEDS_DRAWN = 1_000_000  # enough for any class, and short enough to read out


@dataclass(frozen=True)
class DiceSeed(Parameter[int | None]):
    default: None = None

    def parse(self, text: str) -> int:
        return require_between("A seed", parse_whole(text), 0, MAX_SEED)

    def in_force(self, *, has_begun: bool) -> int:
        """A game `has_begun` if its link holds anything that the dice have done."""
        chosen = self._chosen(has_begun)
        return visit.kept("own seed", draw) if chosen is None else chosen

    def control(self, *, has_begun: bool, on_change: OnChange = None) -> int:
        """The seed in force, with a box to type one in. The box is empty until the link has a seed."""

        def store(typed: int | None) -> None:
            seed = draw() if typed is None else typed
            if on_change:
                on_change(seed)
            self.set(seed)

        chosen = self._chosen(has_begun)
        key = widgets.bind(self.name, chosen, store, options="number").key
        about = "The same seed always gives the same throws."
        st.number_input("Seed", 0, MAX_SEED, chosen, 1, help=about, placeholder="Random", key=key)
        return self.in_force(has_begun=has_begun)

    def move_on(self, seed: int) -> None:
        """Give a new game other dice. Visitors who began with one link stay in step."""
        self.set((seed + 1) % (MAX_SEED + 1))

    def _chosen(self, has_begun: bool) -> int | None:
        named = self.get()
        return _UNNAMED if named is None and has_begun else named


SEED = DiceSeed("seed")


def draw() -> int:
    return secrets.randbelow(_SEEDS_DRAWN)
