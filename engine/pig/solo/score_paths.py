"""The games of `simulate`, turn by turn."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...numerics.arrays import Floats, Ints, read_only
from ...numerics.streams import require_seed, uniforms
from ...runner import DEFAULT_SEED, require_games
from ...runtime.jit import kernel
from ...runtime.progress import tracked
from ..core.as_strategy import StrategyLike
from ..core.turn_table import TurnTable
from ..rules import STANDARD, Rules
from .simulation import pick, playable_mean, score_after
from .turns_to_target import solitaire_table

MAX_MEAN_TURNS = 5_000

# Fitted estimates: see core/timing.py.
_TURN_SECONDS = 1e-7
_GAME_SECONDS = 1e-4
_GAME_BYTES = 200


class PlayedGame(NamedTuple):
    entries: Ints  # each turn's result, as its entry in the table, or BUST or WIPE
    scores: Ints  # at the start, and after each turn


def score_paths(
    strategy: StrategyLike,
    rules: Rules = STANDARD,
    *,
    games: int = 10,
    seed: int = DEFAULT_SEED,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> list[Ints]:
    """For each of the first `games` of `simulate`, the score after each turn from 0.

    Under one seed, strategies have the same luck: a game's nth turn gets the same random number, which counts busts
    first and then the banks from low to high. So a turn that busts holding at 15 also busts holding at 25.

    >>> from engine.pig import HoldAt
    >>> len(score_paths(HoldAt(20), games=2)[1]) - 1
    7
    """
    games = require_games(games)
    seed = require_seed(seed)
    table = solitaire_table(strategy, rules, budget, None)
    mean = playable_mean(table, MAX_MEAN_TURNS)
    cost = Cost(games * (8 * mean + _GAME_BYTES), games * (mean * _TURN_SECONDS + _GAME_SECONDS))
    budget.require(f"Playing {games:,} games", cost, lambda: "Use fewer games.")
    return [read_only(play_game(table, seed, game).scores) for game in tracked(range(games), progress)]


def play_game(table: TurnTable, seed: int, game: int) -> PlayedGame:
    """Its length is not known beforehand. So whenever the random numbers run out, it starts again with more."""
    most_turns = 64
    while True:
        entries = np.zeros(most_turns, dtype=np.int64)
        scores = np.zeros(most_turns + 1, dtype=np.int64)
        if turns := _play_one(table, uniforms(seed, game, most_turns), entries, scores):
            return PlayedGame(entries[:turns], scores[: turns + 1].copy())
        most_turns *= 4


@kernel
def _play_one(table: TurnTable, numbers: Floats, entries: Ints, scores: Ints) -> int:
    """Play a game with one of the `numbers` for each turn. Returns its turns, or 0 if the numbers run out."""
    for turn in range(len(numbers)):
        entries[turn] = pick(table, table.rows[scores[turn]], numbers[turn])
        scores[turn + 1] = score_after(table, scores[turn], entries[turn])
        if scores[turn + 1] >= len(table.rows):
            return turn + 1
    return 0
