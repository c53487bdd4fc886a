"""How one player's score spreads out, turn by turn, under a fixed strategy."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between
from ...numerics.arrays import Ints, read_only
from ...numerics.ties import TIE
from ...runtime.progress import tracked
from ..core.strategies import StrategyLike, as_strategy
from ..rules import Rules
from .turns_to_target import MAX_TURNS, STEP_SECONDS, advance, solitaire_table, steps_per_turn


def score_quantiles(
    strategy: StrategyLike,
    rules: Rules,
    turns: int,
    levels: Sequence[float],
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Ints:
    """[turn, level]: quantiles of the score after each turn from 0, where a finished game stays at the target."""
    player, turns = as_strategy(strategy), require_between("The number of turns", turns, 0, 10 * MAX_TURNS)
    one_turn = steps_per_turn(player, rules) * STEP_SECONDS + 3e-5
    cost = Cost(8 * turns * len(levels), turns * one_turn)
    budget.require(f"Following {turns:,} turns", cost, lambda: "Hold sooner, or lower the target.")
    table = solitaire_table(player, rules, budget, None, cost)
    mass, spare = np.eye(2, rules.target + 1) * [[1], [0]]
    quantiles = np.zeros((turns + 1, len(levels)), dtype=np.int64)
    for turn in tracked(range(1, turns + 1), progress):
        advance(table, mass, spare, np.zeros(1))
        quantiles[turn] = np.searchsorted(np.cumsum(mass), np.array(levels) * (1 - TIE))
    return read_only(quantiles)
