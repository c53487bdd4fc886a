"""Games played roll by roll under a seed, with both sides following a solution and no cube."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

import numpy as np

from .. import simulation
from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput, quoted
from ..numerics.streams import draw, open_stream
from ..runner import DEFAULT_GAMES, DEFAULT_SEED, Runner
from .board import CHECKERS, Roll, points_lost
from .hypergammon import HypergammonSolution
from .race import RaceSolution
from .rules import Position, as_position

_PLAYS_REMEMBERED = 10_000
_SECONDS_PER_PIP = 4e-5


class Simulation(simulation.Simulation):
    """The `results` are the points that the first mover won, or lost if negative. Their mean estimates the equity."""

    word = "points"
    points = simulation.Simulation.results


def simulate(
    solution: RaceSolution | HypergammonSolution,
    start: Position,
    *,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Simulation:
    """Play so many `games` from `start`, and return the points of each. A game depends on the seed and its number."""
    if not isinstance(solution, RaceSolution | HypergammonSolution):
        raise InvalidInput(f"Games need the solution of a race or of hypergammon, not {quoted(solution)}.")
    if as_position(start).is_over:
        raise InvalidInput("The game is over, so there is nothing to play.")
    runner = Runner(games, seed, replace(budget, threads=1), progress)  # threads cannot share plain Python
    checkers = solution.checkers if isinstance(solution, HypergammonSolution) else CHECKERS
    seconds_per_game = sum(start.pips) * _SECONDS_PER_PIP
    runner.require_room(lambda games: Cost(8 * games + 1000 * _PLAYS_REMEMBERED, games * seconds_per_game))
    points = np.empty(runner.games, np.int64)

    @lru_cache(_PLAYS_REMEMBERED)
    def after(position: Position, roll: Roll) -> Position:
        advice = solution.advise(position, roll)
        return advice[0].play.result if advice else position.swapped()

    def play(game: int) -> int:
        position = start
        sign = 1  # for the player on roll
        stream = open_stream(runner.seed, game)
        while not position.is_over:
            stream, one = draw(np.uint64(stream))
            stream, other = draw(np.uint64(stream))
            high = int(6 * max(one, other)) + 1
            low = int(6 * min(one, other)) + 1
            position = after(position, (high, low))
            sign = -sign
        return -sign * points_lost(position.mover, checkers)

    def play_games(first: int, stop: int) -> None:
        points[first:stop] = [play(game) for game in range(first, stop)]

    runner.play(play_games, seconds_per_game)
    return Simulation(points, runner.seed)
