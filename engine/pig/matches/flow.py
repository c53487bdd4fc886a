"""Play out fixed strategies exactly, by carrying probability forward through every set of scores."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...budget import Cost, Progress
from ...errors import NotConverged
from ...numerics import anderson
from ...numerics.arrays import Floats, Ints
from ...runtime.jit import inlined, kernel
from ...runtime.progress import tracked
from ...runtime.threads import spans
from ..core.rules_of_thumb import KeepPace
from ..core.strategies import Planner
from ..core.timing import NANOSECOND, pass_seconds
from ..core.turn_table import ENTRY_BYTES, ENTRY_SECONDS, usual_turn
from ..race import wipes
from ..race.cycle import seat_after
from ..rules import Rules
from .lineup import Lineup, row_of

_VISITS_AT_ONCE = 200_000  # between reports of progress

# Fitted estimates: see core/timing.py.
_FLOW_SECONDS = 1e-4
_VISIT_NANOSECONDS = 14  # for each set of scores and mover
_ENTRY_NANOSECONDS = 3.5  # more there, for each of the turn's results
_SITUATION_BYTES = 72  # in the table of optimal play
_WORKING_BYTES = 8e6  # to build that table, from a target of 60 on


class Flow(NamedTuple):
    wins: Floats  # each seat's chance
    visits: Floats  # [each seat's score, ..., the mover]: the expected number of turns that start there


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
    wins = flow(lineup, rules, start, progress).wins
    if not abs(wins.sum() - 1) < 1e-9:
        raise NotConverged("These strategies so seldom finish that their chances cannot be told. Hold sooner.")
    return tuple(wins.clip(0, 1).tolist())


def flow_cost(rules: Rules, players: int, entries: float) -> Cost:
    """The cost of `flow`, where a turn has so many `entries` in its table."""
    visits = players * float(rules.target) ** players
    seconds = visits * (_VISIT_NANOSECONDS + _ENTRY_NANOSECONDS * entries) * NANOSECOND + _FLOW_SECONDS
    if not wipes.has_wipes(rules):
        return Cost(8 * visits, seconds)
    guesses = visits / rules.target * anderson.COPIES
    return Cost(8 * (visits + guesses), seconds * wipes.usual_sweeps(rules, rules.target))


def flow(lineup: Lineup, rules: Rules, start: tuple[int, ...], progress: Progress | None = None) -> Flow:
    """Probability flows from the start towards higher scores. What wipes send back is a second source, to be guessed.

    A state is a set of scores, numbered as the digits of a number in base `target`, with seat 0's first.
    """
    players = len(start)
    target = rules.target
    visits = np.empty((target,) * players + (players,))
    wins = np.empty(players)
    strides = target ** np.arange(players - 1, -1, -1)
    seats = _Seats(scores=np.zeros_like(strides), strides=strides, rows=np.zeros_like(strides), stays=np.zeros(players))
    others = target ** (players - 1)  # the sets of scores that all but one seat can have
    scores_at_once = max(1, _VISITS_AT_ONCE // (players * others))

    def sweep(returning: Floats, progress: Progress | None = None) -> Floats:
        """Given what returns after wipes, by the seat that is wiped and the others' scores, find what is wiped."""
        visits[:] = 0
        wins[:] = 0
        visits[(*start, 0)] = 1
        for seat, mass in enumerate(returning.reshape(players, others)):
            with_no_score = np.moveaxis(visits, seat, 0)[0]  # a view of the states where this seat is on 0
            with_no_score[..., (seat + 1) % players] += mass.reshape(with_no_score.shape[:-1])

        wiped = np.zeros((players, others))
        for lowest, stop in tracked(spans(target, scores_at_once), progress):  # of seat 0's scores
            seats.scores[:] = 0
            seats.scores[0] = lowest
            _flow(lineup, lowest * others, stop * others, seats, visits.reshape(-1, players), wins, wiped)
        return wiped.reshape(-1)

    nothing = np.zeros(players * others)
    if wipes.has_wipes(rules):
        anderson.fixed_point(sweep, nothing, progress)
    else:
        sweep(nothing, progress)
    return Flow(wins, visits)


