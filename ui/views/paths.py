"""What is said of a few seeded games, each given as its score at the start and after every turn."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

from engine import charts
from engine.estimate import Estimate
from engine.numerics.arrays import Ints
from ui import layout, words
from ui.share import Heading

_GAMES_NAMED = 3


class Games(NamedTuple):
    """Which games are played, and which of them is `followed`, counting from 1."""

    number: int
    seed: int
    followed: int

    def heading(self, settings: str) -> Heading:
        return Heading("Sample paths", settings, f"Simulated: {words.count(self.number, 'game')}, seed {self.seed}")


def turns_of(paths: Sequence[Ints]) -> Ints:
    return np.array([len(path) - 1 for path in paths])


def took(turns: Ints) -> str:
    """
    >>> took(np.array([7, 20, 9]))
    'these 3 games took from **7 to 20 turns**'
    """
    games = len(turns)
    if turns.min() == turns.max():
        which = "every" if games > 1 else "this"
        return f"{which} game took **{words.count(turns[0], 'turn')}**"
    return f"these {games} games took from **{turns.min():,} to {turns.max():,} turns**"


def caption(paths: Sequence[Ints], followed: int) -> str:
    sentences = [f"The bold line is game {followed}, and it is flat where a turn scored nothing."]
    if any(np.diff(path).min() < 0 for path in paths):
        sentences.append("A line falls where the score was wiped.")
    sentences.append("The dashed line is the median of all possible games, and the bands hold the middle 50% and 90%.")
    turns = turns_of(paths)
    fewest, most = int(turns.min()), int(turns.max())
    if fewest < most:
        sentences.append(f"Fastest: {_games_of(turns, fewest)}. Slowest: {_games_of(turns, most)}.")
    return " ".join(sentences)


def chart_table(paths: Sequence[Ints], target: int, bands: Ints | None = None) -> pd.DataFrame:
    """A row for each game and turn, with the exact percentiles of the score after that turn."""
    turns = np.concatenate([np.arange(len(path)) for path in paths])
    games = np.repeat(np.arange(1, len(paths) + 1), [len(path) for path in paths])
    table = pd.DataFrame({"game": games, "turn": turns, "score": np.concatenate(paths), "target": target})
    if bands is not None:
        for level, scores in zip(charts.LEVELS, bands.T, strict=True):
            table[f"exact_percentile_{100 * level:.0f}"] = scores[turns]
    return table


def as_a_table(paths: Sequence[Ints], seed: int, heading: Heading) -> None:
    """A row for each game, folded."""
    inside = layout.folded("As a table")
    if not inside:
        return
    rows = []
    for game, path in enumerate(paths, start=1):
        gains = np.diff(path)
        rows.append((game, len(gains), path[-1], np.count_nonzero(gains <= 0), gains.max()))
    table = pd.DataFrame(rows, columns=["game", "turns", "final_score", "scoreless_turns", "best_turn"])
    with inside:
        if len(paths) > 1:
            mean = words.with_margin(Estimate.of(turns_of(paths), seed))
            st.caption(f"These games took {mean} turns on average (95% interval).")
        layout.table(table, f"{heading.file_name}-totals")


def _games_of(turns: Ints, length: int) -> str:
    """The games that took so many turns, by number."""
    numbers = (np.flatnonzero(turns == length) + 1).tolist()
    if len(numbers) == 1:
        return f"game {numbers[0]}"
    if len(numbers) > _GAMES_NAMED:
        return f"game {numbers[0]} and {len(numbers) - 1} others"
    return f"games {words.listing(numbers)}"
