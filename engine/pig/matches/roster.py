"""Strategies by name, for links and the command line."""

import re

from ..budget import Budget
from ..errors import InvalidInput, quoted
from .race import solve_race
from .rules import Rules
from .solitaire import solve_solitaire
from .strategies import HoldAfter, HoldAt, KeepPace, Strategy

NAMES = "optimal, fewest-turns, keep-pace, hold-20 or throws-5"


def strategy_named(name: str, rules: Rules, budget: Budget) -> Strategy:
    if counted := re.fullmatch(r"(hold|throws)-([0-9]{1,9})", name):
        return (HoldAt if counted[1] == "hold" else HoldAfter)(int(counted[2]))
    if name == "optimal":
        return solve_race(rules, budget=budget)
    if name == "fewest-turns":
        return solve_solitaire(rules, budget=budget)
    if name == "keep-pace":
        return KeepPace()
    raise InvalidInput(f"{quoted(name)} is not a strategy. Use a name such as {NAMES}.")
