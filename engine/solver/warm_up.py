"""Compile the general solver's kernels before a visitor needs them."""

from collections.abc import Iterator
from dataclasses import dataclass

from .. import game
from .meter import SMALL_EDGES


@dataclass(frozen=True)
class _Flip:
    """Flip a coin to win. Tails loses, or `tries_again`, which makes a cycle."""

    tries_again: bool
    players = 1
    start = "flip"

    def node(self, position: str) -> game.Node:
        if position == "flip":
            wins = [(0.5 / SMALL_EDGES, f"won {way}") for way in range(SMALL_EDGES)]  # a small game would not compile
            return game.Chance([*wins, (0.5, "flip" if self.tries_again else "lost")])
        return game.Terminal((position != "lost",))


def warm_up() -> Iterator[None]:
    game.solve(_Flip(tries_again=False))
    yield
    solution = game.solve(_Flip(tries_again=True))
    yield
    game.simulate(solution, games=1)
    yield
