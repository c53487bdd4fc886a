"""The best response to a fixed strategy. It does better than optimal play, which also guards against good opponents."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import NotConverged
from ...numerics.arrays import Floats, Ints
from ...runtime.jit import inlined, kernel
from ...runtime.progress import part_of, tracked
from ..core.as_strategy import StrategyLike, as_strategy
from ..core.odds import Odds, Scratch, odds_of, scratch_for
from ..core.solution import Solution
from ..core.stakes import Stakes
from ..core.strategies import Planner
from ..core.turn_table import TurnTable, tables_cost, tabulate
from ..race import wipes
from ..race.cycle import LEAVES, STAYS, Cycle, evaluate_plan, improve_plan, new_cycle, solve_chances, store
from ..race.solver import race_cost
from ..rules import STANDARD, Rules, refuse_last_turn

_MAX_ROUNDS = 1_000
_ROUNDING = 1e-15  # a guess that is this close has settled, whatever its plan's margin
_RESPONDER, _OPPONENT = 0, 1  # their seats in a cycle


@dataclass(frozen=True, eq=False, repr=False)
class BestResponse(Solution):
    """A move's value is the responder's chance of winning."""

    rules: Rules
    _tables: tuple[Floats, Floats]  # one for each seat that it may have: see `_solve`
    reads = frozenset({"score", "leader", "seat"})

    def __repr__(self) -> str:
        return f"<A best response: it wins {self.as_first:.2%} moving first, and {self.as_second:.2%} moving second>"

    @property
    def as_first(self) -> float:
        return float(self._tables[0][0, 0])

    @property
    def as_second(self) -> float:
        return float(self._tables[1][1, _their_anchor(self.rules.target, 0, 0)])

    def _size(self) -> int:
        return 2

    def _seat(self, seat: int) -> int:
        return min(seat, 1)

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        own, other = scores.T
        following = _their_anchor(self.rules.target, own, other)
        return Stakes.in_rows(self._tables[seat][1], following, own, self.rules.target - own)


def best_response(
    strategy: StrategyLike,
    rules: Rules = STANDARD,
    *,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> BestResponse:
    """Solve the two-player race with one side's plans fixed. With x the responder's score and y the other's,

        W(x, y) = the highest mean of L(the next x, y) over all plans    (the responder's chance, on move)
        L(x, y) = the mean of W(x, the next y) under the fixed strategy  (its chance, with the other on move).

    >>> from engine.pig import HoldAt
    >>> round(best_response(HoldAt(20)).as_first, 4)
    0.5874
    """
    opponent = as_strategy(strategy)
    refuse_last_turn(rules, "A best response")
    race = race_cost(rules, 2, rules.target)
    tables = 2 if "seat" in opponent.reads else 1  # each is twice the size of a race's
    cost = Cost(2 * tables * race.memory, 2 * race.seconds).plus(tables_cost([opponent], rules, 2))
    budget.require(f"A best response to {rules.target:,}", cost, lambda: "Lower the target.")
    wipes.require_few_wipes(rules)
    as_first = _solve(opponent, 1, rules, part_of(progress, 0, 1 / tables))
    as_second = as_first if tables == 1 else _solve(opponent, 0, rules, part_of(progress, 0.5, 1))
    return BestResponse(rules, (as_first, as_second))


def _solve(opponent: Planner, seat: int, rules: Rules, progress: Progress | None) -> Floats:
    """The chances against an opponent in this `seat`, laid out as in race/cycle.py.

    The first half of the anchors have the responder on move, and the second half the opponent.
    """
    target = rules.target
    theirs = tabulate(opponent, rules, 2, seat, part_of(progress, 0, 0.2))
    table = np.full((2, 2 * target * (target + 1)), 0.5)
    table[0, target :: target + 1] = 0  # at the end of each row, the player who has just moved has won
    table[1, target :: target + 1] = 1
    wipes.fill(rules, table, 2 * target, partial(_sweep, rules, table, theirs), part_of(progress, 0.2, 1))
    return table


def _sweep(rules: Rules, table: Floats, theirs: TurnTable, warm: bool, progress: Progress | None) -> None:
    odds = odds_of(rules, rules.target)
    cycle = new_cycle(2)
    scratch = scratch_for(odds, rules.target)
    for own in tracked(range(rules.target - 1, -1, -1), progress):
        if not _respond(odds, table, theirs, rules.target, own, cycle, scratch):
            raise NotConverged(f"The best response did not settle at a score of {own}.")


def _their_anchor(target: int, own: Any, other: Any) -> Any:
    """The anchor with the opponent on move, for a pair of scores or for arrays of them."""
    return (target + other) * (target + 1) + own


@kernel
def _respond(
    odds: Odds, table: Floats, theirs: TurnTable, target: int, own: int, cycle: Cycle, scratch: Scratch
) -> bool:
    """Solve the cycles where the responder has the score `own`. Returns whether they all settled."""
    cycle.scores[_RESPONDER] = own
    cycle.rooms[_RESPONDER] = target - own
    for other in range(target - 1, -1, -1):
        cycle.anchors[_RESPONDER] = own * (target + 1) + other
        cycle.anchors[_OPPONENT] = (target + other) * (target + 1) + own
        _evaluate_theirs(table, theirs, target, own, other, cycle)

        after_one_point = table[1, cycle.anchors[_OPPONENT] + 1]
        cycle.guesses[_RESPONDER] = after_one_point * 0.99  # a bust is a little worse
        for _ in range(_MAX_ROUNDS):
            first_hold = improve_plan(odds, table, cycle, _RESPONDER, scratch)
            evaluate_plan(odds, table, cycle, _RESPONDER, first_hold, scratch)
            solve_chances(cycle.turns, cycle.chances)
            after_bust = cycle.chances[_OPPONENT, _RESPONDER]
            if abs(after_bust - cycle.guesses[_RESPONDER]) <= max(cycle.margins[_RESPONDER], _ROUNDING):
                break
            cycle.guesses[_RESPONDER] = after_bust
        else:
            return False
        store(table, cycle)
    return True


@inlined
def _evaluate_theirs(table: Floats, theirs: TurnTable, target: int, own: int, other: int, cycle: Cycle) -> None:
    """As `evaluate_plan` does, for the opponent, whose turn is in a table already."""
    following = cycle.anchors[_RESPONDER]
    is_blind = len(theirs.rows) == target  # the opponent ignores the responder's score
    row = theirs.rows[other if is_blind else other * target + own]
    turn = cycle.turns[_OPPONENT]

    wiped = theirs.wipes[row] if other > 0 else 0.0  # with nothing to lose, a wipe is a bust
    turn[STAYS] = theirs.busts[row] + theirs.wipes[row] - wiped
    turn[LEAVES] = wiped
    for seat in range(2):
        turn[seat] = wiped * table[seat, following - other]
    for entry in range(theirs.starts[row], theirs.starts[row + 1]):
        reached = following + min(theirs.points[entry], target - other)
        turn[LEAVES] += theirs.chances[entry]
        for seat in range(2):
            turn[seat] += theirs.chances[entry] * table[seat, reached]
