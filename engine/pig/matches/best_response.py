"""The best response to a fixed strategy. It does better than optimal play, which also guards against good opponents."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import NotConverged
from ...numerics.arrays import Floats, Ints
from ...runtime.jit import kernel
from ...runtime.progress import part_of, tracked
from ..core.odds import Odds, Scratch, odds_of, scratch_for
from ..core.solution import Solution
from ..core.stakes import Stakes
from ..core.strategies import Planner, StrategyLike, as_strategy
from ..core.turn_table import TurnTable, tables_cost, tabulate
from ..race import wipes
from ..race.cycle import LEAVES, STAYS, Cycle, new_cycle, reply, solve_chances, store
from ..race.solver import race_cost
from ..rules import STANDARD, Rules, refuse_last_turn

_MAX_ROUNDS = 1_000


@dataclass(frozen=True, eq=False, repr=False)
class BestResponse(Solution):
    """A move's value is the responder's chance of winning."""

    rules: Rules
    _tables: tuple[Floats, Floats]  # by its seat: [place, it or the other on move, the mover's score, the other's]
    reads = frozenset({"score", "leader", "seat"})

    def __repr__(self) -> str:
        return f"<A best response: it wins {self.as_first:.2%} moving first, and {self.as_second:.2%} moving second>"

    @property
    def as_first(self) -> float:
        return float(self._tables[0][0, 0])

    @property
    def as_second(self) -> float:
        return float(self._tables[1][1, self.rules.target * (self.rules.target + 1)])

    def _size(self) -> int:
        return 2

    def _seat(self, seat: int) -> int:
        return min(seat, 1)

    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        (own, other), target = scores.T, self.rules.target
        return Stakes.in_rows(self._tables[seat][1], (target + other) * (target + 1) + own, own, target - own)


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
    race, by_seat = race_cost(rules, 2, rules.target), "seat" in opponent.reads
    cost = Cost(race.memory * (4 if by_seat else 2), 2 * race.seconds).plus(tables_cost([opponent], rules, 2))
    budget.require(f"A best response to {rules.target:,}", cost, lambda: "Lower the target.")
    wipes.require_few_wipes(rules)
    first = _solve(opponent, 1, rules, part_of(progress, 0, 0.5 if by_seat else 1))
    return BestResponse(rules, (first, _solve(opponent, 0, rules, part_of(progress, 0.5, 1)) if by_seat else first))


def _solve(opponent: Planner, seat: int, rules: Rules, progress: Progress | None) -> Floats:
    theirs, target = tabulate(opponent, rules, 2, seat, part_of(progress, 0, 0.2)), rules.target
    table = np.full((2, 2 * target * (target + 1)), 0.5)
    table[:, target :: target + 1] = [[0], [1]]
    wipes.fill(rules, table, 2 * target, partial(_sweep, rules, table, theirs), part_of(progress, 0.2, 1))
    return table


def _sweep(rules: Rules, table: Floats, theirs: TurnTable, warm: bool, progress: Progress | None) -> None:
    odds = odds_of(rules, rules.target)
    cycle, scratch = new_cycle(2), scratch_for(odds, rules.target)
    for own in tracked(range(rules.target - 1, -1, -1), progress):
        if not _respond(odds, table, theirs, rules.target, own, cycle, scratch):
            raise NotConverged(f"The best response did not settle at a score of {own}.")


@kernel
def _respond(
    odds: Odds, table: Floats, theirs: TurnTable, target: int, own: int, cycle: Cycle, scratch: Scratch
) -> bool:
    """Solve the cycles where the responder, seat 0 of the cycle, has the score `own`."""
    for other in range(target - 1, -1, -1):
        anchor = own * (target + 1) + other
        cycle.scores[0], cycle.rooms[0], cycle.anchors[0] = own, target - own, anchor
        cycle.anchors[1] = (target + other) * (target + 1) + own

        row = theirs.rows[other if len(theirs.rows) == target else other * target + own]
        wiped = theirs.wipes[row] if other else 0.0
        cycle.turns[1, STAYS], cycle.turns[1, LEAVES] = theirs.busts[row] + theirs.wipes[row] - wiped, wiped
        for seat in range(2):
            cycle.turns[1, seat] = wiped * table[seat, anchor - other]
        for entry in range(theirs.starts[row], theirs.starts[row + 1]):
            cycle.turns[1, LEAVES] += theirs.chances[entry]
            for seat in range(2):
                reached = anchor + min(theirs.points[entry], target - other)
                cycle.turns[1, seat] += theirs.chances[entry] * table[seat, reached]

        cycle.guesses[0], rounds = table[1, cycle.anchors[1] + 1] * 0.99, 0
        while True:
            reply(odds, table, cycle, 0, scratch)
            solve_chances(cycle.turns, cycle.chances)
            if abs(cycle.chances[1, 0] - cycle.guesses[0]) <= max(cycle.margins[0], 1e-15):
                break
            cycle.guesses[0], rounds = cycle.chances[1, 0], rounds + 1
            if rounds == _MAX_ROUNDS:
                return False
        store(table, cycle)
    return True
