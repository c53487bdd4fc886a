"""Turns for `push_luck`: four games, a bag of tokens that needs no code, and a game from a file of one's own."""

from .bag import MAX_TOKENS, Bag, Token
from .bag_files import COLUMNS, bag_from_toml, bag_to_toml, tokens_from_link, tokens_from_rows, tokens_to_link
from .hog import Hog
from .number import Number, number_named, numbers_of, with_numbers
from .own_file import GAME_VARIABLE, load
from .seven_cards import SevenCards
from .shelf import GAMES, Design, file_to_copy, in_words
from .two_sixes import TwoSixes
from .zombie_dice import ZombieDice

__all__ = [
    "COLUMNS",
    "GAMES",
    "GAME_VARIABLE",
    "MAX_TOKENS",
    "Bag",
    "Design",
    "Hog",
    "Number",
    "SevenCards",
    "Token",
    "TwoSixes",
    "ZombieDice",
    "bag_from_toml",
    "bag_to_toml",
    "file_to_copy",
    "in_words",
    "load",
    "number_named",
    "numbers_of",
    "tokens_from_link",
    "tokens_from_rows",
    "tokens_to_link",
    "with_numbers",
]
