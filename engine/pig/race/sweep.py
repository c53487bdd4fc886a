"""Visit every cycle of a race, from the highest sum of scores down.

Banking raises the sum, so the cycles with one sum (a level) need only higher levels, and can be solved side by side.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from ...budget import Progress
from ...numerics.arrays import Floats, Ints
from ...runtime.jit import inlined, kernel
from ..core.odds import Odds, Scratch, odds_of, scratch_for
from ..rules import Rules
from .cycle import Cycle, evaluate_plan, new_cycle, settle, solve_chances, store
from .equilibria.mixed import equilibrium
from .table import locate, scores_at

ROWS_FOR_THREADS = 900  # a smaller level is done before a second thread has woken
_ROWS_AT_ONCE = 20_000  # small levels are solved several to a call, since each call has a cost of its own


class _Solved(NamedTuple):
    """How far a thread got."""

    level: int  # the lowest that it finished
    unsettled: list[int]  # the first anchors of that level's cycles that did not settle


def sweep(
    rules: Rules,
    table: Floats,
    threads: int,
    warm: bool,
    progress: Progress | None,
    pinned: dict[int, Floats] | None = None,
) -> dict[int, Floats]:
    """Fill the table. Returns the plans of the anchors that needed `equilibrium`, or whose cycles were `pinned`."""
    players = len(table)
    target = rules.target
    odds = odds_of(rules, target)
    plans = {anchor: plan.copy() for anchor, plan in (pinned or {}).items()}
    pinned_levels = {anchor: int(scores_at(np.array(anchor), target, players).sum()) for anchor in plans}

    # Each thread solves a part of every level, with working arrays of its own.
    rows = target ** (players - 1)
    parts = threads if rows >= ROWS_FOR_THREADS else 1
    cycles = [new_cycle(players) for _ in range(parts)]
    scratches = [scratch_for(odds, target) for _ in range(parts)]
    levels_at_once = 1 if parts > 1 or pinned else max(1, _ROWS_AT_ONCE // rows)

    def solve_part(part: int, highest: int) -> _Solved:
        lowest = max(highest - levels_at_once + 1, 0)
        unsettled = np.empty(rows + 1, dtype=np.int64)
        last, count = _solve_levels(
            odds, table, target, highest, lowest, part, parts, warm, cycles[part], scratches[part], unsettled
        )
        return _Solved(last, unsettled[:count].tolist())

    def finish_level(level: int, unsettled: set[int]) -> None:
        """Solve again, in Python, the level's cycles that did not settle or are pinned."""
        cycle, scratch = cycles[0], scratches[0]
        pinned_here = {anchor for anchor in pinned_levels if pinned_levels[anchor] == level}
        for anchor in unsettled | pinned_here:
            cycle.scores[:] = scores_at(np.array(anchor), target, players)
            locate(cycle, target)
            if anchor in pinned_levels:
                _hold_to(plans, odds, table, cycle, scratch)
            else:
                plans.update(equilibrium(rules, table, cycle, scratch))

    top = players * (target - 1)
    level = top
    with ThreadPoolExecutor(max(parts - 1, 1)) as pool:
        while level >= 0:
            others = [pool.submit(solve_part, part, level) for part in range(1, parts)]
            solved = [solve_part(0, level), *(other.result() for other in others)]
            level = solved[0].level
            finish_level(level, {anchor for part in solved for anchor in part.unsettled})
            level -= 1
            if progress:
                progress((top - level) / (top + 1))
    return plans


def _hold_to(plans: dict[int, Floats], odds: Odds, table: Floats, cycle: Cycle, scratch: Scratch) -> None:
    """Store the cycle's chances under the given plans, without improving them."""
    first_hold = 1  # a given plan may hold anywhere
    for mover, anchor in enumerate(cycle.anchors.tolist()):
        scratch.plan[: cycle.rooms[mover]] = plans[anchor]
        evaluate_plan(odds, table, cycle, mover, first_hold, scratch)
    solve_chances(cycle.turns, cycle.chances)
    store(table, cycle)


@kernel
def _solve_levels(
    odds: Odds,
    table: Floats,
    target: int,
    highest: int,
    lowest: int,
    part: int,
    parts: int,
    warm: bool,
    cycle: Cycle,
    scratch: Scratch,
    unsettled: Ints,
) -> tuple[int, int]:
    """Solve a thread's part of some levels, and stop after one with cycles that did not settle.

    Their first anchors go in `unsettled`. Returns the last level solved, and how many they are.
    """
    players = len(table)
    scores = cycle.scores
    count = 0
    for level in range(highest, lowest - 1, -1):
        for least in range(part, min(level // players + 1, target), parts):  # a cycle starts at its lowest score
            for seat in range(players - 1):
                scores[seat] = least
            scores[-1] = level - least * (players - 1)
            while True:
                is_new_cycle = scores[-1] < target and locate(cycle, target)
                if is_new_cycle and not settle(odds, table, cycle, warm, scratch):
                    unsettled[count] = cycle.anchors[0]
                    count += 1
                if not _next_scores(scores, target):
                    break
        if count:
            return level, count
    return lowest, count


@inlined
def _next_scores(scores: Ints, target: int) -> bool:
    """Step like an odometer through the scores with the same first, lowest score and the same sum.

    The last seat has whatever the others leave of the sum. Returns False once there are no more.
    """
    for seat in range(len(scores) - 2, 0, -1):
        if scores[seat] + 1 < target and scores[-1] > scores[0]:
            scores[seat] += 1
            scores[-1] -= 1
            return True
        scores[-1] += scores[seat] - scores[0]
        scores[seat] = scores[0]
    return False
