"""Every strategy against every other."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between, require_one_of
from ...frames import Frame, frame_of
from ...numerics.arrays import Floats, read_only
from ...runtime.progress import part_of, tracked
from ...runtime.threads import run_chunks
from ..core.as_strategy import StrategyLike
from ..core.solution import Scores, checked_scores
from ..core.turn_table import TurnTable, tables_cost, tabulate, watched
from ..rules import STANDARD, Rules, refuse_last_turn
from ..solo.turns_to_target import game_length, length_cost
from .chances import SAME_CHANCE, complement, leaders
from .entries import Entries
from .flow import states_cost, winning_chances
from .independent_race import decided_apart, outlasts_its_table
from .lineup import line_up

MAX_STRATEGIES = 100
_SEATS = ("as_first", "as_second", "averaged")
_NO_WAIT = 0.05  # seconds


@dataclass(frozen=True, eq=False, repr=False)
class RoundRobin:
    """[a, b]: the chance that strategy a beats strategy b, in the order of their `names`.

    `left_out` has the reason for each entry that failed.
    """

    as_first: Floats
    names: tuple[str, ...]
    left_out: dict[str, str] = field(default_factory=dict)
    _is_by_name: bool = False

    def __repr__(self) -> str:
        failures = "".join(f". {name} is left out: {reason.rstrip('.')}" for name, reason in self.left_out.items())
        if len(self.names) == 1:
            return f"<A round robin of 1{failures}>"
        overall = self.against_the_others()
        best = [self.names[place] for place in leaders(overall)]
        who = f"{best[0]} does" if len(best) == 1 else f"{', '.join(best)} tie for"
        return f"<A round robin of {len(self.names)}: {who} best, winning {overall.max():.2%}{failures}>"

    @property
    def as_second(self) -> Floats:
        return read_only(complement(self.as_first.T))

    @property
    def averaged(self) -> Floats:
        return read_only((self.as_first + self.as_second) / 2)

    def against_the_others(self, seat: str = "averaged") -> Floats:
        """Each one's mean chance, leaving out its game against itself. `seat` may be "as_first" or "as_second"."""
        require_one_of("The seat", seat, _SEATS)
        is_counted = ~np.eye(len(self.names), dtype=bool) if len(self.names) > 1 else True
        return np.asarray(getattr(self, seat).mean(axis=1, where=is_counted))

    def standings(self, seat: str = "averaged") -> Frame:
        """Each `name`, best first, with its `win_probability` against the others. Those that tie share a `place`."""
        overall = self.against_the_others(seat)
        places = 1 + (overall > overall[:, None] + SAME_CHANCE).sum(axis=1)
        table = frame_of({"place": places, "name": self.names, "win_probability": overall})
        return table.sort_values("place", kind="stable", ignore_index=True)

    def frame(self) -> Frame:
        """A row for each pairing, with the strategies by name if they were given names, and otherwise by number."""
        pairings = np.indices(self.as_first.shape).reshape(2, -1)
        strategy, opponent = np.array(self.names)[pairings] if self._is_by_name else pairings
        chances = {name: getattr(self, name).ravel() for name in _SEATS}
        return frame_of({"strategy": strategy, "opponent": opponent, **chances})


def round_robin(
    strategies: Mapping[str, StrategyLike] | Sequence[StrategyLike],
    rules: Rules = STANDARD,
    *,
    scores: Scores | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> RoundRobin:
    """Every pairing in both orders, exactly. `scores` are the first and the second player's at the start.

    Give the strategies by name, and one that fails is left out with a warning. In a list it ends the call.
    Two strategies that are blind to each other's score play apart. Other pairings go through every pair of scores.

    >>> from engine.pig import HoldAt
    >>> round_robin({"timid": HoldAt(5), "bold": HoldAt(25)}).standings().name.tolist()
    ['bold', 'timid']
    """
    refuse_last_turn(rules, "A round robin")
    start = checked_scores(scores, 2, rules.target - 1)
    entries = Entries.of(strategies)
    require_between("The number of strategies", len(entries.names), 1, MAX_STRATEGIES)
    players = entries.players()
    watching = {number: watched(player, 2) for number, player in players.items()}
    blind = [number for number in players if watching[number] == 1]

    one_flow = states_cost(list(players.values()), rules, 2)
    if len(blind) < len(players) and len(blind) ** 2 * one_flow.seconds < _NO_WAIT:
        blind = []  # the flow is needed anyway, so a cold start is spared the kernels for playing apart
    preparing = tables_cost(players.values(), rules, 2)
    for number, _seat in product(blind, range(2)):
        preparing = preparing.plus(length_cost(players[number], rules))

    def require_room_for(flows: int) -> None:
        cost = preparing.plus(Cost(one_flow.memory * min(budget.threads, flows), one_flow.seconds * flows))
        job = f"A round robin of {len(players)} strategies to {rules.target:,}"
        budget.require(job, cost, lambda: "Use fewer strategies, or a lower target.")

    slow = [number for number in blind if outlasts_its_table(players[number], rules)]
    require_room_for(len(players) ** 2 - len(blind) ** 2 + len(slow) ** 2)

    # Both of these are by a strategy's number and its seat.
    turns: dict[tuple[int, int], TurnTable] = {}
    lengths = {}
    for number in tracked(list(players), part_of(progress, 0, 0.3)):
        with entries.answering_for(number):
            for seat in range(2):
                is_new = seat == 0 or "seat" in players[number].reads
                turns[number, seat] = tabulate(players[number], rules, 2, seat) if is_new else turns[number, 0]
                if number in blind:
                    lengths[number, seat] = game_length(turns[number, seat], start[seat])

    chances = np.full((len(entries.names),) * 2, np.nan)
    for first, second in product(set(blind).intersection(entries.standing()), repeat=2):
        if wins := decided_apart([lengths[first, 0], lengths[second, 1]]):
            chances[first, second] = wins[0]

    def chance_by_flow(pairing: tuple[int, int]) -> float:
        first, second = pairing
        lineup = line_up([turns[first, 0], turns[second, 1]], [watching[first], watching[second]], rules.target)
        return winning_chances(lineup, rules, start)[0]

    def undecided() -> list[tuple[int, int]]:
        standing = entries.standing()
        return [pairing for pairing in product(standing, standing) if np.isnan(chances[pairing])]

    require_room_for(len(undecided()))
    for number in [first for first, second in undecided() if first == second]:
        with entries.answering_for(number):  # one that never finishes shows it against itself
            chances[number, number] = chance_by_flow((number, number))
    pairings = undecided()
    played = run_chunks(chance_by_flow, pairings, budget, part_of(progress, 0.3, 1))
    for pairing, chance in zip(pairings, played, strict=True):
        chances[pairing] = chance
    if progress and not pairings:
        progress(1.0)

    standing = entries.standing()
    names = tuple(entries.names[number] for number in standing)
    return RoundRobin(read_only(chances[np.ix_(standing, standing)]), names, entries.left_out(), entries.are_named)
