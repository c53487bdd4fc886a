"""Strategies by name, for links and the command line."""

import math
import re

from ...budget import Budget
from ...errors import InvalidInput, quoted
from ..core.rules_of_thumb import HoldAfter, HoldAt, KeepPace
from ..core.strategies import Strategy
from ..race.solver import solve_race
from ..rules import Rules
from ..solo.solitaire import solve_solitaire
from .strategy_card import strategy_card

NAMES = "optimal, fewest-turns, keep-pace, card, hold-20 or throws-5"


def strategy_named(name: str, rules: Rules, budget: Budget) -> Strategy:
    """The strategy with one of the `NAMES`. The card has ten rows, whatever the target."""
    if counted := re.fullmatch(r"(hold|throws)-([0-9]{1,9})", name):
        kind, count = counted.groups()
        return HoldAt(int(count)) if kind == "hold" else HoldAfter(int(count))
    if name == "optimal":
        return solve_race(rules, budget=budget)
    if name == "fewest-turns":
        return solve_solitaire(rules, budget=budget)
    if name == "card":
        return strategy_card(rules, math.ceil(rules.target / 10), budget=budget)
    if name == "keep-pace":
        return KeepPace()
    raise InvalidInput(f"{quoted(name)} is not a strategy. Use a name such as {NAMES}.")
