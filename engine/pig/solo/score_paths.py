"""The games of `simulate`, turn by turn."""

from __future__ import annotations

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between
from ...numerics.arrays import Floats, Ints, read_only
from ...numerics.streams import require_seed, uniforms
from ...runtime.jit import kernel
from ...runtime.progress import tracked
from ..core.strategies import StrategyLike
from ..core.turn_table import TurnTable
from ..rules import STANDARD, Rules
from .simulation import MAX_GAMES, pick, playable_mean, score_after
from .turns_to_target import solitaire_table

MAX_MEAN_TURNS = 5_000


def score_paths(
    strategy: StrategyLike,
    rules: Rules = STANDARD,
    *,
    games: int = 10,
    seed: int = 1,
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
    games, seed = require_between("The number of games", games, 1, MAX_GAMES), require_seed(seed)
    table = solitaire_table(strategy, rules, budget, None)
    mean = playable_mean(table, MAX_MEAN_TURNS)
    cost = Cost(games * (8 * mean + 200), games * (mean * 1e-7 + 1e-4))
    budget.require(f"Playing {games:,} games", cost, lambda: "Use fewer games.")
    return [read_only(turns_of_game(table, seed, game)[1]) for game in tracked(range(games), progress)]


def turns_of_game(table: TurnTable, seed: int, game: int) -> tuple[Ints, Ints]:
    """Each turn's entry in the table, and the scores between the turns."""
    most = 64
    while True:
        entries, scores = np.zeros(most, dtype=np.int64), np.zeros(most + 1, dtype=np.int64)
        if turns := _play_one(table, uniforms(seed, game, most), entries, scores):
            return entries[:turns], scores[: turns + 1].copy()
        most *= 4


@kernel
def _play_one(table: TurnTable, numbers: Floats, entries: Ints, scores: Ints) -> int:
    """Play a game with one of the `numbers` for each turn. Returns its turns, or 0 if the numbers run out."""
    for turn in range(len(numbers)):
        entries[turn] = pick(table, table.rows[scores[turn]], numbers[turn])
        scores[turn + 1] = score_after(table, scores[turn], entries[turn])
        if scores[turn + 1] >= len(table.rows):
            return turn + 1
    return 0
