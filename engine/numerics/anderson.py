"""A fixed point by Anderson acceleration: each new guess is the blend of the latest sweeps whose errors cancel best.

With g the sweep, and e = g(x) - x the error of a guess x, let the rows of dG and dE be the differences between
successive results and between successive errors. Then the next guess is

    g(x) - b @ dG,    where b minimises the length of e - b @ dE.
"""

from collections.abc import Callable
from math import log

import numpy as np

from ..budget import Progress
from ..errors import NotConverged
from .arrays import Floats

_REMEMBERED = 16  # sweeps
COPIES = 5 * _REMEMBERED  # of a guess, in memory at once: the results, the errors, and the differences between them
_MAX_SWEEPS = 300
_RESIDUAL = 2e-14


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
    halved_to = np.inf  # the error when it last halved
    halved_at = 0  # and the sweep that did it
    for count in range(_MAX_SWEEPS):
        results.append(sweep(guess))
        errors.append(results[-1] - guess)
        error = float(np.abs(errors[-1]).max() / max(np.abs(results[-1]).max(), 1))
        if error <= residual:
            if progress:
                progress(1.0)
            return
        if error < halved_to / 2:
            halved_to = error
            halved_at = count
        if not np.isfinite(error) or count - halved_at >= patience:
            break
        if progress:
            progress(max(log(halved_to) / log(residual), 0))  # the share of the digits that are right
        del results[:-_REMEMBERED], errors[:-_REMEMBERED]
        guess = results[-1] - _best_blend(errors) @ np.diff(results, axis=0)
    raise NotConverged(
        f"The values after a wipe did not settle: they still move by {error:.1e}. Try a slightly different target."
    )


def _best_blend(errors: list[Floats]) -> Floats:
    """The b that minimises the length of e - b @ dE."""
    changes = np.diff(errors, axis=0)
    lengths = np.linalg.norm(changes, axis=1) + 1e-300  # never quite 0
    changes /= lengths[:, None]  # rows of length 1 keep the least-squares problem well conditioned
    blend, *_ = np.linalg.lstsq(changes @ changes.T, changes @ errors[-1], rcond=1e-14)
    return np.asarray(blend / lengths)
