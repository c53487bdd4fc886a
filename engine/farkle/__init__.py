"""Farkle: throw six dice, set some that score aside, and bank or throw the rest. A throw that cannot score busts.

To read the code, start with scoring.py and model.py, and go on to throws.py, which hands the turn to push_luck.
"""

# The front comes first: a thread that began with one of its modules could deadlock with one that is loading it.
from .. import push_luck  # noqa: F401
from ..reading.dice import spelled
from .advice import Move
from .alone import SolitaireSolution, TurnSolution, solve_solitaire, solve_turn
from .card import Card, card_chances, strategy_card
from .files import (
    nearest_preset,
    rules_from_link,
    rules_from_toml,
    rules_to_link,
    rules_to_toml,
    settings_of,
    with_settings,
)
from .judge import review, review_record
from .play import Event, Game, Option, described, options
from .presets import PRESETS
from .race import RaceSolution, solve_race
from .rules import MAX_MINIMUM, MAX_PLAYERS, MAX_TARGET, MAX_TURN_TOTAL, Rules
from .scoring import DICE, MAX_SET, STEP, Scoring, read_dice, require_points
from .simulation import Simulation, simulate
from .throws import bust_chances

__all__ = [
    "DICE",
    "MAX_MINIMUM",
    "MAX_PLAYERS",
    "MAX_SET",
    "MAX_TARGET",
    "MAX_TURN_TOTAL",
    "PRESETS",
    "STEP",
    "Card",
    "Event",
    "Game",
    "Move",
    "Option",
    "RaceSolution",
    "Rules",
    "Scoring",
    "Simulation",
    "SolitaireSolution",
    "TurnSolution",
    "bust_chances",
    "card_chances",
    "described",
    "nearest_preset",
    "options",
    "read_dice",
    "require_points",
    "review",
    "review_record",
    "rules_from_link",
    "rules_from_toml",
    "rules_to_link",
    "rules_to_toml",
    "settings_of",
    "simulate",
    "solve_race",
    "solve_solitaire",
    "solve_turn",
    "spelled",
    "strategy_card",
    "with_settings",
]
