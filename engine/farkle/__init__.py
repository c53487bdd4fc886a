"""Farkle: throw six dice, set some that score aside, and bank or throw the rest. A throw that cannot score busts.

To read the code, start with scoring.py and model.py, and go on to throws.py, which hands the turn to push_luck.
one_turn.py and setbacks.py solve a penalty, few_plans.py approximates a race, and choosing.py finds the best dice.
"""

# The front comes first: a thread that began with one of its modules could deadlock with one that is loading it.
from .. import push_luck  # noqa: F401
from ..reading.dice import spelled
from .advice import Move
from .card import Card, card_chances, strategy_card
from .choosing import DiceChoice, best_dice
from .files import (
    nearest_preset,
    rules_from_link,
    rules_from_toml,
    rules_to_link,
    rules_to_toml,
    settings_of,
    with_settings,
)
from .game_dice import GAME_DICE, GAME_DICE_SOURCE
from .hands import DiceSet, bust_chances
from .judge import review, review_record
from .keeps import Option, described
from .one_turn import TurnSolution, solve_turn
from .play import Event, Game, left_by, options
from .presets import PRESETS
from .race import RaceSolution, solve_race
from .rules import BUSTS, MAX_MINIMUM, MAX_PLAYERS, MAX_TARGET, MAX_TURN_TOTAL, Rules
from .scoring import DICE, MAX_SET, STEP, Scoring, read_dice, require_points
from .simulation import Simulation, simulate
from .solitaire import SolitaireSolution, solve_solitaire
from .weights import FAIR, MAX_OWNED, dice_from_link, dice_to_link, read_die

__all__ = [
    "BUSTS",
    "DICE",
    "FAIR",
    "GAME_DICE",
    "GAME_DICE_SOURCE",
    "MAX_MINIMUM",
    "MAX_OWNED",
    "MAX_PLAYERS",
    "MAX_SET",
    "MAX_TARGET",
    "MAX_TURN_TOTAL",
    "PRESETS",
    "STEP",
    "Card",
    "DiceChoice",
    "DiceSet",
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
    "best_dice",
    "bust_chances",
    "card_chances",
    "described",
    "dice_from_link",
    "dice_to_link",
    "left_by",
    "nearest_preset",
    "options",
    "read_dice",
    "read_die",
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
