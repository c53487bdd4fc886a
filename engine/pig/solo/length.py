"""How long one player takes to reach the target with a fixed strategy, exactly."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Ints, read_only
from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..distribution import Distribution
from ..errors import InvalidInput, TooLarge, require_between
from ..jit import kernel, soonest
from ..threads import tracked
from ..ties import TIE
from .rules import MAX_TARGET, STANDARD, Rules
from .strategies import StrategyLike, as_strategy
from .turn import odds_of, pass_seconds
from .turn_table import TurnTable, table_cost, table_of, tabulate, threshold_table

if TYPE_CHECKING:
    import pandas as pd

MAX_TURNS = 100_000  # in the table of a distribution
_MAX_STEPS = 400_000_000  # of arithmetic, in that table
_NEGLIGIBLE = 1e-16


def turn_scores(strategy: StrategyLike, rules: Rules = STANDARD, *, score: int = 0) -> Distribution:
    """The points that one turn banks, starting from `score`. A wipe counts as 0.

    >>> from engine.pig import HoldAt
    >>> round(turn_scores(HoldAt(20)).mean, 6)
    8.141795
    """
    plans = as_strategy(strategy)._plans(rules, np.array([[require_score(score, rules)]]), 0)
    return first_turn(table_of(rules.die, [plans], int(plans.rooms[0])))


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
    return game_length(solitaire_table(strategy, rules, budget, progress), require_score(score, rules))


def score_quantiles(
    strategy: StrategyLike, rules: Rules, turns: int, levels: Sequence[float], budget: Budget, progress: Progress | None
) -> Ints:
    """[turn, level]: quantiles of the score after each turn from 0, where a finished game stays at the target."""
    table = solitaire_table(strategy, rules, budget, None)
    cost = Cost(8 * turns * len(levels), turns * (rules.target * (15 + 2 * odds_of(rules.die).longest) * 1e-9 + 2e-5))
    budget.require(f"Following {turns:,} turns", cost, lambda: "Hold sooner, or lower the target.")
    mass, spare = np.eye(2, rules.target + 1) * [[1], [0]]
    quantiles = np.zeros((turns + 1, len(levels)), dtype=np.int64)
    for turn in tracked(range(1, turns + 1), progress):
        soonest(_advance, is_small=table.is_small and turns < 300)(table, mass, spare, np.zeros(1))
        quantiles[turn] = np.searchsorted(np.cumsum(mass), np.array(levels) * (1 - TIE))
    return read_only(quantiles)


@dataclass(frozen=True, eq=False)
class ThresholdAverages:
    """`expected_turns[k - 1]` is the mean for holding at k, or infinite if that is past 1e308."""

    expected_turns: Floats

    @property
    def best(self) -> int:
        """The threshold with the fewest turns; of several, the lowest."""
        return int(np.argmax(self.expected_turns <= self.expected_turns.min() * (1 + TIE))) + 1

    def flat_zone(self, within: float = 0.05) -> tuple[int, int]:
        """The first and last of the unbroken run of thresholds around the best that take at most so much longer."""
        if not within >= 0:
            raise InvalidInput(f"The allowance must be 0 or more, not {within}.")
        worse = np.flatnonzero(self.expected_turns > self.expected_turns.min() * (1 + within + TIE)) + 1
        below, above = worse[worse < self.best], worse[worse > self.best]
        return int(below.max(initial=0)) + 1, int(above.min(initial=len(self.expected_turns) + 1)) - 1

    def frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(
            {"threshold": range(1, len(self.expected_turns) + 1), "expected_turns": self.expected_turns}
        )


def threshold_averages(
    rules: Rules = STANDARD,
    *,
    stop_at_target: bool = True,
    highest: int | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> ThresholdAverages:
    """The expected turns for every threshold from 1 to `highest`, which is by default the target.

    >>> threshold_averages().best, threshold_averages(stop_at_target=False).best
    (20, 19)
    """
    count = rules.target if highest is None else require_between("The highest threshold", highest, 1, MAX_TARGET)
    results = odds_of(rules.die).longest

    def cost(count: int) -> Cost:
        return Cost(
            count * results * 26, count * (rules.target * (6 + 2 * results) * 1e-9 + pass_seconds(rules.die, results))
        )

    budget.require(f"{count:,} thresholds", cost(count), lambda: f"At most {budget.largest(cost, count):,} fit.")
    table = threshold_table(rules.die, np.arange(1, count + 1))
    needed = np.arange(rules.target, 0, -1) if stop_at_target else np.full(rules.target, count)
    means, work = np.empty(count), np.zeros((3, rules.target + 1))
    for threshold in tracked(range(1, count + 1), progress):
        _until_wiped(table._replace(rows=np.minimum(needed, threshold) - 1), work, 0.0, 0.0)
        means[threshold - 1] = _from_zero(work)
    if not np.isfinite(means).any():
        raise _astronomical()
    return ThresholdAverages(read_only(means))


def require_score(score: int, rules: Rules) -> int:
    return require_between("A score", score, 0, rules.target - 1)


def solitaire_table(strategy: StrategyLike, rules: Rules, budget: Budget, progress: Progress | None) -> TurnTable:
    player = as_strategy(strategy)
    budget.require("Tabulating this strategy", table_cost(player, rules, 1), lambda: "Lower the target.")
    return tabulate(player, rules, progress=progress)


def first_turn(table: TurnTable) -> Distribution:
    """The points banked in a table's first situation."""
    row = table.rows[0]
    results = slice(table.starts[row], table.starts[row + 1])
    chances = np.bincount(table.points[results], table.chances[results], minlength=1)
    chances[0] = table.busts[row] + table.wipes[row]
    return Distribution(chances)


def length_seconds(rules: Rules) -> float:
    """About the most that `game_length` takes with a sensible strategy. Wipes stretch its tail."""
    steps = rules.target**2 * (8 + odds_of(rules.die).longest) * (100 if odds_of(rules.die).wipe else 1)
    return min(steps, _MAX_STEPS) * 1.5e-9


def game_length(table: TurnTable, score: int = 0) -> Distribution:
    mean, sd = moments(table, score)
    mass, spare = np.zeros((2, len(table.rows) + 1))
    mass[score] = 1
    finishing = np.zeros(int(min(mean + 50 * sd + 50, MAX_TURNS)))
    turns, tail = soonest(_advance, is_small=table.is_small and len(finishing) < 400)(table, mass, spare, finishing)
    return Distribution(finishing[:turns], start=1, tail=tail, mean=mean, sd=sd)


def moments(table: TurnTable, score: int = 0) -> tuple[float, float]:
    """The mean and sd of the turns left. Each is its share up to the next wipe, plus a new game's after a wipe."""
    work, until_wiped = np.zeros((3, len(table.rows) + 1)), soonest(_until_wiped, is_small=table.is_small)
    until_wiped(table, work, 0.0, 0.0)
    if not math.isfinite(from_zero := _from_zero(work)):
        raise _astronomical()
    after_wipe = from_zero if table.wipes.any() else 0.0
    until_wiped(table, work, after_wipe, 1 / from_zero)
    turns, finishes, spread = work[:, score]
    again = 1 - finishes if after_wipe else 0.0
    return turns + again * after_wipe, from_zero * math.sqrt(spread + max(again, 0) * work[2, 0] / work[1, 0])


def _from_zero(work: Floats) -> float:
    turns, finishes = work[:2, 0].tolist()
    return float(turns / finishes) if finishes > 0 and turns / finishes < math.inf else math.inf


def _astronomical() -> TooLarge:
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
