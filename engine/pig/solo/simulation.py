"""Seeded games for one player. Each turn is one draw from the turn's exact distribution."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import TooLarge, require_between
from ...estimate import Z_95, Estimate
from ...numerics.arrays import Ints, read_only
from ...numerics.streams import as_uniform, bits_ahead, open_stream, require_seed
from ...runtime.jit import inlined, kernel
from ...runtime.progress import part_of
from ...runtime.threads import run_chunks, spans
from ..core.rules_of_thumb import HoldAt
from ..core.strategies import StrategyLike
from ..core.turn_table import TurnTable, sample_turn
from ..rules import STANDARD, Rules
from .moments import moments
from .turns_to_target import solitaire_table

if TYPE_CHECKING:
    import pandas as pd

MAX_GAMES = 100_000_000
MAX_MEAN_TURNS = 1_000_000
BUST, WIPE = -1, -2
_UNCLEAR = -1
_BATCH = 512
_TURNS_AT_ONCE = 1_000_000


class _Batch(NamedTuple):
    """The games that are being played side by side, one to a slot."""

    streams: Ints
    scores: Ints
    taken: Ints  # the turns so far, counting the next if there is one
    games: Ints  # their numbers


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """`turns` has one entry for each game."""

    turns: Ints
    seed: int

    def __repr__(self) -> str:
        found = self.estimate
        return f"<{found.games:,} games under seed {self.seed}: {found.mean:.4f} ± {found.margin:.4f} turns>"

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
    entries = np.count_nonzero(table.chances > 1e-4) / len(table.busts)  # those that a search is likely to pass

    def cost(games: int) -> Cost:
        return Cost(4 * games + 2e6, games * (mean + 5) * _turn_seconds(entries, _slice_bits(rules, games * mean)))

    job = f"Simulating {games:,} games of about {mean:,.0f} turns"
    budget.require(job, cost(games), lambda: f"At most {budget.largest(cost, games):,} games fit.")
    slice_bits = _slice_bits(rules, games * mean)
    guide, turns = np.empty((rules.target + 1, 2**slice_bits), dtype=np.int16), np.empty(games, dtype=np.int32)
    _fill_guide(table, guide)
    chunks = spans(games, max(1, int(_TURNS_AT_ONCE / mean)))

    def play(span: tuple[int, int]) -> None:
        batch = _Batch(np.empty(_BATCH, np.uint64), *np.empty((3, _BATCH), np.int64))
        _play(table, guide.reshape(-1), slice_bits, seed, span[0], turns[slice(*span)], batch)

    run_chunks(play, chunks, budget, progress)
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
    entries = sample_turn(rules, max((strategy.reach(rules) for strategy, _ in means), default=1)).entries
    seconds = (
        games * done[-1] * _turn_seconds(entries, _slice_bits(rules, games))
        + len(means) * rules.target * entries * 1e-7
    )
    budget.require("This simulation", Cost(4 * games, seconds), lambda: "Use fewer games, or lower thresholds.")
    stages = [part_of(progress, *done[step : step + 2] / done[-1]) for step in range(len(means))]
    return [
        simulate(strategy, rules, games=games, seed=seed, budget=budget, progress=stage).estimate
        for (strategy, _), stage in zip(means, stages, strict=True)
    ]


def _slice_bits(rules: Rules, turns: float) -> int:
    """A finer guide is worth filling only if there are many turns to play."""
    return 9 if rules.target <= 1_000 and turns > 2_000 * rules.target else 5


def _turn_seconds(entries: float, slice_bits: int) -> float:
    """A turn is a look-up in the guide, unless it falls in a slice with several results: then they are searched."""
    return 4e-9 + min(entries / 2**slice_bits, 1) * (2e-8 + 6e-10 * entries)


def playable_mean(table: TurnTable, limit: int) -> float:
    """A game's mean turns, if that is within the limit."""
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
def _play(table: TurnTable, guide: Ints, slice_bits: int, seed: int, first: int, turns: Ints, batch: _Batch) -> None:
    """Play a batch of games a turn at a time, so that the processor never waits for one turn to start the next."""
    streams, scores, taken, games = batch
    target = len(table.rows)
    for start in range(0, len(turns), _BATCH):
        size, turn = min(_BATCH, len(turns) - start), 0
        for slot in range(size):
            streams[slot] = open_stream(seed, first + start + slot)
            scores[slot], taken[slot], games[slot] = 0, 1, start + slot
        while size:
            turn += 1
            _play_turn(table, guide, slice_bits, turn, size, batch)
            going_on = 0
            for slot in range(size):
                taken[slot] += scores[slot] < target
                going_on += scores[slot] < target
            if 2 * going_on <= size:
                size = _retire(target, size, batch, turns)


@inlined
def _play_turn(table: TurnTable, guide: Ints, slice_bits: int, turn: int, size: int, batch: _Batch) -> None:
    """The top bits of a game's next random number name its slice of the guide."""
    streams, scores = batch.streams, batch.scores
    shift, rest = np.uint64(slice_bits), np.uint64(64 - slice_bits)
    for slot in range(size):
        bits, score = bits_ahead(streams[slot], turn), scores[slot]
        scores[slot] = guide[(np.uint64(score) << shift) + (bits >> rest)]
        if scores[slot] == _UNCLEAR:
            entry = pick(table, table.rows[score], as_uniform(bits))
            scores[slot] = min(score_after(table, score, entry), len(table.rows))


@inlined
def _retire(target: int, size: int, batch: _Batch, turns: Ints) -> int:
    """Record every game's turns so far, move those that go on to the front, and return how many they are."""
    streams, scores, taken, games = batch
    kept = 0
    for slot in range(size):
        place, score, game = np.uint64(kept), scores[slot], games[slot]
        turns[np.uint64(game)] = taken[slot]
        streams[place], scores[place], taken[place], games[place] = streams[slot], score, taken[slot], game
        kept += int(score < target)
    return kept
