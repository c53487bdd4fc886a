"""The cycles where best replies never settle, as in matching pennies, so that players must randomise.

Each player's best plan depends on one number, their chance after a bust. So their candidates lie along a line,
from timid to bold, and an equilibrium mixes at most two neighbours. Solve the game restricted to the plans seen so
far, add the best replies to its solution, and repeat until no reply gains anything.
"""

from itertools import combinations, pairwise, product
from typing import NamedTuple

import numpy as np

from ....errors import NotConverged
from ....numerics.arrays import Floats, Ints
from ....runtime.jit import inlined, kernel
from ...core.arrivals import arrivals
from ...core.odds import Odds, Scratch, odds_of
from ...rules import Rules
from ..cycle import STAYS, Cycle, evaluate_plan, improve_plan, solve_chances, store

_NO_GAIN = 2e-12  # just above a tie
_MAX_ROUNDS = 40
_NEWTON_STEPS = 8
_NUDGE = 1e-3  # the change in a weight by which a slope is measured
_TIMID, _BOLD = 0, 1  # a pair's places, in an array


class Plan(NamedTuple):
    turn: Floats  # a row of `Cycle.turns`
    rolls: Floats  # whether it rolls at each total

    def worth(self, mover: int, after_bust: float) -> float:
        """The mover's chance of winning with this plan."""
        return float(self.turn[mover] + self.turn[STAYS] * after_bust)


class Pair(NamedTuple):
    """The two plans between which a player tosses a coin. For a player who does not randomise, they are the same."""

    timid: Plan
    bold: Plan


class Mix(NamedTuple):
    """What every mover plays."""

    pairs: tuple[Pair, ...]
    weights: Floats  # the chance of playing the bold plan


def equilibrium(rules: Rules, table: Floats, cycle: Cycle, scratch: Scratch) -> dict[int, Floats]:
    """Store the cycle's chances, and return each anchor's chance of rolling at each total."""
    odds = odds_of(rules, int(cycle.scores[0] + cycle.rooms[0]))
    movers = range(len(set(cycle.anchors.tolist())))  # (7, 3, 7, 3) has two anchors, and each has one strategy
    following = np.roll(cycle.anchors, -1)
    cycle.guesses[:] = table[-1, following]
    plans = [[_best_reply(odds, table, cycle, mover, scratch)] for mover in movers]  # each mover's, from timid to bold
    for _ in range(_MAX_ROUNDS):
        pairs, weights = _solve_restricted(plans, cycle)
        is_settled = True
        for mover in movers:
            after_bust = _after_bust(cycle.chances, mover)
            cycle.guesses[mover] = after_bust
            best = _best_reply(odds, table, cycle, mover, scratch)
            if best.worth(mover, after_bust) > cycle.chances[mover, mover] + 2 * _NO_GAIN:
                plans[mover].append(best)
                plans[mover].sort(key=lambda plan: plan.turn[STAYS])  # a bolder plan busts more often
                is_settled = False
        if is_settled:
            store(table, cycle)
            return {int(cycle.anchors[mover]): _as_one_plan(rules, pairs[mover], weights[mover]) for mover in movers}
    raise _failure(cycle)


def _best_reply(odds: Odds, table: Floats, cycle: Cycle, mover: int, scratch: Scratch) -> Plan:
    _improve_and_evaluate(odds, table, cycle, mover, scratch)
    return Plan(cycle.turns[mover].copy(), scratch.plan[: cycle.rooms[mover]].copy())


@kernel
def _improve_and_evaluate(odds: Odds, table: Floats, cycle: Cycle, mover: int, scratch: Scratch) -> None:
    first_hold = improve_plan(odds, table, cycle, mover, scratch)
    evaluate_plan(odds, table, cycle, mover, first_hold, scratch)


def _solve_restricted(plans: list[list[Plan]], cycle: Cycle) -> Mix:
    """The first equilibrium among these plans: the fewest players who randomise, then the most timid plans."""
    undecided = [mover for mover, own in enumerate(plans) if len(own) > 1]
    for count in range(len(undecided) + 1):
        for mixing in combinations(undecided, count):
            candidates = [_pairs_of(own, is_mixing=mover in mixing) for mover, own in enumerate(plans)]
            for pairs in product(*candidates):
                turns = np.array([(pair.timid.turn, pair.bold.turn) for pair in pairs])
                weights = _indifferent(turns, np.array(mixing, dtype=np.int64), cycle.turns, cycle.chances)
                if all(0 <= weight <= 1 for weight in weights) and _is_stable(plans, cycle.chances):
                    return Mix(pairs, weights)
    raise _failure(cycle)


