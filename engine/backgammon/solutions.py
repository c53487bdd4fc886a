"""Which solution answers a position."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from ..errors import TooLarge
from .bearoff import ApproximateRace, BearoffSolution, solve_bearoff
from .board import CHECKERS, HOME, rearmost
from .hypergammon import HypergammonSolution, solve_hypergammon
from .race import RaceSolution, solve_race
from .rolls import rolls_needed
from .rules import Position, require_checkers

Solution = HypergammonSolution | RaceSolution | ApproximateRace | BearoffSolution
Result = TypeVar("Result")


class Solve(Protocol):
    """Call a solver under the caller's budget, and show its progress with a label."""

    def __call__(self, label: str, function: Callable[..., Result], /, *arguments: Any) -> Result: ...


def best_solution(position: Position, checkers: int, solve: Solve) -> Solution | None:
    """The best that can be had for a game that began with `checkers` a side, or None if there is nothing.

    A race is solved exactly if that fits. Failing that, a mover who is home gets the approximation, and failing that
    too, just the rolls that they need.
    """
    require_checkers(position, checkers)
    if position.is_over:
        return None
    if checkers < CHECKERS:
        return solve("Solving hypergammon", solve_hypergammon, checkers)
    if position.has_contact:
        return None
    with suppress(TooLarge):
        return solve("Solving the race", solve_race, position)
    if rearmost(position.mover) > HOME:
        return None
    bearoff = solve("Solving every one-sided bear-off", solve_bearoff)
    if rearmost(position.opponent) <= HOME:
        return ApproximateRace.in_the_home_boards(bearoff, position.opponent)
    with suppress(TooLarge):
        return ApproximateRace(bearoff, solve("Counting the opponent's rolls", rolls_needed, position.opponent))
    return bearoff
