"""Tiny calls that compile the kernels which the app uses, likeliest first."""

from collections.abc import Iterator

from .final_score import score_distribution
from .play import throw
from .rules import Card, Rules
from .solitaire import solve
from .win_solution import solve_target


def warm_up() -> Iterator[None]:
    rules = Rules()
    card = Card(["ones", "twos"])
    solution = solve(rules, card)
    yield
    solution.advise(card, "66421", 2)
    yield
    throw(1, 0, 2)
    yield
    score_distribution(rules, card)
    yield
    solve_target(rules, card, target=10)  # two players use the same kernels
    yield
