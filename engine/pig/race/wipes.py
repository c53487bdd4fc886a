"""Wipes join all of a game's anchors into one cycle, but only through the few anchors that have a score of 0.

Guess the values of those, sweep once, and read off better guesses. That settles slowly, so each new guess is the
blend of the latest sweeps whose errors cancel best (Anderson acceleration).
"""

import math
from collections.abc import Callable
from itertools import count
from typing import TypeVar

from ...budget import Progress
from ...errors import TooLarge
from ...numerics.anderson import fixed_point
from ...numerics.arrays import Floats
from ..rules import Effect, Rules
from ..solo.solitaire import solve_solitaire

Result = TypeVar("Result")

_COLD_SWEEPS = 3  # these change the table too much for its old values to be good guesses
_MAX_WIPES = 2_000


def has_wipes(rules: Rules) -> bool:
    return rules.die.chance(Effect.WIPE) > 0


def usual_sweeps(rules: Rules, target: int) -> float:
    """About how many sweeps it takes: a curve fitted to measured solves, from 8 with rare wipes to 40 with many."""
    points_per_throw = float(sum(outcome.weight * outcome.points for outcome in rules.die.outcomes))
    wipes_on_the_way = target * rules.die.chance(Effect.WIPE) / points_per_throw
    return min(8 + 5 * math.sqrt(wipes_on_the_way), 40)


def require_few_wipes(rules: Rules) -> None:
    """An error can be the residual times the number of wipes in a game. Keep that product under 1e-9."""
    if has_wipes(rules) and (wipes := 1 / solve_solitaire(rules).unwiped) > _MAX_WIPES:
        raise TooLarge(
            f"With this die, a player is wiped about {wipes:.3g} times on the way to {rules.target:,}. Games between "
            f"players are solved up to {_MAX_WIPES:,} wipes. Lower the target."
        )


def fill(
    rules: Rules, table: Floats, rows: int, sweep: Callable[[bool, Progress | None], Result], progress: Progress | None
) -> Result:
    """Fill a table of chances by `sweep(warm, progress)`, and return the last sweep's result.

    Wipes lead to the first anchor of each of its `rows`.
    """
    if not has_wipes(rules):
        return sweep(False, progress)
    after_wipe = table.reshape(len(table), rows, -1)[:, :, 0]  # a view of those anchors
    result: Result
    sweeps = count(1)

    def sweep_from(guess: Floats) -> Floats:
        nonlocal result
        after_wipe[:] = guess.reshape(after_wipe.shape).clip(0, 1)
        warm = next(sweeps) > _COLD_SWEEPS
        result = sweep(warm, None)
        return after_wipe.flatten()

    fixed_point(sweep_from, after_wipe.flatten(), progress)
    return result
