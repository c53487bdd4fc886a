"""Pig: throw a die as often as you dare. A 1 loses the turn's points, and the first to 100 wins.

`__all__` is the public API. A name imported as itself is for the app and the command, and may change.
"""

from .checking.printed import read_results
from .checking.verdict import Check, Hypothesis, check
from .core.solution import Move
from .core.solution import Solution as Solution
from .core.strategies import HoldAfter, HoldAt, KeepPace, Position, Strategy
from .files import die_from_link as die_from_link
from .files import die_from_rows as die_from_rows
from .files import die_to_link as die_to_link
from .files import rules_from_file as rules_from_file
from .files import rules_to_toml as rules_to_toml
from .files import table_to_csv as table_to_csv
from .matches.audits import Audit, Mistake, audit
from .matches.card import StrategyCard, strategy_card
from .matches.party import AnyRace as AnyRace
from .matches.party import ApproximateRace, approximate_race
from .matches.party import quick_race as quick_race
from .matches.play import Event as Event
from .matches.play import Game, review
from .matches.reports import Fairness, HeadStart, fairness
from .matches.response import BestResponse, best_response
from .matches.roster import strategy_named as strategy_named
from .matches.seating import Match, match, simulate_match
from .matches.setups import VARIES as VARIES
from .matches.setups import Setup, variations
from .matches.summaries import FIELDS as FIELDS
from .matches.summaries import Summary, summarise, sweep
from .matches.tournament import RoundRobin, round_robin
from .presets import PRESETS
from .race.horizon import HorizonSolution, solve_horizon
from .race.solver import RaceSolution, solve_race
from .race.solver import race_cost as race_cost
from .race.solver import solve_and_check as solve_and_check
from .rules import MAX_PLAYERS as MAX_PLAYERS
from .rules import MAX_TARGET as MAX_TARGET
from .rules import Die, Effect, Outcome, Rules
from .solo.deadline import DeadlineSolution, solve_deadline
from .solo.fixed_turns import FixedTurnsSolution, solve_fixed_turns
from .solo.length import score_quantiles, turn_scores, turns_to_target
from .solo.one_turn import Term, TurnSolution, solve_turn
from .solo.one_turn import throw_gains as throw_gains
from .solo.replays import replay, score_paths
from .solo.simulation import Simulation, simulate
from .solo.simulation import simulate_thresholds as simulate_thresholds
from .solo.solitaire import SolitaireSolution, solve_solitaire
from .solo.solitaire import solitaire_cost as solitaire_cost
from .solo.thresholds import ThresholdAverages, threshold_averages
from .solo.thresholds import thresholds_cost as thresholds_cost

__all__ = [
    "PRESETS",
    "ApproximateRace",
    "Audit",
    "BestResponse",
    "Check",
    "DeadlineSolution",
    "Die",
    "Effect",
    "Fairness",
    "FixedTurnsSolution",
    "Game",
    "HeadStart",
    "HoldAfter",
    "HoldAt",
    "HorizonSolution",
    "Hypothesis",
    "KeepPace",
    "Match",
    "Mistake",
    "Move",
    "Outcome",
    "Position",
    "RaceSolution",
    "RoundRobin",
    "Rules",
    "Setup",
    "Simulation",
    "SolitaireSolution",
    "Strategy",
    "StrategyCard",
    "Summary",
    "Term",
    "ThresholdAverages",
    "TurnSolution",
    "approximate_race",
    "audit",
    "best_response",
    "check",
    "fairness",
    "match",
    "read_results",
    "replay",
    "review",
    "round_robin",
    "score_paths",
    "score_quantiles",
    "simulate",
    "simulate_match",
    "solve_deadline",
    "solve_fixed_turns",
    "solve_horizon",
    "solve_race",
    "solve_solitaire",
    "solve_turn",
    "strategy_card",
    "summarise",
    "sweep",
    "threshold_averages",
    "turn_scores",
    "turns_to_target",
    "variations",
]
