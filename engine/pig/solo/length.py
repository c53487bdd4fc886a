"""How long one player takes to reach the target with a fixed strategy, exactly.

A strategy makes the score a Markov chain. With T(s) the turns to come from score s, and T(target) = 0,

    T(s) = 1 + the sum over the turn's results of their chance times T(the next score).

That gives the mean, and a similar recurrence the variance. The distribution comes from carrying the chance of each
score forward, a turn at a time.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...distribution import Distribution
from ...errors import TooLarge, require_between
from ...numerics.arrays import Floats, Ints, read_only
from ...numerics.ties import TIE
from ...runtime.jit import kernel
from ...runtime.progress import tracked
from ..core.strategies import Planner, StrategyLike, as_strategy
from ..core.tabulation import TurnTable, table_of, tables_cost, tabulate, usual_turn
from ..rules import STANDARD, Rules

MAX_TURNS = 100_000  # in the table of a distribution
_MAX_STEPS = 400_000_000  # of arithmetic, in that table
_STEP_SECONDS = 1.5e-9
_NEGLIGIBLE = 1e-16
_NOTHING = Cost(0, 0)


def turn_scores(strategy: StrategyLike, rules: Rules = STANDARD, *, score: int = 0) -> Distribution:
    """The points that one turn banks, starting from `score`. A wipe counts as 0.

    >>> from engine.pig import HoldAt
    >>> round(turn_scores(HoldAt(20)).mean, 6)
    8.141795
    """
    plans = as_strategy(strategy).plans(rules, np.array([[require_score(score, rules)]]), 0)
    return first_turn(table_of(rules, [plans]))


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


def score_quantiles(
    strategy: StrategyLike,
    rules: Rules,
    turns: int,
    levels: Sequence[float],
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Ints:
    """[turn, level]: quantiles of the score after each turn from 0, where a finished game stays at the target."""
    player, turns = as_strategy(strategy), require_between("The number of turns", turns, 0, 10 * MAX_TURNS)
    one_turn = _steps_per_turn(player, rules) * _STEP_SECONDS + 3e-5
    cost = Cost(8 * turns * len(levels), turns * one_turn)
    budget.require(f"Following {turns:,} turns", cost, lambda: "Hold sooner, or lower the target.")
    table = solitaire_table(player, rules, budget, None, cost)
    mass, spare = np.eye(2, rules.target + 1) * [[1], [0]]
    quantiles = np.zeros((turns + 1, len(levels)), dtype=np.int64)
    for turn in tracked(range(1, turns + 1), progress):
        _advance(table, mass, spare, np.zeros(1))
        quantiles[turn] = np.searchsorted(np.cumsum(mass), np.array(levels) * (1 - TIE))
    return read_only(quantiles)


def require_score(score: int, rules: Rules) -> int:
    return require_between("A score", score, 0, rules.target - 1)


def solitaire_table(
    strategy: StrategyLike, rules: Rules, budget: Budget, progress: Progress | None, then: Cost = _NOTHING
) -> TurnTable:
    """A strategy's turn from each score, if the budget allows for that and for the work that comes `then`."""
    player = as_strategy(strategy)
    budget.require("Following this strategy", tables_cost([player], rules, 1).plus(then), lambda: "Lower the target.")
    return tabulate(player, rules, progress=progress)


def first_turn(table: TurnTable) -> Distribution:
    """The points banked in a table's first situation."""
    row = table.rows[0]
    results = slice(table.starts[row], table.starts[row + 1])
    chances = np.bincount(table.points[results], table.chances[results], minlength=1)
    chances[0] = table.busts[row] + table.wipes[row]
    return Distribution(chances)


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
    return min(MAX_TURNS, _MAX_STEPS / _steps_per_turn(strategy, rules))


def length_cost(strategy: Planner, rules: Rules) -> Cost:
    """The cost of `game_length`."""
    turns = min(turns_to_end(strategy, rules), longest_table(strategy, rules))
    return Cost(40 * (rules.target + turns), (turns + 4) * _steps_per_turn(strategy, rules) * _STEP_SECONDS)


