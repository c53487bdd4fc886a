"""Compile Coino's kernels before a visitor needs them."""

from collections.abc import Iterator

from .simulation import simulate
from .solver import solve


def warm_up() -> Iterator[None]:
    solution = solve(2, 2)
    solution.advise(2, 0)
    yield
    simulate(solution, games=1)
    yield
