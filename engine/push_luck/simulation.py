"""Play a solution state by state, on the turn as it was written, as a check on the menus and their arithmetic.

Each Chance that has several outcomes takes one random number, which counts them in the order in which they are listed.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .. import simulation
from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput, TooLarge, quoted
from ..numerics.arrays import Floats, Ints, read_only
from ..numerics.streams import draw
from ..runner import DEFAULT_SEED, Runner
from ..runtime.jit import kernel
from .explored import Explored
from .graph import BANK, ENDS, ENTRY, WIPE
from .holding import Holding
from .many_games import WIPED, Race, first_players_shares, open_streams, turns_taken
from .menus import NONE, Menus
from .most_points import TurnSolution, dense_cost
from .race import RaceSolution
from .solitaire import SolitaireSolution, of_either_player
from .turn import Choices, Plan, pick

Simulation = simulation.Simulation
Played = TurnSolution | SolitaireSolution | Holding | RaceSolution

_STEPS_IN_A_SECOND = 1e8
_SPARE_STEPS = 10**8


def simulate(
    solution: Played,
    *,
    games: int = 10_000,
    seed: int = DEFAULT_SEED,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Simulation:
    """Play so many games from the start, by the solution's advice. A seed's first games never depend on the rest.

    A result is a turn's points, the turns taken, or the first player's share of the win.
    """
    if not isinstance(solution, Played):
        raise InvalidInput(f"simulate takes a solution of push_luck, not {quoted(solution)}.")
    runner = Runner(games, seed, budget, progress)
    if isinstance(solution, TurnSolution):
        results = _points(solution, runner)
    elif isinstance(solution, RaceSolution):
        results = _shares(solution, runner)
    else:
        _require_room(runner, solution.turn, solution.target, solution.expected_turns, solution.target)
        dice = _Dice([solution.turn], runner, solution.expected_turns)
        results = turns_taken(solution.target, solution.plan, dice.play_turn, runner.games, progress)
    if progress:
        progress(1.0)
    return Simulation(results, runner.seed, is_share=isinstance(solution, RaceSolution))


def score_paths(
    solution: SolitaireSolution | Holding,
    *,
    games: int = 10,
    seed: int = DEFAULT_SEED,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> list[Ints]:
    """For each of the first `games` of `simulate`, the score after each turn from 0."""
    if not isinstance(solution, SolitaireSolution | Holding):
        raise InvalidInput(f"score_paths takes the result of solve_solitaire or hold_at, not {quoted(solution)}.")
    runner = Runner(games, seed, budget, progress)
    _require_room(runner, solution.turn, solution.target, solution.expected_turns, solution.target, bytes_a_turn=50)
    paths = [[0] for _ in range(runner.games)]

    def note(played: Ints, scores: Ints) -> None:
        for game, score in zip(played.tolist(), scores.tolist(), strict=True):
            paths[game].append(solution.turn.unit * score)

    dice = _Dice([solution.turn], runner, solution.expected_turns)
    turns_taken(solution.target, solution.plan, dice.play_turn, runner.games, progress, note)
    return [read_only(np.array(path)) for path in paths]


def _points(solution: TurnSolution, runner: Runner) -> Floats:
    turn = solution.aim.turn
    _require_room(runner, turn, top=1, turns=1, anchors=1)
    banked = _Dice([turn], runner, 1).play_turn(solution.aim.exactly().plan, 0, np.arange(runner.games))
    return np.asarray(float(turn.unit) * np.maximum(banked, 0))


def _shares(solution: RaceSolution, runner: Runner) -> Floats:
    rules = solution.rules
    turns = [ending.turn for ending in solution.endings]
    target = solution.endings[0].target
    alone = min(each.expected_turns for each in of_either_player(turns, rules.target, runner.budget))
    largest = max(turns, key=lambda turn: turn.menus.rows)
    _require_room(runner, largest, target + int(solution.endings[0].usual_overshoot()), 2 * alone, 2 * target**2)

    reachable = [ending.turn.reachable(ending.highest_top) for ending in solution.endings]

    def plan(own: int, other: int, seat: int) -> Plan:
        return solution.solved(own, other, seat, wanted=reachable[seat]).plan

    race = Race(target, (rules.is_answered(0), rules.is_answered(1)), plan)
    return first_players_shares(race, _Dice(turns, runner, 2 * alone).play_turn, runner.games, runner.progress)


def _require_room(runner: Runner, turn: Explored, top: int, turns: float, anchors: int, bytes_a_turn: int = 0) -> None:
    """A game has so many `turns`, among so many `anchors`. After a wipe, their plans are solved again."""
    memory, seconds = dense_cost(turn.capped(top), top)

    def cost_of(games: int) -> Cost:
        plans = min(anchors * (turns if turn.has_wipes else 1), games * turns)
        planning = plans * (seconds / 2 + 1e-4) + min(plans, 2 * top) * games * 1e-8
        playing = turns * (games * 4e-7 + 3e-4)
        return Cost(2 * memory + games * (100 + turns * bytes_a_turn), planning + playing)

    runner.require_room(cost_of, otherwise="A game takes too many turns. Lower the target.")


class _Walk(NamedTuple):
    """The graph, as the kernel reads it."""

    first: Ints
    target: Ints
    chance: Floats
    points: Ints  # in units
    menu_of_node: Ints
    edge_of_option: Ints


class _Dice:
    """Each game's dice, as a stream of random numbers.

    How long a turn's loops run is unknown. So each turn is allowed its share of the budget, and the steps are counted.
    """

    def __init__(self, turns: Sequence[Explored], runner: Runner, turns_in_a_game: float) -> None:
        self._walks = [_walk_of(turn) for turn in turns]
        self._streams = open_streams(runner.seed, runner.games)
        share = runner.budget.seconds * _STEPS_IN_A_SECOND / (runner.games * turns_in_a_game)
        self._allowance = int(min(share, _SPARE_STEPS))
        self._steps_left = _SPARE_STEPS

    def play_turn(self, plan: Plan, seat: int, games: Ints) -> Ints:
        banked = np.zeros(len(games), np.int64)
        self._steps_left = _play_turn(
            self._walks[seat], plan.menus, plan.choices, self._streams, games, banked, self._steps_left, self._allowance
        )
        if self._steps_left < 0:
            raise TooLarge("These turns go on for too long to simulate so many games. Try fewer games.")
        return banked


def _walk_of(turn: Explored) -> _Walk:
    edges = turn.graph.edges
    index = turn.index
    return _Walk(
        turn.graph.first,
        edges.target,
        edges.chance,
        edges.points // turn.unit,
        index.menu_of_node,
        index.edge_of_option,
    )


@kernel(_nrt=False)
def _play_turn(
    walk: _Walk,
    menus: Menus,
    choices: Choices,
    streams: Ints,
    games: Ints,
    banked: Ints,
    steps_left: int,
    allowance: int,
) -> int:
    for place, game in enumerate(games):
        node = ENTRY
        total = 0
        steps_left += allowance
        while node >= ENDS:
            edge = walk.first[node]
            last = walk.first[node + 1] - 1
            if walk.menu_of_node[node] != NONE:
                edge = walk.edge_of_option[pick(menus, choices, total, walk.menu_of_node[node])]
            elif edge < last:
                streams[game], uniform = draw(streams[game])
                while edge < last and uniform >= walk.chance[edge]:
                    uniform -= walk.chance[edge]
                    edge += 1
            total += walk.points[edge]
            node = walk.target[edge]
            steps_left -= 1
            if steps_left < 0:
                return steps_left
        if node == BANK:
            banked[place] = total
        elif node == WIPE:
            banked[place] = WIPED
    return steps_left
