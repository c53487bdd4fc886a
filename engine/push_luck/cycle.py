"""The cycle of a race: two anchors that lead to each other while both players bust.

Let b be what a bust is worth to the mover at one anchor, and b' the same for the other player at the other anchor.
The best turn is worth b + G(b), where G is gain(0, start) of turn.py. A bust hands the other player their turn, so

    b = 1 - (b' + G'(b'))    and    b' = 1 - (b + G(b))

G is convex and piecewise linear, and its slope is minus the chance that the turn changes the score. We solve the two
equations by Newton's method, with that slope taken from the last two passes, which costs no pass of its own.
Bisection takes over where that does not settle.
"""

from collections.abc import Callable

import numpy as np

from ..errors import NotConverged
from ..numerics.arrays import Bools, Floats
from ..runtime.jit import inner, kernel

_TOLERANCE = 2e-12
_MOST_PASSES = 30
_FULL_STEPS = 10  # two players' Newton steps can overshoot each other for ever, so later ones are shortened
_NOISE = 1e-14  # a secant over a shorter step than this would measure rounding
_TINY = 1e-300
_HALVINGS = 55

ImprovePlan = Callable[[Bools, Floats, Floats], None]
"""Given which anchors are wanted, and b at each, it finds their best turns and writes G into its last argument."""


def settle(improve_plan: ImprovePlan, busts: Floats, successes: Floats, *, may_stand_off: bool) -> None:
    """Solve many cycles at once. The k-th anchor from the start and the k-th from the end make one.

    `busts` and `successes` come in as guesses at b and at the chance of changing the score, and are corrected in place.
    """
    is_open = np.ones(len(busts), bool)
    gains, earlier_gains, moved = np.zeros((3, len(busts)))
    for passes in range(_MOST_PASSES):
        improve_plan(is_open, busts, gains)
        share = 1.0 if passes < _FULL_STEPS else 0.5
        if not _step(share, is_open, busts, successes, gains, earlier_gains, moved):
            break
    if may_stand_off:
        gains_nothing = np.abs(gains) <= _TOLERANCE
        is_open |= gains_nothing & gains_nothing[::-1]
    if is_open.any():
        busts[is_open] = _by_bisection(improve_plan, is_open)[is_open]


def _by_bisection(improve_plan: ImprovePlan, wanted: Bools) -> Floats:
    """Given b, the second equation gives b'. The first then says that G(b) - G'(b') is 0, and that falls as b rises.

    A last turn can make it a loss to score first, so that both players pass for ever: a standoff. Then a whole range of
    b solves the equations. Such a game counts as a tie, so the right b is the one nearest to 1/2.
    """
    low, gains, others_gains = np.zeros((3, len(wanted)))
    high = np.ones(len(wanted))
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        improve_plan(wanted, middle, gains)
        improve_plan(wanted, np.clip(1 - middle - gains, 0, 1)[::-1].copy(), others_gains)
        imbalance = gains - others_gains[::-1]
        if np.isnan(imbalance).any():
            raise NotConverged("The chances under these rules did not settle, so there is no answer to give.")
        is_too_low = np.where(imbalance == 0, middle < 0.5, imbalance > 0)
        low = np.where(is_too_low, middle, low)
        high = np.where(is_too_low, high, middle)
    return high


@kernel
def _step(
    share: float, is_open: Bools, busts: Floats, successes: Floats, gains: Floats, earlier_gains: Floats, moved: Floats
) -> bool:
    """Take a `share` of Newton's step in each open cycle, and say whether any is still open."""
    last = len(busts) - 1
    floors = np.empty(len(busts))
    for anchor in range(len(busts)):
        if is_open[anchor]:
            if abs(moved[anchor]) > _NOISE:
                successes[anchor] = (earlier_gains[anchor] - gains[anchor]) / moved[anchor]
            floors[anchor] = _least_success(busts[anchor], gains[anchor])
            successes[anchor] = min(max(successes[anchor], floors[anchor]), 1.0)

    errors = np.zeros(len(busts))
    for anchor in range(len(busts)):
        if is_open[anchor]:
            other = last - anchor
            shortfall = 1 - busts[anchor] - busts[other] - gains[anchor]
            imbalance = gains[anchor] - gains[other]
            moved[anchor] = share * evaluate_plan(shortfall, imbalance, successes[anchor], successes[other])
            # The error is judged by the floors, so that a poor guess at a slope cannot end the search too soon.
            errors[anchor] = abs(shortfall) + abs(imbalance) / (floors[anchor] + floors[other])

    is_any_open = False
    for anchor in range(len(busts)):
        if is_open[anchor]:
            better = min(max(busts[anchor] + moved[anchor], 0.0), 1.0)
            moved[anchor] = better - busts[anchor]
            busts[anchor] = better
            earlier_gains[anchor] = gains[anchor]
            is_open[anchor] = not errors[anchor] + errors[last - anchor] <= _TOLERANCE
            is_any_open |= is_open[anchor]
    return is_any_open


@inner
def evaluate_plan(shortfall: float, imbalance: float, success: float, others_success: float) -> float:
    """How far b is from its value under the plans in hand. While they stay the same, both equations are linear."""
    leaving = success + (1 - success) * others_success
    return (imbalance + others_success * shortfall) / leaving


@inner
def _least_success(bust: float, gain: float) -> float:
    """Every stake lies between -b and 1 - b, which puts a floor under the chance of changing the score."""
    largest_stake = bust if gain < 0 else 1 - bust
    return (abs(gain) + _TINY) / (largest_stake + _TINY)
