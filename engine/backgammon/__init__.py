"""Backgammon: the rules in full, and exact values for bear-offs and hypergammon."""

from .advice import Advice
from .bearoff import ApproximateRace, BearoffSolution, solve_bearoff
from .board import BAR, CHECKERS, HOME, OFF, OWNERS, ROLLS, Move, Owner, Roll, pips, rearmost
from .cycles import Cycle, Turn, find_cycle
from .frames import ranked_plays, rolls_frame
from .hypergammon import RESIDUAL, HypergammonSolution, cached_table, hypergammon_fits, solve_hypergammon
from .ids import Pasted, read_id
from .notation import read_home_counts, read_roll, read_side, write_roll, write_side
from .race import CubeDecision, RaceSolution, require_race, solve_bearoff_race, solve_race
from .rules import MAX_HYPERGAMMON, Play, Position, most_checkers, require_checkers
from .settings import ignored_settings, unsolved_setting
from .simulation import Simulation, simulate
from .solutions import Solution, best_solution
from .stakes import Stakes

__all__ = [
    "BAR",
    "CHECKERS",
    "HOME",
    "MAX_HYPERGAMMON",
    "OFF",
    "OWNERS",
    "RESIDUAL",
    "ROLLS",
    "Advice",
    "ApproximateRace",
    "BearoffSolution",
    "CubeDecision",
    "Cycle",
    "HypergammonSolution",
    "Move",
    "Owner",
    "Pasted",
    "Play",
    "Position",
    "RaceSolution",
    "Roll",
    "Simulation",
    "Solution",
    "Stakes",
    "Turn",
    "best_solution",
    "cached_table",
    "find_cycle",
    "hypergammon_fits",
    "ignored_settings",
    "most_checkers",
    "pips",
    "ranked_plays",
    "read_home_counts",
    "read_id",
    "read_roll",
    "read_side",
    "rearmost",
    "require_checkers",
    "require_race",
    "rolls_frame",
    "simulate",
    "solve_bearoff",
    "solve_bearoff_race",
    "solve_hypergammon",
    "solve_race",
    "unsolved_setting",
    "write_roll",
    "write_side",
]
