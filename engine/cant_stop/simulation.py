"""Games played throw by throw, under a seed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput, quoted, require_between
from ..estimate import Estimate
from ..numerics.arrays import Floats, Ints, read_only
from ..numerics.streams import require_seed
from ..runtime.threads import run_chunks, spans
from .rules import START, Needs, Position, is_won, needs_in_play
from .strategy import Plan, Strategy
from .threads import fewer_threads
from .throwing import dice_for

if TYPE_CHECKING:
    import pandas as pd

MAX_GAMES = 10_000_000
_SECONDS_PER_TURN = 2e-5
_SECONDS_PER_POSITION = 1e-8  # of the first turn's plan: later turns are smaller, and a bust reuses its plan
_BYTES_PER_POSITION = 80
_BYTES_PER_GAME = 40
_CHUNK_SECONDS = 0.05


@dataclass(frozen=True, eq=False)
class Simulation:
    """The `turns` that each game took, and the `luck` that it had, in turns saved.

    Luck has a mean of exactly 0, so adding it back leaves the mean alone and removes most of the noise.
    """

    turns: Ints
    luck: Floats
    seed: int

    @property
    def estimate(self) -> Estimate:
        """The mean number of turns."""
        return Estimate.of(self.turns, self.seed)

    @property
    def adjusted(self) -> Estimate:
        """The same mean, estimated with the luck taken out."""
        return Estimate.of(self.turns + self.luck, self.seed)

    def frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame({"game": np.arange(1, len(self.turns) + 1), "turns": self.turns, "luck": self.luck})


class PlayedTurn(NamedTuple):
    anchor: Needs
    luck: float


def simulate(
    strategy: Strategy,
    start: Position = START,
    *,
    games: int = 1000,
    seed: int = 1,
    roll: bool | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Simulation:
    """Play so many `games` from `start` to the end, and return the turns that each took, the one under way included.

    `roll` overrules the strategy's first decision. A game depends only on the `seed` and on its own number.
    """
    if not isinstance(strategy, Strategy):
        raise InvalidInput(f"The strategy must be a solution, a Heuristic or a RuleOf28, not {quoted(strategy)}.")
    games, seed = require_between("games", games, 1, MAX_GAMES), require_seed(seed)
    anchor, left = needs_in_play(strategy.rules, start)
    if roll is not None and not roll and not start.markers:
        raise InvalidInput("A turn starts with a throw, so there is no stopping without a marker.")
    budget = require_games(strategy, start, games, budget)
    first_plan = strategy.plan(anchor)
    turns, luck = np.empty(games, np.int64), np.empty(games)

    def play_chunk(span: tuple[int, int]) -> None:
        for game in range(*span):
            played = list(play_game(strategy, first_plan, left, roll, dice_for(seed, game)))
            turns[game] = len(played)
            luck[game] = sum(turn.luck for turn in played)

    games_per_chunk = int(_CHUNK_SECONDS / _game_seconds(strategy, anchor)) + 1
    run_chunks(play_chunk, spans(games, games_per_chunk), budget, progress)
    return Simulation(read_only(turns), read_only(luck), seed)


def require_games(strategy: Strategy, start: Position, games: int, budget: Budget, runs: int = 1) -> Budget:
    """Ask the budget for so many `runs` of `games`. Return it with no more threads than there is room for."""
    anchor, _ = needs_in_play(strategy.rules, start)
    games = require_between("games", games, 1, MAX_GAMES)
    plan_bytes = _BYTES_PER_POSITION * strategy.plan_size(anchor)

    def cost_of(games: int, threads: int = 1) -> Cost:
        plans = 1 + 2 * threads  # they share the first, and each makes its next while it still holds its last
        return Cost(_BYTES_PER_GAME * games + plans * plan_bytes, runs * games * _game_seconds(strategy, anchor))

    def way_out() -> str:
        most = budget.largest(cost_of, games)
        return f"The most that fit is {most:,}." if most else "A shorter board or a later position needs less."

    budget = fewer_threads(budget, lambda threads: cost_of(games, threads))
    job = f"Playing {games:,} games" + f" for each of {runs} options" * (runs > 1)
    budget.require(job, cost_of(games, budget.threads), way_out)
    return budget


def play_game(strategy: Strategy, plan: Plan, left: Needs, roll: bool | None, dice: Ints) -> Iterator[PlayedTurn]:
    """Yield each turn of one game, which begins with `left` steps to go in the turn that `plan` is for."""
    roll = plan.rolls(left) if roll is None else roll
    while True:
        end = plan.play(left, dice) if roll else left
        yield PlayedTurn(plan.anchor, plan.luck(left, roll, end))
        if is_won(end):
            return
        if end != plan.anchor:  # after a bust, the same plan serves again
            plan = strategy.plan(end)
        left = end
        roll = True


def _game_seconds(strategy: Strategy, anchor: Needs) -> float:
    turns = 1 + sum(anchor) / 10
    return turns * (_SECONDS_PER_TURN + _SECONDS_PER_POSITION * strategy.plan_size(anchor))
