"""Yahtzee as a plain game for `game.solve`: slow, and practical for one or two open boxes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from ..dice import throws
from ..game import Chance, Choice, Terminal
from .dice import Dice
from .rules import Card, Rules


class Position(NamedTuple):
    """The cards by seat, whose turn it is, the dice on the table, and the throws left this turn."""

    cards: tuple[Card, ...]
    mover: int = 0
    dice: Dice = ()
    throws_left: int = 3


def most_points(cards: tuple[Card, ...]) -> tuple[float, ...]:
    return tuple(float(card.score) for card in cards)


def higher_score_wins(cards: tuple[Card, ...]) -> tuple[float, ...]:
    first, second = (card.score for card in cards)
    if first == second:
        return 0.5, 0.5
    return (1.0, 0.0) if first > second else (0.0, 1.0)


@dataclass(frozen=True)
class Yahtzee:
    """One player for each card, the first to move. `payoffs` values the full cards."""

    rules: Rules
    cards: tuple[Card, ...]
    payoffs: Callable[[tuple[Card, ...]], tuple[float, ...]] = most_points

    @property
    def players(self) -> int:
        return len(self.cards)

    @property
    def start(self) -> Position:
        return Position(self.cards)

    def node(self, position: Position) -> Terminal | Chance | Choice:
        cards, mover, dice, throws_left = position
        card = cards[mover]
        if not card.open:
            return Terminal(self.payoffs(cards))
        if missing := 5 - len(dice):
            outcomes = []
            for thrown, ways in throws(missing).items():
                roll = tuple(sorted(dice + thrown))
                outcomes.append((ways / 6**missing, Position(cards, mover, roll, throws_left - 1)))
            return Chance(outcomes)
        moves: dict[str | Dice, Position] = {}
        for box in card.options(dice, self.rules):
            scored = (*cards[:mover], card.after(box, dice, self.rules), *cards[mover + 1 :])
            moves[box] = Position(scored, (mover + 1) % self.players)
        if throws_left:
            for size in range(5):
                for keep in combinations(dice, size):
                    moves[keep] = Position(cards, mover, keep, throws_left)
        return Choice(mover, moves)
