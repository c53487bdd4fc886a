"""Three or more players and a die that wipes: decisions that chase each other round the wipe loop.

One player's change of plan makes another's chances jump, which can change what a wipe costs them, and so their plan,
and so on for ever. Then the sweeps never settle, and the players must randomise, as in mixed.py but between anchors
that are far apart. A decision that flips back and forth is taken out of the sweep and given a chance of rolling. Those
chances are found by Newton's method: measure how each one moves every advantage, and solve that linear game.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ....errors import NotConverged
from ....numerics.anderson import fixed_point
from ....numerics.arrays import Floats, Ints
from ...core.arrivals import arrivals
from ...core.stakes import Stakes, decide
from ...rules import Rules
from ..table import anchor_of, scores_at
from .lemke import linear_equilibrium

AnchorPlans = dict[int, Floats]  # the chance of rolling at each total, by anchor

_NO_GAIN = 1e-10
_NUDGE = 1e-4  # the change in a chance of rolling by which a slope is measured
_SLOPE_RESIDUAL = 1e-13  # how far the sweeps must settle for that
_FLIP = 0.25  # a chance of rolling that moves by more than this has flipped
_SWEEPS_WATCHED = 5  # for flips, each time that the sweeps fail to settle
_PATIENCE = 8  # sweeps without progress
_WATCHED = 2_000  # the anchors that moved most are searched for flips
_MAX_ROUNDS = 60
_MAX_DECISIONS = 300


class Decision(NamedTuple):
    anchor: int
    total: int


class _Snapshot(NamedTuple):
    table: Floats
    plans: AnchorPlans


class _Replies(NamedTuple):
    """Both arrays are indexed [anchor, total]."""

    rolls: Floats  # whether rolling is best
    advantages: Floats  # how much better it is than holding; 0 below the minimum to bank


class Standoffs:
    """`sweep(pinned)` fills the table once, holding to the pinned plans, and returns every plan that it stored."""

    def __init__(self, rules: Rules, table: Floats, sweep: Callable[[AnchorPlans], AnchorPlans]) -> None:
        self.rules = rules
        self.table = table
        self.sweep = sweep
        self.after_wipe = table.reshape(len(table), -1, rules.target + 1)[:, :, 0]  # a view of those anchors
        self.plans: AnchorPlans = {}  # as the last sweep stored them
        self.pinned: AnchorPlans = {}  # the plans that a sweep may not change
        self.flips: Counter[Decision] = Counter()
        # The decisions that are given a chance of rolling. Once measured, each has how it moves `after_wipe`.
        self.freed: dict[Decision, Floats | None] = {}
        self.last_seen: _Snapshot | None = None

    def solve(self) -> AnchorPlans:
        for _ in range(_MAX_ROUNDS):
            try:
                fixed_point(self._sweep_from, self.after_wipe.flatten(), patience=_PATIENCE)
            except NotConverged:
                for _ in range(_SWEEPS_WATCHED):
                    self._watch_for_flips()
                    self._sweep_from(self.after_wipe.flatten())
                continue
            if not self.pinned:
                return self.plans
            self._watch_for_flips()
            if self._refresh_pinned():
                continue
            weights = self._weights()
            advantages = self._advantages()
            if np.all(_regrets(weights, advantages) <= _NO_GAIN):
                return self.plans
            if len(weights) > _MAX_DECISIONS:
                break
            self._newton_step(weights, advantages)
        raise NotConverged("No equilibrium was found: the plans around wipes did not settle. Try a target close by.")

    def _sweep_from(self, guess: Floats) -> Floats:
        """Sweep once from a guess of the chances after a wipe, and return what they become."""
        self.after_wipe[:] = guess.reshape(self.after_wipe.shape).clip(0, 1)
        self.plans = self.sweep(self.pinned)
        return self.after_wipe.flatten()

    def _watch_for_flips(self) -> None:
        """Count the decisions that have flipped since the last look, if a turn can reach them."""
        if seen := self.last_seen:
            # A flip hardly changes the mover's own chance, so look at those of the players on either side.
            moved = np.abs(self.table[1] - seen.table[1]) + np.abs(self.table[-1] - seen.table[-1])
            anchors = np.argsort(-moved)[: min(_WATCHED, np.count_nonzero(moved))]
            anchors = anchors[~np.isin(anchors, list(self.pinned))]
            before = self._rolls(seen.table, seen.plans, anchors)
            now = self._rolls(self.table, self.plans, anchors)
            for row, total in np.argwhere(np.abs(now - before) > _FLIP).tolist():
                bolder_plan = np.maximum(before[row], now[row])
                if arrivals(self.rules, bolder_plan)[total] > 0:
                    self._count_flip(Decision(int(anchors[row]), total))
        self.last_seen = _Snapshot(self.table.copy(), self.plans)

    def _refresh_pinned(self) -> bool:
        """Make the best move at the other decisions of the pinned anchors. Returns whether that changed anything."""
        anchors = list(self.pinned)
        replies = self._replies(self.table, np.array(anchors))
        has_changed = False
        for anchor, advantages in zip(anchors, replies.advantages, strict=True):
            plan = self.pinned[anchor]
            for total in np.flatnonzero(_regrets(plan, advantages[: len(plan)]) > _NO_GAIN).tolist():
                decision = Decision(anchor, total)
                if total > 0 and decision not in self.freed:
                    plan[total] = 1.0 if advantages[total] > 0 else 0.0
                    has_changed = True
                    self._count_flip(decision)
        return has_changed

    def _count_flip(self, decision: Decision) -> None:
        """On its second flip, free a decision and pin the rest of its cycle."""
        self.flips[decision] += 1
        if self.flips[decision] < 2:
            return
        target = self.rules.target
        scores = scores_at(np.array(decision.anchor), target, len(self.table))
        rotations = np.array([np.roll(scores, -shift) for shift in range(len(scores))])
        anchors = anchor_of(rotations, target)
        plans = self._rolls(self.table, self.plans, anchors)
        for anchor, score, plan in zip(anchors.tolist(), scores, plans, strict=True):
            self.pinned.setdefault(anchor, plan[: target - score])
            for total in np.flatnonzero((plan > 0) & (plan < 1)).tolist():  # those that randomise already
                self.freed.setdefault(Decision(anchor, total), None)
        self.freed.setdefault(decision, None)

    def _newton_step(self, weights: Floats, advantages: Floats) -> None:
        """Nudge each freed decision in turn to see what it moves, and go to the equilibrium of that linear game."""
        settled = self.after_wipe.flatten()
        slopes = []
        responses = []
        for decision, weight in zip(list(self.freed), weights, strict=True):
            nudge = _NUDGE if weight < 0.5 else -_NUDGE
            last_response = self.freed[decision]
            start = settled if last_response is None else settled + nudge * last_response

            self._set_weight(decision, weight + nudge)
            with suppress(NotConverged):  # a rough slope will do: the result is checked
                fixed_point(self._sweep_from, start, patience=_PATIENCE, residual=_SLOPE_RESIDUAL)
            slopes.append((self._advantages() - advantages) / nudge)
            responses.append((self.after_wipe.flatten() - settled) / nudge)
            self.freed[decision] = responses[-1]
            self._set_weight(decision, weight)

        better = linear_equilibrium(weights, advantages, np.transpose(slopes))
        for decision, weight in zip(self.freed, better, strict=True):
            self._set_weight(decision, weight)
        predicted = settled + (better - weights) @ responses
        self.after_wipe[:] = predicted.reshape(self.after_wipe.shape)

    def _set_weight(self, decision: Decision, weight: float) -> None:
        self.pinned[decision.anchor][decision.total] = weight

    def _weights(self) -> Floats:
        """The chance of rolling at each freed decision."""
        return np.array([self.pinned[anchor][total] for anchor, total in self.freed])

    def _advantages(self) -> Floats:
        """How much better rolling is than holding, at each freed decision."""
        anchors, totals = np.transpose(list(self.freed))
        advantages = self._replies(self.table, anchors).advantages
        return np.asarray(advantages[np.arange(len(totals)), totals])

    def _rolls(self, table: Floats, plans: AnchorPlans, anchors: Ints) -> Floats:
        """[anchor, total]: the chance of rolling, by the given plan if there is one, or else by the best reply."""
        rolls = self._replies(table, anchors).rolls
        for row in np.flatnonzero(np.isin(anchors, list(plans))):
            plan = plans[anchors[row]]
            rolls[row, : len(plan)] = plan
        return rolls

    def _replies(self, table: Floats, anchors: Ints) -> _Replies:
        target = self.rules.target
        if len(anchors) == 0:
            return _Replies(np.zeros((0, target)), np.zeros((0, target)))
        scores = scores_at(anchors, target, len(table))
        own = scores[:, 0]
        following = anchor_of(np.roll(scores, -1, axis=1), target)
        stakes = Stakes.in_rows(table[-1], following, own, target - own)
        rolls, rolled = decide(self.rules, stakes._replace(rooms=np.full(len(anchors), target)))
        advantages = rolled - stakes.holding(target)
        advantages[:, : self.rules.minimum_bank] = 0
        return _Replies(rolls, advantages)


def _regrets(weights: Floats, advantages: Floats) -> Floats:
    """What each decision loses against the better move, by rolling with the chance in `weights`."""
    return np.maximum(advantages, 0) - weights * advantages
