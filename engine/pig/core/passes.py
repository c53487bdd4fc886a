"""The two passes of plain_passes.py, tuned for a game without twists, and what a solver reads off them.

Read the plain ones first: they say what goes in and comes out, and a test holds the two together. Pass `odds.twists`
as an argument of its own, because numba drops a branch on None only when it tests an argument.
"""

import numpy as np

from ...numerics.arrays import Floats
from ...numerics.ties import TIE
from ...runtime.jit import inlined
from . import plain_passes
from .odds import NEAR, Odds, Scratch, Twists
from .plain_passes import Turn


@inlined
def best_plan(
    odds: Odds, twists: Twists | None, hold: Floats, after_bust: float, after_wipe: float, room: int, scratch: Scratch
) -> tuple[int, float]:
    """V(t) = max(hold[t], fail + the sum of p * V(t + points) over the outcomes that add)."""
    values = scratch.values
    last = len(hold) - 1
    fail = odds.bust * after_bust + odds.wipe * after_wipe  # the part of a throw's worth that is the same at any total
    for outcome in range(len(odds.bust_points)):
        fail += odds.bust_chances[outcome] * hold[min(odds.bust_points[outcome], last)]
    if twists is not None:
        return plain_passes.best_plan(odds, twists, hold, after_bust, fail, room, scratch)

    for total in range(room, room + max(odds.longest, NEAR)):
        values[total] = hold[min(total, last)]
    # Each total needs the ones just worked out, and reading them back from memory is the slow step. So the next six
    # stay in registers, as v1 to v6, which is all that an ordinary die needs. The newest are added last.
    p1, p2, p3, p4, p5, p6 = odds.near
    v1, v2, v3 = values[room], values[room + 1], values[room + 2]
    v4, v5, v6 = values[room + 3], values[room + 4], values[room + 5]
    first_hold = room
    margin = np.inf
    for total in range(room - 1, -1, -1):
        here = np.uint64(total)  # unsigned, as in the plain passes
        value = fail
        for outcome in range(odds.far):
            value += odds.chances[outcome] * values[np.uint64(total + odds.points[outcome])]
        value = (value + p6 * v6 + p5 * v5) + (p4 * v4 + p3 * v3) + p2 * v2 + p1 * v1
        scratch.rolled[here] = value
        scratch.plan[here] = 1.0
        if total > 0:
            held = hold[np.uint64(min(total, last))]
            advantage = value - held - TIE * abs(held)
            margin = min(margin, abs(advantage))
            if advantage <= 0:
                value = held
                scratch.plan[here] = 0.0
                first_hold = total
        values[here] = value
        v1, v2, v3, v4, v5, v6 = value, v1, v2, v3, v4, v5
    return first_hold, margin


@inlined
def follow(
    odds: Odds, twists: Twists | None, plan: Floats, first_hold: int, room: int, enough: int, scratch: Scratch
) -> Turn:
    """r(t) = plan[t] * the sum of p * r(t - points) over the outcomes that add."""
    if twists is not None:
        return plain_passes.follow(odds, twists, plan, first_hold, room, enough, scratch)

    # Up to its first hold, every plan is the plan that never holds, whose chances were worked out once for all.
    rolling = scratch.rolling
    for total in range(max(first_hold - odds.longest, 0), first_hold):
        rolling[total] = odds.passing[total]
    throws = odds.throws_below[first_hold]
    total = first_hold
    end = first_hold + odds.longest  # no throw so far reaches this total
    while total < end:
        choosing = 0.0
        for outcome in range(len(odds.points)):
            if odds.points[outcome] <= total:
                choosing += odds.chances[outcome] * rolling[np.uint64(total - odds.points[outcome])]
        rolls = plan[total] if total < room else 0.0
        rolling[total] = choosing * rolls
        scratch.banks[total] = choosing * (1 - rolls)
        if rolling[total] > 0:
            throws += rolling[total]
            end = total + 1 + odds.longest
        total += 1
    return Turn(first_hold, end, throws, throws * odds.bust)


@inlined
def banked(odds: Odds, turn: Turn, banks: Floats, worth: Floats) -> tuple[float, float]:
    """The chance that a turn banks points, and the sum of chance times `worth[points]` over the ways in which it does.

    Taken as 1 less the chance of failing, the first could be all rounding error.
    """
    last = len(worth) - 1
    chance = 0.0
    value = 0.0
    for outcome in range(len(odds.bust_points)):
        busting = turn.throws * odds.bust_chances[outcome]
        chance += busting
        value += busting * worth[min(odds.bust_points[outcome], last)]
    for total in range(turn.lowest, turn.end):
        chance += banks[np.uint64(total)]
        value += banks[np.uint64(total)] * worth[np.uint64(min(total, last))]
    return chance, value
