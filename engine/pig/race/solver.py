"""Pig for two or more players, each playing to win."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Ints, read_only
from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import require_between
from ..threads import part_of, spans, tracked
from . import last_turn, wipes
from .rules import MAX_PLAYERS, STANDARD, Rules, refuse_last_turn
from .solution import MAX_TURN_TOTAL, Scores, Solution, Stakes, checked_scores, turn_values
from .standoffs import Standoffs
from .strategies import Plans
from .sweep import anchor_of, new_table, scores_at, sweep
from .turn import odds_of, pass_seconds

if TYPE_CHECKING:
    import pandas as pd

_SWEEPS_WITH_STANDOFFS = 100


@dataclass(frozen=True, eq=False)
class RaceSolution(Solution):
    """A move's value is the mover's chance of winning. The `seat` on move matters only under the last-turn rule."""

    rules: Rules
    players: int
    _table: Floats = field(repr=False)  # see cycle.py
    _mixed: dict[int, Floats] = field(repr=False)  # the plans that the table alone does not settle, by anchor

    def __str__(self) -> str:
        return "Optimal"

    @property
    def reads(self) -> frozenset[str]:
        return frozenset({"score", "leader"} if self.players == 2 else {"scores"})

    def chances(self, scores: Scores | None = None, turn_total: int = 0, *, seat: int = 0) -> tuple[float, ...]:
        """Every player's chance of winning, the mover's first. By default, at the start of the game."""
        turn = self._checked(scores, seat)
        total = require_between("The turn total", turn_total, 0, MAX_TURN_TOTAL)
        stakes, plans, odds = (
            self._stakes(turn, None, seat),
            self._best_plans(turn, None, seat),
            odds_of(self.rules.die),
        )
        room, table = int(plans.rooms[0]), self._all_places(stakes)

        def holding(totals: Ints) -> Floats:
            return table[:, np.minimum(stakes.starts[0] + totals, stakes.lasts[0])].T

        values = holding(np.arange(max(room, total + 1) + odds.longest))
        fail = (
            odds.bust * values[0]
            + odds.wipe * table[:, stakes.wiped[0]]
            + odds.bust_chances @ holding(odds.bust_points)
        )
        for at in range(room - 1, total - 1, -1):
            if rolls := plans.rolls[0, at]:
                values[at] = (1 - rolls) * values[at] + rolls * (fail + odds.chances @ values[at + odds.points])
        return tuple(np.roll(values[total], 1).clip(0, 1).tolist())

    @cached_property
    def gap(self) -> float:
        """The most that a mover could gain, at any anchor, by changing the plan for that turn."""
        return self._measure_gap(None)

    @property
    def mixed_scores(self) -> tuple[tuple[int, ...], ...]:
        """The scores at which the mover randomises."""
        anchors = sorted(anchor for anchor, plan in self._mixed.items() if ((plan > 0) & (plan < 1)).any())
        return tuple(map(tuple, scores_at(np.array(anchors, dtype=int), self.rules.target, self.players).tolist()))

    def chance_map(self, others: Scores = (), *, seat: int = 0) -> Floats:
        """[the mover's score, the next player's]: the mover's chance, given the scores of any `others`."""
        rest = (others,) if isinstance(others, int) else tuple(others)
        target, turn = self.rules.target, self._checked((0, 0, *rest), seat)
        scores = np.repeat(turn, target**2, axis=0)
        scores[:, :2] = np.indices((target, target)).reshape(2, -1).T
        return read_only(np.take(self._table[0], self._anchors(scores, seat)).reshape(target, target))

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


@dataclass(frozen=True, eq=False)
class _LastTurnSolution(RaceSolution):
    """Seat 0 may bank past the target, and seat 1 may then be on move against such a score."""

    @property
    def reads(self) -> frozenset[str]:
        return frozenset({"score", "leader", "seat"})

    def _reach(self, rules: Rules) -> int:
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
        return (
            self._table
            if np.may_share_memory(stakes.values, self._table)
            else np.array([1 - stakes.values, stakes.values])
        )


def solve_race(
    rules: Rules = STANDARD, players: int = 2, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> RaceSolution:
    """Find an equilibrium. With P(x, y, ...) the vector of chances when the mover has x and the next player y,

        P(x, y, ...) = the mean of P(y, ..., the next score), rotated, under the plan that is best for the mover.

    For two players that is the one optimal solution. For more it need not be unique, and may need randomising.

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
    mixed = wipes.fill(rules, table, rules.target, partial(sweep, rules, table, budget.threads), progress)
    return RaceSolution(rules, players, table, mixed)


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


def race_cost(rules: Rules, players: int, target: int, overshoot: int = 0) -> Cost:
    rows = float(target) ** (players - 1) * (2 if overshoot else 1)
    memory = 8 * players * rows * (target + 1 + overshoot)
    passes = 1.3 * pass_seconds(rules.die, target / 2 + overshoot + 2 * odds_of(rules.die).longest)
    seconds = rows * target * (passes + 4e-8 * players**2) + overshoot * pass_seconds(rules.die, overshoot)
    if not wipes.has_wipes(rules):
        return Cost(memory, seconds)
    guesses = 8 * players * rows * 5 * wipes.REMEMBERED
    if players == 2:
        return Cost(memory + guesses, seconds * wipes.USUAL_SWEEPS)
    return Cost(4 * memory + guesses, seconds * _SWEEPS_WITH_STANDOFFS)
