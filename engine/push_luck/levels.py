"""Fill a race's tables, from the highest sum of scores down. Scores are in units.

Banking raises the sum of the scores, so the anchors with one sum (a level) need only higher levels and their own
cycles, and can be solved side by side. A wipe leads back down, but only to a score of 0. So we guess the values there,
fill the tables, and repeat with better guesses.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np

from ..budget import Progress
from ..numerics.anderson import fixed_point
from ..numerics.arrays import Bools, Floats, Ints
from .cycle import settle
from .ending import Ending

_RESIDUAL = 1e-13


class Player(Protocol):
    """A seat of a race, such as a `BestPlayer`. The arrays have an entry for each anchor of a level."""

    ending: Ending
    after: Floats

    def begin_level(self, scores: Ints) -> tuple[Floats, Floats]: ...

    def improve_plan(self, wanted: Bools, busts: Floats, gains: Floats) -> None: ...

    def end_level(self, busts: Floats, successes: Floats) -> None: ...


def fill(players: Sequence[Player], progress: Progress | None) -> None:
    """Fill each player's table. If both seats are alike, one player stands for both."""
    if not any(player.ending.turn.has_wipes for player in players):
        _sweep(players, progress)
        return

    def sweep_from(guess: Floats) -> Floats:
        for player, after_wipe in zip(players, np.split(guess.clip(0, 1), len(players)), strict=True):
            player.after[:, 0] = after_wipe
        _sweep(players, None)
        return np.concatenate([player.after[:, 0] for player in players])

    # The first guess is that a wipe loses. A higher one could make a wipe look good, and that is slow to unlearn.
    fixed_point(sweep_from, np.zeros(len(players) * players[0].ending.target), progress, residual=_RESIDUAL)


def usual_sweeps(wipes_in_a_game: float) -> float:
    """Fitted to measured solves: under 10 sweeps where wipes are rare, and over 100 with many hundreds."""
    return 10 + 4 * math.sqrt(max(wipes_in_a_game, 1))


def _sweep(players: Sequence[Player], progress: Progress | None) -> None:
    player = players[0] if len(players) == 1 else _Pair(*players)
    has_last_turns = any(each.ending.is_answered for each in players)
    for scores in _levels(players[0].ending.target, progress):
        busts, successes = player.begin_level(scores)
        settle(player.improve_plan, busts, successes, may_stand_off=has_last_turns)
        player.end_level(busts, successes)


def _levels(target: int, progress: Progress | None) -> Iterator[Ints]:
    """The mover's scores on each level, rising. The opponent's are the same scores, falling."""
    highest = 2 * (target - 1)
    for level in range(highest, -1, -1):
        yield np.arange(max(level - target + 1, 0), min(level + 1, target))
        if progress:
            progress(1 - level / (highest + 1))


class _Pair:
    """One player's anchors come first and the other's after them, so each cycle has one at either end."""

    def __init__(self, first: Player, second: Player) -> None:
        self._first = first
        self._second = second

    def begin_level(self, scores: Ints) -> tuple[Floats, Floats]:
        busts, successes = np.concatenate([self._first.begin_level(scores), self._second.begin_level(scores)], axis=1)
        return busts, successes

    def improve_plan(self, wanted: Bools, busts: Floats, gains: Floats) -> None:
        half = len(busts) // 2
        self._first.improve_plan(wanted[:half], busts[:half], gains[:half])
        self._second.improve_plan(wanted[half:], busts[half:], gains[half:])

    def end_level(self, busts: Floats, successes: Floats) -> None:
        half = len(busts) // 2
        self._first.end_level(busts[:half], successes[:half])
        self._second.end_level(busts[half:], successes[half:])
