"""Seeded games for one player. Each turn is one draw from the turn's exact distribution."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Ints, read_only
from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..distribution import Z_95, Estimate
from ..errors import TooLarge, require_between
from ..jit import inlined, kernel, soonest
from ..streams import as_uniform, bits_ahead, open_stream, require_seed
from ..threads import part_of, run_chunks, spans
from .length import moments, solitaire_table
from .rules import STANDARD, Rules
from .strategies import HoldAt, StrategyLike
from .turn_table import TurnTable

if TYPE_CHECKING:
    import pandas as pd

MAX_GAMES = 100_000_000
MAX_MEAN_TURNS = 1_000_000
BUST, WIPE = -1, -2
_UNCLEAR = -1
_BATCH = 512
_TURN_SECONDS = 4e-9
_TURNS_AT_ONCE = 1_000_000


@dataclass(frozen=True, eq=False)
class Simulation:
    """`turns` has one entry for each game."""

    turns: Ints
    seed: int

    @property
    def estimate(self) -> Estimate:
        """The mean number of turns, with its error."""
        lengths, counts = self._tally()
        games = len(self.turns)
        mean = float(lengths @ counts / games)
        variance = (lengths - mean) ** 2 @ counts / (games - 1) if games > 1 else np.inf
        return Estimate(mean, float(np.sqrt(variance / games)), games, self.seed)

    def frame(self) -> pd.DataFrame:
        """How many `games` took each number of `turns`; their `share`, and half its 95% interval."""
        import pandas as pd

        lengths, counts = self._tally()
        share = counts / len(self.turns)
        margin = Z_95 * np.sqrt(share * (1 - share) / len(self.turns))
        return pd.DataFrame({"turns": lengths, "games": counts, "share": share, "margin": margin})

    def _tally(self) -> tuple[Ints, Ints]:
        counts = np.zeros(int(self.turns.max()) + 1, dtype=np.int64)
        for start, stop in spans(len(self.turns), 500_000):  # bincount copies what it is given
            counts += np.bincount(self.turns[start:stop], minlength=len(counts))
        return np.flatnonzero(counts), counts[counts > 0]


def simulate(
    strategy: StrategyLike,
    rules: Rules = STANDARD,
    *,
    games: int = 1000,
    seed: int = 1,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Simulation:
    """Play `games` games to the target. Game g under a seed is always the same game.

    >>> simulate(HoldAt(20), games=3).turns.tolist() == simulate(HoldAt(20), games=1000).turns[:3].tolist()
    True
    """
    games, seed = require_between("The number of games", games, 1, MAX_GAMES), require_seed(seed)
    table = solitaire_table(strategy, rules, budget, None)
    mean = playable_mean(table, MAX_MEAN_TURNS)

    def cost(games: int) -> Cost:
        return Cost(4 * games + 2e6, games * (mean + 5) * _TURN_SECONDS)

    job = f"Simulating {games:,} games of about {mean:,.0f} turns"
    budget.require(job, cost(games), lambda: f"At most {budget.largest(cost, games):,} games fit.")
    is_small = table.is_small and games * mean < 20_000
    slice_bits = 9 if rules.target <= 1_000 and games * mean > 2_000 * rules.target else 5  # worth its filling?
    guide, turns = np.empty((rules.target + 1, 2**slice_bits), dtype=np.int16), np.empty(games, dtype=np.int32)
    soonest(_fill_guide, is_small=is_small)(table, guide)
    play = soonest(_play, is_small=is_small)
    chunks = spans(games, max(1, int(_TURNS_AT_ONCE / mean)))
    run_chunks(
        lambda span: play(table, guide, slice_bits, seed, span[0], turns[slice(*span)]), chunks, budget, progress
    )
    return Simulation(read_only(turns), seed)


def simulate_thresholds(
    rules: Rules,
    means: Sequence[tuple[HoldAt, float]],
    *,
    games: int,
    seed: int,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> list[Estimate]:
    """The simulated mean for each strategy. Their exact means say how long that will take."""
    done = np.cumsum([0, *(mean for _, mean in means)])
    seconds = games * done[-1] * _TURN_SECONDS + len(means) * rules.target * 2e-6
    budget.require("This simulation", Cost(4 * games, seconds), lambda: "Use fewer games, or lower thresholds.")
    stages = [part_of(progress, *done[step : step + 2] / done[-1]) for step in range(len(means))]
    return [
        simulate(strategy, rules, games=games, seed=seed, budget=budget, progress=stage).estimate
        for (strategy, _), stage in zip(means, stages, strict=True)
    ]


def playable_mean(table: TurnTable, limit: int) -> float:
    mean, _ = moments(table)
    if mean > limit:
        raise TooLarge(
            f"A game takes {mean:.4g} turns on average (exact), which is too long to simulate: the limit is {limit:,}. "
            "Hold sooner, or lower the target."
        )
    return mean


@inlined
def pick(table: TurnTable, row: int, uniform: float) -> int:
    """The entry that a uniform number selects, or BUST or WIPE. This order is part of what a seed means."""
    uniform -= table.busts[row]
    if uniform < 0:
        return BUST
    uniform -= table.wipes[row]
    if uniform < 0 or table.starts[row] == table.starts[row + 1]:
        return WIPE if table.wipes[row] else BUST
    entry: int = table.starts[row]
    while uniform >= table.chances[entry] and entry + 1 < table.starts[row + 1]:
        uniform -= table.chances[entry]
        entry += 1
    return entry


@inlined
def score_after(table: TurnTable, score: int, entry: int) -> int:
    return score if entry == BUST else 0 if entry == WIPE else score + int(table.points[entry])


@kernel
def _fill_guide(table: TurnTable, guide: Ints) -> None:
    """Cut [0, 1) into slices, and note the next score for each that has only one: most turns are then a look-up.

    The last row is for finished games, which stay finished.
    """
    target, slices = len(table.rows), guide.shape[1]
    for score in range(target):
        lower = pick(table, table.rows[score], 0.0)
        for piece in range(slices):
            upper = pick(table, table.rows[score], (piece + 1) / slices)
            guide[score, piece] = min(score_after(table, score, lower), target) if lower == upper else _UNCLEAR
            guide[target, piece], lower = target, upper


@kernel
def _play(table: TurnTable, guide: Ints, slice_bits: int, seed: int, first: int, turns: Ints) -> None:
    """Play a batch of games a turn at a time, so that the processor never waits for one turn to start the next."""
    streams, target = np.empty(_BATCH, np.uint64), len(table.rows)
    scores, taken, games = np.empty(_BATCH, np.int64), np.empty(_BATCH, np.int64), np.empty(_BATCH, np.int64)
    for start in range(0, len(turns), _BATCH):
        size, turn = min(_BATCH, len(turns) - start), 0
        for slot in range(size):
            streams[slot], scores[slot], games[slot] = open_stream(seed, first + start + slot), 0, start + slot
            taken[slot] = 1
        while size:
            turn += 1
            _play_turn(table, guide.reshape(-1), slice_bits, turn, streams[:size], scores)
            going_on = 0
            for slot in range(size):
                taken[slot] += scores[slot] < target
                going_on += scores[slot] < target
            if 2 * going_on <= size:
                size = _retire(target, streams[:size], scores, taken, games, turns)


@inlined
def _play_turn(table: TurnTable, guide: Ints, slice_bits: int, turn: int, streams: Ints, scores: Ints) -> None:
    shift, rest = np.uint64(slice_bits), np.uint64(64 - slice_bits)
    for slot in range(len(streams)):
        bits, score = bits_ahead(streams[slot], turn), scores[slot]
        scores[slot] = guide[(np.uint64(score) << shift) + (bits >> rest)]
        if scores[slot] == _UNCLEAR:
            entry = pick(table, table.rows[score], as_uniform(bits))
            scores[slot] = min(score_after(table, score, entry), len(table.rows))


@inlined
def _retire(target: int, streams: Ints, scores: Ints, taken: Ints, games: Ints, turns: Ints) -> int:
    """Record every game's turns so far, move those that go on to the front, and return how many they are."""
    kept = 0
    for slot in range(len(streams)):
        place, score, game = np.uint64(kept), scores[slot], games[slot]
        turns[np.uint64(game)] = taken[slot]
        streams[place], scores[place], taken[place], games[place] = streams[slot], score, taken[slot], game
        kept += int(score < target)
    return kept
