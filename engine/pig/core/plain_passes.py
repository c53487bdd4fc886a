"""One turn of Pig, in the two passes over its turn totals that every solver is built from.

Backward, `best_plan` finds where to roll, given what each way of ending the turn is worth. Forward, `follow` finds
what a plan banks. A plan is an array: the chance of rolling at each turn total, where there is a choice. `room` is
the total from which the player holds as soon as the rules allow: usually, the points still needed to win.

On a first reading, take ordinary Pig, in which `halve`, `force` and `idle` are 0 and nothing is safe. Then the backward
pass is V(t) = max(hold[t], fail + the sum of p * V(t + points)), and the forward pass adds up the ways to reach t.

These versions read as the recurrences do, and honour every twist. passes.py has the same two, tuned for a game that
has none. In the busiest loops an index is wrapped in `np.uint64`, which spares numba its test for a negative one.
"""

from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Floats, Ints
from ...numerics.ties import TIE
from ...runtime.jit import inlined
from .odds import Odds, Scratch, Twists


class Turn(NamedTuple):
    """What `follow` found. The chance of banking b points is in `scratch.banks[b]`, for `lowest` <= b < `end`."""

    lowest: int
    end: int
    throws: float  # the expected throws that could fail, so that the chance of a wipe is `throws * odds.wipe`
    bust: float  # the chance of leaving the score as it was


@inlined
def best_plan(
    odds: Odds, twists: Twists, hold: Floats, after_bust: float, fail: float, room: int, scratch: Scratch
) -> tuple[int, float]:
    """Fill `values`, `rolled` and `plan` in `scratch`.

    Banking t points is worth `hold[t]` (or its last entry, past the end), and banking none is worth `after_bust`.
    `fail` is the chance-weighted worth of the busts and wipes. With R(t) the worth of throwing from a turn total of
    t, V(t) the worth of having a choice there, and p an outcome's chance,

        R(t) = fail + p(halve) * hold[t // 2] + the sum of p * V(t + points) over the outcomes that add
                                              + the sum of p * R(t + points) over the outcomes that force
        V(t) = max(hold[t], R(t)), or just R(t) below the minimum to bank.

    An outcome that adds 0 makes R(t) depend on V(t). Whoever throws at t throws there again after a 0, so compare
    holding with throwing until something else comes up.

    A tie holds. Returns the lowest total at which the plan holds, and the margin of its closest decision: the plan
    stays best while the worth of a failed turn moves by less than that.
    """
    values, rolled = scratch.values, scratch.rolled  # V and R
    last = len(hold) - 1
    top = _top(twists, room, last)

    # From the top on, more points change nothing. The player holds, and a forced throw leads back to the same R(t).
    for total in range(top, top + odds.longest):
        values[total] = hold[min(total, last)]
        unforced = fail + twists.halve * hold[min(total // 2, last)] + twists.add * values[total]
        rolled[total] = unforced / (1 - twists.force)

    repeats = 1 / (1 - twists.idle)  # the expected throws until one does not add 0
    first_hold = room
    margin = np.inf
    for total in range(top - 1, -1, -1):
        onward = _ahead(odds.points, odds.chances, values, total)
        onward += _ahead(twists.force_points, twists.force_chances, rolled, total)
        halved = hold[np.uint64(min(total // 2, last))] if total > 1 else after_bust
        leaving = fail + twists.halve * halved + onward  # R(t) without the outcome that adds 0
        value = leaving * repeats
        if total == 0 and twists.is_safe:  # a safe throw is repeated until it adds
            value = onward / (twists.add + twists.force)
        rolled[total] = value
        scratch.plan[total] = 1.0
        if total >= twists.minimum:
            held = hold[np.uint64(min(total, last))]
            advantage = value - held - TIE * abs(held)  # of rolling over holding
            if total >= room:  # no guess could make the player roll here
                advantage = -np.inf
            margin = min(margin, abs(advantage))
            if advantage <= 0:
                value = held
                rolled[total] = leaving + twists.idle * held
                scratch.plan[total] = 0.0
                first_hold = min(total, room)
        values[total] = value
    return first_hold, margin


@inlined
def follow(odds: Odds, twists: Twists, plan: Floats, first_hold: int, room: int, enough: int, scratch: Scratch) -> Turn:
    """Fill `rolling` and `banks` in `scratch`, for a plan that always rolls below `first_hold`.

    With r(t) the chance of throwing from a turn total of t, and c(t) the chance of arriving there with a choice,

        c(t) = the sum of p * r(t - points) over the outcomes that add
        r(t) = c(t) * plan[t] + the sum of p * r(t - points) over the outcomes that force.

    An outcome that adds 0 puts r(t) on both sides, so solve for it. Both are then expected numbers of times.

    The rest of c(t) banks t, and p(halve) * r(t) banks t // 2. Banks of `enough` or more need not be told apart.
    """
    rolling, banks = scratch.rolling, scratch.banks
    first_choice = max(first_hold, twists.minimum)
    top = _top(twists, room, enough)
    if twists.is_safe:  # a safe throw is repeated until it adds
        rolling[0] = 1 / (twists.add + twists.force)
        throws = 0.0
    else:
        rolling[0] = 1 / (1 - twists.idle)
        throws = rolling[0]
    banks[0] = throws * twists.halve

    total = 1
    end = 1 + odds.longest  # no throw so far reaches this total
    while total < end:
        choosing = _behind(odds.points, odds.chances, rolling, total)
        throwing = _behind(twists.force_points, twists.force_chances, rolling, total)
        if total < top:
            if total < first_choice:
                rolls = 1.0
            elif total < room:
                rolls = plan[total]
            else:
                rolls = 0.0
            throwing += choosing * rolls
            if twists.idle:
                throwing /= 1 - twists.idle * rolls
                choosing += twists.idle * throwing
            rolling[total] = throwing
            banks[total] = choosing * (1 - rolls)
        else:  # what further forced throws add no longer matters, so sum their geometric series here
            throwing /= 1 - twists.force
            rolling[total] = 0.0
            banks[total] = choosing + throwing * twists.add
        if twists.halve:
            banks[total // 2] += throwing * twists.halve
        throws += throwing
        if rolling[total] > 0:
            end = total + 1 + odds.longest
        total += 1
    lowest = 1 if twists.halve else first_choice
    return Turn(lowest, end, throws, throws * odds.bust + banks[0])


@inlined
def _top(twists: Twists, room: int, enough: int) -> int:
    """The turn total past which nothing changes: either even half of it is enough, or forced throws never get there."""
    last_choice = max(room, twists.minimum)
    highest_reached = last_choice + twists.spill
    highest_that_matters = 2 * enough if twists.halve else enough
    return max(last_choice, min(highest_reached, highest_that_matters))


@inlined
def _ahead(points: Ints, chances: Floats, worth: Floats, total: int) -> float:
    """The sum of p * worth[total + points] over some outcomes."""
    value = 0.0
    for outcome in range(len(points)):
        value += chances[outcome] * worth[np.uint64(total + points[outcome])]
    return value


@inlined
def _behind(points: Ints, chances: Floats, rolling: Floats, total: int) -> float:
    """The sum of p * rolling[total - points] over some outcomes."""
    chance = 0.0
    for outcome in range(len(points)):
        if points[outcome] <= total:
            chance += chances[outcome] * rolling[np.uint64(total - points[outcome])]
    return chance
