"""What the approximate advice for large tables loses, where the exact equilibrium is known."""

from collections.abc import Iterator
from itertools import product

from engine import Budget, pig

from .harness import Row


def run() -> Iterator[Row]:
    """One player follows the approximation, and the other two the equilibrium. The match is solved exactly."""
    exact, approximate = pig.solve_race(players=3), pig.approximate_race(players=3)
    for seat, due in enumerate(exact.chances()):
        seated = [approximate if each == seat else exact for each in range(3)]
        loss = 100 * (due - pig.match(seated, budget=Budget(memory=4e9, seconds=3600)).chances()[seat])
        yield Row(f"Three players to 100: the loss in seat {seat + 1}", f"{loss:.3f} points", "≤ 0.5", loss <= 0.5)
    grid = list(product(range(0, 100, 11), repeat=3))
    errors = [100 * abs(approximate.chances(scores)[0] - exact.chances(scores)[0]) for scores in grid]
    measured = f"{sum(errors) / len(errors):.1f} points on average, and at most {max(errors):.1f}"
    yield Row(f"The error in the mover's chance, at {len(grid):,} sets of scores", measured)
