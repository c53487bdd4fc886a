"""Play out fixed strategies exactly, by carrying probability forward through every set of scores."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...budget import Cost, Progress
from ...errors import NotConverged
from ...numerics.arrays import Floats, Ints
from ...runtime.jit import kernel
from ..core.rules_of_thumb import KeepPace
from ..core.strategies import Planner
from ..core.timing import pass_seconds
from ..core.turn_table import ENTRY_BYTES, usual_turn
from ..race import anderson, wipes
from ..race.cycle import seat_after
from ..rules import Rules
from .lineup import Lineup, row_of


class _Seats(NamedTuple):
    """Working arrays for `flow`, by seat."""

    scores: Ints
    strides: Ints  # how much a point moves the number of the state
    rows: Ints  # the turn that the seat plays
    stays: Floats  # its chance of banking nothing


def winning_chances(
    lineup: Lineup, rules: Rules, start: tuple[int, ...], progress: Progress | None = None
) -> tuple[float, ...]:
    """Each seat's chance of winning, from `flow`, once it is checked that none was lost on the way."""
    wins, _ = flow(lineup, rules, start, progress)
    if not abs(wins.sum() - 1) < 1e-9:
        raise NotConverged("These strategies so seldom finish that their chances cannot be told. Hold sooner.")
    return tuple(wins.clip(0, 1).tolist())


def flow_cost(rules: Rules, players: int, entries: float) -> Cost:
    """The cost of `flow`, where a turn has so many `entries` in its table."""
    visits = players * float(rules.target) ** players
    seconds = visits * (14 + 3.5 * entries) * 1e-9 + 1e-4
    if wipes.has_wipes(rules):
        return Cost(
            8 * visits * (1 + 5 * anderson.REMEMBERED / rules.target), seconds * wipes.usual_sweeps(rules, rules.target)
        )
    return Cost(8 * visits, seconds)


def flow(
    lineup: Lineup, rules: Rules, start: tuple[int, ...], progress: Progress | None = None
) -> tuple[Floats, Floats]:
    """Each seat's chance of winning, and the expected number of turns that start at each [scores by seat, mover].

    Probability flows from the start towards higher scores. What wipes send back is a second source, to be guessed.
    """
    players, shape = len(start), (rules.target,) * len(start)
    visits, wins = np.empty((*shape, players)), np.empty(players)
    strides = rules.target ** np.arange(players - 1, -1, -1)
    seats = _Seats(np.zeros_like(strides), strides, np.zeros_like(strides), np.zeros(players))

    def sweep(returning: Floats, progress: Progress | None = None) -> Floats:
        visits[:] = wins[:] = 0
        wiped = np.zeros((players, rules.target ** (players - 1)))
        visits[(*start, 0)] = 1
        for seat, mass in enumerate(returning.reshape(players, *shape[1:])):
            visits[(slice(None),) * seat + (0, ..., (seat + 1) % players)] += mass
        for first in range(0, rules.target, step := max(1, 200_000 // wiped.size)):
            seats.scores[:] = first, *[0] * (players - 2), -1
            states = min(step, rules.target - first) * seats.strides[0]
            _flow(lineup, first * seats.strides[0], states, seats, visits.reshape(-1, players), wins, wiped)
            if progress:
                progress(first / rules.target)
        return wiped.reshape(-1)

    nothing = np.zeros(players * rules.target ** (players - 1))
    if wipes.has_wipes(rules):
        anderson.fixed_point(sweep, nothing, progress)
    else:
        sweep(nothing, progress)
    return wins, visits


@kernel
def _flow(lineup: Lineup, first: int, states: int, seats: _Seats, visits: Floats, wins: Floats, wiped: Floats) -> None:
    """Pass on the probability at so many sets of scores, from the `first`. `seats.scores` are those just before it."""
    table, target, players = lineup.table, lineup.target, len(wins)
    scores, strides, rows, stays = seats
    for state in range(first, first + states):
        for seat in range(players - 1, -1, -1):  # count on, like an odometer
            scores[seat] += 1
            if scores[seat] < target:
                break
            scores[seat] = 0
        mass = 0.0
        for seat in range(players):
            mass += visits[state, seat]
        if mass == 0:
            continue

        # Busts pass the turn round the table. Sum that geometric series for seat 0, and the other seats follow.
        leaving, circling = 0.0, 0.0
        for seat in range(players):
            row = rows[seat] = row_of(lineup, scores, seat)
            leaves = table.wipes[row] if scores[seat] else 0.0
            stays[seat] = table.busts[row] + table.wipes[row] - leaves
            for entry in range(table.starts[row], table.starts[row + 1]):
                leaves += table.chances[entry]
            leaving = leaves + stays[seat] * leaving
            circling = (circling + visits[state, seat]) * stays[seat] if seat else 0.0
        visits[state, 0] = (visits[state, 0] + circling) / leaving if visits[state, 0] + circling else 0.0

        for seat in range(players):
            mass, row, following = visits[state, seat], rows[seat], seat_after(seat, 1, players)
            if following:
                visits[state, following] += mass * stays[seat]
            for entry in range(table.starts[row], table.starts[row + 1]):
                if scores[seat] + table.points[entry] < target:
                    visits[state + table.points[entry] * strides[seat], following] += mass * table.chances[entry]
                else:
                    wins[seat] += mass * table.chances[entry]
            if scores[seat] and table.wipes[row]:
                others = state // (strides[seat] * target) * strides[seat] + state % strides[seat]
                wiped[seat, others] += mass * table.wipes[row]


def states_cost(strategies: Sequence[Planner], rules: Rules, players: int) -> Cost:
    """The cost of one match of so many of these strategies, through every set of scores."""
    return flow_cost(rules, players, float(np.mean([usual_turn(each, rules, players).entries for each in strategies])))


def optimal_table_cost(rules: Rules) -> Cost:
    """The cost of the table of two-player optimal play, which can be known before that is solved."""
    entries, situations = usual_turn(KeepPace(), rules, 2).entries, rules.target**2
    seconds = situations * (2 * pass_seconds(rules, rules.target) + entries * 1e-8)
    return Cost(situations * (entries * ENTRY_BYTES + 72) + 8e6 * min(rules.target / 60, 1) ** 3, seconds)
