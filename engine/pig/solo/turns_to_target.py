"""How long one player takes to reach the target with a fixed strategy, exactly.

A strategy makes the score a Markov chain. With T(s) the turns to come from score s, and T(target) = 0,

    T(s) = 1 + the sum over the turn's results of their chance times T(the next score).

That gives the mean, and a similar recurrence the variance. The distribution comes from carrying the chance of each
score forward, a turn at a time.
"""

from __future__ import annotations

import math

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...distribution import Distribution
from ...errors import require_between
from ...numerics.arrays import Floats
from ...runtime.jit import kernel
from ..core.strategies import Planner, StrategyLike, as_strategy
from ..core.turn_table import TurnTable, tables_cost, tabulate, usual_turn
from ..rules import STANDARD, Rules
from .moments import moments

MAX_TURNS = 100_000  # in the table of a distribution
_MAX_STEPS = 400_000_000  # of arithmetic, in that table
STEP_SECONDS = 1.5e-9
_NEGLIGIBLE = 1e-16
_NOTHING = Cost(0, 0)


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
    player, start = as_strategy(strategy), require_score(score, rules)
    return game_length(solitaire_table(player, rules, budget, progress, length_cost(player, rules)), start)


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
    """Roughly, the turns by which all but 1e-16 of games have ended."""
    turn = usual_turn(strategy, rules)
    if turn.success < 1e-12:
        return 1e12
    unwiped = max(rules.target / turn.mean, 1 / turn.success)
    mean = math.expm1(min(turn.wipe * unwiped, 25)) / turn.wipe if turn.wipe else unwiped
    sd = math.sqrt(unwiped * max(turn.square / turn.mean**2 - 1, 0))
    wiped = 37 * (mean - unwiped)  # a game that starts again has a geometric tail, and exp(-37) is 1e-16
    return unwiped + 8 * sd + 15 * (1 / turn.success - 1) + wiped


def longest_table(strategy: Planner, rules: Rules) -> float:
    """About the most turns that `game_length` follows before it cuts its table short."""
    return min(MAX_TURNS, _MAX_STEPS / steps_per_turn(strategy, rules))


def length_cost(strategy: Planner, rules: Rules) -> Cost:
    """The cost of `game_length`."""
    turns = min(turns_to_end(strategy, rules), longest_table(strategy, rules))
    return Cost(40 * (rules.target + turns), (turns + 4) * steps_per_turn(strategy, rules) * STEP_SECONDS)


def steps_per_turn(strategy: Planner, rules: Rules) -> int:
    return rules.target * (5 + usual_turn(strategy, rules).entries)


def game_length(table: TurnTable, score: int = 0) -> Distribution:
    """The number of turns from `score` to the target."""
    mean, sd = moments(table, score)
    mass, spare = np.zeros((2, len(table.rows) + 1))
    mass[score] = 1
    finishing = np.zeros(int(min(mean + 50 * sd + 50, MAX_TURNS)))
    turns, tail = advance(table, mass, spare, finishing)
    return Distribution(finishing[:turns], start=1, tail=tail, mean=mean, sd=sd)


@kernel
def advance(table: TurnTable, mass: Floats, spare: Floats, finishing: Floats) -> tuple[int, float]:
    """Carry the chance of each score forward, a turn for each entry of `finishing`, and note what finishes on each.

    Stops early once next to nothing is left, or the work runs out. Returns the turns made and the chance left.
    """
    target, steps, left = len(table.rows), 0, 1.0
    for turn in range(len(finishing)):
        for score in range(target):
            if mass[score] > 1e-200:
                row = table.rows[score]
                spare[0] += mass[score] * table.wipes[row]
                spare[score] += mass[score] * table.busts[row]
                for entry in range(table.starts[row], table.starts[row + 1]):
                    spare[min(score + table.points[entry], target)] += mass[score] * table.chances[entry]
                steps += 4 + table.starts[row + 1] - table.starts[row]
        finishing[turn], left = spare[target], 0.0
        mass[target] += spare[target]
        spare[target] = 0.0
        for score in range(target):
            left += spare[score]
            mass[score], spare[score] = spare[score], 0.0
        steps += target
        if left < _NEGLIGIBLE or steps > _MAX_STEPS:
            return turn + 1, left
    return len(finishing), left
