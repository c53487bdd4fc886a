"""Seeded games for one player. Each turn is one draw from the turn's exact distribution."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ... import simulation
from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import TooLarge
from ...estimate import Z_95, Estimate
from ...frames import Frame
from ...numerics.arrays import Ints
from ...numerics.streams import as_uniform, bits_ahead, open_stream
from ...runner import DEFAULT_GAMES, DEFAULT_SEED, Runner
from ...runtime.jit import inlined, kernel
from ...runtime.progress import part_of
from ..core.as_strategy import StrategyLike
from ..core.rules_of_thumb import HoldAt
from ..core.turn_table import TurnTable, sample_turn
from ..rules import STANDARD, Rules
from .moments import moments
from .turns_to_target import solitaire_table

MAX_MEAN_TURNS = 1_000_000
BUST, WIPE = -1, -2  # in place of an entry, for the two results that a table keeps apart

_BATCH = 512  # the games that are played side by side
_UNCLEAR = -1  # in the guide, in place of a score
_COARSE_BITS, _FINE_BITS = 5, 9  # a guide has 2 ** bits slices for each score
_TURNS_UNGUIDED = 50_000  # so few take a millisecond without a guide, whose kernel then need not be compiled

# Fitted estimates: see core/timing.py.
_LOOK_UP_SECONDS = 4e-9
_SEARCH_SECONDS = 2e-8
_ENTRY_SECONDS = 6e-10  # for each entry that a search passes
_PREPARING_SECONDS = 1e-7  # for each score and entry of a strategy's table
_TURNS_TO_START = 5  # starting and finishing a game take as long as so many turns
_GAME_BYTES = 4
_GUIDE_BYTES = 2e6


class _Batch(NamedTuple):
    """The games that are being played side by side, one to a slot."""

    streams: Ints
    scores: Ints
    taken: Ints  # the turns so far, counting the next if there is one
    games: Ints  # their numbers


class Simulation(simulation.Simulation):
    """Each of the `results` is the number of turns that a game took."""

    word = "turns"
    turns = simulation.Simulation.results

    def frame(self) -> Frame:
        """How many `games` took each number of `turns`; their `share`, and half its 95% interval."""
        table = self.tally()
        return table.assign(margin=Z_95 * np.sqrt(table.share * (1 - table.share) / len(self.results)))


def simulate(
    strategy: StrategyLike,
    rules: Rules = STANDARD,
    *,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Simulation:
    """Play `games` games to the target. Game g under a seed is always the same game.

    >>> simulate(HoldAt(20), games=3).results.tolist() == simulate(HoldAt(20), games=1000).results[:3].tolist()
    True
    """
    runner = Runner(games, seed, budget, progress)
    table = solitaire_table(strategy, rules, budget, None)
    mean = playable_mean(table, MAX_MEAN_TURNS)
    entries = np.count_nonzero(table.chances > 1e-4) / len(table.busts)  # those that a search is likely to pass

    def game_seconds(games: int) -> float:
        return (mean + _TURNS_TO_START) * _turn_seconds(entries, _slice_bits(rules, games * mean))

    def cost(games: int) -> Cost:
        return Cost(_GAME_BYTES * games + _GUIDE_BYTES, games * game_seconds(games))

    runner.require_room(cost, kind=f"of about {mean:,.0f} turns")
    slice_bits = _slice_bits(rules, runner.games * mean)
    guide = np.full((rules.target + 1, 2**slice_bits), _UNCLEAR, dtype=np.int16)
    guide[rules.target] = rules.target  # finished games stay finished
    if runner.games * mean > _TURNS_UNGUIDED:
        _fill_guide(table, guide)
    turns = np.empty(runner.games, dtype=np.int32)

    def play(start: int, stop: int) -> None:
        batch = _Batch(np.empty(_BATCH, np.uint64), *np.empty((3, _BATCH), np.int64))
        _play(table, guide.reshape(-1), slice_bits, runner.seed, start, turns[start:stop], batch)

    runner.play(play, game_seconds(runner.games))
    return Simulation(turns, runner.seed)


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
    strategies = [strategy for strategy, _ in means]
    turns_so_far = np.cumsum([0, *(mean for _, mean in means)])  # in one game of each strategy
    highest = max((strategy.reach(rules) for strategy in strategies), default=1)
    entries = sample_turn(rules, highest).entries
    playing = games * turns_so_far[-1] * _turn_seconds(entries, _slice_bits(rules, games))
    preparing = len(strategies) * rules.target * entries * _PREPARING_SECONDS
    cost = Cost(_GAME_BYTES * games, playing + preparing)
    budget.require("This simulation", cost, lambda: "Use fewer games, or lower thresholds.")

    estimates = []
    for strategy, (before, after) in zip(strategies, pairwise(turns_so_far), strict=True):
        stage = part_of(progress, before / turns_so_far[-1], after / turns_so_far[-1])
        estimates.append(simulate(strategy, rules, games=games, seed=seed, budget=budget, progress=stage).estimate)
    return estimates


def _slice_bits(rules: Rules, turns: float) -> int:
    """A fine guide is worth filling only if it stays small, at about 1 MB, and each slice will be used a few times."""
    is_worth_it = rules.target <= 1_000 and turns > 2_000 * rules.target
    return _FINE_BITS if is_worth_it else _COARSE_BITS


def _turn_seconds(entries: float, slice_bits: int) -> float:
    """A turn is a look-up in the guide, unless it falls in a slice with several results: then they are searched."""
    unclear_share = min(entries / (1 << slice_bits), 1)
    return _LOOK_UP_SECONDS + unclear_share * (_SEARCH_SECONDS + _ENTRY_SECONDS * entries)


def playable_mean(table: TurnTable, limit: int) -> float:
    """A game's mean turns, if that is within the limit."""
    mean = moments(table).mean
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
    if entry == BUST:
        return score
    if entry == WIPE:
        return 0
    return score + int(table.points[entry])


