"""Play games throw by throw with a solution's advice, as a check on the exact figures."""

from __future__ import annotations

from typing import Any

import numpy as np

from .. import simulation
from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput, quoted
from ..numerics.arrays import Floats, Ints, read_only
from ..numerics.lanes import LANES, new_table
from ..numerics.streams import draw, open_stream
from ..runner import DEFAULT_GAMES, DEFAULT_SEED, Runner
from ..runtime.jit import inner, kernel
from .anchors import BARRED, MASK_SHIFT, Layout, anchor_limit, anchor_of, layout_of, list_exits
from .bands import Bands
from .keeps import FIRST_ROLL, WITH_DIE
from .rules import Card, card_or_new
from .solitaire import SolitaireSolution, contents
from .turn import PLAN_ROWS, WORTHLESS, best_exit, best_keep, plan_turn
from .win_solution import WinSolution, whole_table

_SECONDS_PER_TURN = 3e-6


class Simulation(np.ndarray[Any, np.dtype[np.int64]], simulation.Simulation):
    """The `results` are the final scores. It is also an array of them, on which arithmetic gives plain arrays."""

    word = "score"
    frame = simulation.Simulation.tally

    def __new__(cls, results: Ints, seed: int) -> Simulation:
        return read_only(results).view(cls)

    @property
    def results(self) -> Ints:
        return np.asarray(self)

    scores = results

    def __array_finalize__(self, source: Any) -> None:
        """numpy makes a slice or a copy without calling `__init__`."""
        self._seed = getattr(source, "seed", 0)
        self._is_share = False

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False, /) -> Any:
        return array[()] if return_scalar else np.asarray(array)

    def __reduce__(self) -> tuple[Any, ...]:
        return Simulation, (self.results, self.seed)


def simulate(
    solution: SolitaireSolution | WinSolution,
    card: Card | None = None,
    *,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Simulation:
    """The final score of each game, played out from `card` (by default a new one) by always taking the best move."""
    if not isinstance(solution, SolitaireSolution | WinSolution):
        raise InvalidInput(f"Expected the result of solve, solve_target or solve_beat, not {quoted(solution)}.")
    rules = solution.rules
    card = card_or_new(solution.rules, card)
    runner = Runner(games, seed, budget, progress)
    seconds_per_game = len(card.open) * _SECONDS_PER_TURN
    runner.require_room(lambda games: Cost(8 * games + 4 * anchor_limit(rules, card), games * seconds_per_game))

    if isinstance(solution, WinSolution):
        reach, bands = whole_table(solution, card, budget, None)
        lookup = reach.lookup()
    else:
        solution.expected_score(card)  # refuses a card that it does not cover
        lookup = np.empty(0, dtype=np.int32)
        bands = Bands(lookup, lookup, np.empty(0, dtype=np.int64), contents(solution)[1])
    scores = np.full(runner.games, card.score)
    layout = layout_of(rules)
    anchor = anchor_of(rules, card)

    def play_games(start: int, stop: int) -> None:
        _play(layout, bands, lookup, anchor, len(card.open), runner.seed, scores, (start, stop))

    runner.play(play_games, seconds_per_game, lanes=LANES)
    return Simulation(scores, runner.seed)


@kernel(inline="always")
def _value(bands: Bands, lookup: Ints, anchor: int, score: int) -> float:
    """Without a lookup, the values are the solitaire player's points to come."""
    if len(lookup) == 0:
        return float(score + bands.values[anchor])
    row = lookup[anchor]
    within_band = min(max(score, bands.low[row]), bands.high[row])
    return float(bands.values[bands.starts[row] + within_band - bands.low[row]])


@kernel
def _play(
    layout: Layout, bands: Bands, lookup: Ints, start: int, turns: int, seed: int, scores: Ints, span: tuple[int, int]
) -> None:
    """Each lane is a game. Their open boxes differ, so the first turn's are searched, and filled ones are barred."""
    ways = len(layout.exits)
    exit_values = new_table(ways)
    plan = new_table(PLAN_ROWS)
    gains = np.empty((LANES, ways), dtype=np.int64)
    followers = np.empty((LANES, ways), dtype=np.int64)
    anchors = np.empty(LANES, dtype=np.int64)
    streams = np.empty(LANES, dtype=np.uint64)
    mask = start >> MASK_SHIFT
    for first in range(span[0], span[1], LANES):
        lanes = min(LANES, span[1] - first)
        for lane in range(lanes):
            anchors[lane] = start
            streams[lane] = open_stream(seed, first + lane)
        for _ in range(turns):
            for lane in range(lanes):
                list_exits(layout, anchors[lane], gains[lane], followers[lane])
                for way in range(ways):
                    exit_values[way, lane] = WORTHLESS
                    if gains[lane, way] != BARRED:
                        score = scores[first + lane] + gains[lane, way]
                        exit_values[way, lane] = _value(bands, lookup, followers[lane, way], score)
            plan_turn(layout.exit_of, exit_values, mask, plan)
            for lane in range(lanes):
                way = best_exit(layout.exit_of, exit_values, plan, mask, lane, _last_roll(plan, lane, streams))
                anchors[lane] = followers[lane, way]
                scores[first + lane] += gains[lane, way]


@inner
def _last_roll(plan: Floats, lane: int, streams: Ints) -> int:
    """Throw and keep until the plan stops. Each die thrown takes one number from the game's stream."""
    held = 0
    for rerolls in range(2, -1, -1):
        while held < FIRST_ROLL:
            streams[lane], chance = draw(streams[lane])
            held = int(WITH_DIE[held, int(6 * chance)])
        if rerolls:
            held = best_keep(plan, lane, held, rerolls)
        if held >= FIRST_ROLL:
            break
    return held
