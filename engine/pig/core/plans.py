"""Plans: a strategy's chance of rolling at each turn total, for many turns at once."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Floats, Ints
from ..rules import Effect, Rules
from .odds import throw_chances


class Plans(NamedTuple):
    """A plan for each of several turns: roll below `sure`, hold from `rooms`, and between them follow `rolls`.

    A plan says what the player would like. Where the rules forbid holding, the passes roll whatever it says.
    """

    sure: Ints
    rooms: Ints
    rolls: Floats

    @classmethod
    def thresholds(cls, holds_at: Ints) -> Plans:
        """Plans that roll below a total, and hold from there on."""
        return cls(sure=holds_at, rooms=holds_at, rolls=np.ones((len(holds_at), 1)))

    @classmethod
    def by_total(cls, rolls: Floats, rooms: Ints) -> Plans:
        """Plans that follow `rolls` from the first throw on."""
        return cls(sure=np.ones_like(rooms), rooms=rooms, rolls=rolls)

    def dense(self, width: int) -> Floats:
        """The chance of rolling at each total below `width`, for each turn."""
        totals = np.arange(width)
        rolls = np.zeros((len(self.rolls), width))
        rolls[:, : self.rolls.shape[1]] = self.rolls[:, :width]
        rolls[totals >= self.rooms[:, None]] = 0
        rolls[totals < self.sure[:, None]] = 1
        return rolls


def throw_limited(rules: Rules, throws: int, rooms: Ints, reach: int) -> Plans:
    """Roll below each of the `rooms`, which are at most `reach`, while fewer than `throws` throws have been made.

    Only a turn's result matters to the game. So a strategy that counts throws becomes one that does not: at each
    total, it rolls as often as the original does on average.
    """
    adding, forcing = throw_chances(rules, Effect.ADD), throw_chances(rules, Effect.FORCE)

    # Each of these is a chance by turn total. The first two are after the throws made so far.
    choosing = np.zeros(reach)
    forced = np.zeros(reach)
    early = np.zeros(reach)  # of having a choice with throws to spare
    choosing[0] = 1
    for _ in range(throws):
        early += choosing
        rolling = choosing + forced
        choosing = np.convolve(rolling, adding)[:reach]
        if forcing.any():
            forced = np.convolve(rolling, forcing)[:reach]

    late = np.pad(choosing, (0, len(adding)))  # of having a choice with none to spare
    if rules.has_twists:  # they may keep the turn going past the limit
        forced = np.pad(forced, (0, len(adding)))
        for total in range(reach):
            throwing = forced[total]
            if not rules.may_hold(total):
                throwing = (throwing + late[total]) / (1 - adding[0])  # again after each throw that adds 0
            late[total : total + len(adding)] += throwing * adding
            forced[total : total + len(adding)] += throwing * forcing

    plan = np.divide(early, early + late[:reach], out=np.zeros(reach), where=early > 0)
    return Plans.by_total(np.tile(plan, (len(rooms), 1)), rooms)
