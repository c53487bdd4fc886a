"""Play many games side by side. Games that have the same scores share a plan, so each plan is solved seldom.

Scores are in units. How a turn is played is left to the caller, who has the dice.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..budget import Progress
from ..numerics.arrays import Floats, Ints
from ..numerics.streams import open_stream
from ..runtime.jit import kernel
from .turn import Plan

WIPED = -1
_LONG_WAIT = 1_000  # turns without a point, after which the players may be passing on purpose

PlayTurn = Callable[[Plan, int, Ints], Ints]
"""Given a plan, a seat and some games, it plays a turn in each, and gives what that banks, or WIPED."""


class Race(NamedTuple):
    target: int
    is_answered: tuple[bool, bool]  # by seat: whether the other has a last turn, once this one has the target
    plan: Callable[[int, int, int], Plan]  # by the mover's score, the opponent's, and the mover's seat


def open_streams(seed: int, games: int) -> Ints:
    streams = np.empty(games, np.uint64)
    _open(seed, streams)
    return streams


def turns_taken(
    target: int,
    plan_at: Callable[[int], Plan],
    play_turn: PlayTurn,
    games: int,
    progress: Progress | None,
    on_turn: Callable[[Ints, Ints], object] | None = None,
) -> Floats:
    """The turns that each game takes alone. `on_turn` is told which games have had a turn, and their scores."""
    scores = np.zeros(games, np.int64)
    turns = np.zeros(games)
    meter = _Rising(progress)
    score = 0
    while (playing := scores[scores < target]).size:
        score = _next(playing, score)
        plan = plan_at(score)
        here = np.flatnonzero(scores == score)
        while here.size:
            scores[here] = _after(scores[here], play_turn(plan, 0, here))
            turns[here] += 1
            if on_turn:
                on_turn(here, scores[here])
            here = here[scores[here] == score]
        meter.report(float(np.minimum(scores, target).mean() / target))
    return turns


def first_players_shares(race: Race, play_turn: PlayTurn, games: int, progress: Progress | None) -> Floats:
    """The lowest sums of scores go first, since only a wipe lowers a sum."""
    table = _Table(race, play_turn, games)
    meter = _Rising(progress)
    level = 0
    while table.is_playing.any():
        sums = table.scores.sum(axis=1)
        level = _next(sums[table.is_playing], level)
        on_level = np.flatnonzero(table.is_playing & (sums == level))
        firsts = table.scores[on_level, 0]
        for first in np.unique(firsts).tolist():
            table.play_on_from((first, level - first), on_level[firsts == first])
        meter.report(min(level / (2 * race.target), 1))
    margins = np.where(table.is_tied, 0, table.scores[:, 0] - table.scores[:, 1])
    return np.asarray((1 + np.sign(margins)) / 2)


class _Table:
    def __init__(self, race: Race, play_turn: PlayTurn, games: int) -> None:
        self.scores = np.zeros((games, 2), np.int64)
        self.is_playing = np.ones(games, bool)
        self.is_tied = np.zeros(games, bool)
        self._movers = np.zeros(games, np.int64)
        self._race = race
        self._play_turn = play_turn

    def play_on_from(self, scores: tuple[int, int], games: Ints) -> None:
        """Play the games that have these scores, until a score changes or the game ends."""
        race = self._race
        plans: dict[int, Plan] = {}
        seat = waited = 0
        while games.size:
            moving = games[self._movers[games] == seat]
            if moving.size:
                if seat not in plans:
                    plans[seat] = race.plan(scores[seat], scores[1 - seat], seat)
                own = _after(self.scores[moving, seat], self._play_turn(plans[seat], seat, moving))
                self.scores[moving, seat] = own
                self._movers[moving] = 1 - seat
                was_last_turn = scores[1 - seat] >= race.target
                has_won = (own >= race.target) & (not race.is_answered[seat])
                self.is_playing[moving] = ~(has_won | was_last_turn)
                games = games[self.is_playing[games] & (self.scores[games, seat] == scores[seat])]
            seat = 1 - seat
            waited += 1
            if waited == _LONG_WAIT and all(_passes(plan, scores[each]) for each, plan in plans.items()):
                self.is_tied[games] = True
                self.is_playing[games] = False
                return


class _Rising:
    """Progress that never falls back, although a wiped game does."""

    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress
        self._done = 0.0

    def report(self, done: float) -> None:
        self._done = max(self._done, done)
        if self._progress:
            self._progress(self._done)


def _next(waiting: Ints, last: int) -> int:
    """The lowest from the `last` on. Games that were wiped wait until there is none, and then go on together."""
    later = waiting[waiting >= last]
    return int(later.min() if later.size else waiting.min())


def _after(scores: Ints, banked: Ints) -> Ints:
    return np.where(banked == WIPED, 0, scores + banked)


def _passes(plan: Plan, score: int) -> bool:
    outcome = plan.outcome()
    return not outcome.success and not (score and outcome.wipe)


@kernel
def _open(seed: int, streams: Ints) -> None:
    for game in range(len(streams)):
        streams[game] = open_stream(seed, game)
