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
_ROUNDING = 1e-15
_TINY = 1e-300
_HALVINGS = 55

ImprovePlan = Callable[[Bools, Floats, Floats], None]
"""Given which anchors are wanted, and b at each, it finds their best turns and writes G into its last argument."""


def settle(improve_plan: ImprovePlan, busts: Floats, successes: Floats, *, may_stand_off: bool) -> None:
    """Solve many cycles at once. The k-th anchor from the start and the k-th from the end make one.

    `busts` and `successes` come in as guesses at b and at the chance of changing the score, and are corrected in place.
    """
    is_open = np.ones(len(busts), bool)
    work = np.zeros((4, len(busts)))
    gains = work[0]
    for passes in range(_MOST_PASSES):
        improve_plan(is_open, busts, gains)
        share = 1.0 if passes < _FULL_STEPS else 0.5
        if not _step(share, is_open, busts, successes, work):
            break
    if may_stand_off:
        gains_nothing = np.abs(gains) <= _TOLERANCE
        is_open |= gains_nothing & gains_nothing[::-1]
    if is_open.any():
        _bisect(improve_plan, is_open, busts)


def _bisect(improve_plan: ImprovePlan, is_open: Bools, busts: Floats) -> None:
    """Newton's method has often come to the right b without proving it, so first look just to either side."""
    is_right = _is_too_low(improve_plan, is_open, busts - _TOLERANCE / 10)
    is_right &= ~_is_too_low(improve_plan, is_open, busts + _TOLERANCE / 10)
    is_open = is_open & ~(is_right & is_right[::-1])
    if not is_open.any():
        return
    low = np.zeros(len(busts))
    high = np.ones(len(busts))
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        is_too_low = _is_too_low(improve_plan, is_open, middle)
        low = np.where(is_too_low, middle, low)
        high = np.where(is_too_low, high, middle)
    busts[is_open] = high[is_open]


def _is_too_low(improve_plan: ImprovePlan, wanted: Bools, busts: Floats) -> Bools:
    """Given b, the second equation gives b'. The first then says that G(b) - G'(b') is 0, and that falls as b rises.

    A last turn can make it a loss to score first, so that both players pass for ever: a standoff. Then a whole range of
    b solves the equations. Such a game counts as a tie, so the right b is the one nearest to 1/2.
    """
    gains, others_gains = np.zeros((2, len(busts)))
    improve_plan(wanted, busts.clip(0, 1), gains)
    improve_plan(wanted, np.clip(1 - busts - gains, 0, 1)[::-1].copy(), others_gains)
    imbalance = gains - others_gains[::-1]
    if np.isnan(imbalance).any():
        raise NotConverged("The chances under these rules did not settle, so there is no answer to give.")
    is_too_low = np.where(imbalance == 0, busts < 0.5, imbalance > 0)
    return np.asarray((busts < 0) | (is_too_low & (busts <= 1)))


@kernel
def _step(share: float, is_open: Bools, busts: Floats, successes: Floats, work: Floats) -> bool:
    """Take a `share` of Newton's step in each open cycle, and say whether any is still open and on the move."""
    gains = work[0]
    earlier_gains = work[1]
    earlier_busts = work[2]
    floors = work[3]
    last = len(busts) - 1

    # The slope of each G. The first pass has no earlier one, and its floors are still 0.
    for anchor in range(len(busts)):
        if is_open[anchor]:
            moved = busts[anchor] - earlier_busts[anchor]
            if floors[anchor] and abs(moved) > _NOISE:
                successes[anchor] = (earlier_gains[anchor] - gains[anchor]) / moved
            floors[anchor] = _least_success(busts[anchor], gains[anchor])
            successes[anchor] = min(max(successes[anchor], floors[anchor]), 1.0)
            earlier_busts[anchor] = busts[anchor]
            earlier_gains[anchor] = gains[anchor]

    is_moving = False
    for anchor in range(len(busts)):
        if is_open[anchor]:
            other = last - anchor
            both_bust = 1 - (earlier_busts[anchor] + earlier_busts[other])
            imbalance = gains[anchor] - gains[other]
            step = share * evaluate_plan(both_bust - gains[anchor], imbalance, successes[anchor], successes[other])
            busts[anchor] = min(max(busts[anchor] + step, 0.0), 1.0)

            # The error is judged by the floors, so that a poor guess at a slope cannot end the search too soon.
            shortfalls = abs(both_bust - gains[anchor]) + abs(both_bust - gains[other])
            error = shortfalls + 2 * abs(imbalance) / (floors[anchor] + floors[other])
            is_open[anchor] = not error <= _TOLERANCE
            is_moving |= is_open[anchor] and abs(step) > _ROUNDING
    return is_moving


@inner
def evaluate_plan(shortfall: float, imbalance: float, success: float, others_success: float) -> float:
    """How far b is from its value under the plans in hand.

    While they stay the same, steps d and d' change G by -s d and G' by -s' d', where s is the chance of success. With
    the shortfall r = 1 - b - b' - G and the imbalance G - G', the two equations become

        d + (1 - s') d' = r + (G - G')    and    (1 - s) d + d' = r
    """
    leaving = success + (1 - success) * others_success
    return (imbalance + others_success * shortfall) / leaving


@inner
def _least_success(bust: float, gain: float) -> float:
    """Every stake lies between -b and 1 - b, which puts a floor under the chance of changing the score."""
    largest_stake = bust if gain < 0 else 1 - bust
    return abs(gain) / (largest_stake + _TINY) + _TINY
