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
from typing import Any

import numpy as np

from ...budget import Budget, Cost, Progress
from ...errors import REFUSALS
from ...runtime.progress import part_of, tracked
from ..core.rules_of_thumb import HoldAt, KeepPace
from ..core.turn_table import TurnTable, tabulate
from ..race.solution import RaceSolution, first_chances
from ..race.solver import race_cost, solve_race
from ..race.wipes import has_wipes
from ..rules import Rules
from ..solo.moments import astronomical, mean_from_zero
from ..solo.solitaire import SolitaireSolution, solitaire_cost, solve_solitaire
from ..solo.threshold_averages import ThresholdAverages, by_threshold, thresholds_cost
from .flow import flow, optimal_table_cost, states_cost, winning_chances
from .lineup import Lineup, line_up
from .variations import Setup

Members = tuple[Setup, ...]
"""Setups that share their solves: a family."""


class Work:
    """Finding the `wanted` fields, family by family. If it `goes_on`, a refusal is only noted in `refusals`."""

    def __init__(
        self, wanted: Sequence[str], *, goes_on: bool = False, while_estimating: Progress | None = None
    ) -> None:
        self.wanted, self.goes_on, self.while_estimating = wanted, goes_on, while_estimating
        self.refusals: dict[Setup, Exception] = {}
        self.estimates: dict[Members, Cost] = {}

    def cost(self, setups: Sequence[Setup]) -> Cost:
        """Families are solved one after another, so their times add up, and their memory does not."""
        costs = [self._estimate(members) for members in _families(setups)]
        return Cost(max(cost.memory for cost in costs), sum(cost.seconds for cost in costs))

    def rows(self, setups: Sequence[Setup], budget: Budget, progress: Progress | None) -> dict[Setup, dict[str, Any]]:
        families = _families([setup for setup in setups if setup not in self.refusals])
        done = np.cumsum([0, *(self._estimate(members).seconds + 1e-6 for members in families)])
        rows = {}
        for number, members in enumerate(families):
            stage = part_of(progress, *done[number : number + 2] / done[-1])
            family = _Family(members, budget, part_of(stage, 0, 0.5))
            with self._noting_refusal(members):
                if {"first_player", "optimal_against_threshold", "game_turns"} & set(self.wanted):
                    family.solve_race()
                for setup in tracked(members, part_of(stage, 0.5, 1)):
                    rows[setup] = {name: getattr(family, name)(setup) for name in self.wanted}
        return rows

    def _estimate(self, members: Members) -> Cost:
        """An estimate works out a sample turn, so a hundred of them are a wait of their own. Each is made once."""
        if members not in self.estimates:
            if self.while_estimating:
                self.while_estimating(0.0)
            self.estimates[members] = Cost(0, 0)  # which stands if the family is refused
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
        families[setup.rules if has_wipes(setup.rules) else replace(setup.rules, target=1), setup.players].append(setup)
    return [tuple(members) for members in families.values()]


def _family_cost(members: Members, wanted: set[str]) -> Cost:
    rules, players = _largest(members), members[0].players
    flows = ("game_turns" in wanted) + 2 * ("optimal_against_threshold" in wanted)
    cost = Cost(0, 1e-4 * len(members))
    if wanted & {"best_threshold", "threshold_turns", "optimal_against_threshold"}:
        thresholds = max(rules.target, rules.minimum_bank)
        cost = cost.plus(thresholds_cost(rules, thresholds)).plus(Cost(16 * thresholds * len(members), 0))
    if "optimal_turns" in wanted:
        cost = cost.plus(solitaire_cost(rules, rules.target))
    if flows or "first_player" in wanted:
        cost = cost.plus(race_cost(rules, players, rules.target))
    if flows and players == 2:
        states = states_cost([KeepPace()], rules, 2)
        share = sum(0.2 + 0.8 * (setup.rules.target / rules.target) ** 2 for setup in members)
        cost = cost.plus(optimal_table_cost(rules)).plus(Cost(states.memory, flows * share * states.seconds))
    return cost


def _largest(members: Members) -> Rules:
    return max((setup.rules for setup in members), key=lambda rules: rules.target)


class _Family:
    """Setups that share their solves. Each field is a method, and each solve is made when it is first needed."""

    race: RaceSolution

    def __init__(self, members: Members, budget: Budget, progress: Progress | None) -> None:
        self.members, self.budget, self.progress = members, budget, progress
        self.rules, self.players = _largest(members), members[0].players
        self.has_matches = self.players == 2 and not self.rules.last_turn
        self.lineups: dict[int, tuple[Lineup, Lineup]] = {}  # against the latest threshold, in each order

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
            theirs, target = tabulate(HoldAt(threshold), self.rules, 2), self.rules.target
            both = line_up([self._optimal, theirs], [2, 1], target)
            self.lineups = {
                threshold: (both, both._replace(offsets=both.offsets[::-1].copy(), watched=np.array([1, 2])))
            }
        seatings = enumerate(self.lineups[threshold])
        return sum(winning_chances(lineup, self.rules, self._start(setup))[seat] for seat, lineup in seatings) / 2

    def game_turns(self, setup: Setup) -> float | None:
        if self.players > 2:
            return None
        wins, visits = flow(self._both_optimal, self.rules, self._start(setup))
        return float(visits.sum() + wins[0] * self.rules.last_turn)  # the first player's finish is answered

    def _start(self, setup: Setup) -> tuple[int, ...]:
        """The scores, in the game with the largest target, from which this setup's game is played."""
        level = self.rules.target - setup.rules.target
        return (level,) + (level + setup.head_start,) * (self.players - 1)

    @cached_property
    def _averages(self) -> dict[int, ThresholdAverages]:
        starts = np.unique([self._start(setup)[0] for setup in self.members])
        count, lowest = max(self.rules.target, self.rules.minimum_bank), max(self.rules.minimum_bank, 1)
        means, wipes = np.empty((len(starts), count)), has_wipes(self.rules)
        for threshold, work in enumerate(by_threshold(self.rules, count, True, self.progress)):
            means[:, threshold] = mean_from_zero(work) if wipes else work[0, starts]
        means[np.isnan(means)] = math.inf
        if not np.isfinite(means.min(axis=1)).all():
            raise astronomical()
        return {
            self.rules.target - int(start): ThresholdAverages(row, lowest)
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
