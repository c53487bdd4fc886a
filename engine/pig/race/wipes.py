"""Wipes join all of a game's anchors into one cycle, but only through the few anchors that have a score of 0.

Guess the values of those, sweep once, and read off better guesses. That settles slowly, so each new guess is the
blend of the latest sweeps whose errors cancel best (Anderson acceleration).
"""

from collections.abc import Callable
from math import log
from typing import TypeVar

import numpy as np

from ..arrays import Floats
from ..budget import Progress
from ..errors import NotConverged, TooLarge
from .rules import Effect, Rules
from .solitaire import solve_solitaire

Result = TypeVar("Result")

USUAL_SWEEPS = 40
REMEMBERED = 16
_MAX_SWEEPS = 300
_RESIDUAL = 2e-14
_MAX_WIPES = 2_000


def has_wipes(rules: Rules) -> bool:
    return rules.die.chance(Effect.WIPE) > 0


def require_few_wipes(rules: Rules) -> None:
    """An error can be the residual times the number of wipes in a game. Keep that product under 1e-9."""
    if has_wipes(rules) and (wipes := 1 / solve_solitaire(rules)._unwiped) > _MAX_WIPES:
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
    after_wipe = table.reshape(len(table), rows, -1)[:, :, 0]
    results: list[Result] = []

    def improve(guess: Floats) -> Floats:
        after_wipe[:] = guess.reshape(after_wipe.shape).clip(0, 1)
        results[:] = [sweep(True, None)]
        return after_wipe.flatten()

    fixed_point(improve, after_wipe.flatten(), progress)
    return results[0]


def fixed_point(
    sweep: Callable[[Floats], Floats],
    guess: Floats,
    progress: Progress | None = None,
    *,
    patience: int = _MAX_SWEEPS,
    residual: float = _RESIDUAL,
) -> None:
    """Call `sweep` until it returns what it was given, to within `residual` of the largest entry.

    Give up after `patience` sweeps that have not halved the error.
    """
    results: list[Floats] = []
    errors: list[Floats] = []
    halved_to, halved_at = np.inf, 0
    for count in range(_MAX_SWEEPS):
        results.append(sweep(guess))
        errors.append(results[-1] - guess)
        error = float(np.abs(errors[-1]).max() / max(np.abs(results[-1]).max(), 1))
        if error <= residual:
            return
        if error < halved_to / 2:
            halved_to, halved_at = error, count
        if not np.isfinite(error) or count - halved_at >= patience:
            break
        if progress:
            progress(max(log(halved_to) / log(residual), 0))
        del results[:-REMEMBERED], errors[:-REMEMBERED]
        changes = np.diff(errors, axis=0)
        changes /= (sizes := np.linalg.norm(changes, axis=1, keepdims=True) + 1e-300)
        blend = np.linalg.lstsq(changes @ changes.T, changes @ errors[-1], rcond=1e-14)[0] / sizes[:, 0]
        guess = results[-1] - blend @ np.diff(results, axis=0)
    raise NotConverged(
        f"The values after a wipe did not settle: they still move by {error:.1e}. Try a slightly different target."
    )
