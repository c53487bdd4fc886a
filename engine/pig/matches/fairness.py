"""Whether a set of rules is fair to the second player, and what would make it so."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...numerics.chances import leaders
from ...runtime.progress import part_of
from ..race.solution import first_chances
from ..race.solver import race_cost, solve_race
from ..rules import STANDARD, Rules


class HeadStart(NamedTuple):
    """So many `points` for the player in a `seat`, and the first player's chance then."""

    seat: int
    points: int
    first_player: float


@dataclass(frozen=True, repr=False)
class Fairness:
    """The first player's chance between two optimal players.

    `by_head_start` has it for each head start from 0 that the second player is given, and `by_first_head_start` for
    the first player's. Both are for the rules as given, with or without a last turn. The other two have no head
    start, and `with_last_turn` is None for a die that cannot bust.
    """

    by_head_start: tuple[float, ...]
    with_last_turn: float | None
    by_first_head_start: tuple[float, ...]
    without_last_turn: float

    def __repr__(self) -> str:
        seat, points, chance = self.fairest
        remedy = "and no head start comes closer to even"
        if points:
            remedy = f"or {chance:.2%} if the {('first', 'second')[seat]} starts on {points}"
        return f"<Fairness: the first player wins {self.by_head_start[0]:.2%}, {remedy}>"

    @property
    def head_start(self) -> int:
        """The second player's head start that comes closest to even."""
        return _closest_to_even(self.by_head_start)

    @property
    def fairest(self) -> HeadStart:
        """The head start, for either player, that comes closest to even. A last turn often favours the second."""
        first = _closest_to_even(self.by_first_head_start)
        options = [
            HeadStart(1, self.head_start, self.by_head_start[self.head_start]),
            HeadStart(0, first, self.by_first_head_start[first]),
        ]
        return options[_closest_to_even([option.first_player for option in options])]


def fairness(rules: Rules = STANDARD, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None) -> Fairness:
    """Solve the two-player race with a last turn and without, and read off the worth of each head start.

    >>> fairness().head_start
    4
    """
    games = [replace(rules, last_turn=False)]
    if rules.die.can_fail or rules.last_turn:
        games.append(replace(rules, last_turn=True))
    costs = [race_cost(game, 2, rules.target) for game in games]
    cost = Cost(costs[-1].memory, sum(cost.seconds for cost in costs))
    budget.require(f"Judging the fairness of a game to {rules.target:,}", cost, lambda: "Lower the target.")

    ahead = np.column_stack([np.arange(rules.target), np.zeros(rules.target, dtype=int)])
    to_first, to_second = [], []
    for game, stage in zip(games, [(0, 0.3), (0.3, 1)], strict=False):
        race = solve_race(game, budget=budget, progress=part_of(progress, *stage))
        to_first.append(tuple(first_chances(race, ahead).tolist()))
        to_second.append(tuple(first_chances(race, ahead[:, ::-1]).tolist()))
        del race  # so that the two tables are never held together
    with_last_turn = to_second[1][0] if len(games) == 2 else None
    return Fairness(to_second[rules.last_turn], with_last_turn, to_first[rules.last_turn], to_second[0][0])


def _closest_to_even(chances: Sequence[float]) -> int:
    """Of several that are equally close, the first: a head start that changes nothing is no remedy."""
    return leaders(-np.abs(np.array(chances) - 0.5))[0]
