"""Play a solution die by die, as a check on its values that shares neither its menus nor its arithmetic."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .. import simulation
from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..dice import throws
from ..errors import InvalidInput, quoted
from ..numerics.arrays import Floats, Ints
from ..numerics.streams import draw
from ..numerics.ties import TIE
from ..push_luck.explored import Explored
from ..push_luck.graph import HOLD
from ..push_luck.many_games import Race, first_players_shares, open_streams, turns_taken
from ..push_luck.turn import Plan
from ..runner import DEFAULT_SEED, Runner
from ..runtime.jit import kernel
from .alone import SolitaireSolution, TurnSolution, solve_solitaire
from .by_dice import Rows
from .race import RaceSolution
from .scoring import DICE, STEP, Scoring, dice_after

_CODE_OF_FACE = 7 ** np.arange(6)  # no face shows seven times, so the sum of these tells a throw


Simulation = simulation.Simulation


def simulate(
    solution: TurnSolution | SolitaireSolution | RaceSolution,
    *,
    games: int = 10_000,
    seed: int = DEFAULT_SEED,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Simulation:
    """Play so many games from the start, by the solution's advice. A seed's first games never depend on the rest.

    A result is a turn's points, the turns taken, or the first player's share of the win. Games with the same scores
    share a plan, so they are all played side by side, and not in chunks.
    """
    if not isinstance(solution, TurnSolution | SolitaireSolution | RaceSolution):
        raise InvalidInput(f"simulate takes a solution of Farkle, not {quoted(solution)}.")
    runner = Runner(games, seed, budget, progress)
    _require_room(runner, solution)
    scoring = solution.rules.scoring
    if isinstance(solution, TurnSolution):
        table = _Table(scoring, solution.aim.turn, runner)
        results = float(STEP) * table.play_turn(solution.solved().plan, 0, np.arange(runner.games))
    elif isinstance(solution, SolitaireSolution):
        table = _Table(scoring, solution.turn, runner)
        results = turns_taken(solution.target, solution.plan, table.play_turn, runner.games, progress)
    else:
        table = _Table(scoring, solution.ending.turn, runner)
        results = first_players_shares(_race_of(solution), table.play_turn, runner.games, progress)
    if progress:
        progress(1.0)
    return Simulation(results, runner.seed, is_share=isinstance(solution, RaceSolution))


def _require_room(runner: Runner, solution: TurnSolution | SolitaireSolution | RaceSolution) -> None:
    rules = solution.rules
    anchors = rules.target / STEP
    if isinstance(solution, TurnSolution):
        turns = 1.0
    elif isinstance(solution, SolitaireSolution):
        turns = solution.expected_turns
    else:
        turns = 2 * solve_solitaire(rules, budget=runner.budget).expected_turns
        anchors **= 2

    def cost_of(games: int) -> Cost:
        planning = min(anchors, games * turns) * (1e-4 + rules.target * 2e-8)
        playing = turns * (games * 3e-7 + 5e-4)
        return Cost(100 * games + 2e6, planning + playing)

    runner.require_room(cost_of)


def _race_of(solution: RaceSolution) -> Race:
    def plan(own: int, other: int, seat: int) -> Plan:
        return solution.solved((own, other)).plan

    final_round = solution.rules.final_round
    return Race(solution.ending.target, (final_round, final_round), plan)


class _Keeps(NamedTuple):
    """The keeps of the throw with a code are those from `first[code]` up to `first[code + 1]`."""

    first: Ints
    points: Ints
    dice_left: Ints


class _Table:
    """Each game's dice, as a stream of random numbers."""

    def __init__(self, scoring: Scoring, turn: Explored, runner: Runner) -> None:
        self._keeps = _keeps_of(scoring)
        self._rows = Rows.of(turn)
        self._streams = open_streams(runner.seed, runner.games)

    def play_turn(self, plan: Plan, seat: int, games: Ints) -> Ints:
        """What one turn banks in each of some games, in steps."""
        banked = np.zeros(len(games), dtype=int)
        _play_turn(self._keeps, plan.choices.appeal, self._rows, self._streams, games, banked)
        return banked


@lru_cache(maxsize=4)
def _keeps_of(scoring: Scoring) -> _Keeps:
    rows = [
        (sum(_CODE_OF_FACE[face - 1] for face in throw), points // STEP, dice_after(dice, len(keep)))
        for dice in range(1, DICE + 1)
        for throw in throws(dice)
        for keep, points in scoring.keeps(throw).items()
    ]
    codes, points, dice_left = np.array(sorted(rows, key=lambda row: (row[0], -row[1], -row[2]))).T.copy()
    return _Keeps(np.searchsorted(codes, np.arange(7**6 + 1)), points, dice_left)


@kernel
def _play_turn(keeps: _Keeps, gain: Floats, rows: Rows, streams: Ints, games: Ints, banked: Ints) -> None:
    last = len(gain) - 1  # it stands for every higher total
    for place, game in enumerate(games):
        total = 0
        dice_left = DICE
        while dice_left:
            roll = gain[min(total, last), rows.throw[dice_left]]
            if gain[min(total, last), HOLD] >= roll - TIE * abs(roll):
                break
            code = 0
            for _ in range(dice_left):
                streams[game], uniform = draw(streams[game])
                code += _CODE_OF_FACE[int(6 * uniform)]
            before = total
            best = -np.inf
            total, dice_left = 0, 0  # a bust, unless there is a keep
            for keep in range(keeps.first[code], keeps.first[code + 1]):
                value = gain[min(before + keeps.points[keep], last), rows.choose[keeps.dice_left[keep]]]
                if value - best > TIE * abs(value):
                    best = value
                    total = before + keeps.points[keep]
                    dice_left = keeps.dice_left[keep]
        banked[place] = total
