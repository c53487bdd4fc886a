"""Several fixed strategies in their seats, each reduced to its table of turns."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ...budget import Cost, Progress
from ...errors import InvalidInput, require_between
from ...numerics.arrays import Ints
from ...runtime.jit import inlined
from ...runtime.progress import part_of
from ..core.as_strategy import StrategyLike, as_strategy
from ..core.strategies import Planner
from ..core.turn_table import TurnTable, joined, tables_cost, tabulate, watched
from ..race.cycle import seat_after
from ..rules import MAX_PLAYERS, Rules, refuse_last_turn


class Lineup(NamedTuple):
    """The seats' turn tables end to end. A seat's situations start at its offset."""

    table: TurnTable
    offsets: Ints
    watched: Ints  # how many scores each seat's turn depends on
    target: int


def line_up(tables: Sequence[TurnTable], watched: Sequence[int], target: int) -> Lineup:
    """Seats that share a table share one copy of it."""
    distinct = []
    offset_of: dict[int, int] = {}  # by a table's id
    situations = 0
    for table in tables:
        if id(table) not in offset_of:
            distinct.append(table)
            offset_of[id(table)] = situations
            situations += len(table.rows)
    offsets = np.array([offset_of[id(table)] for table in tables])
    return Lineup(joined(distinct), offsets, np.array(watched), target)


@inlined
def row_of(lineup: Lineup, scores: Ints, mover: int) -> int:
    """The turn that a seat plays, given the scores by seat."""
    players = len(scores)
    situation = int(scores[mover])
    if lineup.watched[mover] == players:
        for place in range(1, players):
            situation = situation * lineup.target + scores[seat_after(mover, place, players)]
    elif lineup.watched[mover] == 2:
        leader = 0
        for place in range(1, players):
            leader = max(leader, scores[seat_after(mover, place, players)])
        situation = situation * lineup.target + leader
    return int(lineup.table.rows[lineup.offsets[mover] + situation])


def lineup_of(strategies: Sequence[Planner], rules: Rules, progress: Progress | None = None) -> Lineup:
    """The strategies in their seats, ready to be played out exactly or by simulation."""
    watching = [watched(strategy, len(strategies)) for strategy in strategies]
    return line_up(seated_tables(strategies, rules, progress), watching, rules.target)


def listed(strategies: Iterable[StrategyLike]) -> list[Planner]:
    if not isinstance(strategies, Iterable):
        raise InvalidInput("Give a list of strategies.")
    given = list(strategies)
    players = {id(strategy): as_strategy(strategy) for strategy in given}  # one strategy in two seats stays one
    return [players[id(strategy)] for strategy in given]


def seated_players(strategies: Sequence[StrategyLike], rules: Rules) -> list[Planner]:
    refuse_last_turn(rules, "A match between fixed strategies")
    seated = listed(strategies)
    require_between("The number of players", len(seated), 2, MAX_PLAYERS)
    return seated


def _twins(seated: Sequence[Planner]) -> list[int]:
    """For each seat, the first seat that plays in the same way."""
    return [seat if "seat" in strategy.reads else seated.index(strategy) for seat, strategy in enumerate(seated)]


def seated_tables_cost(seated: Sequence[Planner], rules: Rules) -> Cost:
    return tables_cost([seated[seat] for seat in set(_twins(seated))], rules, len(seated))


def seated_tables(seated: Sequence[Planner], rules: Rules, progress: Progress | None) -> tuple[TurnTable, ...]:
    players = len(seated)
    distinct = sorted(set(_twins(seated)))
    tables = {}
    for done, seat in enumerate(distinct):
        stage = part_of(progress, done / len(distinct), (done + 1) / len(distinct))
        tables[seat] = tabulate(seated[seat], rules, players, seat, stage)
    return tuple(tables[seat] for seat in _twins(seated))
