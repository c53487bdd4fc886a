"""How often a turn faces each of its decisions."""

import numpy as np

from ...numerics.arrays import Floats
from ...runtime.jit import kernel
from ..rules import Rules
from .odds import Odds, Twists, odds_of, twists_of


def arrivals(rules: Rules, plans: Floats) -> Floats:
    """How often a turn faces each decision of a plan, or of each row of plans: the c(t) of `plain_passes.follow`."""
    odds = odds_of(rules)
    rows = np.atleast_2d(plans)
    choosing, forced = np.zeros((2, len(rows), rows.shape[1] + odds.longest))
    _arrive(odds, twists_of(rules), rows, choosing, forced)
    return np.asarray(choosing[:, : rows.shape[1]].reshape(plans.shape))


@kernel
def _arrive(odds: Odds, twists: Twists, plans: Floats, choosing: Floats, forced: Floats) -> None:
    """Fill in how often each plan comes to each total with a choice, and how often it is forced to throw there."""
    for row in range(len(plans)):
        choosing[row, 0] = 1 / (twists.add + twists.force) if twists.is_safe else 1.0
        for total in range(plans.shape[1]):
            rolls = plans[row, total] if total >= twists.minimum else 1.0
            rolling = (forced[row, total] + choosing[row, total] * rolls) / (1 - twists.idle * rolls)
            if rolling == 0:
                continue
            choosing[row, total] += twists.idle * rolling
            for outcome in range(len(odds.points)):
                choosing[row, total + odds.points[outcome]] += rolling * odds.chances[outcome]
            for outcome in range(len(twists.force_points)):
                forced[row, total + twists.force_points[outcome]] += rolling * twists.force_chances[outcome]