def _pairs_of(plans: list[Plan], *, is_mixing: bool) -> list[Pair]:
    if is_mixing:
        return [Pair(timid, bold) for timid, bold in pairwise(plans)]
    return [Pair(plan, plan) for plan in plans]


def _is_stable(plans: list[list[Plan]], chances: Floats) -> bool:
    """Whether no mover would gain by changing to another of these plans."""
    return all(
        plan.worth(mover, _after_bust(chances, mover)) <= chances[mover, mover] + _NO_GAIN
        for mover, own in enumerate(plans)
        for plan in own
    )


def _after_bust(chances: Floats, mover: int) -> float:
    """The mover's chance once the next seat is on move."""
    return float(chances[(mover + 1) % len(chances), mover])


def _as_one_plan(rules: Rules, pair: Pair, weight: float) -> Floats:
    """Tossing a coin at the start of the turn is the same as tossing one where the plans part (Kuhn's theorem)."""
    timid, bold = pair.timid.rolls, pair.bold.rolls
    by_timid = (1 - weight) * arrivals(rules, timid)
    by_bold = weight * arrivals(rules, bold)
    boldness = np.divide(by_bold, by_timid + by_bold, out=np.zeros_like(by_bold), where=by_bold > 0)
    return np.asarray(timid + boldness * (bold - timid))


def _failure(cycle: Cycle) -> NotConverged:
    return NotConverged(f"No equilibrium was found at the scores {tuple(cycle.scores.tolist())}.")


@kernel
def _indifferent(pairs: Floats, mixing: Ints, turns: Floats, chances: Floats) -> Floats:
    """The weight on each bolder plan that leaves every mixing player indifferent, by Newton's method.

    `pairs[mover]` holds the turns of the timid plan and the bold one. The caller checks the result.
    """
    size = len(mixing)
    weights = np.full(len(pairs), 0.5)
    system = np.empty((size, size + 1))  # a row for each mixing player: the slope along each weight, then the leaning
    for _ in range(_NEWTON_STEPS):
        _solve_mix(pairs, weights, turns, chances)
        for row in range(size):
            system[row, size] = _leaning(pairs, mixing[row], chances)
        for column in range(size):
            nudged = weights.copy()
            nudged[mixing[column]] += _NUDGE
            _solve_mix(pairs, nudged, turns, chances)
            for row in range(size):
                system[row, column] = (_leaning(pairs, mixing[row], chances) - system[row, size]) / _NUDGE
        _eliminate(system)
        for row in range(size):
            weights[mixing[row]] -= system[row, size]
    _solve_mix(pairs, weights, turns, chances)
    return weights


@inlined
def _solve_mix(pairs: Floats, weights: Floats, turns: Floats, chances: Floats) -> None:
    """Fill `turns` with each mover's blend of two plans, and solve for the `chances`.

    Where the scores repeat round the table, a later seat plays an earlier mover's plans, with the seats moved along.
    """
    players = len(turns)
    for seat in range(players):
        mover = seat % len(pairs)
        weight = weights[mover]
        for column in range(players + 2):
            source = column  # STAYS and LEAVES are about no seat
            if column < players:
                source = (column - seat + mover) % players
            turns[seat, column] = (1 - weight) * pairs[mover, _TIMID, source] + weight * pairs[mover, _BOLD, source]
    solve_chances(turns, chances)


@inlined
def _leaning(pairs: Floats, mover: int, chances: Floats) -> float:
    """How much the mover prefers the bolder plan."""
    after_bust: float = chances[(mover + 1) % len(chances), mover]
    banking: float = pairs[mover, _BOLD, mover] - pairs[mover, _TIMID, mover]
    busting: float = pairs[mover, _BOLD, STAYS] - pairs[mover, _TIMID, STAYS]
    return banking + busting * after_bust


@inlined
def _eliminate(system: Floats) -> None:
    """Gauss-Jordan elimination, leaving the solution in the last column. numba's own solver is slow to compile."""
    size = len(system)
    for step in range(size):
        pivot = step  # the row with the largest entry in this column, which keeps rounding errors small
        for row in range(step, size):
            if abs(system[row, step]) > abs(system[pivot, step]):
                pivot = row
        scale = system[pivot, step]
        for column in range(size + 1):
            system[pivot, column], system[step, column] = system[step, column], system[pivot, column]
            system[step, column] /= scale
        for row in range(size):
            if row != step:
                factor = system[row, step]
                for column in range(size + 1):
                    system[row, column] -= factor * system[step, column]
