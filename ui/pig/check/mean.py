"""The tab "A mean"."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import streamlit as st

from engine.errors import REFUSALS, require_between
from engine.pig.checking import MAX_GAMES, Role, Stated, read_mean
from engine.reading.text import parse_whole
from ui import controls, words
from ui.state import visit
from ui.state.parameters import Parsed, Text

from . import questions
from .questions import Assumption, Evidence

RESULT = Text("result", "")
GAMES = Parsed[int | None]("games", None, read=lambda text: require_between("It", parse_whole(text), 1, MAX_GAMES))

_EXAMPLES = {"turns": "Example: 13.32 in ", "turn_score": "Example: 6.78 in ", "win_rate": "Example: 53.5% in "}
_GAMES_IN_AN_EXAMPLE = 1_000_000


class _Line(NamedTuple):
    """What the visitor's line states, or the `refusal` if it cannot be read."""

    digits: str
    games: int | None
    settings: dict[Role, Stated]
    refusal: Exception | None = None


def ask(statistic: str, assumed: Sequence[Assumption]) -> Evidence | None:
    """The mean's digits and the number of games, or None while either is not sure."""
    unit = _unit(statistic)
    overruled = visit.kept("settings that the mean's line states, and the visitor denies", set[str])

    def follow_the_line(typed: str) -> None:
        """A line that states a new number of games is the visitor's latest word on that."""
        overruled.clear()
        if _read(typed, statistic).games not in (None, _read(RESULT.get(), statistic).games):
            GAMES.clear()

    with st.container(horizontal=True, gap="xsmall"):
        help = "Keep every digit: they are taken as rounded."
        printed = RESULT.box(
            "What it printed", placeholder="The mean, or its line", help=help, on_change=follow_the_line
        )
        line = _read(printed, statistic)
        games = _games_box(f"{unit.capitalize()}s played", line.games)

    if not printed.strip():
        st.info(f"Type the mean that your program printed, and how many {unit}s it played.", icon=":material/edit:")
        if controls.REVEAL.get():
            controls.button("Try an example", "example", partial(_fill_in_an_example, statistic))
        return None
    if line.refusal:
        raise line.refusal
    if line.digits != printed.strip():
        st.caption(f"The mean was read as {words.plain(line.digits)}.")
    if questions.about_settings(line.settings, assumed, overruled):
        return None
    if games is None:
        st.info(f"How many {unit}s is this the mean of? The verdict depends on that.", icon=":material/help:")
        return None
    return Evidence(line.digits, games)


def is_an_example() -> bool:
    return RESULT.get().startswith(tuple(_EXAMPLES.values()))


def drop_the_example(_: object) -> None:
    """An example is for one statistic."""
    if is_an_example():
        RESULT.clear()


def _fill_in_an_example(statistic: str) -> None:
    """If the visitor has typed a number of games already, the example is of so many."""
    games = GAMES.get() or _GAMES_IN_AN_EXAMPLE
    RESULT.set(_EXAMPLES[statistic] + words.count(games, _unit(statistic)))


def _unit(statistic: str) -> str:
    return "turn" if statistic == "turn_score" else "game"


def _read(printed: str, statistic: str) -> _Line:
    """A refusal is kept for later, since the box for the games is drawn whatever the line says."""
    try:
        digits, games, settings = read_mean(printed, statistic)
    except REFUSALS as refusal:
        return _Line("", None, {}, refusal)
    if games is not None and not 1 <= games <= MAX_GAMES:
        games = None
    return _Line(digits, games, settings)


def _games_box(label: str, stated: int | None) -> int | None:
    """It is empty until the visitor or their line says how many."""
    parameter = GAMES.but(default=stated)
    games = parameter.get()
    st.number_input(label, 1, MAX_GAMES, games, key=parameter.key(games, options=stated), placeholder="How many?")
    return games
