"""The points that one turn of a fixed strategy banks, exactly."""

from __future__ import annotations

import numpy as np

from ...distribution import Distribution
from ..core.as_strategy import StrategyLike, as_strategy
from ..core.turn_table import TurnTable, table_of
from ..rules import STANDARD, Rules
from .turns_to_target import require_score


def turn_scores(strategy: StrategyLike, rules: Rules = STANDARD, *, score: int = 0) -> Distribution:
    """The points that one turn banks, starting from `score`. A wipe counts as 0.

    >>> from engine.pig import HoldAt
    >>> round(turn_scores(HoldAt(20)).mean, 6)
    8.141795
    """
    player = as_strategy(strategy)
    scores = np.array([[require_score(score, rules)]])
    plans = player.plans(rules, scores, seat=0)
    return first_turn(table_of(rules, [plans]))


def first_turn(table: TurnTable) -> Distribution:
    """The points banked in a table's first situation."""
    row = table.rows[0]
    results = slice(table.starts[row], table.starts[row + 1])
    chances = np.bincount(table.points[results], table.chances[results], minlength=1)
    chances[0] = table.busts[row] + table.wipes[row]
    return Distribution(chances)
