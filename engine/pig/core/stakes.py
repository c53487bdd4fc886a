"""What is at stake in a turn. Every aim comes down to this, and one backward pass then decides the turn."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Floats, Ints
from ...runtime.jit import kernel
from ..rules import Rules
from .odds import Odds, Scratch, odds_of, scratch_for, twists_of
from .passes import best_plan


class Stakes(NamedTuple):
    """What the endings of several turns are worth. Each array but `values` has an entry for each turn.

    Banking t points is worth `values[min(starts + t, lasts)]`, so a bust is worth `values[starts]`. A wipe is worth
    `values[wiped]`. From a turn total of `rooms` on, holding is best.
    """

    values: Floats
    starts: Ints
    lasts: Ints
    wiped: Ints
    rooms: Ints

    @classmethod
    def in_rows(cls, values: Floats, starts: Ints, scores: Ints, rooms: Ints) -> Stakes:
        """The usual case: each score has a place in a row, which ends with winning."""
        return cls(values, starts, lasts=starts + rooms, wiped=starts - scores, rooms=rooms)

    def holding(self, width: int) -> Floats:
        """[turn, total]: what holding is worth."""
        return np.asarray(self.values[np.minimum(self.starts[:, None] + np.arange(width), self.lasts[:, None])])


class Decisions(NamedTuple):
    """Both arrays are indexed [turn, total]."""

    rolls: Floats  # 1 where rolling is best, and 0 where holding is
    rolled: Floats  # what rolling is worth


def decide(rules: Rules, stakes: Stakes, width: int | None = None) -> Decisions:
    """The best move at each total that is below both `width` and the turn's room."""
    odds = odds_of(rules)
    room = int(stakes.rooms.max())
    rolls, rolled = np.zeros((2, len(stakes.rooms), width or room))
    _decide(odds, stakes, scratch_for(odds, room), rolls, rolled)
    return Decisions(rolls, rolled)


def turn_values(rules: Rules, stakes: Stakes) -> Floats:
    """What each turn is worth before its first throw."""
    return decide(rules, stakes, width=1).rolled[:, 0]


def plan_values(rules: Rules, plan: Floats, banking: Floats, wiped: Floats, turn_total: int, forced: bool) -> Floats:
    """What a given plan is worth to each player from a turn total on: the backward pass, with the choices made.

    `banking[t]` has each player's worth of banking t points (the last row serves past the end), and `wiped` of a wipe.
    """
    odds, twists = odds_of(rules), twists_of(rules)
    last = len(banking) - 1
    top = max(len(plan), turn_total + 1, twists.minimum)
    if twists.force:
        top = max(top, 2 * last)  # forced throws go on past the plan, and matter until even half the total is enough
    totals = np.arange(top + odds.longest)

    def banks(points: Ints) -> Floats:
        return banking[np.minimum(points, last)]

    fail = odds.bust * banking[0] + odds.wipe * wiped + odds.bust_chances @ banks(odds.bust_points)
    ending = fail + twists.halve * banks(totals // 2)  # by way of the outcomes that end the turn

    # V(t) and R(t), as they are from the top on. The loop puts them right below it.
    values = banks(totals)
    rolled = (ending + twists.add * values) / (1 - twists.force)
    for total in reversed(range(turn_total, top)):
        rolls = _chance_of_rolling(rules, plan, total)
        if not (rolls or twists.force or forced):  # nobody throws from here
            continue
        onward = odds.chances @ values[total + odds.points]
        onward += twists.force_chances @ rolled[total + twists.force_points]
        leaving = ending[total] + onward
        if total == 0 and twists.is_safe:
            leaving = onward / (twists.add + twists.force)
        holding = (1 - rolls) * values[total]
        rolled[total] = (leaving + twists.idle * holding) / (1 - twists.idle * rolls)  # a 0 brings the choice back
        values[total] = holding + rolls * rolled[total]
    return np.asarray(rolled[turn_total] if forced else values[turn_total])


def _chance_of_rolling(rules: Rules, plan: Floats, total: int) -> float:
    if not rules.may_hold(total):
        return 1.0
    return float(plan[total]) if total < len(plan) else 0.0


@kernel(_nrt=False)  # it makes no arrays, so numba may leave out its memory management
def _decide(odds: Odds, stakes: Stakes, scratch: Scratch, rolls: Floats, rolled: Floats) -> None:
    for turn in range(len(rolls)):
        hold = stakes.values[stakes.starts[turn] : stakes.lasts[turn] + 1]
        after_bust = hold[0]
        after_wipe = stakes.values[stakes.wiped[turn]]
        best_plan(odds, odds.twists, hold, after_bust, after_wipe, stakes.rooms[turn], scratch)
        for total in range(min(stakes.rooms[turn], rolls.shape[1])):
            rolls[turn, total] = scratch.plan[total]
            rolled[turn, total] = scratch.rolled[total]
