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
    return (0.5, 0.5) if first == second else (float(first > second), float(first < second))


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
            return Chance(
                [
                    (ways / 6**missing, Position(cards, mover, tuple(sorted(dice + thrown)), throws_left - 1))
                    for thrown, ways in throws(missing).items()
                ]
            )
        moves: dict[str | Dice, Position] = {}
        for box in card.options(dice, self.rules):
            scored = (*cards[:mover], card.after(box, dice, self.rules), *cards[mover + 1 :])
            moves[box] = Position(scored, (mover + 1) % self.players)
        for size in range(5 if throws_left else 0):
            moves |= {keep: Position(cards, mover, keep, throws_left) for keep in combinations(dice, size)}
        return Choice(mover, moves)
