"""How one player's score spreads out, turn by turn, under a fixed strategy."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between
from ...numerics.arrays import Ints, read_only
from ...numerics.ties import TIE
from ...runtime.progress import tracked
from ..core.as_strategy import StrategyLike, as_strategy
from ..rules import Rules
from .turns_to_target import MAX_TURNS, STEP_SECONDS, advance, solitaire_table, steps_per_turn

_QUANTILE_SECONDS = 3e-5  # for each turn. It is a fitted estimate: see core/timing.py.


def score_quantiles(
    strategy: StrategyLike,
    rules: Rules,
    turns: int,
    levels: Sequence[float],
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Ints:
    """[turn, level]: quantiles of the score after each turn from 0, where a finished game stays at the target."""
    player = as_strategy(strategy)
    turns = require_between("The number of turns", turns, 0, 10 * MAX_TURNS)
    one_turn = steps_per_turn(player, rules) * STEP_SECONDS + _QUANTILE_SECONDS
    cost = Cost(8 * turns * len(levels), turns * one_turn)
    budget.require(f"Following {turns:,} turns", cost, lambda: "Hold sooner, or lower the target.")
    table = solitaire_table(player, rules, budget, None, then=cost)

    mass, spare = np.zeros((2, rules.target + 1))
    mass[0] = 1
    reached_at = np.array(levels) * (1 - TIE)  # so that rounding cannot leave a sum just short of its level
    quantiles = np.zeros((turns + 1, len(levels)), dtype=np.int64)
    for turn in tracked(range(1, turns + 1), progress):
        advance(table, mass, spare, np.zeros(1))  # by one turn
        quantiles[turn] = np.searchsorted(np.cumsum(mass), reached_at)
    return read_only(quantiles)
