"""A strategy for each kind of table. A table has no rules, so it is fitted to them when it is first asked."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from ....errors import InvalidInput
from ....numerics.arrays import Floats, Ints
from ...rules import Rules
from ..plans import Plans
from ..rules_of_thumb import Threshold
from ..stakes import Stakes, decide
from ..strategies import Planner, Position
from ..timing import pass_seconds
from .fitting import fitted_rolls, fitted_totals, fitted_values
from .table import Table

_READS = {1: frozenset({"score"}), 2: frozenset({"score", "leader"})}


def player_of(table: Table) -> Planner:
    """It plays a table's moves or totals. Failing those, it plays the turn that is best by the table's values."""
    if table.rolls is not None:
        return _ByMoves(table.players, cache(partial(fitted_rolls, table.rolls)))
    if table.holds_at is not None:
        return _ByTotals(table.steps, cache(partial(fitted_totals, table.holds_at, table.steps)))
    assert table.values is not None
    return _ByValues(cache(partial(_after_turns, table.values)))


class _ByTable(Planner):
    def __init__(self, players: int) -> None:
        self.players = players

    def __str__(self) -> str:
        return "A table"

    @property
    def reads(self) -> frozenset[str]:
        return _READS.get(self.players, frozenset({"scores"}))

    def chance_of_rolling(self, position: Position, rules: Rules) -> float:
        plans = self.plans(rules, np.array([position.scores]), position.seat)
        if position.turn_total >= plans.rooms[0]:
            return 0.0
        return float(plans.dense(position.turn_total + 1)[0, -1])

    def _seen(self, rules: Rules, scores: Ints) -> Ints:
        """The scores that it plays by. A table for two plays against the leader, or alone, as if level."""
        own = scores[:, :1]
        if self.players == 2:
            leader = scores[:, 1:].max(axis=1) if scores.shape[1] > 1 else own
            scores = np.column_stack([own, leader])
        elif self.players not in (1, scores.shape[1]):
            raise InvalidInput(f"This table is for {self.players} players, not {scores.shape[1]}.")
        return np.asarray(np.minimum(scores[:, : self.players], rules.target - 1))


class _ByMoves(_ByTable):
    def __init__(self, players: int, rolls: Callable[[Rules], Floats]) -> None:
        super().__init__(players)
        self._rolls = rolls

    def plans(self, rules: Rules, scores: Ints, seat: int) -> Plans:
        seen = self._seen(rules, scores)
        rolls = self._rolls(rules)[tuple(seen.T)].astype(np.float64)
        rolls[:, 0] = 1
        return Plans.by_total(rolls, rules.target - seen[:, 0])


class _ByTotals(Threshold, _ByTable):
    def __init__(self, steps: tuple[int, ...], totals: Callable[[Rules], Ints]) -> None:
        super().__init__(len(steps))
        self._steps = steps
        self._totals = totals

    def holds_at(self, rules: Rules, scores: Ints) -> Ints:
        seen = self._seen(rules, scores)
        totals = self._totals(rules)[tuple((seen // self._steps).T)]
        return np.asarray(np.clip(totals, 1, rules.target - seen[:, 0]))


class _ByValues(_ByTable):
    def __init__(self, after_turns: Callable[[Rules], Floats]) -> None:
        super().__init__(2)
        self._after_turns = after_turns

    def plans(self, rules: Rules, scores: Ints, seat: int) -> Plans:
        own, other = self._seen(rules, scores).T
        starts = other * (rules.target + 1) + own
        stakes = Stakes.in_rows(self._after_turns(rules).ravel(), starts, own, rules.target - own)
        return Plans.by_total(decide(rules, stakes).rolls, stakes.rooms)

    def seconds_per_plan(self, rules: Rules) -> float:
        return 2 * pass_seconds(rules, rules.target)


def _after_turns(values: Floats, rules: Rules) -> Floats:
    """[opponent, score]: the chance of winning on ending a turn with that score, up to the target."""
    at_the_start = fitted_values(values, rules)[..., 0]
    return np.column_stack([1 - at_the_start, np.ones(rules.target)])
