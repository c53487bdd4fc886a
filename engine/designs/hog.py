"""Hog: Pig in a single throw, of as many dice as you dare."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ..push_luck import Add, Bank, Bust, Chance, Choice, Node


@dataclass(frozen=True)
class Hog:
    most_dice: int = field(default=10, metadata={"low": 1, "high": 30})
    sides: int = field(default=6, metadata={"low": 2, "high": 20})

    start = "choose"

    def node(self, state: Any) -> Node:
        match state:
            case "choose":
                return Choice(0, {f"throw {dice}": ("throw", dice) for dice in range(1, self.most_dice + 1)})
            case "throw", dice:
                throws = self.sides**dice
                safe = ways_without_a_one(dice, self.sides)
                outcomes = [(ways / throws, ("sum", total)) for total, ways in safe.items()]
                return Chance([*outcomes, (1 - safe.total() / throws, "bust")])
            case "sum", total:
                return Add(total, "bank")
            case "bank":
                return Bank()
            case _:
                return Bust()

    def describe(self, state: Any) -> str:
        match state:
            case "choose":
                return "How many dice?"
            case "sum", total:
                return f"Threw {total}, with no 1"
            case "bust":
                return "Threw a 1"
            case _:
                return ""

    def situation(self, state: Any) -> str:
        return "Dice to throw"

    def __str__(self) -> str:
        dice = "one die" if self.most_dice == 1 else f"up to {self.most_dice} dice"
        return f"Throw {dice} of {self.sides} sides, once. Score the sum, or nothing if there is a 1."


@cache
def ways_without_a_one(dice: int, sides: int) -> Counter[int]:
    """The number of throws that give each sum."""
    if dice == 0:
        return Counter({0: 1})
    sums = Counter[int]()
    for total, ways in ways_without_a_one(dice - 1, sides).items():
        for face in range(2, sides + 1):
            sums[total + face] += ways
    return sums
