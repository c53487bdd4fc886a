"""A class's results as tables: a row for each game, and a row for each pupil."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...budget import Progress
from ...frames import Frame, frame_of, frame_of_rows
from ...runtime.progress import tracked
from .pupils_games import Finished
from .theory import Theory

_OF_THE_THEORY = ["threshold_mean", "best_play", "luck", "skill"]


class Entry(NamedTuple):
    """A pupil, the threshold that they guessed or kept to, and the games that they have finished."""

    name: str
    threshold: int
    games: tuple[Finished, ...] = ()


def games_table(entries: Sequence[Entry]) -> Frame:
    """A row for each game, with the number of its `entry`. An entry with no game has one row, without a `result`.

    >>> games_table([Entry("Ann", 20, (Finished(11), Finished(9))), Entry("Bo", 15)]).result.tolist()
    [11, 9, <NA>]
    """
    rows: list[tuple[object, ...]] = []
    for number, (name, threshold, games) in enumerate(entries, start=1):
        rows += [(number, name, threshold, place, game.result) for place, game in enumerate(games, start=1)]
        if not games:
            rows.append((number, name, threshold, None, None))
    table = frame_of_rows(rows, ["entry", "name", "threshold", "game", "result"])
    return table.astype({"entry": int, "threshold": int, "game": "Int64", "result": "Int64"})


def with_theory(entries: Sequence[Entry], theory: Theory, progress: Progress | None = None) -> Frame:
    """`games_table`, with the exact means of the threshold and of the best play, and each game's luck and skill."""
    rows: list[tuple[float | None, ...]] = []
    for _, threshold, games in tracked(entries, progress):
        means = theory.mean_of(threshold), theory.best_play
        rows += [(*means, *theory.split(threshold, *game)) for game in games]
        if not games:
            rows.append((*means, None, None))
    return games_table(entries).join(frame_of_rows(rows, _OF_THE_THEORY).astype(float))


def pupils_table(games: Frame) -> Frame:
    """A row for each entry of a table of games: how many `games` it has, and their means."""
    _, firsts, entry_of_row = np.unique(games.entry.to_numpy(), return_index=True, return_inverse=True)
    counts = np.bincount(entry_of_row, games.result.notna().to_numpy()).astype(int)
    rows = np.bincount(entry_of_row)  # as many as its games, or the one that stands for none
    columns = {name: games[name].to_numpy()[firsts] for name in ("entry", "name", "threshold")}
    columns["games"] = counts
    for name in ("result", *_OF_THE_THEORY):
        if name in games:
            columns[name] = np.bincount(entry_of_row, games[name].to_numpy(float, na_value=np.nan)) / rows
    return frame_of(columns)
