"""The mean and the standard deviation of the turns that a game takes, under a fixed strategy."""

from __future__ import annotations

import math

import numpy as np

from ...errors import TooLarge
from ...numerics.arrays import Floats
from ...runtime.jit import kernel
from ..core.turn_table import TurnTable


def moments(table: TurnTable, score: int = 0) -> tuple[float, float]:
    """The mean and sd of the turns left. Each is its share up to the next wipe, plus a new game's after a wipe."""
    work = until_wiped(table)
    if not math.isfinite(from_zero := mean_from_zero(work)):
        raise astronomical()
    after_wipe = from_zero if table.wipes.any() else 0.0
    _until_wiped(table, work, after_wipe, 1 / from_zero)
    turns, finishes, spread = work[:, score]
    again = 1 - finishes if after_wipe else 0.0
    return turns + again * after_wipe, from_zero * math.sqrt(spread + max(again, 0) * work[2, 0] / work[1, 0])


def until_wiped(table: TurnTable) -> Floats:
    """Three rows, by score: the turns until the game ends or is wiped, the chance that it ends, and a spare one."""
    work = np.zeros((3, len(table.rows) + 1))
    _until_wiped(table, work, 0.0, 0.0)
    return work


def mean_from_zero(work: Floats) -> float:
    """A game is a series of attempts, of which the last one ends without a wipe. `work` is from `until_wiped`."""
    turns, finishes = work[:2, 0].tolist()
    return float(turns / finishes) if finishes > 0 and turns / finishes < math.inf else math.inf


def astronomical() -> TooLarge:
    return TooLarge(
        "This game would last over 1e308 turns on average: in effect it never ends. Hold sooner, or aim lower."
    )


@kernel
def _until_wiped(table: TurnTable, work: Floats, after_wipe: float, unit: float) -> None:
    """For each score, from the top down: the turns until the game ends or is wiped, and the chance that it ends.

    Given a `unit`, also the variance added by those turns (the law of total variance), times unit ** 2 so that it
    cannot overflow. `after_wipe` is then the expected length of a new game.
    """
    target = len(table.rows)
    turns, finishes, spread = work[0], work[1], work[2]
    finishes[target] = 1.0
    for score in range(target - 1, -1, -1):
        row = table.rows[score]
        wipe = table.wipes[row] if score else 0.0  # with nothing to lose, a wipe is a bust
        leaves, spent, finished, varied = wipe, 1.0, 0.0, 0.0
        for entry in range(table.starts[row], table.starts[row + 1]):
            reached = min(score + table.points[entry], target)
            leaves += table.chances[entry]
            spent += table.chances[entry] * turns[reached]
            finished += table.chances[entry] * finishes[reached]
        turns[score], finishes[score] = spent / leaves, finished / leaves
        if unit:
            for entry in range(table.starts[row], table.starts[row + 1]):
                reached = min(score + table.points[entry], target)
                surprise = 1 + turns[reached] - turns[score] - (finishes[reached] - finishes[score]) * after_wipe
                varied += table.chances[entry] * (spread[reached] + (surprise * unit) ** 2)
            varied += wipe * ((1 - turns[score] + finishes[score] * after_wipe) * unit) ** 2
            spread[score] = (varied + (table.busts[row] + table.wipes[row] - wipe) * unit * unit) / leaves
