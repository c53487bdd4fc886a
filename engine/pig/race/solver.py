"""Pig for two or more players, each playing to win.

For two players, let P(x, y, t) be the chance of the mover, who has x points and a turn total of t against y:

    P(x, y, t) = 1                        if x + t reaches the target, and otherwise the larger of
    hold(x, y, t) = 1 - P(y, x + t, 0)    (once a throw has been made), and
    roll(x, y, t) = p(bust) * (1 - P(y, x, 0)) + the sum of p * P(x, y, t + points) over the outcomes that add.

textbook.py solves just that. Here only the anchors P(x, y, 0) are stored. two_players.py visits them in an order in
which holding always leads to a known one. sweep.py and cycle.py do that for any number of players and of threads,
and wipes.py, last_turn.py and equilibria/ add what other rules need.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between
from ...numerics import anderson
from ...numerics.arrays import Floats, Ints, read_only
from ...runtime.progress import part_of, tracked
from ...runtime.threads import spans
from ..core.odds import pass_seconds, turn_seconds
from ..core.plans import Plans
from ..core.solution import MAX_TURN_TOTAL, Scores, Solution, checked_scores, require_total
from ..core.stakes import Stakes, plan_values, turn_values
from ..rules import MAX_PLAYERS, STANDARD, Rules, refuse_last_turn
from . import last_turn, two_players, wipes
from .equilibria.standoffs import Standoffs
from .sweep import ROWS_FOR_THREADS, anchor_of, new_table, scores_at, sweep

if TYPE_CHECKING:
    import pandas as pd

_SWEEPS_WITH_STANDOFFS = 100


@dataclass(frozen=True, eq=False, repr=False)
class RaceSolution(Solution):
    """A move's value is the mover's chance of winning. The `seat` on move matters only under the last-turn rule."""

    rules: Rules
    players: int
    _table: Floats = field(repr=False)  # see cycle.py
    _mixed: dict[int, Floats] = field(repr=False)  # the plans that the table alone does not settle, by anchor

    def __str__(self) -> str:
        return "Optimal"

    def __repr__(self) -> str:
        return f"<{self.players} optimal players to {self.rules.target:,}: the first wins {self._table[0, 0]:.2%}>"

    @property
    def reads(self) -> frozenset[str]:
        return frozenset({"score", "leader"} if self.players == 2 else {"scores"})

    def chances(
        self, scores: Scores | None = None, turn_total: int = 0, *, seat: int = 0, forced: bool = False
    ) -> tuple[float, ...]:
        """Every player's chance of winning, the mover's first. By default, at the start of the game."""
        turn, total = self._checked(scores, seat), require_total(turn_total)
        stakes, plan = self._stakes(turn, None, seat), self._best_plans(turn, None, seat).rolls[0]
        table = self._all_places(stakes)
        banking, wiped = table[:, stakes.starts[0] : stakes.lasts[0] + 1].T, table[:, stakes.wiped[0]]
        after_the_mover = plan_values(self.rules, plan, banking, wiped, total, forced)
        return tuple(np.roll(after_the_mover, 1).clip(0, 1).tolist())

    @cached_property
    def gap(self) -> float:
        """The most that a mover could gain, at any anchor, by changing the plan for that turn."""
        return self._measure_gap(None)

    @property
    def mixed_scores(self) -> tuple[tuple[int, ...], ...]:
        """The scores at which the mover randomises."""
        anchors = sorted(anchor for anchor, plan in self._mixed.items() if ((plan > 0) & (plan < 1)).any())
        return tuple(map(tuple, scores_at(np.array(anchors, dtype=int), self.rules.target, self.players).tolist()))

    def chance_map(self, others: Scores = (), *, seat: int = 0, every: int = 1) -> Floats:
        """[the mover's score, the next player's]: the mover's chance, for `every` nth score, given any `others`'."""
        rest = (others,) if isinstance(others, int) else tuple(others)
        corner = int(self._anchors(self._checked((0, 0, *rest), seat), seat)[0])
        steps = self._anchors(np.eye(2, self.players, dtype=int), 0) if self.rules.target > 1 else (0, 0)
        shown = np.arange(0, self.rules.target, require_between("every", every, 1, MAX_TURN_TOTAL))
        chances = np.empty((len(shown), len(shown)))
        for row, score in zip(chances, shown, strict=True):
            row[:] = self._table[0, corner + score * steps[0] + shown * steps[1]]
        return read_only(chances)

    def frame(self) -> pd.DataFrame:
        """Each seat's chance at the start of the game."""
        import pandas as pd

        return pd.DataFrame({"seat": range(self.players), "win_probability": self.chances()})

    def _size(self) -> int:
        return self.players

    def _anchors(self, scores: Ints, seat: int) -> Ints:
        return anchor_of(scores, self.rules.target)

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        own = scores[:, 0]
        return Stakes.in_rows(
            self._table[-1], self._anchors(np.roll(scores, -1, axis=1), 0), own, self.rules.target - own
        )

    def _all_places(self, stakes: Stakes) -> Floats:
        """Like `stakes.values`, for each place after the next mover."""
        return self._table

    def _best_plans(self, scores: Ints, turns_left: int | None, seat: int) -> Plans:
        plans = super()._best_plans(scores, turns_left, seat)
        if self._mixed:
            anchors = self._anchors(scores, seat)
            for turn in np.flatnonzero(np.isin(anchors, list(self._mixed))):
                plans.rolls[turn, : plans.rooms[turn]] = self._mixed[anchors[turn]]
        return plans

    def _measure_gap(self, progress: Progress | None) -> float:
        """A pass of its own: no cycles and no guesses, only each mover's best reply to the finished table."""
        shape, gap = (self.rules.target,) * self.players, 0.0
        for start, stop in tracked(spans(self.rules.target**self.players, 50_000), progress):
            scores = np.transpose(np.unravel_index(np.arange(start, stop), shape))
            for seat in range(1 + self.rules.last_turn):
                best = turn_values(self.rules, self._stakes(scores, None, seat))
                gap = float(np.max(np.abs(best - self._table[0, self._anchors(scores, seat)]), initial=gap))
        return gap


