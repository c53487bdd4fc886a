"""Play a solution's plan coin by coin, as a check that shares no arithmetic with the solver."""

from __future__ import annotations

import numpy as np

from .. import simulation
from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput, quoted, require_between
from ..numerics.arrays import Bools, Ints
from ..numerics.streams import draw, open_stream
from ..runner import DEFAULT_SEED, Runner
from ..runtime.jit import kernel
from .solver import Solution


class Simulation(simulation.Simulation):
    """The `results` say whether each game was won."""

    word = "won"
    won = simulation.Simulation.results


def simulate(
    solution: Solution,
    *,
    coins: int | None = None,
    points: int = 0,
    games: int = 10_000,
    seed: int = DEFAULT_SEED,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Simulation:
    """Play so many games from a position: by default all the `coins`, and no `points`.

    A seed's first games are the same however many follow.
    """
    if not isinstance(solution, Solution):
        raise InvalidInput(f"simulate takes the result of coino.solve, not {quoted(solution)}.")
    runner = Runner(games, seed, budget, progress)
    coins = solution.coins if coins is None else require_between("coins", coins, 1, solution.coins)
    points = require_between("points", points, 0, solution.target - 1)
    seconds_per_game = (solution.coins + 2) * 2e-8
    runner.require_room(lambda games: Cost(games + 2 * solution.plan.size, games * seconds_per_game))

    won = np.empty(runner.games, np.bool_)
    plan = np.array(solution.plan[: coins + 1, points:], order="C")  # What is left is a smaller game of Coino.
    runner.play(lambda start, stop: _play(plan, runner.seed, start, won[start:stop]), seconds_per_game)
    return Simulation(won, runner.seed, is_share=True)


@kernel
def _play(plan: Ints, seed: int, first_game: int, won: Bools) -> None:
    target = plan.shape[1]
    for game in range(len(won)):
        stream = open_stream(seed, first_game + game)
        coins = len(plan) - 1
        points = 0
        while coins > 0 and points < target:
            flipped = plan[coins, points]
            heads = 0
            for _ in range(flipped):
                stream, uniform = draw(stream)
                heads += uniform < 0.5
            tails = flipped - heads
            if heads > tails:
                points += heads
            else:
                coins -= tails
        won[game] = points >= target
