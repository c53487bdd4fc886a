"""Approximate advice for a table of players that is too large to solve exactly.

The mover plays the best reply to opponents who race on their own from their present scores. A real opponent takes
more risk when time is short, so each is credited with F(n, y), the best chance of finishing from their score y within
n turns, whatever n turns out to be. The chance that nobody else has finished after n rounds is then

    S(n) = the product of 1 - F(n, y) over the opponents' scores y,

and W(n, s), the mover's chance of winning from score s after n rounds, is that of a game for one player:

    W(n, target) = S(n - 1)
    W(n, s)      = the highest mean of W(n + 1, the next score) over all plans for the turn.

The plan is made afresh on every turn. W is too gloomy as a forecast, since no opponent can be best for every n at
once. So the chances that are reported come from a race in which every player, the mover too, is credited with F.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between
from ...frames import Frame, frame_of
from ...numerics.arrays import Floats, Ints
from ..core.solution import Move, Scores, Solution, revalued
from ..core.stakes import Stakes, turn_values
from ..core.timing import pass_seconds
from ..rules import MAX_PLAYERS, STANDARD, Rules, refuse_last_turn
from ..solo.deadline import finishing_chances, solve_deadline

_UNFINISHED = 1e-5  # rounds that a game is less likely than this to reach are left out
_TURNS_ASKED = 50  # a budget must allow for advice on so many turns
_VALUES_KEPT = 600_000  # of W, which is enough for every pair of opponents in a game to 100
_ROUND_SECONDS = 5e-5  # besides its passes. It is a fitted estimate: see core/timing.py.


@dataclass(frozen=True, eq=False, repr=False)
class ApproximateRace(Solution):
    """Like a `RaceSolution`, but a move's value only approximates the mover's chance of winning."""

    rules: Rules
    players: int
    _finishes: Floats = field(repr=False)  # F[turns, score]
    reads = frozenset({"scores"})

    def __repr__(self) -> str:
        return f"<{self.players} players to {self.rules.target:,}: the first wins about {self.chances()[0]:.1%}>"

    def __str__(self) -> str:
        return "Approximate best reply"

    def advise(
        self, scores: Scores, turn_total: int, *, turns_left: int | None = None, seat: int = 0, forced: bool = False
    ) -> tuple[Move, ...]:
        """Rolling and holding, best first. W ranks them, and its odds are scaled to agree with the forecast."""
        gloomy = super().advise(scores, 0)[0].value  # W at the start of this turn
        forecast = float(self._forecast(scores)[0])

        def scaled(chance: float) -> float:
            """The chance whose odds are this one's, times the forecast's, over those of `gloomy`."""
            wins = chance * forecast * max(1 - gloomy, 0)
            losses = max(1 - chance, 0) * (1 - forecast) * gloomy
            return wins / (wins + losses) if wins + losses > 0 else chance

        moves = super().advise(scores, turn_total, forced=forced)
        return revalued(moves, [scaled(move.value) for move in moves])

    def chances(
        self, scores: Scores | None = None, turn_total: int = 0, *, seat: int = 0, forced: bool = False
    ) -> tuple[float, ...]:
        """Every player's approximate chance of winning, the mover's first. By default, at the start of the game."""
        scores = (0,) * self.players if scores is None else scores
        own = self.advise(scores, turn_total, forced=forced)[0].value
        others = self._forecast(scores)[1:] + 1e-300  # they share the rest in these proportions, which are never all 0
        return own, *((1 - own) * others / others.sum()).tolist()

    def frame(self) -> Frame:
        """Each seat's approximate chance at the start of the game."""

        return frame_of({"seat": range(self.players), "win_probability": self.chances()})

    def seconds_per_plan(self, rules: Rules) -> float:
        """One best reply serves all the mover's scores, if there is room to keep it for every set of opponents."""
        replies = math.comb(rules.target + self.players - 2, self.players - 1)
        sharing = rules.target if replies * rules.target <= _VALUES_KEPT else 1
        return _reply_seconds(rules, len(self._finishes)) / sharing

    def _forecast(self, scores: Scores) -> Floats:
        """A seat wins in round n if it finishes then, before the earlier seats have, and the later ones had not."""
        racing = 1 - self._finishes[:, self._checked(scores, 0)[0]].T  # [seat, rounds played]
        before, after = racing[:, :-1], racing[:, 1:]
        wins = [
            (before[seat] - after[seat]) @ (after[:seat].prod(axis=0) * before[seat + 1 :].prod(axis=0))
            for seat in range(self.players)
        ]
        return np.asarray(wins / np.sum(wins))

    def _size(self) -> int:
        return self.players

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        own = scores[:, 0].copy()
        target = self.rules.target
        opponents, rows = np.unique(np.sort(scores[:, 1:]), axis=0, return_inverse=True)
        values = np.concatenate([self._after_this_turn(tuple(each)) for each in opponents.tolist()])
        return Stakes.in_rows(values, rows.ravel() * (target + 1) + own, own, target - own)

    @cached_property
    def _after_this_turn(self) -> Callable[[tuple[int, ...]], Floats]:
        return lru_cache(maxsize=_VALUES_KEPT // self.rules.target)(self._best_reply)

    def _best_reply(self, opponents: tuple[int, ...]) -> Floats:
        """W(1, s) for every score s up to the target."""
        target = self.rules.target
        scores = np.arange(target)
        nobody_finished = (1 - self._finishes[:, opponents]).prod(axis=1)  # S(n)
        nobody_finished = nobody_finished[nobody_finished > _UNFINISHED]
        chances = np.zeros(target + 1)
        for chance_if_finished in reversed(nobody_finished[1:]):
            chances[target] = chance_if_finished
            chances[:target] = turn_values(self.rules, Stakes.in_rows(chances, scores, scores, target - scores))
        chances[target] = 1
        return chances


def approximate_race(
    rules: Rules = STANDARD, players: int = 4, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> ApproximateRace:
    """Advice for 2 to 10 `players`, with the same methods as `solve_race` gives.

    >>> approximate_race(players=6).advise((0, 0, 0, 0, 0, 0), 20)[0].action
    'roll'
    """
    players = require_between("The number of players", players, 2, MAX_PLAYERS)
    refuse_last_turn(rules, "Approximate advice")
    rounds = 16  # a first try, which grows by half until nearly every game is over by then
    while True:
        require_time(rules, players, rounds, _TURNS_ASKED, budget)
        deadline = solve_deadline(rules, rounds, budget=budget)
        if (1 - deadline.win_probability) ** (players - 1) < _UNFINISHED:
            break
        rounds += rounds // 2
    if progress:
        progress(1.0)
    return ApproximateRace(rules, players, finishing_chances(deadline))


def rounds_of(race: ApproximateRace) -> int:
    """The rounds that each best reply looks ahead."""
    return len(race._finishes)


def require_time(rules: Rules, players: int, rounds: int, turns: int, budget: Budget) -> None:
    """Advice is worked out later, as it is asked for. So its cost can refuse a game, but is no part of this solve."""
    finishes = 3 * rounds * rules.target  # F, and the two forms of it that a deadline's solution keeps
    cost = Cost(8 * (finishes + _VALUES_KEPT), turns * _reply_seconds(rules, rounds))
    if not budget.fits(cost):
        budget.require(f"Advice for {players} players to {rules.target:,}", cost, lambda: "Lower the target.")


def _reply_seconds(rules: Rules, rounds: int) -> float:
    return rounds * (rules.target * pass_seconds(rules, rules.target / 2) + _ROUND_SECONDS)
