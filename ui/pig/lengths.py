"""How many turns a scenario's games take. Three pages ask, and share the remembered answer."""

from engine import TooLarge, pig
from engine.charts.pig_lengths import can_be_drawn
from engine.distribution import Distribution
from ui import words
from ui.hosting import cached

from . import compare
from .scenarios import Scenario


def exact(scenario: Scenario) -> Distribution:
    strategy = compare.strategy(scenario)
    return cached.solve("Finding the exact distribution", pig.turns_to_target, strategy, scenario.rules)


def mean(scenario: Scenario) -> float:
    return exact(scenario).mean


def drawable(scenario: Scenario) -> Distribution:
    """Like `exact`, but it refuses a game that is too long for a chart."""
    turns = exact(scenario)
    if not can_be_drawn(turns):
        raise TooLarge(f"It takes {words.number(turns.mean)} turns on average (exact), which is too long to draw.")
    return turns
