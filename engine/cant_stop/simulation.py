"""Games played throw by throw, under a seed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .. import simulation
from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput, quoted
from ..estimate import Estimate
from ..frames import Frame
from ..numerics.arrays import Floats, Ints, read_only
from ..runner import DEFAULT_GAMES, DEFAULT_SEED, Runner
from .rules import START, Needs, Position, is_won, needs_in_play
from .strategy import Plan, Strategy
from .throwing import dice_for

_SECONDS_PER_TURN = 2e-5
_SECONDS_PER_POSITION = 1e-8  # of the first turn's plan: later turns are smaller, and a bust reuses its plan
_BYTES_PER_POSITION = 80
_BYTES_PER_GAME = 40


class Simulation(simulation.Simulation):
    """The `results` are the turns that each game took."""

    word = "turns"
    turns = simulation.Simulation.results

    def __init__(self, results: Ints, luck: Floats, seed: int) -> None:
        super().__init__(results, seed)
        self._luck = read_only(luck)

    @property
    def luck(self) -> Floats:
        """The luck of each game, in turns saved.

        A turn's luck is the expected estimate of the anchor that it ends at, less the estimate of the one that it did
        end at. Its mean is exactly 0 however poor the estimates are, so adding it back leaves the mean turns alone and
        removes most of the noise. The Rule of 28 has no estimates, so its luck is 0.
        """
        return self._luck

    @property
    def adjusted(self) -> Estimate:
        """The mean number of turns, estimated with the luck taken out."""
        return Estimate.of(self.results + self.luck, self.seed)

    def frame(self) -> Frame:
        """A row for each `game`, with its `turns` and `luck`."""
        return super().frame().assign(luck=self.luck)


class PlayedTurn(NamedTuple):
    anchor: Needs
    luck: float


def simulate(
    strategy: Strategy,
    start: Position = START,
    *,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    roll: bool | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Simulation:
    """Play so many `games` from `start` to the end, and return the turns that each took, the one under way included.

    `roll` overrules the strategy's first decision. A game depends only on the `seed` and on its own number.
    """
    if not isinstance(strategy, Strategy):
        raise InvalidInput(f"The strategy must be a solution, a Heuristic or a RuleOf28, not {quoted(strategy)}.")
    runner = Runner(games, seed, budget, progress)
    anchor, left = needs_in_play(strategy.rules, start)
    if roll is not None and not roll and not start.markers:
        raise InvalidInput("A turn starts with a throw, so there is no stopping without a marker.")
    require_room(runner, strategy, start)
    first_plan = strategy.plan(anchor)
    turns = np.empty(runner.games, np.int64)
    luck = np.empty(runner.games)

    def play_games(first: int, stop: int) -> None:
        for game in range(first, stop):
            played = list(play_game(strategy, first_plan, left, roll, dice_for(runner.seed, game)))
            turns[game] = len(played)
            luck[game] = sum(turn.luck for turn in played)

    runner.play(play_games, _game_seconds(strategy, anchor))
    return Simulation(turns, luck, runner.seed)


def require_room(runner: Runner, strategy: Strategy, start: Position, options: int = 1) -> None:
    """Ask for the runner's games from each of so many `options`. It keeps no more threads than there is room for."""
    anchor, _ = needs_in_play(strategy.rules, start)
    plan_bytes = _BYTES_PER_POSITION * strategy.plan_size(anchor)

    def cost_of(games: int, threads: int) -> Cost:
        plans = 1 + 2 * threads  # they share the first, and each makes its next while it still holds its last
        memory = _BYTES_PER_GAME * games + plans * plan_bytes
        return Cost(memory, options * games * _game_seconds(strategy, anchor))

    runner.budget = runner.budget.with_threads_that_fit(lambda threads: cost_of(runner.games, threads))
    runner.require_room(
        lambda games: cost_of(games, runner.budget.threads),
        kind=f"for each of {options} options" if options > 1 else "",
        otherwise="A shorter board or a later position needs less.",
    )


def play_game(strategy: Strategy, plan: Plan, left: Needs, roll: bool | None, dice: Ints) -> Iterator[PlayedTurn]:
    """Yield each turn of one game, which begins with `left` steps to go in the turn that `plan` is for."""
    roll = plan.rolls(left) if roll is None else roll
    while True:
        end = plan.play(left, dice) if roll else left
        yield PlayedTurn(plan.anchor, plan.luck(left, roll, end))
        if is_won(strategy.rules, end):
            return
        if end != plan.anchor:  # after a bust, the same plan serves again
            plan = strategy.plan(end)
        left = end
        roll = True


def _game_seconds(strategy: Strategy, anchor: Needs) -> float:
    turns = 1 + sum(anchor) / 10
    return turns * (_SECONDS_PER_TURN + _SECONDS_PER_POSITION * strategy.plan_size(anchor))
