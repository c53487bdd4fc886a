"""Yahtzee, Kniffel, Yatzy and Yacht: the most points, the final score's distribution, playing to win, and a coach."""

from .anchor_count import AnchorCount, count_anchors
from .coach import Review, Verdict, review, review_record
from .departures import chance_of_beating, chance_of_reaching, list_departures
from .dice import Dice, as_digits, read_dice, read_faces
from .duel import DuelSolution, solve_duel
from .events import Action, ByOpponent, Event, Keep, Lift, Score, SetDice, SetRerolls, Throw
from .final_score import ScoreDistribution, score_distribution
from .moves import Move, Turn
from .opening import opening_path
from .play import Decision, Game, throw
from .position import Player, Position
from .reasons import Difference, Reasons, explain
from .rules import MAX_SCORE, MAX_YAHTZEE_BONUS, Card, Rules, has_extras, least_score, sheet_of
from .schedule import OPENING_TURNS
from .scorecard import EXTRA, Scorecard, read_box, read_entries, scorecard_of, write_entries
from .sheets import BOXES, SHEETS, UPPER, UPPER_GOAL, possible_entries
from .simulation import Simulation, simulate
from .solitaire import SolitaireSolution, solve
from .win_solution import WinSolution, has_turn, seconds_to_win, solve_beat, solve_opening, solve_target

__all__ = [
    "BOXES",
    "EXTRA",
    "MAX_SCORE",
    "MAX_YAHTZEE_BONUS",
    "OPENING_TURNS",
    "SHEETS",
    "UPPER",
    "UPPER_GOAL",
    "Action",
    "AnchorCount",
    "ByOpponent",
    "Card",
    "Decision",
    "Dice",
    "Difference",
    "DuelSolution",
    "Event",
    "Game",
    "Keep",
    "Lift",
    "Move",
    "Player",
    "Position",
    "Reasons",
    "Review",
    "Rules",
    "Score",
    "ScoreDistribution",
    "Scorecard",
    "SetDice",
    "SetRerolls",
    "Simulation",
    "SolitaireSolution",
    "Throw",
    "Turn",
    "Verdict",
    "WinSolution",
    "as_digits",
    "chance_of_beating",
    "chance_of_reaching",
    "count_anchors",
    "explain",
    "has_extras",
    "has_turn",
    "least_score",
    "list_departures",
    "opening_path",
    "possible_entries",
    "read_box",
    "read_dice",
    "read_entries",
    "read_faces",
    "review",
    "review_record",
    "score_distribution",
    "scorecard_of",
    "seconds_to_win",
    "sheet_of",
    "simulate",
    "solve",
    "solve_beat",
    "solve_duel",
    "solve_opening",
    "solve_target",
    "throw",
    "write_entries",
]
