"""Each seat's exact chance, when fixed strategies play each other."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import TooLarge
from ...frames import Frame, frame_of
from ..core.as_strategy import StrategyLike
from ..core.solution import Scores, checked_scores
from ..core.turn_table import TurnTable, watched
from ..rules import STANDARD, Rules
from ..solo.turns_to_target import game_length, length_cost
from .flow import states_cost, winning_chances
from .independent_race import decided_apart, outlasts_its_table
from .lineup import line_up, seated_players, seated_tables, seated_tables_cost


@dataclass(frozen=True, eq=False, repr=False)
class Match:
    """Strategies in their seats, each reduced to its table of turns."""

    rules: Rules
    _tables: tuple[TurnTable, ...] = field(repr=False)
    _watched: tuple[int, ...] = field(repr=False)  # how many scores each seat's turn depends on
    _states_fit: bool = field(repr=False)  # whether the budget allows for going through every set of scores

    def __repr__(self) -> str:
        return f"<A match of {len(self._tables)} players to {self.rules.target:,}>"

    def chances(self, scores: Scores | None = None, *, progress: Progress | None = None) -> tuple[float, ...]:
        """Each seat's exact chance of winning. `scores` are by seat, and the first seat is on move."""
        start = checked_scores(scores, len(self._tables), self.rules.target - 1)
        if max(self._watched) == 1:
            lengths = [game_length(table, score) for table, score in zip(self._tables, start, strict=True)]
            if wins_apart := decided_apart(lengths):
                if progress:
                    progress(1.0)
                return wins_apart
            if not self._states_fit:
                raise TooLarge("These strategies take too many turns to finish. Hold sooner, or lower the target.")
        return winning_chances(line_up(self._tables, self._watched, self.rules.target), self.rules, start, progress)

    def frame(self) -> Frame:
        """Each seat's chance at the start of the game."""

        return frame_of({"seat": range(len(self._tables)), "win_probability": self.chances()})


def match(
    strategies: Sequence[StrategyLike],
    rules: Rules = STANDARD,
    *,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Match:
    """Seat the strategies in order. Up to ten are exact if they ignore each other; otherwise all scores must fit.

    >>> from engine.pig import HoldAt
    >>> round(match([HoldAt(20), HoldAt(20)]).chances()[0], 4)
    0.5347
    """
    seated = seated_players(strategies, rules)
    watching = tuple(watched(strategy, len(seated)) for strategy in seated)
    tables = seated_tables_cost(seated, rules)
    by_states = tables.plus(states_cost(seated, rules, len(seated)))
    states_fit = budget.fits(by_states)
    if max(watching) > 1:
        cost = by_states
    else:
        cost = tables
        for strategy in seated:
            cost = cost.plus(length_cost(strategy, rules))
        if states_fit and all(outlasts_its_table(strategy, rules) for strategy in seated):
            # Playing them apart will be tried, and then going through the states. Each need only fit by itself.
            both = min(cost.seconds + by_states.seconds, budget.seconds)
            cost = Cost(by_states.memory, max(both, cost.seconds))
    job = f"An exact match of {len(seated)} players to {rules.target:,}"
    budget.require(job, cost, lambda: "Simulate it, or use strategies that ignore their opponents.")
    return Match(rules, seated_tables(seated, rules, progress), watching, states_fit)
