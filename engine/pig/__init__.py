"""Pig: throw a die as often as you dare. A 1 loses the turn's points, and the first to 100 wins."""

from ..thresholds import ThresholdAverages
from .checking.check import Check, Hypothesis, check
from .checking.marking.mark import Mark, mark
from .checking.printed import read_results
from .core.holding_at import chance_holding_at
from .core.rules_of_thumb import HoldAfter, HoldAt, KeepPace
from .core.solution import Move, Solution
from .core.strategies import Position, Strategy
from .core.tables.reading import MAX_TABLE_BYTES, read_table
from .core.tables.table import Table
from .die_links import die_from_link, die_to_link
from .files import rules_from_file, rules_to_toml
from .matches.approximate_race import ApproximateRace, approximate_race
from .matches.audit import Audit, Mistake, audit
from .matches.best_response import BestResponse, best_response
from .matches.chances import SAME_CHANCE, leaders
from .matches.fairness import Fairness, HeadStart, fairness
from .matches.judge import ByTheRace, review
from .matches.match import Match, match
from .matches.plain_turn import ByThePoints, gain_and_risk
from .matches.play import Event, Game, GameState
from .matches.quick_race import AnyRace, quick_race
from .matches.round_robin import RoundRobin, round_robin
from .matches.simulate_match import simulate_match
from .matches.solo_game import ByTheTurns, SoloGame
from .matches.strategy_card import StrategyCard, strategy_card
from .matches.strategy_named import strategy_named
from .matches.summary import Summary, summarise
from .matches.sweep import sweep
from .matches.variations import Setup, variations
from .outcome_table import die_from_rows, table_to_csv
from .presets import PRESETS
from .race.example_position import example_position
from .race.horizon import HorizonSolution, solve_horizon
from .race.solution import RaceSolution
from .race.solver import race_cost, solve_and_check, solve_race
from .rules import MAX_PLAYERS, MAX_TARGET, Die, Effect, Outcome, Rules
from .solo.break_even import break_even
from .solo.cost_of_holding_at import cost_of_holding_at
from .solo.deadline import DeadlineSolution, solve_deadline
from .solo.dips import dips
from .solo.fixed_turns import FixedTurnsSolution, solve_fixed_turns
from .solo.one_turn import Term, TurnSolution, solve_turn, throw_gains
from .solo.replay import replay
from .solo.score_paths import score_paths
from .solo.score_quantiles import score_quantiles
from .solo.simulation import Simulation, simulate, simulate_thresholds
from .solo.solitaire import SolitaireSolution, solitaire_cost, solve_solitaire
from .solo.threshold_averages import threshold_averages, thresholds_cost
from .solo.turn_scores import turn_scores
from .solo.turns_to_target import turns_to_target

__all__ = [
    "MAX_PLAYERS",
    "MAX_TABLE_BYTES",
    "MAX_TARGET",
    "PRESETS",
    "SAME_CHANCE",
    "AnyRace",
    "ApproximateRace",
    "Audit",
    "BestResponse",
    "ByThePoints",
    "ByTheRace",
    "ByTheTurns",
    "Check",
    "DeadlineSolution",
    "Die",
    "Effect",
    "Event",
    "Fairness",
    "FixedTurnsSolution",
    "Game",
    "GameState",
    "HeadStart",
    "HoldAfter",
    "HoldAt",
    "HorizonSolution",
    "Hypothesis",
    "KeepPace",
    "Mark",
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
    "SoloGame",
    "Solution",
    "Strategy",
    "StrategyCard",
    "Summary",
    "Table",
    "Term",
    "ThresholdAverages",
    "TurnSolution",
    "approximate_race",
    "audit",
    "best_response",
    "break_even",
    "chance_holding_at",
    "check",
    "cost_of_holding_at",
    "die_from_link",
    "die_from_rows",
    "die_to_link",
    "dips",
    "example_position",
    "fairness",
    "gain_and_risk",
    "leaders",
    "mark",
    "match",
    "quick_race",
    "race_cost",
    "read_results",
    "read_table",
    "replay",
    "review",
    "round_robin",
    "rules_from_file",
    "rules_to_toml",
    "score_paths",
    "score_quantiles",
    "simulate",
    "simulate_match",
    "simulate_thresholds",
    "solitaire_cost",
    "solve_and_check",
    "solve_deadline",
    "solve_fixed_turns",
    "solve_horizon",
    "solve_race",
    "solve_solitaire",
    "solve_turn",
    "strategy_card",
    "strategy_named",
    "summarise",
    "sweep",
    "table_to_csv",
    "threshold_averages",
    "thresholds_cost",
    "throw_gains",
    "turn_scores",
    "turns_to_target",
    "variations",
]
