"""Solitaire Can't Stop: finish three columns in the fewest turns."""

from .heuristic import Heuristic
from .iterations import CLOSE_ENOUGH, Iterations
from .judge import is_judged_exactly, review
from .notation import write_heights
from .odds import advance_probability, advance_table, bust_probability
from .options import Option, options_frame, simulate_options, weigh_options
from .own_dice import throw
from .planner import Decision, Move, Planner, SolvedTurn
from .play import Event, Game, Play, Stop, Throw
from .rule_of_28 import RuleOf28
from .rules import COLUMNS_TO_WIN, DICE, MARKERS, Position, Rules, needs_in_play, require_dice
from .simulation import Simulation, simulate
from .solver import Solution, cache_file, solve, solve_seconds
from .strategy import Strategy

__all__ = [
    "CLOSE_ENOUGH",
    "COLUMNS_TO_WIN",
    "DICE",
    "MARKERS",
    "Decision",
    "Event",
    "Game",
    "Heuristic",
    "Iterations",
    "Move",
    "Option",
    "Planner",
    "Play",
    "Position",
    "RuleOf28",
    "Rules",
    "Simulation",
    "Solution",
    "SolvedTurn",
    "Stop",
    "Strategy",
    "Throw",
    "advance_probability",
    "advance_table",
    "bust_probability",
    "cache_file",
    "is_judged_exactly",
    "needs_in_play",
    "options_frame",
    "require_dice",
    "review",
    "simulate",
    "simulate_options",
    "solve",
    "solve_seconds",
    "throw",
    "weigh_options",
    "write_heights",
]