@dataclass(frozen=True, eq=False, repr=False)
class _LastTurnSolution(RaceSolution):
    """Seat 0 may bank past the target, and seat 1 may then be on move against such a score."""

    stop_at_target = False

    @property
    def reads(self) -> frozenset[str]:
        return frozenset({"score", "leader", "seat"})

    def reach(self, rules: Rules) -> int:
        return last_turn.top_score(self._table, self.rules.target, 0)

    def _checked(self, scores: Scores | None, seat: int) -> Ints:
        require_between("The seat", seat, 0, 1)
        own, other = checked_scores(scores, 2, MAX_TURN_TOTAL)
        checked_scores([own, 0 if seat else other], 2, self.rules.target - 1)
        return np.array([[own, other]])

    def _anchors(self, scores: Ints, seat: int) -> Ints:
        return last_turn.anchor_of(self._table, self.rules.target, seat, *scores.T)

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        own, other, target = *scores.T, self.rules.target
        if other[0] >= target:
            return last_turn.answering(other - own)
        rooms = last_turn.top_score(self._table, target, seat) - own
        return Stakes.in_rows(self._table[-1], self._anchors(scores[:, ::-1], 1 - seat), own, rooms)

    def _all_places(self, stakes: Stakes) -> Floats:
        is_answering = not np.may_share_memory(stakes.values, self._table)
        return np.array([1 - stakes.values, stakes.values]) if is_answering else self._table


