"""What the server works out before this game's first visitor comes."""

from engine import farkle
from ui.hosting import cached

from .house_rules import RULES


def warm_up() -> None:
    cached.solve_ahead(farkle.solve_race, RULES.default)
