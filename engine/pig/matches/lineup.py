"""Several fixed strategies at one table, and the two ways to play them out: exactly, and by simulation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..budget import Progress
from ..jit import inlined, kernel
from ..streams import draw, open_stream
from . import wipes
from .cycle import seat_after
from .rules import Rules
from .simulation import pick, score_after
from .turn_table import TurnTable


class Lineup(NamedTuple):
    """The seats' turn tables end to end. A seat's situations start at its offset."""

    table: TurnTable
    offsets: Ints
    watched: Ints
    target: int


def line_up(tables: Sequence[TurnTable], watched: Sequence[int], target: int) -> Lineup:
    distinct = list({id(table): table for table in tables}.values())
    situations, rows, entries = (np.cumsum([0, *(len(table[part]) for table in distinct)]) for part in (0, 4, 2))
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


def flow(
    lineup: Lineup, rules: Rules, start: tuple[int, ...], progress: Progress | None = None
) -> tuple[Floats, Floats]:
    """Each seat's chance of winning, and the expected number of turns that start at each [scores by seat, mover].

    Probability flows from the start towards higher scores. What wipes send back is a second source, to be guessed.
    """
    players, shape = len(start), (rules.target,) * len(start)
    visits, wins = np.empty((*shape, players)), np.empty(players)

    def sweep(returning: Floats, progress: Progress | None = None) -> Floats:
        visits[:], wins[:], wiped = 0, 0, np.zeros((players, rules.target ** (players - 1)))
        visits[(*start, 0)] = 1
        for seat, mass in enumerate(returning.reshape(players, *shape[1:])):
            visits[(slice(None),) * seat + (0, ..., (seat + 1) % players)] += mass
        for first in range(0, rules.target, step := max(1, 200_000 // wiped.size)):
            _flow(lineup, first, min(first + step, rules.target), visits.reshape(-1, players), wins, wiped)
            if progress:
                progress(first / rules.target)
        return wiped.reshape(-1)

    nothing = np.zeros(players * rules.target ** (players - 1))
    if wipes.has_wipes(rules):
        wipes.fixed_point(sweep, nothing, progress)
    else:
        sweep(nothing, progress)
    return wins, visits


@kernel
def _flow(lineup: Lineup, first: int, stop: int, visits: Floats, wins: Floats, wiped: Floats) -> None:
    """Pass on the probability at each set of scores, while the first seat's is from `first` to `stop`."""
    table, target, players = lineup.table, lineup.target, len(wins)
    scores, rows, strides = np.zeros(players, np.int64), np.zeros(players, np.int64), np.ones(players, np.int64)
    stays = np.zeros(players)
    for seat in range(players - 2, -1, -1):
        strides[seat] = strides[seat + 1] * target
    scores[0] = first
    for state in range(first * strides[0], stop * strides[0]):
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

        for seat in range(players - 1, -1, -1):
            scores[seat] = scores[seat] + 1 if scores[seat] + 1 < target else 0
            if scores[seat]:
                break


@kernel
def play_games(lineup: Lineup, start: Ints, seed: int, first: int, stop: int, max_turns: int) -> Ints:
    """The wins of each seat. Gives up, so that they fall short, if the games need more than `max_turns` in all."""
    players = len(start)
    wins, scores = np.zeros(players, np.int64), start.copy()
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
    return wins