def solve_race(
    rules: Rules = STANDARD, players: int = 2, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> RaceSolution:
    """Find an equilibrium. With P(x, y, ..., z) each player's chance when x is to move and y is next,

        P(x, y, ..., z) = the sum over the turn's results of their chance times P(y, ..., z, the mover's new score),

    under the plan that gives the mover the most. For two players that is the one optimal solution. For more it
    need not be unique, and may need randomising.

    >>> round(solve_race().chances()[0], 4)
    0.5306
    """
    players = require_between("The number of players", players, 2, MAX_PLAYERS)
    if players > 2:
        refuse_last_turn(rules, f"A game for {players} players")
    overshoot = last_turn.overshoot(rules) if rules.last_turn else 0

    def cost(target: int) -> Cost:
        return race_cost(rules, players, target, overshoot)

    def way_out() -> str:
        if largest := budget.largest(cost, rules.target):
            return f"The largest target for {players} players is {largest:,}."
        return "No target fits with this die."

    budget.require(f"A game for {players} players to {rules.target:,}", cost(rules.target), way_out)
    wipes.require_few_wipes(rules)
    if rules.last_turn:
        table = last_turn.new_table(rules, overshoot)
        wipes.fill(rules, table, 2 * rules.target, partial(last_turn.sweep, rules, table), progress)
        return _LastTurnSolution(rules, players, table, {})
    table = new_table(rules, players)
    if players > 2 and wipes.has_wipes(rules):
        return RaceSolution(rules, players, table, _with_standoffs(rules, table, cost(rules.target), budget, progress))
    is_small_pair = players == 2 and rules.target < ROWS_FOR_THREADS
    fill = partial(two_players.sweep, rules, table) if is_small_pair else partial(sweep, rules, table, budget.threads)
    return RaceSolution(rules, players, table, wipes.fill(rules, table, rules.target, fill, progress))


def _with_standoffs(
    rules: Rules, table: Floats, cost: Cost, budget: Budget, progress: Progress | None
) -> dict[int, Floats]:
    """How many sweeps this takes is not known beforehand, so the budget is asked again before each."""
    sweeps = count(1)

    def sweep_once(pinned: dict[int, Floats]) -> dict[int, Floats]:
        share = next(sweeps) / _SWEEPS_WITH_STANDOFFS
        spent = Cost(cost.memory, cost.seconds * share)
        budget.require("Finding this game's equilibrium", spent, lambda: "Lower the target a little.")
        if progress:
            progress(1 - math.exp(-4 * share))
        return sweep(rules, table, budget.threads, True, None, pinned)

    return Standoffs(rules, table, sweep_once).solve()


def solve_and_check(
    rules: Rules, players: int, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> tuple[RaceSolution, float]:
    """The solution and its gap, under one progress bar."""
    race = solve_race(rules, players, budget=budget, progress=part_of(progress, 0, 0.6))
    return race, race._measure_gap(part_of(progress, 0.6, 1))


def first_chances(race: RaceSolution, scores: Ints) -> Floats:
    """The first player's chance, about to move, at each row of `scores`."""
    return np.asarray(race._table[0, race._anchors(scores, 0)])


def race_cost(rules: Rules, players: int, target: int, overshoot: int | None = None) -> Cost:
    """The cost of `solve_race`, for these rules with another target."""
    if overshoot is None:
        overshoot = last_turn.overshoot(rules) if rules.last_turn else 0
    rows = float(target) ** (players - 1) * (2 if overshoot else 1)
    memory = 8 * players * rows * (target + 1 + overshoot)
    passes = 1.2 * turn_seconds(rules, (target + overshoot) / 2)
    seconds = rows * target * (passes + 3e-8 * players**2) + overshoot * pass_seconds(rules, overshoot / 2)
    if not wipes.has_wipes(rules):
        return Cost(memory, seconds)
    guesses = 8 * players * rows * 5 * anderson.REMEMBERED
    if players == 2:
        return Cost(memory + guesses, seconds * wipes.usual_sweeps(rules, target))
    return Cost(4 * memory + guesses, seconds * _SWEEPS_WITH_STANDOFFS)
