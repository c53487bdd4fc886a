"""The mean and the standard deviation of the turns that a game takes, under a fixed strategy.

A strategy makes the score a Markov chain. With T(s) the turns to come from score s, and T(target) = 0,

    T(s) = 1 + the sum over the turn's results of their chance times T(the next score).

A bust puts T(s) on both sides, so solve for it. A wipe leads back to T(0), which is not known until the end. So count
only as far as the next wipe: a game is a series of such attempts, of which the last one reaches the target.
"""

import math
from typing import NamedTuple

import numpy as np

from ...errors import TooLarge
from ...numerics.arrays import Floats
from ...runtime.jit import kernel, without_waiting
from ..core.turn_table import TurnTable


class Attempt(NamedTuple):
    """What lies ahead of each score, until the game ends or is wiped."""

    turns: Floats  # the expected turns
    finishes: Floats  # the chance that it ends


class Moments(NamedTuple):
    mean: float
    sd: float


def moments(table: TurnTable, score: int = 0) -> Moments:
    """Of the turns left from a score. Each is this attempt's share, plus a whole new game's if that is wiped."""
    attempt = attempt_of(table)
    whole_game = mean_from_zero(attempt)
    if not math.isfinite(whole_game):
        raise astronomical()
    after_wipe = whole_game if table.wipes.any() else 0.0
    wiped = 1 - attempt.finishes[score] if after_wipe else 0.0
    mean = attempt.turns[score] + wiped * after_wipe

    # Variances are measured in whole games, since in turns those of a very long game would overflow.
    variances = np.zeros_like(attempt.turns)
    without_waiting(_fill_variances, _steps(table))(table, attempt, after_wipe, 1 / whole_game, variances)
    variance = variances[score] + max(wiped, 0) * variances[0] / attempt.finishes[0]
    return Moments(mean, whole_game * math.sqrt(variance))


def attempt_of(table: TurnTable) -> Attempt:
    scores = len(table.rows) + 1
    attempt = Attempt(turns=np.zeros(scores), finishes=np.zeros(scores))
    without_waiting(_fill_attempt, _steps(table))(table, attempt.turns, attempt.finishes)
    return attempt


def mean_from_zero(attempt: Attempt) -> float:
    """The turns of one attempt, times the 1 / finishes attempts that a game takes. It may be infinite."""
    turns = float(attempt.turns[0])
    finishes = float(attempt.finishes[0])
    return turns / finishes if finishes > 0 and turns < math.inf else math.inf


def astronomical() -> TooLarge:
    return TooLarge(
        "This game would last over 1e308 turns on average: in effect it never ends. Hold sooner, or aim lower."
    )


def _steps(table: TurnTable) -> int:
    """About one for each score and each result of its turn."""
    return len(table.rows) * (1 + len(table.points) // len(table.busts))


@kernel
def _fill_attempt(table: TurnTable, turns: Floats, finishes: Floats) -> None:
    """The recurrence, from the highest score down."""
    target = len(table.rows)
    finishes[target] = 1.0
    for score in range(target - 1, -1, -1):
        row = table.rows[score]
        leaves = table.wipes[row] if score > 0 else 0.0  # with nothing to lose, a wipe is a bust
        spent = 1.0
        finished = 0.0
        for entry in range(table.starts[row], table.starts[row + 1]):
            reached = np.uint64(min(score + table.points[entry], target))  # unsigned, as in core/plain_passes.py
            leaves += table.chances[entry]
            spent += table.chances[entry] * turns[reached]
            finished += table.chances[entry] * finishes[reached]
        turns[score] = spent / leaves
        finishes[score] = finished / leaves


@kernel
def _fill_variances(table: TurnTable, attempt: Attempt, after_wipe: float, unit: float, variances: Floats) -> None:
    """The variance that the rest of an attempt adds to a game's length, where one turn counts as `unit`.

    Each result of a turn moves the expected length by some surprise, and the variance is the sum of the mean squares
    of those (the law of total variance). `after_wipe` is the expected length of a new game.
    """
    target = len(table.rows)
    turns, finishes = attempt
    for score in range(target - 1, -1, -1):
        row = table.rows[score]
        wipes = table.wipes[row] if score > 0 else 0.0
        busts = table.busts[row] + table.wipes[row] - wipes
        leaves = wipes
        variance = 0.0
        for entry in range(table.starts[row], table.starts[row + 1]):
            reached = min(score + table.points[entry], target)
            surprise = 1 + turns[reached] - turns[score] - (finishes[reached] - finishes[score]) * after_wipe
            leaves += table.chances[entry]
            variance += table.chances[entry] * (variances[reached] + (surprise * unit) ** 2)
        surprise = 1 - turns[score] + finishes[score] * after_wipe  # of a wipe
        variance += wipes * (surprise * unit) ** 2
        variance += busts * unit * unit  # a bust adds just one turn
        variances[score] = variance / leaves
