"""Every strategy against every other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between
from ...numerics.arrays import Floats, read_only
from ...numerics.chances import complement, leaders
from ...runtime.progress import part_of, tracked
from ...runtime.threads import run_chunks
from ..core.solution import Scores, checked_scores
from ..core.strategies import StrategyLike
from ..core.turn_table import TurnTable, tables_cost, tabulate, watched
from ..rules import STANDARD, Rules, refuse_last_turn
from ..solo.turns_to_target import game_length, length_cost
from .flow import states_cost, winning_chances
from .independent_race import decided_apart, outlasts_its_table
from .lineup import line_up, listed

if TYPE_CHECKING:
    import pandas as pd

MAX_STRATEGIES = 100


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

    def frame(self) -> pd.DataFrame:
        """A row for each pairing, with the strategies by number."""
        import pandas as pd

        strategy, opponent = np.indices(self.as_first.shape).reshape(2, -1)
        chances = {name: getattr(self, name).ravel() for name in ("as_first", "as_second", "averaged")}
        return pd.DataFrame({"strategy": strategy, "opponent": opponent, **chances})


def round_robin(
    strategies: Sequence[StrategyLike],
    rules: Rules = STANDARD,
    *,
    scores: Scores | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> RoundRobin:
    """Every pairing in both orders, exactly. `scores` are the first and the second player's at the start."""
    refuse_last_turn(rules, "A round robin")
    players, start = listed(strategies), checked_scores(scores, 2, rules.target - 1)
    count = require_between("The number of strategies", len(players), 1, MAX_STRATEGIES)
    watching, states = [watched(player, 2) for player in players], states_cost(players, rules, 2)
    blind = [number for number in range(count) if watching[number] == 1]
    tables = reduce(
        Cost.plus, (length_cost(players[number], rules) for number in blind * 2), tables_cost(players, rules, 2)
    )

    def require(pairings: int) -> None:
        cost = tables.plus(Cost(states.memory * min(budget.threads, pairings), states.seconds * pairings))
        job = f"A round robin of {count} strategies to {rules.target:,}"
        budget.require(job, cost, lambda: "Use fewer strategies, or a lower target.")

    slow = sum(outlasts_its_table(players[number], rules) for number in blind)
    require(count**2 - len(blind) ** 2 + slow**2)
    turns: dict[tuple[int, int], TurnTable] = {}
    lengths = {}
    for number, seat in tracked(list(product(range(count), range(2))), part_of(progress, 0, 0.3)):
        is_new = seat == 0 or "seat" in players[number].reads
        turns[number, seat] = tabulate(players[number], rules, 2, seat) if is_new else turns[number, 0]
        if number in blind:
            lengths[number, seat] = game_length(turns[number, seat], start[seat])
    chances = np.full((count, count), np.nan)
    for a, b in product(blind, blind):
        chances[a, b] = (decided_apart([lengths[a, 0], lengths[b, 1]]) or [np.nan])[0]

    def chance(pair: list[int]) -> float:
        a, b = pair
        lineup = line_up([turns[a, 0], turns[b, 1]], [watching[a], watching[b]], rules.target)
        return winning_chances(lineup, rules, start)[0]

    require(len(pairs := np.argwhere(np.isnan(chances)).tolist()))
    chances[np.isnan(chances)] = run_chunks(chance, pairs, budget, part_of(progress, 0.3, 1))
    return RoundRobin(read_only(chances))