@kernel
def _fill_guide(table: TurnTable, guide: Ints) -> None:
    """Cut [0, 1) into slices, and note the next score for each that has only one: most turns are then a look-up."""
    target = len(table.rows)
    slices = guide.shape[1]
    for score in range(target):
        at_start = pick(table, table.rows[score], 0.0)
        for piece in range(slices):
            at_end = pick(table, table.rows[score], (piece + 1) / slices)
            if at_start == at_end:
                guide[score, piece] = min(score_after(table, score, at_start), target)
            at_start = at_end


@kernel
def _play(table: TurnTable, guide: Ints, slice_bits: int, seed: int, first: int, turns: Ints, batch: _Batch) -> None:
    """Play the games numbered from `first`, and fill in the `turns` that each takes.

    A game's next turn depends on its last, but different games do not depend on each other. So a batch of them is
    played a turn at a time, which lets the processor work on several at once.
    """
    streams, scores, taken, games = batch
    target = len(table.rows)
    for start in range(0, len(turns), _BATCH):
        size = min(_BATCH, len(turns) - start)
        for slot in range(size):
            streams[slot] = open_stream(seed, first + start + slot)
            scores[slot] = 0
            taken[slot] = 1
            games[slot] = start + slot
        turn = 0
        while size > 0:
            turn += 1
            _play_turn(table, guide, slice_bits, turn, size, batch)
            going_on = 0
            for slot in range(size):
                another_turn = 1 if scores[slot] < target else 0
                taken[slot] += another_turn
                going_on += another_turn
            if 2 * going_on <= size:  # half the slots are idle
                size = _retire(target, size, batch, turns)


@inlined
def _play_turn(table: TurnTable, guide: Ints, slice_bits: int, turn: int, size: int, batch: _Batch) -> None:
    """The top bits of a game's next random number name its slice of the guide."""
    streams, scores = batch.streams, batch.scores
    for slot in range(size):
        score = scores[slot]
        bits = bits_ahead(streams[slot], turn)
        row_start = np.uint64(score) << np.uint64(slice_bits)
        piece = bits >> np.uint64(64 - slice_bits)
        scores[slot] = guide[row_start + piece]
        if scores[slot] == _UNCLEAR:
            entry = pick(table, table.rows[score], as_uniform(bits))
            scores[slot] = min(score_after(table, score, entry), len(table.rows))


@inlined
def _retire(target: int, size: int, batch: _Batch, turns: Ints) -> int:
    """Record every game's turns so far, move those that go on to the front, and return how many they are.

    A finished game is moved too, and then overwritten. That is quicker than a test that the processor cannot predict.
    """
    streams, scores, taken, games = batch
    kept = 0
    for slot in range(size):
        score = scores[slot]
        game = games[slot]
        turns[np.uint64(game)] = taken[slot]
        place = np.uint64(kept)
        streams[place] = streams[slot]
        scores[place] = score
        taken[place] = taken[slot]
        games[place] = game
        kept += 1 if score < target else 0
    return kept
