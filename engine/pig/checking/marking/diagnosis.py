"""Why a table of values is wrong: its iteration stopped early, or it solves the wrong recurrence.

First the usual slips are tried. Failing those, the residuals tell. They are how far the right recurrence would move
each value. Short games settle first, so an unfinished iteration's residuals fade towards the end of the game, and fade
by degrees. A wrong recurrence's do not: they lean one way and are still large in the very last position, or else
they leap from nothing at the first scores where the slip matters.

That is a rule of thumb, since any table at all could be the start of an iteration. Its constants were chosen on
the programs in tests/engine/pig/homework.py, and benchmarks/diagnosis.py measures how often it is right.
"""

from __future__ import annotations

from contextlib import suppress
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from ....budget import Budget
from ....errors import REFUSALS
from ....numerics.arrays import Floats
from ...race.solution import RaceSolution
from ...race.solver import solve_race
from ...rules import Rules
from .recurrences import MISWRITTEN, RIGHT, other_games

_FADED = 0.09  # the last position's residual, as a share of the largest
_NOISE = 1e-9
# A slip is named if it fits so many times better than the right answer. Residuals are small more easily than errors.
_BETTER_ERRORS = 20
_BETTER_RESIDUALS = 100
_OPPONENTS_TRIED = 8
_FIRST_GUESSES = (0, 0.5, 1)
_FIRST_SWEEPS = 5


class Diagnosis(NamedTuple):
    verdict: Literal["stopped early", "wrong recurrence", "wrong values"]
    reason: str


def diagnose(P: Floats, race: RaceSolution, rounding: float, budget: Budget) -> Diagnosis:
    """`P` has the table's chance at the start of each turn, by [score, opponent]."""
    rules = race.rules
    truth = race.chance_map()
    noise = max(rounding, _NOISE)
    signed = RIGHT.residuals(P, rules, range(rules.target))
    residuals = np.abs(signed)
    if misread := _misread(P, truth, noise):
        return Diagnosis("wrong values", f"They would be right, but for this: {misread}.")
    if residuals.max() <= 2 * noise:
        return _stopped_early("the errors are hardly larger than the rounding")
    if slip := _miswritten(P, rules, residuals, noise) or _other_game(P, rules, truth, noise, budget):
        return Diagnosis("wrong recurrence", f"The values fit a wrong recurrence, in which {slip}.")

    first_ring = int(np.argmax(_rings(1 - truth) > noise))  # nearer to the end, the mover is sure to win
    levels = np.maximum(_rings(residuals)[first_ring:], noise)
    leaps = levels[1:] / levels[:-1] > _steepest_growth(levels[:-1], rules)
    leans_one_way = min(signed.max(), -signed.min()) < max(_FADED * residuals.max(), 2 * noise)
    if _is_an_early_sweep(P[-1, -1], truth[-1, -1], noise):
        return _stopped_early("its last position has the value that a few sweeps give")
    if leans_one_way and levels[0] > max(_FADED * levels[-1], 2 * noise):
        return _wrong_recurrence("the values are wrong even at the very end of the game, which would settle first")
    if leaps.any():
        needed = first_ring + int(leaps.argmax()) + 2
        return _wrong_recurrence(f"the values go wrong all at once, where a player needs {needed:,} points")
    return _stopped_early("its errors grow by degrees from the end of the game, which settles first")


def _stopped_early(sign: str) -> Diagnosis:
    advice = "Sweep until no value moves by more than 1e-9. If the values are still wrong then, so is the recurrence."
    return Diagnosis("stopped early", f"The iteration seems to have stopped early: {sign}. {advice}")


def _wrong_recurrence(sign: str) -> Diagnosis:
    return Diagnosis("wrong recurrence", f"The recurrence seems wrong, and more sweeps would not help: {sign}.")


def _rings(by_scores: Floats) -> Floats:
    """For n = 1, 2 ..., the largest entry among the positions where neither player needs more than n points."""
    from_the_end = by_scores[::-1, ::-1]
    within = np.maximum.accumulate(np.maximum.accumulate(from_the_end, axis=0), axis=1)
    return np.asarray(within.diagonal())


def _steepest_growth(levels: Floats, rules: Rules) -> Floats:
    """How many times an iteration's residuals may grow from one ring to the next.

    The slope is steeper after more sweeps, when the levels are lower, and with a die that fails more often.
    """
    failing = float(sum(outcome.weight for outcome in rules.die.failing))
    return np.maximum(8, 0.5 * levels ** -min(0.2 + 1.3 * failing, 0.9))


def _is_an_early_sweep(value: float, truth: float, noise: float) -> bool:
    """The last position leads only to itself, by P = 1 - bust * P. So each sweep multiplies its error by -bust."""
    bust = 1 / truth - 1
    tried = product(_FIRST_GUESSES, range(_FIRST_SWEEPS))
    errors = np.array([(guess - truth) * (-bust) ** sweeps for guess, sweeps in tried])
    return bool(abs(value - truth) > 5 * noise and np.abs(truth + errors - value).min() <= max(noise / 2, 1e-7))


def _fits(misfit: Floats, of_the_right_one: Floats, noise: float, times: int = _BETTER_ERRORS) -> bool:
    worst = np.abs(of_the_right_one).max()
    return bool(worst > 4 * noise and np.abs(misfit).max() <= max(worst / times, noise))


def _misread(P: Floats, truth: Floats, noise: float) -> str | None:
    readings = {"the two scores are swapped": P.T, "they are the opponent's chances": 1 - P}
    return next((slip for slip, table in readings.items() if _fits(table - truth, P - truth, noise)), None)


def _miswritten(P: Floats, rules: Rules, residuals: Floats, noise: float) -> str | None:
    """Where several slips give the same table, it cannot say which."""
    opponents = np.unique(np.linspace(0, rules.target - 1, _OPPONENTS_TRIED).astype(int)).tolist()
    slips = [
        slip
        for slip, recurrence in MISWRITTEN
        if _fits(recurrence.residuals(P, rules, opponents), residuals[:, opponents], noise, _BETTER_RESIDUALS)
    ]
    return ", or ".join(list(dict.fromkeys(slips))[:3])


def _other_game(P: Floats, rules: Rules, truth: Floats, noise: float, budget: Budget) -> str | None:
    for description, game in other_games(rules).items():
        with suppress(*REFUSALS):  # a program that solved it would not have finished
            chances = solve_race(game, budget=budget).chance_map()[: rules.target, : rules.target]
            if _fits(P - chances, P - truth, noise):
                return description
    return None