@kernel
def _flow(lineup: Lineup, first: int, stop: int, seats: _Seats, visits: Floats, wins: Floats, wiped: Floats) -> None:
    """Pass on the probability at the states from `first` up to `stop`. `seats.scores` start as those of the first."""
    players = len(wins)
    for state in range(first, stop):
        mass = 0.0
        for seat in range(players):
            mass += visits[state, seat]
        if mass != 0:
            _count_rounds_of_busts(lineup, state, seats, visits)
            _pass_on(lineup, state, seats, visits, wins, wiped)

        for seat in range(players - 1, -1, -1):  # count on to the next scores, like an odometer
            seats.scores[seat] += 1
            if seats.scores[seat] < lineup.target:
                break
            seats.scores[seat] = 0


@inlined
def _count_rounds_of_busts(lineup: Lineup, state: int, seats: _Seats, visits: Floats) -> None:
    """Busts pass the turn round the table. Sum that geometric series for seat 0, and `_pass_on` does the others."""
    table = lineup.table
    leaving = 0.0  # the chance that some turn of one round leaves these scores
    circling = 0.0  # what arrives with a later seat on move, and busts its way round to seat 0
    for seat in range(len(seats.scores)):
        row = row_of(lineup, seats.scores, seat)
        leaves = table.wipes[row] if seats.scores[seat] > 0 else 0.0  # with nothing to lose, a wipe is a bust
        stays = table.busts[row] + table.wipes[row] - leaves
        for entry in range(table.starts[row], table.starts[row + 1]):
            leaves += table.chances[entry]
        leaving = leaves + stays * leaving
        if seat > 0:
            circling = (circling + visits[state, seat]) * stays
        seats.rows[seat] = row
        seats.stays[seat] = stays
    arriving = visits[state, 0] + circling
    visits[state, 0] = arriving / leaving if arriving else 0.0


@inlined
def _pass_on(lineup: Lineup, state: int, seats: _Seats, visits: Floats, wins: Floats, wiped: Floats) -> None:
    """Share out each seat's turns at this state among their results."""
    table = lineup.table
    players = len(wins)
    for seat in range(players):
        mass = visits[state, seat]
        row = seats.rows[seat]
        score = seats.scores[seat]
        stride = seats.strides[seat]
        following = seat_after(seat, 1, players)
        if following != 0:  # seat 0 has had its share of the busts
            visits[state, following] += mass * seats.stays[seat]
        for entry in range(table.starts[row], table.starts[row + 1]):
            if score + table.points[entry] < lineup.target:
                visits[state + table.points[entry] * stride, following] += mass * table.chances[entry]
            else:
                wins[seat] += mass * table.chances[entry]
        if score > 0 and table.wipes[row]:
            others = state // (stride * lineup.target) * stride + state % stride  # the state without this seat's digit
            wiped[seat, others] += mass * table.wipes[row]


def states_cost(strategies: Sequence[Planner], rules: Rules, players: int) -> Cost:
    """The cost of one match of so many of these strategies, through every set of scores."""
    return flow_cost(rules, players, float(np.mean([usual_turn(each, rules, players).entries for each in strategies])))


def optimal_table_cost(rules: Rules) -> Cost:
    """The cost of the table of two-player optimal play, which can be known before that is solved."""
    entries = usual_turn(KeepPace(), rules, 2).entries
    situations = rules.target**2
    seconds = situations * (2 * pass_seconds(rules, rules.target) + entries * ENTRY_SECONDS)
    working_bytes = _WORKING_BYTES * min(rules.target / 60, 1) ** 3
    return Cost(situations * (entries * ENTRY_BYTES + _SITUATION_BYTES) + working_bytes, seconds)
