"""A die as the pages know it: a preset, a fair die with some bust faces, or the visitor's own outcomes."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import streamlit as st

from engine import pig
from ui.state import visit, widgets
from ui.state.parameters import OnChange, Parameter

MAX_SIDES = 100
_OWN = "custom"


class NamedDie(NamedTuple):
    """A die, and the preset that it was chosen as, if any. Two presets may have the same die."""

    die: pig.Die
    preset: str | None

    @classmethod
    def from_preset(cls, preset: str) -> "NamedDie":
        return cls(pig.PRESETS[preset].rules.die, preset)

    @classmethod
    def of(cls, die: pig.Die) -> "NamedDie":
        return cls(die, preset_of(die))

    @property
    def usual_target(self) -> int:
        return pig.PRESETS[self.preset or "pig"].rules.target


class Faces(NamedTuple):
    """A fair die. Its faces count their pips, except the `busts`."""

    sides: int
    busts: list[int]


@dataclass(frozen=True)
class DieChoice(Parameter[NamedDie]):
    """A link's parameter that holds a preset's name, or outcomes such as 1b0_3a4."""

    def parse(self, text: str) -> NamedDie:
        word = text.strip().lower()
        if word in pig.PRESETS:
            return NamedDie.from_preset(word)
        return NamedDie(pig.die_from_link(text), None)

    def written(self, value: NamedDie) -> str:
        return value.preset or pig.die_to_link(value.die)

    def select(self, label: str, *, on_change: OnChange = None) -> NamedDie:
        """The visitor's latest outcomes stay on the list for the whole visit, so trying a preset does not lose them."""
        value = self.get()
        on_offer = visit.kept(f"dice on offer as {self.name}", _presets)
        word = value.preset or _OWN
        on_offer[word] = value

        def store(chosen: str) -> None:
            if on_change:
                on_change(on_offer[chosen])
            self.set(on_offer[chosen])

        labels = {each: _label(each) for each in on_offer}
        key = widgets.bind(self.name, word, store, options=labels).key
        st.selectbox(label, list(labels), list(labels).index(word), labels.__getitem__, key=key)
        return value


def preset_of(die: pig.Die) -> str | None:
    """The first preset that has this die."""
    for name, preset in pig.PRESETS.items():
        if preset.rules.die == die:
            return name
    return None


@lru_cache(maxsize=64)  # every run asks, and fractions are slow
def faces_of(die: pig.Die) -> Faces | None:
    """The sides and the bust faces, if this is a fair die that the sidebar can make.

    >>> faces_of(pig.Die.fair(8, bust=[1, 8])), faces_of(pig.PRESETS["two-dice"].rules.die)
    (Faces(sides=8, busts=[1, 8]), None)
    """
    sides = Fraction(die.outcomes[-1].weight).denominator  # a face that scores has a chance of one in so many
    if not 2 <= sides <= MAX_SIDES:
        return None
    scoring = {outcome.points for outcome in die.outcomes}
    busts = [face for face in range(1, sides + 1) if face not in scoring]
    if len(busts) < sides and pig.Die.fair(sides, bust=busts) == die:
        return Faces(sides, busts)
    return None


def _presets() -> dict[str, NamedDie]:
    return {name: NamedDie.from_preset(name) for name in pig.PRESETS}


def _label(word: str) -> str:
    return "Your own outcomes" if word == _OWN else pig.PRESETS[word].name
