"""Seeded games between fixed strategies, for a table that is too large to solve."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import TooLarge, require_between
from ...estimate import Estimate
from ...numerics.arrays import Ints
from ...numerics.streams import draw, open_stream, require_seed
from ...runtime.jit import kernel
from ...runtime.progress import part_of
from ...runtime.threads import run_chunks, spans
from ..core.solution import Scores, checked_scores
from ..core.strategies import StrategyLike
from ..race.cycle import seat_after
from ..rules import STANDARD, Rules
from ..solo.simulation import MAX_GAMES, pick, score_after
from .lineup import Lineup, lineup_of, row_of, seated_players, seated_tables_cost

_TURN_SECONDS = 3e-8


def simulate_match(
    strategies: Sequence[StrategyLike],
    rules: Rules = STANDARD,
    *,
    scores: Scores | None = None,
    games: int = 100_000,
    seed: int = 1,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> tuple[Estimate, ...]:
    """Each seat's share of the wins, for a table too large to solve."""
    seated, seed = seated_players(strategies, rules), require_seed(seed)
    games = require_between("The number of games", games, 1, MAX_GAMES)
    start = np.array(checked_scores(scores, len(seated), rules.target - 1))
    job, tables = f"Simulating {games:,} games of {len(seated)} players", seated_tables_cost(seated, rules)
    budget.require(job, tables, lambda: 'Lower the target, or let strategies read the "leader", not all "scores".')
    lineup = lineup_of(seated, rules, part_of(progress, 0, 0.3))

    trial, turns = 20, 1_000  # double the turns until they are enough for a few games
    while play_games(lineup, start, seed, 0, trial, turns).sum() < trial:
        if (turns := 2 * turns) > 10_000_000:
            raise TooLarge("These games are too long to simulate. Hold sooner, or lower the target.")
    turn_seconds = _TURN_SECONDS + 3e-10 * len(lineup.table.points) / len(lineup.table.busts)
    budget.require(job, Cost(tables.memory, games * turns / trial * turn_seconds), lambda: "Use fewer games.")
    chunks = spans(games, max(1, 2_000_000 * trial // turns))
    results = run_chunks(
        lambda span: play_games(lineup, start, seed, *span, -1), chunks, budget, part_of(progress, 0.3, 1)
    )
    return tuple(Estimate.of_share(int(wins), games, seed) for wins in np.sum(results, axis=0))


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
