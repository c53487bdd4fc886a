"""Zombie Dice, a game by Steve Jackson Games. A set of dice is their initials in order, such as "ggr"."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, product
from typing import Any, NamedTuple

from ..push_luck import Add, Bank, Bust, Chance, Choice, Node

COLOURS = {"g": "green", "y": "yellow", "r": "red"}
FACES = {"g": "BBBFFS", "y": "BBFFSS", "r": "BFFSSS"}  # brains, footprints and shots
HANDFUL = 3


class Table(NamedTuple):
    """Where the dice are. Those in the `hand` are to be thrown next, and the `brains` have been set aside."""

    cup: str
    hand: str = ""
    brains: str = ""
    shots: int = 0


@dataclass(frozen=True)
class ZombieDice:
    green: int = field(default=6, metadata={"low": 0, "high": 8, "label": "Green dice"})
    yellow: int = field(default=4, metadata={"low": 0, "high": 6, "label": "Yellow dice"})
    red: int = field(default=3, metadata={"low": 1, "high": 5, "label": "Red dice"})
    shots: int = field(default=3, metadata={"low": 1, "high": 4, "label": "Shots that bust"})

    @property
    def start(self) -> tuple[str, Table]:
        return "draw", Table(cup="g" * self.green + "r" * self.red + "y" * self.yellow)

    def node(self, state: Any) -> Node:
        match state:
            case "thrown", points, _, table:
                return Add(points, ("choose", table))
            case "choose", table:
                return Choice(0, {"stop": "bank", "roll": ("draw", table)})
            case "draw", table:
                return self.draw(*table)
            case "throw", table:
                return self.throw(*table)
            case "bank":
                return Bank()
            case _:
                return Bust()

    def draw(self, cup: str, hand: str, brains: str, shots: int) -> Chance:
        """Fill the hand. If the cup has too few, the brain dice go back in first."""
        wanted = HANDFUL - len(hand)
        if len(cup) < wanted:
            cup, brains = together(cup, brains), ""
        outcomes = []
        for chance, drawn, left in draws(cup, min(wanted, len(cup))):
            outcomes.append((chance, ("throw", Table(left, together(hand, drawn), brains, shots))))
        return Chance(outcomes)

    def throw(self, cup: str, hand: str, brains: str, shots: int) -> Chance:
        """Brains and shots are set aside, and footprints stay in the hand."""
        outcomes: list[tuple[float, Any]] = []
        for chance, eaten, footprints, hits in throws(hand):
            if shots + hits >= self.shots:
                outcomes.append((chance, "bust"))
            else:
                table = Table(cup, footprints, together(brains, eaten), shots + hits)
                outcomes.append((chance, ("thrown", len(eaten), hits, table)))
        return Chance(outcomes)

    def describe(self, state: Any) -> str:
        match state:
            case "throw", table:
                return f"In hand: {by_colour(table.hand)}"
            case "thrown", points, hits, table:
                return f"Threw {count(points, 'brain')}, {count(hits, 'shot')}, {count(len(table.hand), 'footprint')}"
            case "choose", table:
                return f"{self.situation(state)}; footprints: {by_colour(table.hand)}; cup: {by_colour(table.cup)}"
            case "bust":
                return "Shot once too often"
            case _:
                return ""

    def situation(self, state: Any) -> str:
        _, table = state
        return count(table.shots, "shot")

    def __str__(self) -> str:
        return (
            f"Throw {HANDFUL} dice at a time, from a cup of {self.green} green, {self.yellow} yellow and {self.red} "
            f"red. A brain is a point, footprints are thrown again, and you bust on {count(self.shots, 'shot')}."
        )


@cache
def draws(cup: str, dice: int) -> list[tuple[float, str, str]]:
    """The chance of each draw, with the dice drawn and those left."""
    ways = Counter("".join(drawn) for drawn in combinations(cup, dice))
    return [(ways[drawn] / ways.total(), drawn, without(cup, drawn)) for drawn in ways]


@cache
def throws(hand: str) -> list[tuple[float, str, str, int]]:
    """The chance of each throw, with the dice that show brains, those that show footprints, and the shots."""
    ways = Counter[tuple[str, str, int]]()
    for faces in product(*(FACES[die] for die in hand)):
        brains = "".join(die for die, face in zip(hand, faces, strict=True) if face == "B")
        footprints = "".join(die for die, face in zip(hand, faces, strict=True) if face == "F")
        ways[brains, footprints, faces.count("S")] += 1
    return [(ways[throw] / ways.total(), *throw) for throw in ways]


@cache
def together(dice: str, others: str) -> str:
    return "".join(sorted(dice + others))


def without(dice: str, others: str) -> str:
    return "".join((Counter(dice) - Counter(others)).elements())


def by_colour(dice: str) -> str:
    return ", ".join(f"{dice.count(die)} {colour}" for die, colour in COLOURS.items() if die in dice) or "none"


def count(amount: int, noun: str) -> str:
    return f"1 {noun}" if amount == 1 else f"{amount} {noun}s"
