"""Any push-your-luck game, solved from a description of one turn.

>>> class Piglet:  # flip a coin as often as you like: heads adds a point, and tails loses the turn's points
...     start = "flip"
...     def node(self, state):
...         match state:
...             case "flip":   return Chance([(1 / 2, "heads"), (1 / 2, "tails")])
...             case "heads":  return Add(1, "choose")
...             case "tails":  return Bust()
...             case "choose": return Choice(0, {"hold": "bank", "flip": "flip"})
...             case "bank":   return Bank()
>>> round(7 * solve_race(Rules(Piglet(), target=2)).chances()[0], 9)
4.0

To read the code, start with model.py. Go on to graph.py, menus.py, turn.py and tail.py, and then to solitaire.py,
race.py and cycle.py.

The harder cases each have a file:

    shortcuts.py      a loop that adds no points, through at most one choice, is cut once
    knots.py          any other such loop is solved by policy iteration, at each total
    tail.py           forced throws past the target make all higher totals one level
    levels.py         wipes repeat the sweep, until the values after a wipe move by under 1e-13
    ending.py         a last turn's table ends where banking is proved best, or all but safe
    most_points.py    the distribution of a turn's score is followed until under 1e-15 of it is left
    many_scores.py    a large turn's fewest turns are solved for eight scores at once
"""

from ..solver.nodes import Chance, Choice
from ..thresholds import ThresholdAverages
from .advice import Move
from .card import StrategyCard, strategy_card
from .holding import Holding, hold_at, threshold_averages
from .most_points import TurnSolution, solve_turn
from .nodes import Add, Bank, Bust, Node, Turn
from .outline import Outline, outline_of
from .play import ByTheRace, Event, Game
from .race import RaceSolution, solve_race
from .rules import ENDINGS, MAX_TARGET, Rules
from .simulation import Simulation, score_paths, simulate
from .solitaire import SolitaireSolution, solve_solitaire
from .summary import SUMMARY_FIELDS, Summary, skill, summarise, sweep

__all__ = [
    "ENDINGS",
    "MAX_TARGET",
    "SUMMARY_FIELDS",
    "Add",
    "Bank",
    "Bust",
    "ByTheRace",
    "Chance",
    "Choice",
    "Event",
    "Game",
    "Holding",
    "Move",
    "Node",
    "Outline",
    "RaceSolution",
    "Rules",
    "Simulation",
    "SolitaireSolution",
    "StrategyCard",
    "Summary",
    "ThresholdAverages",
    "Turn",
    "TurnSolution",
    "hold_at",
    "outline_of",
    "score_paths",
    "simulate",
    "skill",
    "solve_race",
    "solve_solitaire",
    "solve_turn",
    "strategy_card",
    "summarise",
    "sweep",
    "threshold_averages",
]
