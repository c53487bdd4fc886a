"""Seven cards: one hand of Flip 7, with only its number cards, from a fresh deck. A `hand` is its cards in order."""

from dataclasses import dataclass, field
from typing import Any

from ..push_luck import Add, Bank, Bust, Chance, Choice, Node


@dataclass(frozen=True)
class SevenCards:
    highest_card: int = field(default=12, metadata={"low": 2, "high": 13})
    full_hand: int = field(default=7, metadata={"low": 2, "high": 10, "label": "Cards in a full hand"})
    bonus: int = field(default=15, metadata={"low": 0, "high": 50, "label": "Bonus for a full hand"})

    start = ("draw", ())

    def node(self, state: Any) -> Node:
        match state:
            case "draw", hand:
                return self.draw(hand)
            case "card", card, hand:
                return Add(card, ("choose", hand))
            case "choose", hand:
                return Choice(0, {"stay": "bank", "hit": ("draw", hand)})
            case "last card", card:
                return Add(card + self.bonus, "bank")
            case "repeat", _:
                return Bust()
            case _:
                return Bank()

    def draw(self, hand: tuple[int, ...]) -> Chance:
        """The deck has one 0, and n cards of each other number n."""
        deck = {card: max(card, 1) - hand.count(card) for card in range(self.highest_card + 1)}
        cards_left = sum(deck.values())
        return Chance([(copies / cards_left, self.after(card, hand)) for card, copies in deck.items() if copies])

    def after(self, card: int, hand: tuple[int, ...]) -> Any:
        if card in hand:
            return "repeat", card
        if len(hand) + 1 == self.full_hand:
            return "last card", card
        return "card", card, tuple(sorted((*hand, card)))

    def describe(self, state: Any) -> str:
        match state:
            case "card", card, _:
                return f"Drew {card}"
            case "last card", card:
                return f"Drew {card}, for a full hand"
            case "repeat", card:
                return f"Drew another {card}"
            case "choose", hand:
                return f"Holding {', '.join(map(str, hand))}"
            case _:
                return ""

    def situation(self, state: Any) -> str:
        _, hand = state
        return "1 card" if len(hand) == 1 else f"{len(hand)} cards"

    def __str__(self) -> str:
        return (
            f"Draw from one 0, one 1, two 2s and so on up to {self.highest_card}, and score the sum. A repeat busts, "
            f"and {self.full_hand} different cards bank with a bonus of {self.bonus}."
        )
