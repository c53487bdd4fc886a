"""A class plays solo Pig and pools its results: the lesson, each pupil's games, and the theory to set beside them."""

from .board import Entry, games_table, pupils_table, with_theory
from .histogram import bars, exact_results
from .lesson import MAX_GAMES, MAX_ROUNDS, MAX_THRESHOLD, Lesson
from .pupils_games import HOLD, NEXT_GAME, ROLL, Dice, PupilsGames, require_time_for
from .sheet import read_sheet
from .theory import Theory, theory_of

__all__ = [
    "HOLD",
    "MAX_GAMES",
    "MAX_ROUNDS",
    "MAX_THRESHOLD",
    "NEXT_GAME",
    "ROLL",
    "Dice",
    "Entry",
    "Lesson",
    "PupilsGames",
    "Theory",
    "bars",
    "exact_results",
    "games_table",
    "pupils_table",
    "read_sheet",
    "require_time_for",
    "theory_of",
    "with_theory",
]
