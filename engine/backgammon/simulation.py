"""Games played roll by roll under a seed, with both sides following a solution and no cube."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput, quoted, require_between
from ..estimate import Estimate
from ..numerics.arrays import Ints, read_only
from ..numerics.streams import draw, open_stream, require_seed
from ..runtime.progress import tracked
from .board import CHECKERS, Roll, points_lost
from .hypergammon import HypergammonSolution
from .race import RaceSolution
from .rules import Position, as_position

if TYPE_CHECKING:
    import pandas as pd

MAX_GAMES = 1_000_000
_PLAYS_REMEMBERED = 10_000
_SECONDS_PER_PIP = 4e-5


@dataclass(frozen=True, eq=False)
class Simulation:
    """The `points` that the first mover won in each game. A loss is negative."""

    points: Ints
    seed: int

    @property
    def estimate(self) -> Estimate:
        """The mean points, which estimates the equity without a cube."""
        return Estimate.of(self.points, self.seed)

    def frame(self) -> pd.DataFrame:
        """A row for each `game`, with its `points`."""
        import pandas as pd

        return pd.DataFrame({"game": np.arange(1, len(self.points) + 1), "points": self.points})


def simulate(
    solution: RaceSolution | HypergammonSolution,
    start: Position,
    *,
    games: int = 1000,
    seed: int = 1,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Simulation:
    """Play so many `games` from `start`, and return the points of each. A game depends on the seed and its number."""
    if not isinstance(solution, RaceSolution | HypergammonSolution):
        raise InvalidInput(f"Games need the solution of a race or of hypergammon, not {quoted(solution)}.")
    if as_position(start).is_over:
        raise InvalidInput("The game is over, so there is nothing to play.")
    games, seed = require_between("games", games, 1, MAX_GAMES), require_seed(seed)
    checkers = solution.checkers if isinstance(solution, HypergammonSolution) else CHECKERS

    def cost_of(games: int) -> Cost:
        return Cost(8 * games + 1000 * _PLAYS_REMEMBERED, games * sum(start.pips) * _SECONDS_PER_PIP)

    @lru_cache(_PLAYS_REMEMBERED)
    def after(position: Position, roll: Roll) -> Position:
        advice = solution.advise(position, roll)
        return advice[0].play.result if advice else position.swapped()

    def play(game: int) -> int:
        position = start
        sign = 1  # for the player on roll
        stream = open_stream(seed, game)
        while not position.is_over:
            stream, one = draw(np.uint64(stream))
            stream, other = draw(np.uint64(stream))
            position = after(position, (int(6 * max(one, other)) + 1, int(6 * min(one, other)) + 1))
            sign = -sign
        return -sign * points_lost(position.mover, checkers)

    job = f"Playing {games:,} games"
    budget.require(job, cost_of(games), lambda: f"The most that fit is {budget.largest(cost_of, games):,}.")
    return Simulation(read_only(np.array([play(game) for game in tracked(range(games), progress)])), seed)
