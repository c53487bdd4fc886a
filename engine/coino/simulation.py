"""Play a solution's plan coin by coin, as a check that shares no arithmetic with the solver."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput, quoted, require_between
from ..estimate import Estimate
from ..numerics.arrays import Bools, Ints, read_only
from ..numerics.streams import draw, open_stream, require_seed
from ..runtime.jit import kernel
from ..runtime.threads import run_chunks, spans
from .solver import Solution

MAX_GAMES = 10**9
_CHUNK = 50_000


@dataclass(frozen=True, eq=False)
class Simulation:
    """`won` has an entry for each game."""

    won: Bools
    seed: int

    @property
    def estimate(self) -> Estimate:
        return Estimate.of_share(int(np.count_nonzero(self.won)), len(self.won), self.seed)


def simulate(
    solution: Solution,
    *,
    coins: int | None = None,
    points: int = 0,
    games: int = 10_000,
    seed: int = 1,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Simulation:
    """Play so many games from a position: by default all the `coins`, and no `points`.

    A seed's first games are the same however many follow.
    """
    if not isinstance(solution, Solution):
        raise InvalidInput(f"simulate takes the result of coino.solve, not {quoted(solution)}.")
    games, seed = require_between("games", games, 1, MAX_GAMES), require_seed(seed)
    coins = solution.coins if coins is None else require_between("coins", coins, 1, solution.coins)
    points = require_between("points", points, 0, solution.target - 1)

    def cost(count: int) -> Cost:
        return Cost(count + 2 * solution.plan.size, count * (solution.coins + 2) * 2e-8)

    budget.require(
        f"Simulating {games:,} games", cost(games), lambda: f"The most is {budget.largest(cost, games):,} games."
    )
    won = np.empty(games, np.bool_)
    plan = np.array(solution.plan[: coins + 1, points:], order="C")  # What is left is a smaller game of Coino.
    run_chunks(lambda span: _play(plan, seed, span[0], won[span[0] : span[1]]), spans(games, _CHUNK), budget, progress)
    return Simulation(read_only(won), seed)


@kernel
def _play(plan: Ints, seed: int, first_game: int, won: Bools) -> None:
    target = plan.shape[1]
    for game in range(len(won)):
        stream = open_stream(seed, first_game + game)
        coins, points = len(plan) - 1, 0
        while coins > 0 and points < target:
            flipped, heads = plan[coins, points], 0
            for _ in range(flipped):
                stream, uniform = draw(stream)
                heads += uniform < 0.5
            if flipped - heads >= heads:
                coins -= flipped - heads
            else:
                points += heads
        won[game] = points >= target
