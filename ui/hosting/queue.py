"""Solves that are too large to run all at once take turns, in three lines: for a moment, seconds, and a minute.

Only a solver knows its cost. So it is first tried with a small `Allowance`. If its estimate is larger than that, it is
turned back before it has allocated anything, waits here for a turn of the right size, and is started again.
"""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from engine.budget import Budget, Cost
from engine.errors import TooLarge

LIGHT = Cost(memory=10e6, seconds=1.5)
"""Work within this needs no turn."""

_LINES = (LIGHT.seconds, 15, math.inf)  # the most seconds that a solve in each line may take
_EVERYTHING = Cost(math.inf, math.inf)


class NeedsTurn(Exception):
    """A solve fits the budget, but not what it has been granted so far."""

    def __init__(self, cost: Cost) -> None:
        self.cost = cost


class GivesWay(Exception):
    """A long solve must hand its memory to a shorter one, and start again afterwards."""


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
        return Cost(memory, _line_for(max(cost.seconds, seconds)))


def _line_for(seconds: float) -> float:
    return min(line for line in _LINES if seconds <= line)


@dataclass(eq=False)
class Ticket:
    memory: float
    line: float
    is_running: bool = False
    thread: int = field(default_factory=threading.get_ident)

    @property
    def is_long(self) -> bool:
        return self.line == _LINES[-1]


class Queue:
    """One solve from each line may run at once, if they fit in `capacity` bytes. None waits for a long one."""

    def __init__(self, capacity: float) -> None:
        self.capacity = capacity
        self._tickets: list[Ticket] = []  # in order of arrival
        self._changed = threading.Condition()

    @contextmanager
    def turn(self, grant: Cost, while_waiting: Callable[[], object]) -> Iterator[Ticket]:
        """Wait for a turn, and hold it for the block. `while_waiting` is called often, and may raise to give up."""
        ticket = Ticket(grant.memory, _line_for(grant.seconds))
        with self._changed:
            self._tickets.append(ticket)
        try:
            self._wait(ticket, while_waiting)
            yield ticket
        finally:
            with self._changed:
                self._tickets.remove(ticket)
                self._changed.notify_all()

    def is_in_the_way(self, ticket: Ticket) -> bool:
        """Whether this is a long solve, and a shorter one has no room beside it."""
        with self._changed:
            shorter = [other for other in self._others() if not other.is_long]
            return ticket.is_long and any(ticket.memory + other.memory > self.capacity for other in shorter)

    def give_way(self, ticket: Ticket, while_waiting: Callable[[], object]) -> None:
        """Let the others use this solve's memory, and wait for it again. The solve keeps its place in its line."""
        with self._changed:
            ticket.is_running = False
            self._changed.notify_all()
        self._wait(ticket, while_waiting)

    def granted_to_others(self) -> float:
        """The memory of the solves that other threads are running."""
        with self._changed:
            return sum(ticket.memory for ticket in self._others() if ticket.is_running)

    def _wait(self, ticket: Ticket, while_waiting: Callable[[], object]) -> None:
        while not self._start(ticket):
            while_waiting()

    def _start(self, ticket: Ticket) -> bool:
        with self._changed:
            ticket.is_running = self._changed.wait_for(lambda: self._is_next(ticket), timeout=0.1)
            return ticket.is_running

    def _is_next(self, ticket: Ticket) -> bool:
        """The first in its line that fits goes next, so one that is waiting for memory holds up nobody."""
        rivals = [other for other in self._others() if other.line == ticket.line]
        if any(rival.is_running for rival in rivals):
            return False
        free = self.capacity - self.granted_to_others()
        in_line = [each for each in self._tickets if each is ticket or each in rivals]
        fitting = [each for each in in_line if each.memory <= free and not self.is_in_the_way(each)]
        return bool(fitting) and fitting[0] is ticket

    def _others(self) -> list[Ticket]:
        """A solve that calls for another must not wait for itself."""
        return [ticket for ticket in self._tickets if ticket.thread != threading.get_ident()]