def _steps_per_turn(strategy: Planner, rules: Rules) -> int:
    return rules.target * (5 + usual_turn(strategy, rules).entries)


def game_length(table: TurnTable, score: int = 0) -> Distribution:
    """The number of turns from `score` to the target."""
    mean, sd = moments(table, score)
    mass, spare = np.zeros((2, len(table.rows) + 1))
    mass[score] = 1
    finishing = np.zeros(int(min(mean + 50 * sd + 50, MAX_TURNS)))
    turns, tail = _advance(table, mass, spare, finishing)
    return Distribution(finishing[:turns], start=1, tail=tail, mean=mean, sd=sd)


def moments(table: TurnTable, score: int = 0) -> tuple[float, float]:
    """The mean and sd of the turns left. Each is its share up to the next wipe, plus a new game's after a wipe."""
    work = until_wiped(table)
    if not math.isfinite(from_zero := mean_from_zero(work)):
        raise astronomical()
    after_wipe = from_zero if table.wipes.any() else 0.0
    _until_wiped(table, work, after_wipe, 1 / from_zero)
    turns, finishes, spread = work[:, score]
    again = 1 - finishes if after_wipe else 0.0
    return turns + again * after_wipe, from_zero * math.sqrt(spread + max(again, 0) * work[2, 0] / work[1, 0])


def until_wiped(table: TurnTable) -> Floats:
    """Three rows, by score: the turns until the game ends or is wiped, the chance that it ends, and a spare one."""
    work = np.zeros((3, len(table.rows) + 1))
    _until_wiped(table, work, 0.0, 0.0)
    return work


def mean_from_zero(work: Floats) -> float:
    """A game is a series of attempts, of which the last one ends without a wipe. `work` is from `until_wiped`."""
    turns, finishes = work[:2, 0].tolist()
    return float(turns / finishes) if finishes > 0 and turns / finishes < math.inf else math.inf


def astronomical() -> TooLarge:
    return TooLarge(
        "This game would last over 1e308 turns on average: in effect it never ends. Hold sooner, or aim lower."
    )


@kernel
def _until_wiped(table: TurnTable, work: Floats, after_wipe: float, unit: float) -> None:
    """For each score, from the top down: the turns until the game ends or is wiped, and the chance that it ends.

    Given a `unit`, also the variance added by those turns (the law of total variance), times unit ** 2 so that it
    cannot overflow. `after_wipe` is then the expected length of a new game.
    """
    target = len(table.rows)
    turns, finishes, spread = work[0], work[1], work[2]
    finishes[target] = 1.0
    for score in range(target - 1, -1, -1):
        row = table.rows[score]
        wipe = table.wipes[row] if score else 0.0  # with nothing to lose, a wipe is a bust
        leaves, spent, finished, varied = wipe, 1.0, 0.0, 0.0
        for entry in range(table.starts[row], table.starts[row + 1]):
            reached = min(score + table.points[entry], target)
            leaves += table.chances[entry]
            spent += table.chances[entry] * turns[reached]
            finished += table.chances[entry] * finishes[reached]
        turns[score], finishes[score] = spent / leaves, finished / leaves
        if unit:
            for entry in range(table.starts[row], table.starts[row + 1]):
                reached = min(score + table.points[entry], target)
                surprise = 1 + turns[reached] - turns[score] - (finishes[reached] - finishes[score]) * after_wipe
                varied += table.chances[entry] * (spread[reached] + (surprise * unit) ** 2)
            varied += wipe * ((1 - turns[score] + finishes[score] * after_wipe) * unit) ** 2
            spread[score] = (varied + (table.busts[row] + table.wipes[row] - wipe) * unit * unit) / leaves


@kernel
def _advance(table: TurnTable, mass: Floats, spare: Floats, finishing: Floats) -> tuple[int, float]:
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
