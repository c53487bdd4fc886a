"""Several fixed strategies at one table, and the two ways to play them out: exactly, and by simulation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...budget import Cost, Progress
from ...errors import NotConverged
from ...numerics import anderson
from ...numerics.arrays import Floats, Ints
from ...numerics.cycle import seat_after
from ...numerics.streams import draw, open_stream
from ...runtime.jit import inlined, kernel
from ..core.tabulation import TurnTable
from ..race import wipes
from ..rules import Rules
from ..solo.simulation import pick, score_after


class Lineup(NamedTuple):
    """The seats' turn tables end to end. A seat's situations start at its offset."""

    table: TurnTable
    offsets: Ints
    watched: Ints
    target: int


class _Seats(NamedTuple):
    """Working arrays for `flow`, by seat."""

    scores: Ints
    strides: Ints  # how much a point moves the number of the state
    rows: Ints  # the turn that the seat plays
    stays: Floats  # its chance of banking nothing


def line_up(tables: Sequence[TurnTable], watched: Sequence[int], target: int) -> Lineup:
    distinct = list({id(table): table for table in tables}.values())
    situations = np.cumsum([0, *(len(table.rows) for table in distinct)])
    rows = np.cumsum([0, *(len(table.busts) for table in distinct)])
    entries = np.cumsum([0, *(len(table.points) for table in distinct)])
    joined = TurnTable(
        np.concatenate([table.rows + first for table, first in zip(distinct, rows, strict=False)]),
        np.concatenate([[0], *(table.starts[1:] + first for table, first in zip(distinct, entries, strict=False))]),
        *(np.concatenate(parts) for parts in zip(*(table[2:] for table in distinct), strict=True)),
    )
    places = [[id(other) for other in distinct].index(id(table)) for table in tables]
    return Lineup(joined, situations[places], np.array(watched), target)


@inlined
def row_of(lineup: Lineup, scores: Ints, mover: int) -> int:
    """The turn that a seat plays, given the scores by seat."""
    players, situation = len(scores), int(scores[mover])
    if lineup.watched[mover] == players:
        for place in range(1, players):
            situation = situation * lineup.target + scores[seat_after(mover, place, players)]
    elif lineup.watched[mover] == 2:
        leader = 0
        for place in range(1, players):
            leader = max(leader, scores[seat_after(mover, place, players)])
        situation = situation * lineup.target + leader
    return int(lineup.table.rows[lineup.offsets[mover] + situation])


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


def play_games(lineup: Lineup, start: Ints, seed: int, first: int, stop: int, max_turns: int) -> Ints:
    """The wins of each seat. Gives up, so that they fall short, if the games need more than `max_turns` in all."""
    wins = np.zeros_like(start)
    _play_games(lineup, start, seed, first, stop, max_turns, start.copy(), wins)
    return wins


@kernel
def _play_games(
    lineup: Lineup, start: Ints, seed: int, first: int, stop: int, max_turns: int, scores: Ints, wins: Ints
) -> None:
    players = len(start)
    for game in range(first, stop):
        stream, mover = open_stream(seed, game), 0
        for seat in range(players):
            scores[seat] = start[seat]
        while max_turns:
            max_turns -= 1
            stream, uniform = draw(stream)
            entry = pick(lineup.table, row_of(lineup, scores, mover), uniform)
            scores[mover] = score_after(lineup.table, scores[mover], entry)
            if scores[mover] >= lineup.target:
                wins[mover] += 1
                break
            mover = seat_after(mover, 1, players)
