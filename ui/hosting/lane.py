"""The slow lane: runs that have had their share of the processor go on one at a time.

Python runs one thread at a time, and shares it out evenly. Beside forty busy runs, a page that needs 30 ms would take
over a second. So each run may use `QUICK_SECONDS` freely. From then on, whenever it is about to do real work, it waits
for the lane, and the run that has used least goes first. A run has the lane only for a short lease, so one that is held
up elsewhere, as by a lock or the compiler, cannot hold up the rest. In a crowd, a slow run also pauses while a quick
one is under way.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field

QUICK_SECONDS = 0.06
_MOST_COUNTED = 1.0  # past this, runs take turns in order, so that a long one can finish
_LEASE_SECONDS = 0.5
_PAUSE_SECONDS = 0.25  # the longest that a slow run stands still for one quick one
_CROWD = 2  # runs. With no more than this, there is nobody to make room for.
_LOW_PRIORITY = 15  # as `nice` counts
_LOOK_SECONDS = 0.25  # how often a run that waits says so, and sees whether it is still wanted


@dataclass(eq=False)
class Run:
    """`clock` gives the processor time that it has used."""

    clock: Callable[[], float]
    used: float = 0.0  # when it last asked for the lane
    started: float = field(default_factory=time.monotonic)
    paused: float = 0.0  # for how long in all

    @property
    def is_quick(self) -> bool:
        return self.used <= QUICK_SECONDS and time.monotonic() < self.started + _PAUSE_SECONDS


class Lane:
    def __init__(self, lease: float = _LEASE_SECONDS) -> None:
        self._lease = lease
        self._holder: Run | None = None
        self._lease_ends = 0.0
        self._waiting: dict[Run, threading.Event] = {}
        self._lock = threading.Lock()

    def enter(self, run: Run, while_waiting: Callable[[], object]) -> None:
        """Return once the run may go on. `while_waiting` is called now and then, and may raise to give up."""
        run.used = min(run.clock(), _MOST_COUNTED)
        if run.used <= QUICK_SECONDS or (self._holder is run and time.monotonic() < self._lease_ends):
            return
        is_its_turn = threading.Event()
        with self._lock:
            self._waiting[run] = is_its_turn
        try:
            self._pass_on()
            while not is_its_turn.wait(_LOOK_SECONDS):
                while_waiting()
                self._pass_on()
        finally:
            with self._lock:
                self._waiting.pop(run, None)

    def leave(self, run: Run) -> None:
        with self._lock:
            if self._holder is run:
                self._holder = None
        self._pass_on()

    def _pass_on(self) -> None:
        """If the lane is free, or its lease has ended, give it to the run that has used least."""
        with self._lock:
            is_free = self._holder is None or time.monotonic() >= self._lease_ends
            if is_free and self._waiting:
                self._holder = min(self._waiting, key=lambda waiting: waiting.used)
                self._lease_ends = time.monotonic() + self._lease
                self._waiting.pop(self._holder).set()


LANE = Lane()
_under_way: set[Run] = set()
_this_run: ContextVar[Run | None] = ContextVar("run", default=None)


@contextmanager
def counting(clock: Callable[[], float]) -> Iterator[None]:
    """One run of a page. Its use of the processor is counted from here."""
    started = clock()
    run = Run(lambda: clock() - started)
    token = _this_run.set(run)
    _under_way.add(run)
    try:
        yield
    finally:
        _under_way.discard(run)
        _this_run.reset(token)
        LANE.leave(run)


def give_way(while_waiting: Callable[[], object]) -> None:
    """Call this before real work. Outside a run, it does nothing."""
    if run := _this_run.get():
        LANE.enter(run, while_waiting)
        let_quick_runs_pass()


def let_quick_runs_pass() -> None:
    """In a crowd, a slow run stands still while a quick one is under way, but for no more than half of its time."""
    run = _this_run.get()
    if run is None or run.used <= QUICK_SECONDS or len(_under_way) <= _CROWD:
        return
    lower_priority()
    while any(other.is_quick for other in list(_under_way)) and 2 * run.paused < time.monotonic() - run.started:
        before = time.monotonic()
        time.sleep(0.01)
        run.paused += time.monotonic() - before


def step_aside() -> None:
    """This run is about to wait for a long solve, its own or another's."""
    if run := _this_run.get():
        run.used = _MOST_COUNTED
        LANE.leave(run)


def lower_priority() -> None:
    """For the rest of this run, with its kernels, which can take every core. Only Linux gives a thread a priority."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _LOW_PRIORITY)
