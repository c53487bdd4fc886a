"""Fit a solve for the chance of winning into the budget: whole if there is room, and otherwise round a ring."""

from functools import partial
from typing import NamedTuple

import numpy as np

from ..budget import Budget, Cost
from ..numerics.arrays import Ints
from .bands import bands_cost
from .reach import Reach, reach_cost, reach_from
from .rules import Card, Rules
from .schedule import Schedule, opening_rows, schedule


class Job(NamedTuple):
    reach: Reach
    low: Ints  # the ends of each band
    high: Ints
    order: Schedule
    size: int  # the cells to hold at once
    cost: Cost
    exploring: Cost  # the part of the cost that went on finding the reach


def prepare(rules: Rules, card: Card, lowest: int, highest: int, budget: Budget, may_drop_rows: bool) -> Job:
    """Lay out the bands, for payoffs that vary between final scores of `lowest` and `highest`."""
    exploring = reach_cost(rules, card)
    budget.require(_title(card), exploring, lambda: "Fill more of the card first.")
    reach = reach_from(rules, card)
    low, high = (np.clip(end, lowest - reach.ahead, highest) for end in (reach.least, reach.most))
    widths = high - low + 1
    order = schedule(reach, widths)

    size = order.cells
    cost = exploring.plus(bands_cost(len(low), order.cells))
    if may_drop_rows and cost.memory > budget.memory:
        size = order.ring
        opening = int(widths[opening_rows(reach)].sum())
        cost = exploring.plus(bands_cost(len(low), order.cells, size + opening))
    return Job(reach, low, high, order, size, cost, exploring)


def require_room(card: Card, job: Job, budget: Budget) -> None:
    """Refuse a job that does not fit, and say how many open boxes would."""

    def with_open(boxes: int) -> Cost:
        share = 0.45 ** (len(card.open) - boxes)  # filling a box halves the anchors, and narrows their bands
        bands_memory = job.cost.memory - job.exploring.memory
        return Cost(job.exploring.memory + bands_memory * share, job.cost.seconds * share)

    way_out = partial(budget.offer, with_open, len(card.open), "About {} open boxes would fit.")
    budget.require(_title(card), job.cost, lambda: way_out() or "Fill more of the card first.")


def _title(card: Card) -> str:
    return f"Playing to win with {len(card.open)} open boxes"
