"""One strategy against the best: what it loses, and where."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between
from ...numerics.arrays import Floats
from ...numerics.chances import complement
from ...runtime.progress import part_of, tracked
from ..core.arrivals import arrivals
from ..core.solution import choices
from ..core.strategies import Planner, StrategyLike, as_strategy
from ..core.timing import pass_seconds
from ..core.turn_table import tables_cost
from ..race.solution import RaceSolution
from ..race.solver import race_cost, solve_race
from ..rules import STANDARD, Rules, refuse_last_turn
from .best_response import best_response
from .flow import flow, optimal_table_cost, states_cost
from .lineup import lineup_of

if TYPE_CHECKING:
    import pandas as pd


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

    def frame(self) -> pd.DataFrame:
        """A row for each of the `mistakes`, the costliest first."""
        import pandas as pd

        rows = [(*m.scores, m.turn_total, m.move, m.cost, m.frequency, m.cost * m.frequency) for m in self.mistakes]
        return pd.DataFrame(
            rows, columns=["score", "opponent", "turn_total", "move", "cost", "frequency", "cost_per_game"]
        )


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
    player, keep = as_strategy(strategy), require_between("The number of mistakes", mistakes, 0, 10_000)
    refuse_last_turn(rules, "An audit")
    race = race_cost(rules, 2, rules.target)
    tables, states = tables_cost([player], rules, 2), states_cost([player], rules, 2)
    mistakes_seconds = rules.target**2 * pass_seconds(rules, 10 * rules.target)
    seconds = (
        6 * race.seconds
        + 4 * tables.seconds
        + 2 * states.seconds
        + 2 * optimal_table_cost(rules).seconds
        + mistakes_seconds
    )
    cost = Cost(6 * race.memory + tables.memory + optimal_table_cost(rules).memory, seconds)
    budget.require(f"An audit to {rules.target:,}", cost, lambda: "Lower the target.")
    optimal = solve_race(rules, budget=budget, progress=part_of(progress, 0, 0.1))
    response = best_response(player, rules, budget=budget, progress=part_of(progress, 0.1, 0.2))
    chances, visits = [], []
    for seat in tracked(range(2), part_of(progress, 0.2, 0.4)):
        wins, by_seat = flow(lineup_of([optimal, player] if seat else [player, optimal], rules), rules, (0, 0))
        chances.append(float(wins[seat]))
        visits.append((by_seat[..., 1].T if seat else by_seat[..., 0]) / 2)

    worst: list[Mistake] = []
    lost = 0.0
    for score in tracked(range(rules.target), part_of(progress, 0.4, 1)):
        found, weight = _mistakes_at(score, player, optimal, visits, keep)
        worst, lost = sorted(worst + found, key=lambda m: -m.cost * m.frequency)[:keep], lost + weight
    as_first, as_second = complement([response.as_second, response.as_first]).tolist()
    return Audit((chances[0], chances[1]), (as_first, as_second), tuple(worst), lost)


def _mistakes_at(
    score: int, player: Planner, optimal: RaceSolution, visits: list[Floats], keep: int
) -> tuple[list[Mistake], float]:
    """The costliest mistakes at one score of the player's, and the weight of them all. Arrays are [opponent, total]."""
    rules = optimal.rules
    scores = np.column_stack([np.full(rules.target, score), np.arange(rules.target)])
    plans = [player.plans(rules, scores, seat) for seat in range(2 if "seat" in player.reads else 1)]
    width = max(rules.target - score, *(int(plan.rooms.max()) for plan in plans))
    best_rolls, rolled, held = choices(optimal, scores, width)

    frequency = np.zeros_like(held)
    for seat, starts in enumerate(visits):
        rolls = plans[seat % len(plans)].dense(width)
        frequency += starts[score, :, None] * arrivals(rules, rolls) * np.abs(rolls - best_rolls)
    frequency[:, : rules.minimum_bank] = 0  # there is no choice, and so no mistake
    cost = np.abs(rolled - held)
    weights = frequency * cost
    cells = zip(*np.unravel_index(np.argsort(-weights, axis=None)[:keep], weights.shape), strict=True)
    found = [
        Mistake(
            (score, int(at[0])), int(at[1]), "hold" if best_rolls[at] else "roll", float(cost[at]), float(frequency[at])
        )
        for at in cells
        if cost[at] > 1e-11 and frequency[at] > 0
    ]
    return found, float(weights.sum())
