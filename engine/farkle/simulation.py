"""Play a solution die by die, as a check on its values that shares neither its menus nor its arithmetic."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .. import simulation
from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..dice import throws
from ..errors import InvalidInput, quoted
from ..numerics.arrays import Bools, Floats, Ints
from ..numerics.streams import draw, open_stream
from ..numerics.ties import TIE
from ..runner import DEFAULT_SEED, Runner
from ..runtime.jit import kernel
from .race import RaceSolution
from .scoring import DICE, STEP, Scoring, dice_after
from .solitaire import SolitaireSolution, solve_solitaire
from .turn import Plan
from .turn_solution import TurnSolution, most_points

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
    table = _Table(solution.rules.scoring, runner.games, runner.seed)
    if isinstance(solution, TurnSolution):
        results = float(STEP) * table.play_turn(most_points(solution.rules).plan, np.arange(runner.games))
    elif isinstance(solution, SolitaireSolution):
        results = _turns_taken(solution, table, progress)
    else:
        results = _first_players_shares(solution, table, progress)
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


def _turns_taken(solution: SolitaireSolution, table: _Table, progress: Progress | None) -> Floats:
    """Scores only rise, so all the games at one score can share its plan."""
    target = solution.rules.target // STEP
    scores = np.zeros(table.games, dtype=int)
    turns = np.zeros(table.games)
    while (score := int(scores.min())) < target:
        plan = solution.turn(STEP * score).plan
        games = np.flatnonzero(scores == score)
        while games.size:
            scores[games] += table.play_turn(plan, games)
            turns[games] += 1
            games = games[scores[games] == score]
        if progress:
            progress(score / target)
    return turns


def _first_players_shares(solution: RaceSolution, table: _Table, progress: Progress | None) -> Floats:
    """The sum of the scores only rises, so the lowest sums go first. Games with the same scores share a plan."""
    target = solution.rules.target // STEP
    scores = np.zeros((table.games, 2), dtype=int)
    movers = np.zeros(table.games, dtype=int)
    playing = np.ones(table.games, dtype=bool)
    while playing.any():
        sums = scores.sum(axis=1)
        level = int(sums[playing].min())
        plans = {}
        games = np.flatnonzero(playing & (sums == level))
        while games.size:
            own = scores[games, movers[games]]
            for score in np.unique(own).tolist():
                if score not in plans:
                    plans[score] = solution.turn((STEP * score, STEP * (level - score))).plan
                alike = games[own == score]
                scores[alike, movers[alike]] += table.play_turn(plans[score], alike)
            movers[games] = 1 - movers[games]
            # A final round is over when the turn comes back to the player who began it.
            deciding = scores[games, movers[games]] if solution.rules.final_round else scores[games].max(axis=1)
            playing[games] = deciding < target
            games = games[playing[games] & (scores[games].sum(axis=1) == level)]
        if progress:
            progress(min(level / (2 * target), 1))
    return np.asarray((1 + np.sign(scores[:, 0] - scores[:, 1])) / 2)


class _Keeps(NamedTuple):
    """The keeps of the throw with a code are those from `first[code]` up to `first[code + 1]`."""

    first: Ints
    points: Ints
    dice_left: Ints


class _Table:
    """Each game's dice, as a stream of random numbers."""

    def __init__(self, scoring: Scoring, games: int, seed: int) -> None:
        self.games = games
        self._keeps = _keeps_of(scoring)
        self._streams = np.empty(games, dtype=np.uint64)
        _open(seed, self._streams)

    def play_turn(self, plan: Plan, games: Ints) -> Ints:
        """What one turn banks in each of some games, in steps."""
        banked = np.zeros(len(games), dtype=int)
        _play_turn(self._keeps, plan.gain, plan.banks, self._streams, games, banked)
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
def _open(seed: int, streams: Ints) -> None:
    for game in range(len(streams)):
        streams[game] = open_stream(seed, game)


@kernel
def _play_turn(keeps: _Keeps, gain: Floats, banks: Bools, streams: Ints, games: Ints, banked: Ints) -> None:
    for place, game in enumerate(games):
        total = 0
        dice_left = DICE
        while dice_left and not banks[total, dice_left]:
            code = 0
            for _ in range(dice_left):
                streams[game], uniform = draw(streams[game])
                code += _CODE_OF_FACE[int(6 * uniform)]
            before = total
            best = -np.inf
            total, dice_left = 0, 0  # a bust, unless there is a keep
            for keep in range(keeps.first[code], keeps.first[code + 1]):
                value = gain[before + keeps.points[keep], keeps.dice_left[keep]]
                if value - best > TIE * abs(value):
                    best = value
                    total = before + keeps.points[keep]
                    dice_left = keeps.dice_left[keep]
        banked[place] = total
