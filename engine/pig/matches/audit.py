"""One strategy against the best: what it loses, and where."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between
from ...frames import Frame, frame_of_rows
from ...numerics.arrays import Floats
from ...runtime.progress import part_of, tracked
from ..core.arrivals import arrivals
from ..core.as_strategy import StrategyLike, as_strategy
from ..core.solution import options_of
from ..core.strategies import Planner
from ..core.timing import pass_seconds
from ..core.turn_table import tables_cost
from ..race.solution import RaceSolution
from ..race.solver import race_cost, solve_race
from ..rules import STANDARD, Rules, refuse_last_turn
from .best_response import best_response
from .chances import NO_COST, complement
from .flow import flow, optimal_table_cost, states_cost
from .lineup import lineup_of


@dataclass(frozen=True)
class Mistake:
    """A wrong `move`, the `cost` in chance of winning each time, and the `frequency` with which a game brings it."""

    scores: tuple[int, int]
    turn_total: int
    move: str
    cost: float
    frequency: float


@dataclass(frozen=True, repr=False)
class Audit:
    """A strategy's chances as (first, second) player. Its mistakes are those made against optimal play, and
    `lost` is the sum of cost times frequency over all of them, averaged over the seats."""

    against_optimal: tuple[float, float]
    against_best_response: tuple[float, float]
    mistakes: tuple[Mistake, ...]
    lost: float

    def __repr__(self) -> str:
        return f"<An audit: the strategy wins {sum(self.against_optimal) / 2:.2%} against optimal play>"

    def frame(self) -> Frame:
        """A row for each of the `mistakes`, the costliest first."""

        rows = [
            (*mistake.scores, mistake.turn_total, mistake.move, mistake.cost, mistake.frequency, _per_game(mistake))
            for mistake in self.mistakes
        ]
        return frame_of_rows(rows, ["score", "opponent", "turn_total", "move", "cost", "frequency", "cost_per_game"])


def audit(
    strategy: StrategyLike,
    rules: Rules = STANDARD,
    *,
    mistakes: int = 10,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Audit:
    """How a strategy fares against optimal play and against the best response to it, and its costliest mistakes.

    >>> from engine.pig import KeepPace
    >>> round(sum(audit(KeepPace()).against_optimal) / 2, 5)
    0.49539
    """
    player = as_strategy(strategy)
    keep = require_between("The number of mistakes", mistakes, 0, 10_000)
    refuse_last_turn(rules, "An audit")
    budget.require(f"An audit to {rules.target:,}", _cost(player, rules), lambda: "Lower the target.")
    optimal = solve_race(rules, budget=budget, progress=part_of(progress, 0, 0.1))
    response = best_response(player, rules, budget=budget, progress=part_of(progress, 0.1, 0.2))

    seatings = tracked([[player, optimal], [optimal, player]], part_of(progress, 0.2, 0.4))
    first, second = (flow(lineup_of(seated, rules), rules, (0, 0)) for seated in seatings)
    against_optimal = (float(first.wins[0]), float(second.wins[1]))
    # For each seat, the turns that the player starts at [own score, opponent's]. It has each seat in half its games.
    visits = [first.visits[..., 0] / 2, second.visits[..., 1].T / 2]

    worst: list[Mistake] = []
    lost = 0.0
    for score in tracked(range(rules.target), part_of(progress, 0.4, 1)):
        found, lost_here = _mistakes_at(score, player, optimal, visits, keep)
        worst = sorted(worst + found, key=_per_game, reverse=True)[:keep]
        lost += lost_here
    as_first, as_second = complement([response.as_second, response.as_first]).tolist()
    return Audit(against_optimal, (as_first, as_second), tuple(worst), lost)


def _per_game(mistake: Mistake) -> float:
    return mistake.cost * mistake.frequency


def _cost(player: Planner, rules: Rules) -> Cost:
    """The race and the best response take as much as six races. Then each seating needs both tables, and a flow."""
    race = race_cost(rules, 2, rules.target)
    own_table = tables_cost([player], rules, 2)
    optimal_table = optimal_table_cost(rules)
    one_seating = 2 * own_table.seconds + optimal_table.seconds + states_cost([player], rules, 2).seconds
    finding_mistakes = rules.target**2 * pass_seconds(rules, 10 * rules.target)  # fitted: see core/timing.py
    seconds = 6 * race.seconds + 2 * one_seating + finding_mistakes
    return Cost(6 * race.memory + own_table.memory + optimal_table.memory, seconds)


def _mistakes_at(
    score: int, player: Planner, optimal: RaceSolution, visits: list[Floats], keep: int
) -> tuple[list[Mistake], float]:
    """The costliest mistakes at one score of the player's, and what all of them lose. Arrays are [opponent, total]."""
    rules = optimal.rules
    scores = np.column_stack([np.full(rules.target, score), np.arange(rules.target)])
    as_first = player.plans(rules, scores, seat=0)
    as_second = player.plans(rules, scores, seat=1) if "seat" in player.reads else as_first
    width = max(rules.target - score, int(as_first.rooms.max()), int(as_second.rooms.max()))
    best = options_of(optimal, scores, width)

    frequency = np.zeros_like(best.held)
    for plans, starts in zip([as_first, as_second], visits, strict=True):
        rolls = plans.dense(width)
        frequency += starts[score, :, None] * arrivals(rules, rolls) * np.abs(rolls - best.rolls)
    frequency[:, : rules.minimum_bank] = 0  # there is no choice, and so no mistake
    cost = np.abs(best.rolled - best.held)
    lost = frequency * cost

    found = []
    for cell in np.argsort(-lost, axis=None)[:keep].tolist():
        opponent, total = divmod(cell, width)
        move = "hold" if best.rolls[opponent, total] else "roll"
        mistake = Mistake((score, opponent), total, move, float(cost.flat[cell]), float(frequency.flat[cell]))
        if mistake.cost > NO_COST and mistake.frequency > 0:
            found.append(mistake)
    return found, float(lost.sum())
