"""The rules as the kernels read them: arrays of points and chances, and the working arrays of a turn."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...errors import TooLarge
from ...numerics.arrays import Floats, Ints
from ..rules import Effect, Outcome, Rules

NEAR = 6  # the tuned pass keeps the values of so many turn totals in registers
_NEGLIGIBLE = 1e-17  # a chance that is lost in rounding when it is added to 1


class Twists(NamedTuple):
    """What the plain passes need to know besides the `Odds`."""

    force_points: Ints  # of the outcomes that force another throw
    force_chances: Floats
    force: float  # the chance of any such outcome
    add: float  # the chance of adding points, even 0, and having a choice
    idle: float  # the chance of adding 0
    halve: float
    minimum: int  # the lowest turn total that may be held, which is at least 1
    is_safe: bool  # whether the first throw is
    spill: int  # a run of forced throws adds more points than this only negligibly often


class Odds(NamedTuple):
    """A die. Without twists, `twists` is None, and numba then leaves the code for them out of the kernels."""

    points: Ints  # of the outcomes that add 1 or more and leave a choice, highest first
    chances: Floats
    bust_points: Ints  # of the busts that score
    bust_chances: Floats
    bust: float  # the chance of a bust that scores nothing
    wipe: float
    near: tuple[float, ...]  # the chances of adding 1 to NEAR points
    far: int  # how many outcomes add more
    longest: int  # the most that one throw adds
    passing: Floats  # the throws that a player who never holds expects to make from each turn total
    throws_below: Floats  # the throws that such a player expects to make at lower totals
    twists: Twists | None


class Scratch(NamedTuple):
    """Working arrays for the two passes, by turn total. They are allocated once for a whole solve."""

    values: Floats  # the worth of having a choice
    rolled: Floats  # the worth of throwing
    plan: Floats  # the chance of choosing to throw
    rolling: Floats  # the chance that the turn gets here and throws, counted again after each throw that adds 0
    banks: Floats  # the chance that the turn banks so many points


@lru_cache(maxsize=16)
def odds_of(rules: Rules, room: int = 0) -> Odds:
    """The odds for following plans that hold by a turn total of `room`."""
    outcomes = rules.die.outcomes
    adding = [outcome for outcome in reversed(outcomes) if outcome.effect is Effect.ADD and outcome.points]
    busts = [outcome for outcome in outcomes if outcome.effect is Effect.BUST]
    points, chances = _arrays(adding)
    bust_points, bust_chances = _arrays([outcome for outcome in busts if outcome.points])
    passing = _passing(rules, max(room, rules.minimum_bank))
    return Odds(
        points=points,
        chances=chances,
        bust_points=bust_points,
        bust_chances=bust_chances,
        bust=float(sum(outcome.weight for outcome in busts if not outcome.points)),
        wipe=rules.die.chance(Effect.WIPE),
        near=tuple(float(chances[points == near].sum()) for near in range(1, NEAR + 1)),
        far=int(np.count_nonzero(points > NEAR)),
        longest=_longest(rules),
        passing=passing,
        throws_below=np.concatenate([[0.0], np.cumsum(passing)]),
        twists=twists_of(rules) if rules.has_twists else None,
    )


@lru_cache(maxsize=16)
def twists_of(rules: Rules) -> Twists:
    """The twists of any rules, even of those that have none."""
    points, chances = _arrays([outcome for outcome in rules.die.outcomes if outcome.effect is Effect.FORCE])
    force = rules.die.chance(Effect.FORCE)
    spill = 0
    if force:
        longest_run = math.ceil(math.log(_NEGLIGIBLE) / math.log(force))
        spill = longest_run * int(points.max())
    return Twists(
        force_points=points,
        force_chances=chances,
        force=force,
        add=rules.die.chance(Effect.ADD),
        idle=float(rules.die.idle),
        halve=rules.die.chance(Effect.HALVE),
        minimum=rules.lowest_hold,
        is_safe=rules.safe_first_throw,
        spill=spill,
    )


def throw_chances(rules: Rules, effect: Effect) -> Floats:
    """The chance that a throw has this effect with 0, 1, 2 ... points, up to the most that any throw adds."""
    chances = np.zeros(_longest(rules) + 1)
    for outcome in rules.die.adding:
        if outcome.effect is effect:
            chances[outcome.points] = float(outcome.weight)
    return chances


def scratch_for(odds: Odds, room: int) -> Scratch:
    """Working arrays for plans that hold by a turn total of `room`, where the rules let them."""
    top = room
    if odds.twists:
        top = max(room, odds.twists.minimum) + odds.twists.spill
    return Scratch(*(np.zeros(top + odds.longest + NEAR) for _ in Scratch._fields))


def _longest(rules: Rules) -> int:
    """The most that one throw adds, and at least 1."""
    return max([1, *(outcome.points for outcome in rules.die.adding)])


def _arrays(outcomes: Sequence[Outcome]) -> tuple[Ints, Floats]:
    points = np.array([outcome.points for outcome in outcomes], dtype=np.int64)
    return points, np.array([float(outcome.weight) for outcome in outcomes])


def _passing(rules: Rules, room: int) -> Floats:
    """The throws that a player who never holds expects to make from each turn total below `room`."""
    one_throw = throw_chances(rules, Effect.ADD) + throw_chances(rules, Effect.FORCE)
    passing = np.zeros(room + len(one_throw))
    passing[0] = 1
    repeats = 1 / (1 - one_throw[0])  # the throws that it takes to leave a total, since some may add 0
    one_throw[0] = 0
    for total in range(room):
        passing[total] *= repeats
        passing[total : total + len(one_throw)] += passing[total] * one_throw
    if rules.minimum_bank and one_throw.any() and passing[rules.minimum_bank :].max() < 1e-200:
        raise TooLarge(f"This die all but never reaches {rules.minimum_bank:,} in one turn. Lower the minimum to bank.")
    return passing
