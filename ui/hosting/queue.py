"""Solves that are too large to run all at once take turns. Long ones have one line, and quick ones another.

Only a solver knows its cost. So it is first tried with a small `Allowance`. If its estimate is larger than that, it is
turned back before it has allocated anything, waits here for a turn of the right size, and is started again.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from engine.budget import Budget, Cost
from engine.errors import TooLarge

LIGHT = Cost(memory=10e6, seconds=1.5)
"""Work within this needs no turn. Work that takes longer than this is long."""

_EVERYTHING = Cost(float("inf"), float("inf"))


class NeedsTurn(Exception):
    """A solve fits the budget, but not what it has been granted so far."""

    def __init__(self, cost: Cost) -> None:
        self.cost = cost


@dataclass(frozen=True, kw_only=True)
class Allowance(Budget):
    """The app's budget, which refuses in plain words, and the part of it that one solve may use now."""

    granted: Cost = _EVERYTHING

    def require(self, job: str, cost: Cost, way_out: Callable[[], str]) -> None:
        try:
            super().require(job, cost, way_out)
        except TooLarge as refusal:
            raise TooLarge(refusal.plain) from None
        if cost.memory > self.granted.memory or cost.seconds > self.granted.seconds:
            raise NeedsTurn(cost)

    def enough_for(self, cost: Cost) -> Cost:
        """The grant to ask for next. It at least doubles, so a growing estimate causes only a few fresh starts."""
        memory, seconds = self.granted
        if cost.memory > memory:
            memory = min(max(cost.memory, 2 * memory), self.memory)
        return Cost(memory, self.seconds if cost.seconds > seconds else seconds)


@dataclass(eq=False)
class _Ticket:
    memory: float
    is_long: bool
    is_running: bool = False
    thread: int = field(default_factory=threading.get_ident)


class Queue:
    """One long solve and one quick solve may run together, if they fit in `capacity` bytes."""

    def __init__(self, capacity: float) -> None:
        self.capacity = capacity
        self._tickets: list[_Ticket] = []  # in order of arrival
        self._changed = threading.Condition()

    @contextmanager
    def turn(self, grant: Cost, while_waiting: Callable[[], object]) -> Iterator[None]:
        """Wait for a turn, and hold it for the block. `while_waiting` is called often, and may raise to give up."""
        ticket = _Ticket(grant.memory, is_long=grant.seconds > LIGHT.seconds)
        with self._changed:
            self._tickets.append(ticket)
        try:
            while not self._start(ticket):
                while_waiting()
            yield
        finally:
            with self._changed:
                self._tickets.remove(ticket)
                self._changed.notify_all()

    def granted_to_others(self) -> float:
        """The memory of the solves that other threads are running."""
        with self._changed:
            return sum(ticket.memory for ticket in self._others() if ticket.is_running)

    def _start(self, ticket: _Ticket) -> bool:
        with self._changed:
            ticket.is_running = self._changed.wait_for(lambda: self._is_next(ticket), timeout=0.1)
            return ticket.is_running

    def _is_next(self, ticket: _Ticket) -> bool:
        """The first in its line that fits goes next, so one that is waiting for memory holds up nobody."""
        rivals = [other for other in self._others() if other.is_long == ticket.is_long]
        if any(rival.is_running for rival in rivals):
            return False
        free = self.capacity - self.granted_to_others()
        fitting = [each for each in self._tickets if (each is ticket or each in rivals) and each.memory <= free]
        return fitting[:1] == [ticket]

    def _others(self) -> list[_Ticket]:
        """A solve that calls for another must not wait for itself."""
        return [ticket for ticket in self._tickets if ticket.thread != threading.get_ident()]
