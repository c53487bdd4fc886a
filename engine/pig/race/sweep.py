"""Visit every cycle of a race, from the highest sum of scores down.

Banking raises the sum, so the cycles with one sum (a level) need only higher levels, and can be solved side by side.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ...budget import Progress
from ...numerics.arrays import Floats, Ints
from ...runtime.jit import inlined, kernel
from ..core.odds import Odds, Scratch, odds_of, scratch_for
from ..rules import Rules
from .cycle import Cycle, new_cycle, record, settle, solve_chances, store
from .equilibria.mixed import equilibrium
from .table import locate, scores_at

ROWS_FOR_THREADS = 900  # a smaller level is done before a second thread has woken


def sweep(
    rules: Rules,
    table: Floats,
    threads: int,
    warm: bool,
    progress: Progress | None,
    pinned: dict[int, Floats] | None = None,
) -> dict[int, Floats]:
    """Fill the table. Returns the plans of the anchors that needed `equilibrium`, or whose cycles were `pinned`."""
    players, target = len(table), rules.target
    odds, rows = odds_of(rules, target), target ** (players - 1)
    parts = threads if rows >= ROWS_FOR_THREADS else 1
    benches = [(new_cycle(players), scratch_for(odds, target)) for _ in range(parts)]
    plans = {anchor: plan.copy() for anchor, plan in (pinned or {}).items()}
    pinned_levels = {anchor: int(scores_at(np.array(anchor), target, players).sum()) for anchor in plans}
    level, top = players * (target - 1), players * (target - 1)
    levels_at_once = 1 if parts > 1 or pinned else max(1, 20_000 // rows)

    def solve_part(part: int) -> tuple[int, list[int]]:
        lowest = max(level - levels_at_once + 1, 0)
        unsettled = np.empty(rows + 1, dtype=np.int64)
        last, count = _solve_levels(odds, table, target, level, lowest, part, parts, warm, *benches[part], unsettled)
        return last, unsettled[:count].tolist()

    with ThreadPoolExecutor(max(parts - 1, 1)) as pool:
        while level >= 0:
            others = [pool.submit(solve_part, part) for part in range(1, parts)]
            results = [solve_part(0), *(other.result() for other in others)]
            level, (cycle, scratch) = results[0][0], benches[0]
            unsettled = {anchor for _, anchors in results for anchor in anchors}
            for anchor in unsettled | {anchor for anchor in pinned_levels if pinned_levels[anchor] == level}:
                cycle.scores[:] = scores_at(np.array(anchor), target, players)
                locate(cycle, target)
                if anchor in pinned_levels:
                    _hold_to(plans, odds, table, cycle, scratch)
                else:
                    plans |= equilibrium(rules, table, cycle, scratch)
            level -= 1
            if progress:
                progress((top - level) / (top + 1))
    return plans


def _hold_to(plans: dict[int, Floats], odds: Odds, table: Floats, cycle: Cycle, scratch: Scratch) -> None:
    for mover, anchor in enumerate(cycle.anchors.tolist()):
        scratch.plan[: cycle.rooms[mover]] = plans[anchor]
        record(odds, table, cycle, mover, 1, scratch)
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
    players, scores = len(table), cycle.scores
    count = 0
    for level in range(highest, lowest - 1, -1):
        for least in range(part, min(level // players + 1, target), parts):  # a cycle starts at its lowest score
            for seat in range(players - 1):
                scores[seat] = least
            scores[-1] = level - least * (players - 1)
            while True:
                if scores[-1] < target and locate(cycle, target) and not settle(odds, table, cycle, warm, scratch):
                    unsettled[count] = cycle.anchors[0]
                    count += 1
                if not _next_scores(scores, target):
                    break
        if count:
            return level, count
    return lowest, count


@inlined
def _next_scores(scores: Ints, target: int) -> bool:
    """Step like an odometer through the scores with the same first, lowest score and the same sum."""
    for seat in range(len(scores) - 2, 0, -1):
        if scores[seat] + 1 < target and scores[-1] > scores[0]:
            scores[seat] += 1
            scores[-1] -= 1
            return True
        scores[-1] += scores[seat] - scores[0]
        scores[seat] = scores[0]
    return False
