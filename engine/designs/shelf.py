"""The games that come with the app, and any game's rules in words and in Python."""

import inspect
from dataclasses import dataclass

from ..push_luck import Rules
from .bag import Bag, Token
from .hog import Hog
from .seven_cards import SevenCards
from .two_sixes import TwoSixes
from .zombie_dice import ZombieDice

_RACES = {
    "first": "The first to {target:,} wins.",
    "equal_turns": "Play to {target:,}, with equal turns.",
    "final_round": "Play to {target:,}, with a final round.",
}


@dataclass(frozen=True)
class Design:
    """A game's `name`, and the `rules` that it has until somebody changes them."""

    name: str
    rules: Rules


_TREASURE = [
    Token("Coin", count=6, points=1),
    Token("Gem", count=3, points=3),
    Token("Crown", count=1, points=8),
    Token("Skull", count=4, strikes=1),
]
GAMES = {
    "hog": Design("Hog", Rules(Hog(), 100)),
    "two_sixes": Design("Pig with two 6s", Rules(TwoSixes(), 100)),
    "zombie_dice": Design("Zombie Dice", Rules(ZombieDice(), 13)),
    "seven_cards": Design("Seven cards", Rules(SevenCards(), 30)),
    "bag": Design("Bag of tokens", Rules(Bag(_TREASURE, strikes=2), 30)),
}


def in_words(rules: Rules) -> str:
    """One line of plain text. A turn gives its own part as its `str`.

    >>> in_words(Rules(Hog(most_dice=4), 50))
    'Throw up to 4 dice of 6 sides, once. Score the sum, or nothing if there is a 1. The first to 50 wins.'
    """
    sentences = [str(rules.turn)]
    if rules.second_turn is not None:
        sentences.append(f"The second player has another turn: {rules.second_turn}")
    sentences.append(_RACES[rules.ending].format(target=rules.target))
    return " ".join(" ".join(sentences).split())


def file_to_copy(rules: Rules) -> str:
    """The file of one of our turns as a file of one's own, which ends with these rules."""
    source = inspect.getsource(inspect.getmodule(rules.turn) or type(rules.turn))
    source = source.replace("from ..push_luck import", "from rollorhold.push_luck import")
    source = source.replace("Choice, Node\n", "Choice, Node, Rules\n")
    return f'{source}\n\nrules = Rules({rules.turn!r}, target={rules.target}, ending="{rules.ending}")\n'
