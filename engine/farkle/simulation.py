"""Play a solution die by die, as a check on its values that shares neither its menus nor its arithmetic."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..dice import throws
from ..errors import InvalidInput, quoted, require_between
from ..estimate import Estimate
from ..numerics.arrays import Bools, Floats, Ints, read_only
from ..numerics.streams import draw, open_stream, require_seed
from ..numerics.ties import TIE
from ..runtime.jit import kernel
from .one_turn import TurnSolution, most_points
from .race import RaceSolution
from .scoring import DICE, STEP, Scoring, dice_after
from .solitaire import SolitaireSolution, solve_solitaire
from .turn import Plan

MAX_GAMES = 10**8
_CODE_OF_FACE = 7 ** np.arange(6)  # no face shows seven times, so the sum of these tells a throw


@dataclass(frozen=True, eq=False)
class Simulation:
    """`results` are by game: a turn's points, the turns taken, or the first player's share of the win."""

    results: Floats
    seed: int
    is_share: bool = False

    @property
    def estimate(self) -> Estimate:
        if self.is_share:
            return Estimate.of_share(float(self.results.sum()), len(self.results), self.seed)
        return Estimate.of(self.results, self.seed)


def simulate(
    solution: TurnSolution | SolitaireSolution | RaceSolution,
    *,
    games: int = 10_000,
    seed: int = 1,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Simulation:
    """Play so many games from the start, by the solution's advice. A seed's first games never depend on the rest."""
    if not isinstance(solution, TurnSolution | SolitaireSolution | RaceSolution):
        raise InvalidInput(f"simulate takes a solution of Farkle, not {quoted(solution)}.")
    games, seed = require_between("games", games, 1, MAX_GAMES), require_seed(seed)
    _require_room(solution, games, budget)
    table = _Table(solution.rules.scoring, games, seed)
    if isinstance(solution, TurnSolution):
        points = STEP * table.play_turn(most_points(solution.rules).plan, np.arange(games))
        return Simulation(read_only(points.astype(float)), seed)
    if isinstance(solution, SolitaireSolution):
        return Simulation(read_only(_turns_taken(solution, table, progress)), seed)
    return Simulation(read_only(_first_players_shares(solution, table, progress)), seed, is_share=True)


def _require_room(solution: TurnSolution | SolitaireSolution | RaceSolution, games: int, budget: Budget) -> None:
    rules, players = solution.rules, 2 if isinstance(solution, RaceSolution) else 1
    alone = solve_solitaire(rules, budget=budget) if isinstance(solution, RaceSolution) else solution
    turns = 1 if isinstance(alone, TurnSolution) else players * alone.expected_turns
    anchors = (rules.target / STEP) ** players

    def cost(count: int) -> Cost:
        plans = min(anchors, count * turns) * (1e-4 + rules.target * 2e-8)
        return Cost(100 * count + 2e6, plans + turns * (count * 3e-7 + 5e-4))

    def way_out() -> str:
        return f"The most is {budget.largest(cost, games):,} games."

    budget.require(f"Simulating {games:,} games", cost(games), way_out)


def _turns_taken(solution: SolitaireSolution, table: _Table, progress: Progress | None) -> Floats:
    """Scores only rise, so all the games at one score can share its plan."""
    target = solution.rules.target // STEP
    scores, turns = np.zeros(table.games, dtype=int), np.zeros(table.games)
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
    scores, movers = np.zeros((table.games, 2), dtype=int), np.zeros(table.games, dtype=int)
    playing = np.ones(table.games, dtype=bool)
    while playing.any():
        sums = scores.sum(axis=1)
        level, plans = int(sums[playing].min()), {}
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
        self.games, self._keeps, self._streams = games, _keeps_of(scoring), np.empty(games, dtype=np.uint64)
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
        total, dice_left = 0, DICE
        while dice_left and not banks[total, dice_left]:
            code = 0
            for _ in range(dice_left):
                streams[game], uniform = draw(streams[game])
                code += _CODE_OF_FACE[int(6 * uniform)]
            before, best = total, -np.inf
            total, dice_left = 0, 0  # a bust, unless there is a keep
            for keep in range(keeps.first[code], keeps.first[code + 1]):
                value = gain[before + keeps.points[keep], keeps.dice_left[keep]]
                if value - best > TIE * abs(value):
                    best, total, dice_left = value, before + keeps.points[keep], keeps.dice_left[keep]
        banked[place] = total
