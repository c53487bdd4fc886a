"""Seeded games between fixed strategies, for a table that is too large to solve."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import TooLarge
from ...estimate import Estimate
from ...numerics.arrays import Ints
from ...numerics.streams import draw, open_stream
from ...runner import DEFAULT_SEED, Runner
from ...runtime.jit import kernel
from ...runtime.progress import part_of
from ..core.as_strategy import StrategyLike
from ..core.solution import Scores, checked_scores
from ..race.cycle import seat_after
from ..rules import STANDARD, Rules
from ..solo.simulation import pick, score_after
from .lineup import Lineup, lineup_of, row_of, seated_players, seated_tables_cost

_TRIAL_GAMES = 20  # these are played first, to see how long a game is
_MOST_TRIAL_TURNS = 10_000_000
_NO_LIMIT = 2**62  # as a number of turns

# Fitted estimates: see core/timing.py.
_TURN_SECONDS = 3e-8
_ENTRY_SECONDS = 3e-10  # more, for each of a turn's results


def simulate_match(
    strategies: Sequence[StrategyLike],
    rules: Rules = STANDARD,
    *,
    scores: Scores | None = None,
    games: int = 100_000,
    seed: int = DEFAULT_SEED,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> tuple[Estimate, ...]:
    """Each seat's share of the wins, for a table too large to solve."""
    seated = seated_players(strategies, rules)
    runner = Runner(games, seed, budget, part_of(progress, 0.3, 1))
    start = np.array(checked_scores(scores, len(seated), rules.target - 1))
    kind = f"of {len(seated)} players"
    tables = seated_tables_cost(seated, rules)
    smaller_tables = 'Lower the target, or let strategies read the "leader", not all "scores".'
    runner.require_room(lambda _: tables, kind=kind, otherwise=smaller_tables)
    lineup = lineup_of(seated, rules, part_of(progress, 0, 0.3))

    entries = len(lineup.table.points) / len(lineup.table.busts)
    game_seconds = _turns_per_game(lineup, start, runner.seed) * (_TURN_SECONDS + _ENTRY_SECONDS * entries)
    runner.require_room(lambda games: Cost(tables.memory, games * game_seconds), kind=kind)
    by_chunk: list[Ints] = []
    runner.play(lambda first, stop: by_chunk.append(_wins(lineup, start, runner.seed, first, stop)), game_seconds)
    return tuple(Estimate.of_share(int(wins), runner.games, runner.seed) for wins in np.sum(by_chunk, axis=0))


def _turns_per_game(lineup: Lineup, start: Ints, seed: int) -> float:
    """A generous estimate: double the turns until they are enough for a few games."""
    turns = 1_000
    while _wins(lineup, start, seed, 0, _TRIAL_GAMES, max_turns=turns).sum() < _TRIAL_GAMES:
        turns *= 2
        if turns > _MOST_TRIAL_TURNS:
            raise TooLarge("These games are too long to simulate. Hold sooner, or lower the target.")
    return turns / _TRIAL_GAMES


def _wins(lineup: Lineup, start: Ints, seed: int, first: int, stop: int, max_turns: int = _NO_LIMIT) -> Ints:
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
        stream = open_stream(seed, game)
        mover = 0
        for seat in range(players):
            scores[seat] = start[seat]
        while max_turns > 0:
            max_turns -= 1
            stream, uniform = draw(stream)
            entry = pick(lineup.table, row_of(lineup, scores, mover), uniform)
            scores[mover] = score_after(lineup.table, scores[mover], entry)
            if scores[mover] >= lineup.target:
                wins[mover] += 1
                break
            mover = seat_after(mover, 1, players)
