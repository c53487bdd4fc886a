"""The tab "I have a mean"."""

from contextlib import suppress

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.errors import REFUSALS
from engine.pig.checking import MAX_GAMES, read_mean
from ui import controls, words
from ui.state import link

_EXAMPLES = {"turns": "13.32", "turn_score": "8.14", "win_rate": "53.5%"}
_USUAL_GAMES = 1_000_000


def ask(statistic: str, row: DeltaGenerator, *, has_example: bool) -> tuple[str, int]:
    """The mean's digits, or nothing yet, and the number of games. The boxes go in the `row`."""

    def follow_the_text(typed: str) -> None:
        if _stated_games(typed, statistic):
            link.write(games=None)

    with row:
        printed = controls.text(
            "What it printed",
            "result",
            _EXAMPLES[statistic] if has_example else "",
            help="The mean, or the line that has it. Keep every digit: they are taken as rounded.",
            on_change=follow_the_text,
        )
        label = "Turns played" if statistic == "turn_score" else "Games played"
        games = controls.number(label, "games", 1, MAX_GAMES, _stated_games(printed, statistic) or _USUAL_GAMES)
    if not printed.strip():
        st.info("Type the mean that your program printed.", icon=":material/edit:")
        return "", games
    digits = read_mean(printed, statistic).digits
    if digits != printed.strip():
        st.caption(f"The mean was read as {words.plain(digits)}.")
    return digits, games


def _stated_games(printed: str, statistic: str) -> int | None:
    with suppress(*REFUSALS):
        return read_mean(printed, statistic).games
    return None
