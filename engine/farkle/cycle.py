"""The cycle of a race: two anchors that lead to each other while both players bust.

Let b be what a bust is worth to the mover at one anchor, and b' the same for the other player at the other anchor.
The best turn is worth b + G(b), where G is roll(0, 6) of turn.py. A bust hands the other player their turn, so

    b = 1 - (b' + G'(b'))    and    b' = 1 - (b + G(b))

G is convex and piecewise linear, and its slope is minus the chance that the turn banks something. We solve the two
equations by Newton's method, with that slope taken from the last two passes, which costs no pass of its own.
"""

from collections.abc import Callable

import numpy as np

from ..errors import NotConverged
from ..numerics.arrays import Floats, Ints

_TOLERANCE = 2e-12
_MOST_PASSES = 200
_FULL_STEPS = 10  # two players' Newton steps can overshoot each other for ever, so later ones are shortened
_NOISE = 1e-14  # a secant over a shorter step than this would measure rounding
_TINY = 1e-300


def settle(improve_plan: Callable[[Ints, Floats], Floats], busts: Floats, successes: Floats) -> None:
    """Solve many cycles at once. The k-th anchor from the start and the k-th from the end make one.

    `improve_plan(anchors, busts)` finds the best turn at some of the anchors, and gives its G. `busts` and `successes`
    come in as guesses at b and at the chance of banking, and are corrected in place.
    """
    anchors = np.arange(len(busts))
    bust = busts.clip(0, 1)
    success = successes
    gain = improve_plan(anchors, bust)
    for passes in range(_MOST_PASSES):
        # Every stake lies between -b and 1 - b, which puts a floor under the chance of banking.
        at_least = (np.abs(gain) + _TINY) / (np.where(gain < 0, bust, 1 - bust) + _TINY)
        success = np.minimum(np.maximum(success, at_least), 1)
        shortfall = 1 - bust - bust[::-1] - gain
        imbalance = gain - gain[::-1]
        step = evaluate_plan(shortfall, imbalance, success)
        if passes >= _FULL_STEPS:
            step /= 2
        better = np.minimum(np.maximum(bust + step, 0), 1)
        busts[anchors] = better
        successes[anchors] = success

        # The error is judged by the floor, so that a poor guess at a slope cannot end the search too soon.
        error = np.abs(shortfall) + np.abs(imbalance) / (at_least + at_least[::-1])
        is_open = ~(error + error[::-1] <= _TOLERANCE)
        if not is_open.any():
            return
        anchors = anchors[is_open]
        moved = (better - bust)[is_open]
        bust = better[is_open]
        earlier = gain[is_open]
        gain = improve_plan(anchors, bust)
        success = np.divide(earlier - gain, moved, out=success[is_open], where=np.abs(moved) > _NOISE)
    raise NotConverged("The chances under these rules did not settle, so there is no answer to give.")


def evaluate_plan(shortfall: Floats, imbalance: Floats, success: Floats) -> Floats:
    """How far each b is from its value under the plans in hand. While they stay the same, both equations are linear."""
    leaving = success + (1 - success) * success[::-1]
    return (imbalance + success[::-1] * shortfall) / leaving
