"""The entries of a league: their names, and which of them have failed."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...errors import REFUSALS, InvalidInput
from ...frames import is_frame
from ..core.as_strategy import StrategyLike, as_strategy
from ..core.strategies import Planner


@dataclass
class Entries:
    """Each entry is known by its number, which is its place among the `strategies` and the `names`."""

    strategies: list[StrategyLike]
    names: list[str]
    are_named: bool  # by the caller
    _failures: dict[int, str] = field(default_factory=dict)

    @classmethod
    def of(cls, given: Mapping[str, StrategyLike] | Iterable[StrategyLike]) -> Entries:
        """Those in a list get the names that they print under. Names that are alike also get their numbers."""
        if isinstance(given, Mapping):
            return cls(list(given.values()), _told_apart([str(name) for name in given]), are_named=True)
        if not isinstance(given, Iterable) or is_frame(given):
            raise InvalidInput("Give a list of strategies, or a dict of them by name.")
        strategies = list(given)
        return cls(strategies, _told_apart([_name_of(strategy) for strategy in strategies]), are_named=False)

    def players(self) -> dict[int, Planner]:
        """The entries that are strategies, by number."""
        players = {}
        for number, strategy in enumerate(self.strategies):
            with self.answering_for(number):
                players[number] = as_strategy(strategy)
        return {number: players[number] for number in self.standing()}

    def standing(self) -> list[int]:
        """The numbers of those that have not failed."""
        numbers = [number for number in range(len(self.names)) if number not in self._failures]
        if not numbers:
            name, reason = next(iter(self.left_out().items()))
            raise InvalidInput(f"Every entry failed. The first is {name}: {reason}")
        return numbers

    def left_out(self) -> dict[str, str]:
        return {self.names[number]: reason for number, reason in sorted(self._failures.items())}

    @contextmanager
    def answering_for(self, number: int) -> Iterator[None]:
        """Lay any failure at this entry's door. In a list it ends the call, or the others' numbers would shift."""
        try:
            yield
        except (Exception, SystemExit) as error:
            is_ours = isinstance(error, REFUSALS)
            reason = str(error) if is_ours else f"It raised {type(error).__name__}: {error}".removesuffix(": ")
            if not self.are_named:
                refusal = type(error) if is_ours else InvalidInput
                raise refusal(f"Strategy {number}, {self.names[number]}, failed. {reason}") from error
            self._failures[number] = reason
            warnings.warn(f"{self.names[number]} is left out. {reason}", stacklevel=4)


def _name_of(strategy: object) -> str:
    if is_frame(strategy):
        return "Table"
    has_a_name = type(strategy).__str__ is not object.__str__
    return str(strategy) if has_a_name else getattr(strategy, "__name__", type(strategy).__name__)


def _told_apart(names: list[str]) -> list[str]:
    counts = Counter(names)
    return [name if counts[name] == 1 else f"{name} ({number})" for number, name in enumerate(names)]
