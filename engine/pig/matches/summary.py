"""What a game designer asks of one set of rules."""

from __future__ import annotations

from dataclasses import dataclass
from dataclasses import fields as fields_of

from ...budget import DEFAULT_BUDGET, Budget, Progress
from ..rules import STANDARD, Rules
from .families import Work
from .variations import Setup


@dataclass(frozen=True)
class Summary:
    """The turns are for one player. `optimal_against_threshold` is a chance of winning, averaged over the seats,
    and is None under the last-turn rule, which matches cannot honour."""

    best_threshold: int
    threshold_turns: float
    optimal_turns: float
    first_player: float
    optimal_against_threshold: float | None


SUMMARY_FIELDS = tuple(field.name for field in fields_of(Summary))


def summarise(rules: Rules = STANDARD, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None) -> Summary:
    """The headline figures of one set of rules.

    >>> summary = summarise()
    >>> summary.best_threshold, round(summary.optimal_against_threshold, 4)
    (20, 0.5399)
    """
    setup = Setup(rules)
    work = Work(SUMMARY_FIELDS)
    budget.require(f"A summary of a game to {rules.target:,}", work.cost([setup]), lambda: "Lower the target.")
    return Summary(**work.rows([setup], budget, progress)[setup])
