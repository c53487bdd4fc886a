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
from ..cycle import STAYS, Cycle, reply, solve_chances, store

_NO_GAIN = 2e-12  # just above a tie
_MAX_ROUNDS = 40
_NEWTON_STEPS = 8


class Plan(NamedTuple):
    turn: Floats  # a row of `Cycle.turns`
    rolls: Floats  # whether it rolls at each total

    def worth(self, mover: int, after_bust: float) -> float:
        return float(self.turn[mover] + self.turn[STAYS] * after_bust)


Support = tuple[tuple[Plan, Plan], ...]  # for each mover, a timid plan and a bold one, which may be the same


def equilibrium(rules: Rules, table: Floats, cycle: Cycle, scratch: Scratch) -> dict[int, Floats]:
    """Store the cycle's chances, and return each anchor's chance of rolling at each total."""
    players, odds = len(table), odds_of(rules, int(cycle.scores[0] + cycle.rooms[0]))
    movers = range(len(set(cycle.anchors.tolist())))  # (7, 3, 7, 3) has two anchors, and each has one strategy
    cycle.guesses[:] = table[-1, np.roll(cycle.anchors, -1)]
    plans = [[_best_reply(odds, table, cycle, mover, scratch)] for mover in movers]
    for _ in range(_MAX_ROUNDS):
        support, weights = _solve_restricted(plans, cycle)
        settled = True
        for mover in movers:
            after_bust = cycle.guesses[mover] = cycle.chances[(mover + 1) % players, mover]
            best = _best_reply(odds, table, cycle, mover, scratch)
            if best.worth(mover, after_bust) > cycle.chances[mover, mover] + 2 * _NO_GAIN:
                plans[mover] = sorted([*plans[mover], best], key=lambda plan: plan.turn[STAYS])
                settled = False
        if settled:
            store(table, cycle)
            return {int(cycle.anchors[mover]): _as_one_plan(rules, support[mover], weights[mover]) for mover in movers}
    raise _failure(cycle)


def _best_reply(odds: Odds, table: Floats, cycle: Cycle, mover: int, scratch: Scratch) -> Plan:
    reply(odds, table, cycle, mover, scratch)
    return Plan(cycle.turns[mover].copy(), scratch.plan[: cycle.rooms[mover]].copy())


def _solve_restricted(plans: list[list[Plan]], cycle: Cycle) -> tuple[Support, Floats]:
    """The first equilibrium among these plans: the fewest players who randomise, then the most timid plans."""
    undecided = [mover for mover, own in enumerate(plans) if len(own) > 1]
    for count in range(len(undecided) + 1):
        for mixing in combinations(undecided, count):
            choices = [
                list(pairwise(own) if mover in mixing else zip(own, own, strict=True))
                for mover, own in enumerate(plans)
            ]
            for support in product(*choices):
                turns = np.array([(timid.turn, bold.turn) for timid, bold in support])
                weights = _indifferent(turns, np.array(mixing, dtype=np.int64), cycle.turns, cycle.chances)
                if all(0 <= weight <= 1 for weight in weights) and _is_stable(plans, cycle.chances):
                    return support, weights
    raise _failure(cycle)


def _is_stable(plans: list[list[Plan]], chances: Floats) -> bool:
    return all(
        plan.worth(mover, chances[(mover + 1) % len(chances), mover]) <= chances[mover, mover] + _NO_GAIN
        for mover, own in enumerate(plans)
        for plan in own
    )


def _as_one_plan(rules: Rules, plans: tuple[Plan, Plan], weight: float) -> Floats:
    """Tossing a coin at the start of the turn is the same as tossing one where the plans part (Kuhn's theorem)."""
    timid, bold = plans[0].rolls, plans[1].rolls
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
    size, nudge = len(mixing), 1e-3
    weights, system = np.full(len(pairs), 0.5), np.empty((size, size + 1))
    for _ in range(_NEWTON_STEPS):
        for column in range(size, -1, -1):  # the leanings, then their slope along each weight
            nudged = weights.copy()
            if column < size:
                nudged[mixing[column]] += nudge
            _solve_mix(pairs, nudged, turns, chances)
            for row in range(size):
                leaning = _leaning(pairs, mixing[row], chances)
                system[row, column] = leaning if column == size else (leaning - system[row, size]) / nudge
        _eliminate(system)
        for row in range(size):
            weights[mixing[row]] -= system[row, size]
    _solve_mix(pairs, weights, turns, chances)
    return weights


@inlined
def _solve_mix(pairs: Floats, weights: Floats, turns: Floats, chances: Floats) -> None:
    players = len(turns)
    for turn in range(players):
        mover = turn % len(pairs)
        for column in range(players + 2):
            own = (column - turn + mover) % players if column < players else column
            turns[turn, column] = (1 - weights[mover]) * pairs[mover, 0, own] + weights[mover] * pairs[mover, 1, own]
    solve_chances(turns, chances)


@inlined
def _leaning(pairs: Floats, mover: int, chances: Floats) -> float:
    """How much the mover prefers the bolder plan."""
    after_bust: float = chances[(mover + 1) % len(chances), mover]
    banking: float = pairs[mover, 1, mover] - pairs[mover, 0, mover]
    busting: float = pairs[mover, 1, STAYS] - pairs[mover, 0, STAYS]
    return banking + busting * after_bust


@inlined
def _eliminate(system: Floats) -> None:
    """Gauss-Jordan elimination, leaving the solution in the last column. numba's own solver is slow to compile."""
    size = len(system)
    for step in range(size):
        pivot = step
        for row in range(step, size):
            if abs(system[row, step]) > abs(system[pivot, step]):
                pivot = row
        scale = system[pivot, step]
        for column in range(size + 1):
            system[pivot, column], system[step, column] = system[step, column], system[pivot, column] / scale
        for row in range(size):
            factor = system[row, step] if row != step else 0.0
            for column in range(size + 1):
                system[row, column] -= factor * system[step, column]
