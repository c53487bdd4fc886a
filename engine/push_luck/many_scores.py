"""The fewest turns for a large turn: the Newton's method of solitaire.py, at several scores in one vector pass.

Each score takes two lanes, at its guess and just above it, and their difference is the slope. A score's equation is
right only once the scores above it are settled. But a turn seldom banks very little, so neighbours hardly need each
other, and they settle almost together.

Farkle with six different dice is such a turn: it has about 11,000 menus.
"""

import numpy as np

from ..budget import Cost, Progress
from ..errors import NotConverged
from ..numerics.arrays import Floats, Ints
from ..numerics.lanes import LANES
from ..numerics.ties import TIE
from .ending import Minimum
from .explored import Explored
from .side_by_side import SideBySide, Turns

_LARGE = 5_000  # options: a smaller turn is solved one score at a time, which compiles one kernel less
_SCORES = LANES // 2
_NUDGE = 1e-7  # of a guess
_MOST_PASSES = 200  # in which no score settles
_USUAL_PASSES = 0.8  # for each score


def suits(turn: Explored) -> bool:
    return len(turn.menus.points) > _LARGE and not turn.has_wipes and SideBySide.suits(turn)


def cost(turn: Explored, target: int, least: int) -> Cost:
    memory, seconds = SideBySide.cost(turn, max(target / 2 + _SCORES, least), max(target, least))
    return Cost(memory, _USUAL_PASSES * target * seconds)


def fewest_turns(turn: Explored, target: int, minimum: Minimum, progress: Progress | None) -> Floats:
    """E(s), for each score up to the target."""
    after = np.zeros((1, target + 1))  # what banking to each score is worth
    worth = after[0]  # which is -E(s)
    passes = SideBySide(turn, after, max(target, *minimum))
    settled = guessed = target  # from these scores on
    stalled = 0
    while settled:
        scores = np.arange(settled - 1, max(settled - _SCORES, 0) - 1, -1)
        worth[scores[-1] : guessed] = worth[guessed] - 0.1 * np.arange(guessed - scores[-1], 0, -1)
        guessed = scores[-1]

        guesses = -worth[scores]
        steps = _newtons_steps(passes, scores, guesses, target, minimum)
        worth[scores] -= steps
        newly_settled = int(np.cumprod(np.abs(steps) <= TIE * guesses).sum())
        settled -= newly_settled
        stalled = 0 if newly_settled else stalled + 1
        if stalled > _MOST_PASSES:
            raise NotConverged("The number of turns under these rules did not settle, so there is no answer to give.")
        if progress:
            progress(1 - settled / target)
    return np.asarray(np.abs(worth))


def _newtons_steps(passes: SideBySide, scores: Ints, guesses: Floats, target: int, minimum: Minimum) -> Floats:
    """Towards gain(0, start) = 1. The slope is the chance of banking. Where there is none, the guess is far too low."""
    nudges = _NUDGE * guesses
    twice = np.tile(scores, 2)
    least = np.where(twice > 0, minimum.later, minimum.entry)
    turns = Turns(twice, np.zeros_like(twice), least, np.maximum(target - twice, least), np.zeros(len(twice)))
    gains = np.zeros(len(twice))
    passes.solve(turns, np.ones(len(twice), bool), -np.append(guesses, guesses + nudges), gains)

    at_guess, just_above = np.split(gains, 2)
    slopes = (just_above - at_guess) / nudges
    return np.asarray(np.divide(1 - at_guess, slopes, out=guesses + 1, where=slopes > 0))
