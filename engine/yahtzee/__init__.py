"""Yahtzee, Kniffel, Yatzy and Yacht: the most points, the final score's distribution, playing to win, and a coach."""

from .coach import Review, Verdict, review
from .departures import chance_of_beating, chance_of_reaching, list_departures
from .dice import Dice, as_digits, read_dice, read_faces
from .duel import DuelSolution, solve_duel
from .final_score import ScoreDistribution, score_distribution
from .moves import Move, Turn
from .opening import opening_path
from .play import Decision, Game, throw
from .reasons import Difference, Reasons, explain
from .rules import MAX_SCORE, MAX_YAHTZEE_BONUS, Card, Rules, has_extras, least_score, sheet_of
from .schedule import OPENING_TURNS
from .scorecard import EXTRA, Scorecard, read_box, read_entries, write_entries
from .sheets import BOXES, SHEETS, UPPER, UPPER_GOAL, possible_entries
from .simulation import Simulation, simulate
from .sizes import AnchorCount, count_anchors
from .solitaire import SolitaireSolution, solve
from .winning import WinSolution, has_turn, seconds_to_win, solve_beat, solve_opening, solve_target

__all__ = [
    "BOXES",
    "EXTRA",
    "MAX_SCORE",
    "MAX_YAHTZEE_BONUS",
    "OPENING_TURNS",
    "SHEETS",
    "UPPER",
    "UPPER_GOAL",
    "AnchorCount",
    "Card",
    "Decision",
    "Dice",
    "Difference",
    "DuelSolution",
    "Game",
    "Move",
    "Reasons",
    "Review",
    "Rules",
    "ScoreDistribution",
    "Scorecard",
    "Simulation",
    "SolitaireSolution",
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
    "score_distribution",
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
