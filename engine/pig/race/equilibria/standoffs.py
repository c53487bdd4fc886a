"""Three or more players and a die that wipes: decisions that chase each other round the wipe loop.

One player's change of plan makes another's chances jump, which can change what a wipe costs them, and so their plan,
and so on for ever. Then the sweeps never settle, and the players must randomise, as in mixed.py but between anchors
that are far apart. A decision that flips back and forth is taken out of the sweep and given a chance of rolling. Those
chances are found by Newton's method: measure how each one moves every advantage, and solve that linear game.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ....errors import NotConverged
from ....numerics.arrays import Floats, Ints
from ...core.arrivals import arrivals
from ...core.stakes import Stakes, decide
from ...rules import Rules
from ..anderson import fixed_point
from ..table import anchor_of, scores_at
from .lemke import linear_equilibrium

AnchorPlans = dict[int, Floats]  # the chance of rolling at each total, by anchor
Decision = tuple[int, int]  # an anchor and a turn total

_NO_GAIN = 1e-10
_NUDGE = 1e-4
_PATIENCE = 8  # sweeps without progress
_WATCHED = 2_000  # the anchors that moved most are searched for flips
_MAX_ROUNDS, _MAX_DECISIONS = 60, 300


class Standoffs:
    """`sweep(pinned)` fills the table once, holding to the pinned plans, and returns every plan that it stored."""

    def __init__(self, rules: Rules, table: Floats, sweep: Callable[[AnchorPlans], AnchorPlans]) -> None:
        self.rules, self.table, self.sweep = rules, table, sweep
        self.after_wipe = table.reshape(len(table), -1, rules.target + 1)[:, :, 0]
        self.plans: AnchorPlans = {}
        self.pinned: AnchorPlans = {}
        self.flips: Counter[Decision] = Counter()
        self.responses: dict[Decision, Floats | None] = {}  # for each freed decision, how it moves the wipes' values

    def solve(self) -> AnchorPlans:
        seen = None
        for _ in range(_MAX_ROUNDS):
            try:
                fixed_point(self._improve, self.after_wipe.flatten(), patience=_PATIENCE)
            except NotConverged:
                for _ in range(5):
                    seen = self._watch(seen)
                    self._improve(self.after_wipe.flatten())
                continue
            if not self.pinned:
                return self.plans
            seen = self._watch(seen)
            if self._refresh_pinned():
                continue
            weights, advantages = self._weights(), self._advantages()
            if np.all(np.maximum(advantages, 0) - weights * advantages <= _NO_GAIN):
                return self.plans
            if len(weights) > _MAX_DECISIONS:
                break
            self._newton_step(weights, advantages)
        raise NotConverged("No equilibrium was found: the plans around wipes did not settle. Try a target close by.")

    def _improve(self, guess: Floats) -> Floats:
        self.after_wipe[:] = guess.reshape(self.after_wipe.shape).clip(0, 1)
        self.plans = self.sweep(self.pinned)
        return self.after_wipe.flatten()

    def _watch(self, seen: tuple[Floats, AnchorPlans] | None) -> tuple[Floats, AnchorPlans]:
        """Count the decisions that have flipped since `seen`, and return the present state to compare with next."""
        if seen:
            moved = np.abs(self.table[1] - seen[0][1]) + np.abs(self.table[-1] - seen[0][-1])
            anchors = np.argsort(-moved)[: min(_WATCHED, np.count_nonzero(moved))]
            anchors = anchors[~np.isin(anchors, list(self.pinned))]
            before, now = self._rolls(*seen, anchors), self._rolls(self.table, self.plans, anchors)
            for row, total in np.argwhere(np.abs(now - before) > 0.25).tolist():
                if arrivals(self.rules, np.maximum(before[row], now[row]))[total]:
                    self._flipped((int(anchors[row]), total))
        return self.table.copy(), self.plans

    def _refresh_pinned(self) -> bool:
        """Make the best move at the other decisions of the pinned anchors. Returns whether that changed anything."""
        anchors, changed = np.array(list(self.pinned)), False
        for anchor, advantages in zip(anchors.tolist(), self._decide(self.table, anchors)[1], strict=True):
            plan = self.pinned[anchor]
            regrets = np.maximum(advantages[: len(plan)], 0) - plan * advantages[: len(plan)]
            for total in np.flatnonzero(regrets > _NO_GAIN).tolist():
                if total and (anchor, total) not in self.responses:
                    plan[total], changed = advantages[total] > 0, True
                    self._flipped((anchor, total))
        return changed

    def _flipped(self, decision: Decision) -> None:
        """On its second flip, free a decision and pin the rest of its cycle."""
        self.flips[decision] += 1
        if self.flips[decision] < 2:
            return
        scores = scores_at(np.array([decision[0]]), self.rules.target, len(self.table))[0]
        cycle = anchor_of(np.array([np.roll(scores, -shift) for shift in range(len(scores))]), self.rules.target)
        for anchor, score, plan in zip(cycle.tolist(), scores, self._rolls(self.table, self.plans, cycle), strict=True):
            self.pinned.setdefault(anchor, plan[: self.rules.target - score])
            self.responses |= {
                (anchor, total): self.responses.get((anchor, total))
                for total in np.flatnonzero((plan > 0) & (plan < 1)).tolist()
            }
        self.responses.setdefault(decision, None)

    def _newton_step(self, weights: Floats, advantages: Floats) -> None:
        guess, slopes, responses = self.after_wipe.flatten(), [], []
        for (anchor, total), weight in zip(list(self.responses), weights, strict=True):
            nudge, response = _NUDGE if weight < 0.5 else -_NUDGE, self.responses[anchor, total]
            self.pinned[anchor][total] = weight + nudge
            with suppress(NotConverged):  # a rough slope will do: the result is checked
                start = guess if response is None else guess + nudge * response
                fixed_point(self._improve, start, patience=_PATIENCE, residual=1e-13)
            slopes.append((self._advantages() - advantages) / nudge)
            responses.append((self.after_wipe.flatten() - guess) / nudge)
            self.pinned[anchor][total], self.responses[anchor, total] = weight, responses[-1]
        better = linear_equilibrium(weights, advantages, np.transpose(slopes))
        for (anchor, total), weight in zip(self.responses, better, strict=True):
            self.pinned[anchor][total] = weight
        self.after_wipe[:] = (guess + (better - weights) @ responses).reshape(self.after_wipe.shape)

    def _weights(self) -> Floats:
        return np.array([self.pinned[anchor][total] for anchor, total in self.responses])

    def _advantages(self) -> Floats:
        anchors, totals = np.transpose(list(self.responses))
        return np.asarray(self._decide(self.table, anchors)[1][np.arange(len(totals)), totals])

    def _rolls(self, table: Floats, plans: AnchorPlans, anchors: Ints) -> Floats:
        rolls = self._decide(table, anchors)[0]
        for row in np.flatnonzero(np.isin(anchors, list(plans))):
            rolls[row, : len(plans[anchors[row]])] = plans[anchors[row]]
        return rolls

    def _decide(self, table: Floats, anchors: Ints) -> tuple[Floats, Floats]:
        """[anchor, total]: whether rolling is best, and how much better it is than holding, if that is allowed."""
        target = self.rules.target
        if not len(anchors):
            return np.zeros((0, target)), np.zeros((0, target))
        scores = scores_at(anchors, target, len(table))
        following = anchor_of(np.roll(scores, -1, axis=1), target)
        stakes = Stakes.in_rows(table[-1], following, scores[:, 0], target - scores[:, 0])
        rolls, rolled = decide(self.rules, stakes._replace(rooms=np.full(len(anchors), target)))
        return rolls, (rolled - stakes.holding(target)) * (np.arange(target) >= self.rules.minimum_bank)
