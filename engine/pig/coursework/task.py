"""What a submission is marked against."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ...errors import InvalidInput, require_between
from ..checking import MAX_GAMES
from ..checking.marking.mark import TOLERANCE
from ..checking.slips import Statistic
from ..rules import MAX_TARGET, Rules

_LONGEST_RUN = 86_400  # seconds


class Task(NamedTuple):
    """One student's rules, and the threshold at which the program behind a printout holds."""

    rules: Rules
    threshold: int

    def holding_at(self, threshold: int | None) -> Task:
        """With another threshold, if one is given. Below a minimum to bank, any plays as that minimum does."""
        wanted = self.threshold if threshold is None else require_between("The threshold", threshold, 1, MAX_TARGET)
        return Task(self.rules, max(wanted, self.rules.minimum_bank))


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """What is the same for the whole class."""

    statistic: Statistic = "turns"  # that the printouts measured
    stop_at_target: bool = True
    games: int | None = None  # for a mean or a table of shares that does not say
    label: str | None = None  # of the results, in a printout that has several kinds of number
    tolerance: float = TOLERANCE  # for tables
    python_seconds: float | None = None  # the time limit, without which no Python is run

    def __post_init__(self) -> None:
        if self.games is not None:
            require_between("The number of games", self.games, 1, MAX_GAMES)
        if not 0 <= self.tolerance < 1:
            raise InvalidInput(f"The tolerance must be at least 0 and less than 1, not {self.tolerance:g}.")
        if self.python_seconds is not None and not 0 < self.python_seconds <= _LONGEST_RUN:
            raise InvalidInput(
                f"The time limit must be above 0 and at most {_LONGEST_RUN:,} seconds, not {self.python_seconds:g}."
            )
