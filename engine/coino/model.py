"""Coino as positions and moves, for the general solver: slow, and short enough to check by eye.

>>> from engine import game
>>> model = Coino(Rules(coins=3, target=5))
>>> game.solve(model).value(model.start)
(0.28515625,)
"""

from dataclasses import dataclass
from math import comb
from typing import NamedTuple

from ..game import Chance, Choice, Node, Terminal
from .rules import Rules


class State(NamedTuple):
    """With no coins `in_the_air`, the player chooses how many to flip. Otherwise they are about to land."""

    coins: int
    points: int
    in_the_air: int = 0


@dataclass(frozen=True)
class Coino:
    rules: Rules
    players = 1

    @property
    def start(self) -> State:
        return State(self.rules.coins, 0)

    def node(self, state: State) -> Node:
        coins, points, flipped = state
        if points >= self.rules.target:
            return Terminal((1.0,))
        if coins == 0:
            return Terminal((0.0,))
        if not flipped:
            return Choice(0, {count: State(coins, points, count) for count in range(1, coins + 1)})
        outcomes = []
        for heads in range(flipped + 1):
            tails = flipped - heads
            chance = comb(flipped, heads) / 2**flipped
            if heads > tails:
                outcomes.append((chance, State(coins, points + heads)))
            else:
                outcomes.append((chance, State(coins - tails, points)))
        return Chance(outcomes)
