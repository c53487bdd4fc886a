"""Whether a set of rules is fair to the second player, and what would make it so."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...runtime.progress import part_of
from ..race.solution import first_chances
from ..race.solver import race_cost, solve_race
from ..rules import STANDARD, Rules
from .chances import leaders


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
            player = "first" if seat == 0 else "second"
            remedy = f"or {chance:.2%} if the {player} starts on {points}"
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
    without, answered = replace(rules, last_turn=False), replace(rules, last_turn=True)
    has_answer = rules.die.can_fail or rules.last_turn
    cost = race_cost(without, 2, rules.target)
    if has_answer:  # that table is the larger, and the two are never held together
        cost = race_cost(answered, 2, rules.target).plus(Cost(0, cost.seconds))
    budget.require(f"Judging the fairness of a game to {rules.target:,}", cost, lambda: "Lower the target.")

    as_given = _head_starts(without, budget, part_of(progress, 0, 0.3 if has_answer else 1))
    without_last_turn = as_given.to_second[0]
    with_last_turn = None
    if has_answer:
        with_answer = _head_starts(answered, budget, part_of(progress, 0.3, 1))
        with_last_turn = with_answer.to_second[0]
        if rules.last_turn:
            as_given = with_answer
    return Fairness(as_given.to_second, with_last_turn, as_given.to_first, without_last_turn)


class _HeadStarts(NamedTuple):
    """The first player's chance, for each head start from 0 that is given to the first player or to the second."""

    to_first: tuple[float, ...]
    to_second: tuple[float, ...]


def _head_starts(rules: Rules, budget: Budget, progress: Progress | None) -> _HeadStarts:
    race = solve_race(rules, budget=budget, progress=progress)
    ahead = np.arange(rules.target)
    zeros = np.zeros_like(ahead)
    to_first = first_chances(race, np.column_stack([ahead, zeros]))
    to_second = first_chances(race, np.column_stack([zeros, ahead]))
    return _HeadStarts(tuple(to_first.tolist()), tuple(to_second.tolist()))


def _closest_to_even(chances: Sequence[float]) -> int:
    """Of several that are equally close, the first: a head start that changes nothing is no remedy."""
    return leaders(-np.abs(np.array(chances) - 0.5))[0]
