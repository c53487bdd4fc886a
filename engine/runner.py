"""Run a simulation: check what is asked for, ask the budget, and share the games out among threads."""

import math
from collections.abc import Callable

from .budget import Budget, Cost, Progress
from .errors import require_between
from .numerics.streams import require_seed
from .runtime.threads import run_chunks, spans

DEFAULT_GAMES = 1000
DEFAULT_SEED = 1
MAX_GAMES = 10**9

_CHUNK_SECONDS = 0.01  # long enough to be worth handing to a thread
_MOST_CHUNKS = 2000  # each takes memory while it waits


class Runner:
    """So many `games` under a `seed`. A game's `simulate` makes one, asks for room, makes its arrays, and plays.

    >>> runner = Runner(games=3, seed=1, budget=Budget(), progress=None)
    >>> runner.require_room(lambda games: Cost(memory=8 * games, seconds=games / 100))
    >>> runner.play(lambda start, stop: print(f"games {start} up to {stop}"), seconds_per_game=1e-6)
    games 0 up to 3
    """

    def __init__(self, games: int, seed: int, budget: Budget, progress: Progress | None) -> None:
        self.games = require_games(games)
        self.seed = require_seed(seed)
        self.budget = budget
        self.progress = progress

    def require_room(
        self, cost_of: Callable[[int], Cost], *, kind: str = "", otherwise: str = "Not even one game fits."
    ) -> None:
        """Refuse more games than fit, and say how many would. Their `kind` is a phrase such as "of 3 players"."""
        job = f"Simulating {self.games:,} games {kind}".strip()
        self.budget.require_room(job, cost_of, self.games, "The most that fit is {:,} games.", otherwise)

    def play(self, play_games: Callable[[int, int], object], seconds_per_game: float, *, lanes: int = 1) -> None:
        """Call `play_games(start, stop)` for one chunk of the games after another, and report the progress.

        Each game draws from a stream of its own, so how they are cut up changes no result. A kernel that plays
        several `lanes` of games side by side is given a multiple of that many.
        """
        size = self.games
        if seconds_per_game > 0:
            size = math.ceil(max(_CHUNK_SECONDS / seconds_per_game, self.games / _MOST_CHUNKS))
        size = lanes * math.ceil(size / lanes)
        run_chunks(lambda span: play_games(*span), spans(self.games, size), self.budget, self.progress)


def require_games(games: int) -> int:
    return require_between("The number of games", games, 1, MAX_GAMES)
