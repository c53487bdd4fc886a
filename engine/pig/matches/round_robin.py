"""Every strategy against every other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between
from ...frames import Frame, frame_of
from ...numerics.arrays import Floats, read_only
from ...runtime.progress import part_of, tracked
from ...runtime.threads import run_chunks
from ..core.solution import Scores, checked_scores
from ..core.strategies import StrategyLike
from ..core.turn_table import TurnTable, tables_cost, tabulate, watched
from ..rules import STANDARD, Rules, refuse_last_turn
from ..solo.turns_to_target import game_length, length_cost
from .chances import complement, leaders
from .flow import states_cost, winning_chances
from .independent_race import decided_apart, outlasts_its_table
from .lineup import line_up, listed

MAX_STRATEGIES = 100
_NO_WAIT = 0.05  # seconds


@dataclass(frozen=True, eq=False, repr=False)
class RoundRobin:
    """[a, b]: the chance that strategy a beats strategy b."""

    as_first: Floats

    def __repr__(self) -> str:
        count = len(self.as_first)
        if count == 1:
            return "<A round robin of 1>"
        against_the_others = (self.averaged.sum(axis=1) - 0.5) / (count - 1)
        best = leaders(against_the_others)
        who = f"strategy {best[0]} does" if len(best) == 1 else f"strategies {', '.join(map(str, best))} tie for"
        return f"<A round robin of {count}: {who} best, winning {against_the_others.max():.2%}>"

    @property
    def as_second(self) -> Floats:
        return read_only(complement(self.as_first.T))

    @property
    def averaged(self) -> Floats:
        return read_only((self.as_first + self.as_second) / 2)

    def frame(self) -> Frame:
        """A row for each pairing, with the strategies by number."""

        strategy, opponent = np.indices(self.as_first.shape).reshape(2, -1)
        chances = {name: getattr(self, name).ravel() for name in ("as_first", "as_second", "averaged")}
        return frame_of({"strategy": strategy, "opponent": opponent, **chances})


def round_robin(
    strategies: Sequence[StrategyLike],
    rules: Rules = STANDARD,
    *,
    scores: Scores | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> RoundRobin:
    """Every pairing in both orders, exactly. `scores` are the first and the second player's at the start.

    Two strategies that are blind to each other's score play apart. Other pairings go through every pair of scores.
    """
    refuse_last_turn(rules, "A round robin")
    players = listed(strategies)
    start = checked_scores(scores, 2, rules.target - 1)
    count = require_between("The number of strategies", len(players), 1, MAX_STRATEGIES)
    watching = [watched(player, 2) for player in players]
    blind = [number for number in range(count) if watching[number] == 1]

    one_flow = states_cost(players, rules, 2)
    if len(blind) < count and len(blind) ** 2 * one_flow.seconds < _NO_WAIT:
        blind = []  # the flow is needed anyway, so a cold start is spared the kernels for playing apart
    preparing = tables_cost(players, rules, 2)
    for number, _seat in product(blind, range(2)):
        preparing = preparing.plus(length_cost(players[number], rules))

    def require_room_for(flows: int) -> None:
        cost = preparing.plus(Cost(one_flow.memory * min(budget.threads, flows), one_flow.seconds * flows))
        job = f"A round robin of {count} strategies to {rules.target:,}"
        budget.require(job, cost, lambda: "Use fewer strategies, or a lower target.")

    slow = [number for number in blind if outlasts_its_table(players[number], rules)]
    require_room_for(count**2 - len(blind) ** 2 + len(slow) ** 2)

    # Both of these are by a strategy's number and its seat.
    turns: dict[tuple[int, int], TurnTable] = {}
    lengths = {}
    for number, seat in tracked(list(product(range(count), range(2))), part_of(progress, 0, 0.3)):
        is_new = seat == 0 or "seat" in players[number].reads
        turns[number, seat] = tabulate(players[number], rules, 2, seat) if is_new else turns[number, 0]
        if number in blind:
            lengths[number, seat] = game_length(turns[number, seat], start[seat])

    chances = np.full((count, count), np.nan)
    for first, second in product(blind, blind):
        if wins := decided_apart([lengths[first, 0], lengths[second, 1]]):
            chances[first, second] = wins[0]

    def chance_by_flow(pairing: list[int]) -> float:
        first, second = pairing
        lineup = line_up([turns[first, 0], turns[second, 1]], [watching[first], watching[second]], rules.target)
        return winning_chances(lineup, rules, start)[0]

    is_undecided = np.isnan(chances)
    pairings = np.argwhere(is_undecided).tolist()
    require_room_for(len(pairings))
    chances[is_undecided] = run_chunks(chance_by_flow, pairings, budget, part_of(progress, 0.3, 1))
    if progress and not pairings:
        progress(1.0)
    return RoundRobin(read_only(chances))
