"""Advice for a game in progress: exact where that is quick, and otherwise approximate."""

from __future__ import annotations

from ...budget import DEFAULT_BUDGET, Budget, Progress
from ..race.solution import RaceSolution
from ..race.solver import race_cost, solve_race
from ..rules import Rules
from .approximate_race import ApproximateRace, approximate_race, require_time, rounds_of

_TURNS_IN_A_GAME = 1_000  # a budget must allow for the review of a game this long
_WHILE_YOU_WAIT = Budget(memory=50e6, seconds=5)
AnyRace = RaceSolution | ApproximateRace


def quick_race(
    rules: Rules, players: int, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> AnyRace:
    """The exact solution for two players, or for more if it takes only moments. Otherwise, the approximation."""
    if players == 2 or rules.last_turn or _WHILE_YOU_WAIT.fits(race_cost(rules, players, rules.target)):
        return solve_race(rules, players, budget=budget, progress=progress)
    race = approximate_race(rules, players, budget=budget, progress=progress)
    require_time(rules, players, rounds_of(race), _TURNS_IN_A_GAME, budget)
    return race
