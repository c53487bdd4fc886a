"""How long one player takes to reach the target with a fixed strategy, exactly.

The distribution comes from carrying the chance of each score forward, a turn at a time. Its table may have to be cut
short, so the mean and the standard deviation come from recurrences of their own, in moments.py.
"""

from __future__ import annotations

import math

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...distribution import Distribution
from ...errors import require_between
from ...numerics.arrays import Floats
from ...runtime.jit import kernel
from ..core.as_strategy import StrategyLike, as_strategy
from ..core.strategies import Planner
from ..core.turn_table import TurnTable, tables_cost, tabulate, usual_turn
from ..rules import STANDARD, Rules
from .moments import moments

MAX_TURNS = 100_000  # in the table of a distribution
_MAX_STEPS = 400_000_000  # of arithmetic, in that table
_NEGLIGIBLE = 1e-16  # the table ends once fewer games than this are left
_TOO_SMALL = 1e-200  # a chance below this is dropped, since arithmetic near the smallest floats is very slow
_NOTHING = Cost(0, 0)

# Fitted estimates: see core/timing.py.
STEP_SECONDS = 1.5e-9
_STEPS_PER_SCORE = 5  # besides one for each of the turn's results
_CELL_BYTES = 40  # for each score and for each turn


def turns_to_target(
    strategy: StrategyLike,
    rules: Rules = STANDARD,
    *,
    score: int = 0,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Distribution:
    """The number of turns that a game takes. The mean and sd are exact even where the table is cut short.

    >>> from engine.pig import HoldAt
    >>> turns = turns_to_target(HoldAt(20))
    >>> round(turns.mean, 4), turns.mode
    (12.6368, 11)
    """
    player = as_strategy(strategy)
    score = require_score(score, rules)
    table = solitaire_table(player, rules, budget, progress, then=length_cost(player, rules))
    return game_length(table, score)


def require_score(score: int, rules: Rules) -> int:
    return require_between("A score", score, 0, rules.target - 1)


def solitaire_table(
    strategy: StrategyLike, rules: Rules, budget: Budget, progress: Progress | None, then: Cost = _NOTHING
) -> TurnTable:
    """A strategy's turn from each score, if the budget allows for that and for the work that comes `then`."""
    player = as_strategy(strategy)
    budget.require("Following this strategy", tables_cost([player], rules, 1).plus(then), lambda: "Lower the target.")
    return tabulate(player, rules, progress=progress)


def turns_to_end(strategy: Planner, rules: Rules) -> float:
    """Roughly, the turns by which all but 1e-16 of games have ended. It serves only to estimate the work."""
    turn = usual_turn(strategy, rules)
    if turn.success < 1e-12:
        return 1e12

    # Without wipes the length is nearly normal, and 1e-16 of it lies past 8 sd. A long run of busts stretches that.
    unwiped = max(rules.target / turn.mean, 1 / turn.success)
    sd = math.sqrt(unwiped * max(turn.square / turn.mean**2 - 1, 0))
    busts_per_success = 1 / turn.success - 1
    turns = unwiped + 8 * sd + 15 * busts_per_success

    # A game that starts again has a geometric tail, and exp(-37) is 1e-16.
    if turn.wipe:
        mean = math.expm1(min(turn.wipe * unwiped, 25)) / turn.wipe  # the cap is far past any budget
        turns += 37 * (mean - unwiped)
    return turns


def longest_table(strategy: Planner, rules: Rules) -> float:
    """About the most turns that `game_length` follows before it cuts its table short."""
    return min(MAX_TURNS, _MAX_STEPS / steps_per_turn(strategy, rules))


def length_cost(strategy: Planner, rules: Rules) -> Cost:
    """The cost of `game_length`."""
    turns = min(turns_to_end(strategy, rules), longest_table(strategy, rules))
    passes = turns + 4  # the moments take about as long as four turns
    return Cost(_CELL_BYTES * (rules.target + turns), passes * steps_per_turn(strategy, rules) * STEP_SECONDS)


def steps_per_turn(strategy: Planner, rules: Rules) -> int:
    return rules.target * (_STEPS_PER_SCORE + usual_turn(strategy, rules).entries)


def game_length(table: TurnTable, score: int = 0) -> Distribution:
    """The number of turns from `score` to the target."""
    mean, sd = moments(table, score)
    mass, spare = np.zeros((2, len(table.rows) + 1))
    mass[score] = 1
    more_than_enough = mean + 50 * sd + 50  # turns: `advance` stops by itself once the games have ended
    finishing = np.zeros(int(min(more_than_enough, MAX_TURNS)))
    turns, tail = advance(table, mass, spare, finishing)
    return Distribution(finishing[:turns], start=1, tail=tail, mean=mean, sd=sd)


@kernel
def advance(table: TurnTable, mass: Floats, spare: Floats, finishing: Floats) -> tuple[int, float]:
    """Carry `mass`, the chance of each score, forward: a turn for each entry of `finishing`, which gets the games that
    end on that turn. `spare` is all zeros before and after.

    Stops early once next to nothing is left, or the work runs out. Returns the turns made and the chance left.
    """
    target = len(table.rows)
    steps = 0
    left = 1.0
    for turn in range(len(finishing)):
        for score in range(target):
            if mass[score] > _TOO_SMALL:
                row = table.rows[score]
                spare[0] += mass[score] * table.wipes[row]
                spare[score] += mass[score] * table.busts[row]
                for entry in range(table.starts[row], table.starts[row + 1]):
                    spare[min(score + table.points[entry], target)] += mass[score] * table.chances[entry]
                steps += _STEPS_PER_SCORE - 1 + table.starts[row + 1] - table.starts[row]

        finishing[turn] = spare[target]
        mass[target] += spare[target]
        spare[target] = 0.0
        left = 0.0
        for score in range(target):
            left += spare[score]
            mass[score] = spare[score]
            spare[score] = 0.0
        steps += target  # the last step of each score
        if left < _NEGLIGIBLE or steps > _MAX_STEPS:
            return turn + 1, left
    return len(finishing), left
