"""Setups that share their solves, and the figures that are read off those.

One solve holds every smaller target. Without wipes, only the points still needed matter, so the game to 70 is the
game to 100 with everyone starting on 30. So setups that differ only in their target or head start are one family.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from ...budget import Budget, Cost, Progress
from ...errors import REFUSALS
from ...runtime.progress import part_of, tracked
from ...thresholds import ThresholdAverages
from ..core.rules_of_thumb import HoldAt, KeepPace
from ..core.turn_table import TurnTable, tabulate
from ..race.solution import RaceSolution, first_chances
from ..race.solver import race_cost, solve_race
from ..race.wipes import has_wipes
from ..rules import Rules
from ..solo.moments import astronomical, mean_from_zero
from ..solo.solitaire import SolitaireSolution, solitaire_cost, solve_solitaire
from ..solo.threshold_averages import by_threshold, thresholds_cost
from .flow import flow, optimal_table_cost, states_cost, winning_chances
from .lineup import Lineup, line_up
from .variations import Setup

Members = tuple[Setup, ...]
"""Setups that share their solves: a family."""

_NEED_THRESHOLDS = {"best_threshold", "threshold_turns", "optimal_against_threshold"}
_NEED_A_RACE = {"first_player", "optimal_against_threshold", "game_turns"}
_FLOWS = {"game_turns": 1, "optimal_against_threshold": 2}  # how many each setup needs for a field
_SETUP_SECONDS = 1e-4  # a fitted estimate: see core/timing.py


class Work:
    """Finding the `wanted` fields, family by family. If it `goes_on`, a refusal is only noted in `refusals`."""

    def __init__(
        self, wanted: Sequence[str], *, goes_on: bool = False, while_estimating: Progress | None = None
    ) -> None:
        self.wanted = wanted
        self.goes_on = goes_on
        self.while_estimating = while_estimating  # is told 0 before each estimate, so that it can abandon the sweep
        self.refusals: dict[Setup, Exception] = {}
        self.estimates: dict[Members, Cost] = {}

    def cost(self, setups: Sequence[Setup]) -> Cost:
        """Families are solved one after another, so their times add up, and their memory does not."""
        costs = [self._estimate(members) for members in _families(setups)]
        return Cost(max(cost.memory for cost in costs), sum(cost.seconds for cost in costs))

    def rows(self, setups: Sequence[Setup], budget: Budget, progress: Progress | None) -> dict[Setup, dict[str, Any]]:
        families = _families([setup for setup in setups if setup not in self.refusals])
        seconds_so_far = np.cumsum([0, *(self._estimate(members).seconds for members in families)])
        rows = {}
        for members, (before, after) in zip(families, pairwise(seconds_so_far), strict=True):
            stage = part_of(progress, before / seconds_so_far[-1], after / seconds_so_far[-1])
            family = _Family(members, budget, part_of(stage, 0, 0.5))
            with self._noting_refusal(members):
                if _NEED_A_RACE.intersection(self.wanted):
                    family.solve_race()
                for setup in tracked(members, part_of(stage, 0.5, 1)):
                    rows[setup] = {name: getattr(family, name)(setup) for name in self.wanted}
        return rows

    def _estimate(self, members: Members) -> Cost:
        """An estimate works out a sample turn, so a hundred of them are a wait of their own. Each is made once."""
        if members not in self.estimates:
            if self.while_estimating:
                self.while_estimating(0.0)
            self.estimates[members] = Cost(0, 0)  # a family that is refused takes no work
            with self._noting_refusal(members):
                self.estimates[members] = _family_cost(members, set(self.wanted))
        return self.estimates[members]

    @contextmanager
    def _noting_refusal(self, members: Members) -> Iterator[None]:
        try:
            yield
        except REFUSALS as refusal:
            if not self.goes_on:
                raise
            self.refusals |= dict.fromkeys(members, refusal.with_traceback(None))  # or it would keep its tables alive


def _families(setups: Sequence[Setup]) -> list[Members]:
    families: dict[Hashable, list[Setup]] = defaultdict(list)
    for setup in dict.fromkeys(setups):
        shared_rules = setup.rules if has_wipes(setup.rules) else replace(setup.rules, target=1)
        families[shared_rules, setup.players].append(setup)
    return [tuple(members) for members in families.values()]


def _family_cost(members: Members, wanted: set[str]) -> Cost:
    rules = _largest(members)
    players = members[0].players
    flows = sum(_FLOWS.get(name, 0) for name in wanted)
    cost = Cost(0, _SETUP_SECONDS * len(members))
    if wanted & _NEED_THRESHOLDS:
        thresholds = max(rules.target, rules.minimum_bank)
        cost = cost.plus(thresholds_cost(rules, thresholds)).plus(Cost(16 * thresholds * len(members), 0))
    if "optimal_turns" in wanted:
        cost = cost.plus(solitaire_cost(rules, rules.target))
    if wanted & _NEED_A_RACE:
        cost = cost.plus(race_cost(rules, players, rules.target))
    if flows and players == 2:
        states = states_cost([KeepPace()], rules, 2)
        # A smaller game skips the scores below its start, which still take a fifth of the time.
        share = sum(0.2 + 0.8 * (setup.rules.target / rules.target) ** 2 for setup in members)
        cost = cost.plus(optimal_table_cost(rules)).plus(Cost(states.memory, flows * share * states.seconds))
    return cost


def _largest(members: Members) -> Rules:
    return max((setup.rules for setup in members), key=lambda rules: rules.target)


class _Family:
    """Setups that share their solves. Each field is a method, and each solve is made when it is first needed."""

    race: RaceSolution

    def __init__(self, members: Members, budget: Budget, progress: Progress | None) -> None:
        self.members = members
        self.budget = budget
        self.progress = progress  # of the first solve that is made, which is the longest
        self.rules = _largest(members)
        self.players = members[0].players
        self.has_matches = self.players == 2 and not self.rules.last_turn
        self.lineups: dict[int, Lineup] = {}  # optimal play against a threshold. Only the latest is kept.

    def solve_race(self) -> None:
        self.race = solve_race(self.rules, self.players, budget=self.budget, progress=self.progress)
        self.progress = None

    def best_threshold(self, setup: Setup) -> int:
        return self._averages[setup.rules.target].best

    def threshold_turns(self, setup: Setup) -> float:
        return float(self._averages[setup.rules.target].expected_turns.min())

    def optimal_turns(self, setup: Setup) -> float:
        start = self._start(setup)[0]
        return self._solitaire.turns_from(start) if start else self._solitaire.expected_turns

    def first_player(self, setup: Setup) -> float:
        return float(first_chances(self.race, np.array([self._start(setup)]))[0])

    def optimal_against_threshold(self, setup: Setup) -> float | None:
        if not self.has_matches:
            return None
        if (threshold := self.best_threshold(setup)) not in self.lineups:
            theirs = tabulate(HoldAt(threshold), self.rules, 2)
            self.lineups = {threshold: line_up([self._optimal, theirs], [2, 1], self.rules.target)}
        first = self.lineups[threshold]
        second = first._replace(offsets=first.offsets[::-1].copy(), watched=first.watched[::-1].copy())
        as_first = winning_chances(first, self.rules, self._start(setup))[0]
        as_second = winning_chances(second, self.rules, self._start(setup))[1]
        return (as_first + as_second) / 2

    def game_turns(self, setup: Setup) -> float | None:
        if self.players > 2:
            return None
        wins, visits = flow(self._both_optimal, self.rules, self._start(setup))
        turns = float(visits.sum())
        if self.rules.last_turn:
            turns += float(wins[0])  # whenever the first player finishes, the second gets one more
        return turns

    def _start(self, setup: Setup) -> tuple[int, ...]:
        """The scores, in the game with the largest target, from which this setup's game is played."""
        level = self.rules.target - setup.rules.target
        return (level,) + (level + setup.head_start,) * (self.players - 1)

    @cached_property
    def _averages(self) -> dict[int, ThresholdAverages]:
        """The expected turns at each threshold, for each member's target."""
        starts = np.unique([self._start(setup)[0] for setup in self.members])
        count = max(self.rules.target, self.rules.minimum_bank)
        can_wipe = has_wipes(self.rules)  # then there is only one target, and it starts from 0
        means = np.empty((len(starts), count))
        attempts = by_threshold(self.rules, count, stop_at_target=True, progress=self.progress)
        for column, attempt in enumerate(attempts):
            means[:, column] = mean_from_zero(attempt) if can_wipe else attempt.turns[starts]
        means[np.isnan(means)] = math.inf
        if not np.isfinite(means.min(axis=1)).all():
            raise astronomical()
        return {
            self.rules.target - int(start): ThresholdAverages(row, self.rules.lowest_hold)
            for start, row in zip(starts, means, strict=True)
        }

    @cached_property
    def _solitaire(self) -> SolitaireSolution:
        return solve_solitaire(self.rules, budget=self.budget)

    @cached_property
    def _optimal(self) -> TurnTable:
        return tabulate(self.race, self.rules, 2)

    @cached_property
    def _both_optimal(self) -> Lineup:
        second = tabulate(self.race, self.rules, 2, seat=1) if self.rules.last_turn else self._optimal
        return line_up([self._optimal, second], [2, 2], self.rules.target)
