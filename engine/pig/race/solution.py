"""A solved race, and what can be asked of it. solver.py makes one."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ...budget import Progress
from ...errors import require_between
from ...frames import Frame, frame_of
from ...numerics.arrays import Floats, Ints, read_only
from ...runtime.progress import tracked
from ...runtime.threads import spans
from ..core.plans import Plans
from ..core.solution import MAX_TURN_TOTAL, Scores, Solution, checked_scores, require_total
from ..core.stakes import Stakes, plan_values, turn_values
from ..rules import Rules
from . import last_turn
from .table import anchor_of, scores_at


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
        turn = self._checked(scores, seat)
        total = require_total(turn_total)
        stakes = self._stakes(turn, None, seat)
        plan = self._best_plans(turn, None, seat).rolls[0]
        table = self._all_places(stakes)
        banking = table[:, stakes.starts[0] : stakes.lasts[0] + 1].T
        wiped = table[:, stakes.wiped[0]]
        after_the_mover = plan_values(self.rules, plan, banking, wiped, total, forced)
        mover_first = np.roll(after_the_mover, 1)
        return tuple(mover_first.clip(0, 1).tolist())

    @cached_property
    def gap(self) -> float:
        """The most that a mover could gain, at any anchor, by changing the plan for that turn."""
        return measure_gap(self, None)

    @property
    def mixed_scores(self) -> tuple[tuple[int, ...], ...]:
        """The scores at which the mover randomises."""
        anchors = sorted(anchor for anchor, plan in self._mixed.items() if ((plan > 0) & (plan < 1)).any())
        scores = scores_at(np.array(anchors, dtype=int), self.rules.target, self.players)
        return tuple(tuple(row) for row in scores.tolist())

    def chance_map(self, others: Scores = (), *, seat: int = 0, every: int = 1) -> Floats:
        """[the mover's score, the next player's]: the mover's chance, for `every` nth score, given any `others`'."""
        rest = (others,) if isinstance(others, int) else tuple(others)
        corner = self._checked((0, 0, *rest), seat)
        shown = np.arange(0, self.rules.target, require_between("every", every, 1, MAX_TURN_TOTAL))
        scores = np.repeat(corner, len(shown), axis=0)
        scores[:, 1] = shown
        against_each = self._anchors(scores, seat)  # while the mover has no points
        scores[:, 0] = shown
        scores[:, 1] = 0
        steps = self._anchors(scores, seat) - against_each[0]  # how far each of the mover's scores moves an anchor
        chances = np.empty((len(shown), len(shown)))
        for row, step in enumerate(steps):
            chances[row] = self._table[0, against_each + step]
        return read_only(chances)

    def frame(self) -> Frame:
        """Each seat's chance at the start of the game."""

        return frame_of({"seat": range(self.players), "win_probability": self.chances()})

    def _size(self) -> int:
        return self.players

    def _anchors(self, scores: Ints, seat: int) -> Ints:
        return anchor_of(scores, self.rules.target)

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        own = scores[:, 0]
        after_bust = np.column_stack([scores[:, 1:], own])  # the next player's score now comes first
        following = self._anchors(after_bust, 0)
        return Stakes.in_rows(self._table[-1], following, own, self.rules.target - own)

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


@dataclass(frozen=True, eq=False, repr=False)
class LastTurnSolution(RaceSolution):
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
        require_between("A score", own, 0, self.rules.target - 1)
        if seat == 0:
            require_between("A score", other, 0, self.rules.target - 1)
        return np.array([[own, other]])

    def _anchors(self, scores: Ints, seat: int) -> Ints:
        return last_turn.anchor_of(self._table, self.rules.target, seat, *scores.T)

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        own, other = scores.T
        target = self.rules.target
        if other[0] >= target:
            return last_turn.answering(other - own)
        rooms = last_turn.top_score(self._table, target, seat) - own
        following = self._anchors(scores[:, ::-1], 1 - seat)
        return Stakes.in_rows(self._table[-1], following, own, rooms)

    def _all_places(self, stakes: Stakes) -> Floats:
        is_answering = not np.may_share_memory(stakes.values, self._table)  # a last turn has values of its own
        return np.array([1 - stakes.values, stakes.values]) if is_answering else self._table


def first_chances(race: RaceSolution, scores: Ints) -> Floats:
    """The first player's chance, about to move, at each row of `scores`."""
    return np.asarray(race._table[0, race._anchors(scores, 0)])


def measure_gap(race: RaceSolution, progress: Progress | None) -> float:
    """A pass of its own: no cycles and no guesses, only each mover's best reply to the finished table."""
    rules = race.rules
    shape = (rules.target,) * race.players
    seats = (0, 1) if rules.last_turn else (0,)
    gap = 0.0
    for start, stop in tracked(spans(math.prod(shape), 50_000), progress):
        scores = np.transpose(np.unravel_index(np.arange(start, stop), shape))
        for seat in seats:
            best = turn_values(rules, race._stakes(scores, None, seat))
            stored = race._table[0, race._anchors(scores, seat)]
            gap = float(np.max(np.abs(best - stored), initial=gap))
    return gap
