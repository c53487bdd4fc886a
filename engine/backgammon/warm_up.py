"""Tiny calls that compile the kernels that the backgammon page uses."""

from collections.abc import Iterator

from .bearoff import solve_bearoff
from .cycles import find_cycle
from .hypergammon import solve_hypergammon
from .race import solve_race
from .rules import Position


def warm_up() -> Iterator[None]:
    """Compile the likeliest first, and pause after each."""
    solve_race(Position({2: 1}, {3: 1}))
    yield
    solve_bearoff(checkers=1)
    yield
    find_cycle(Position({20: 1}, {8: 1}))
    yield
    solve_hypergammon(checkers=1)
    yield
