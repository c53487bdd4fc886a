"""Engine calls, shared by all visitors: remembered within a bound in bytes, and large ones in turn.

A call's arguments stay alive with its result, and count towards its memory, so pass rules where you can. A solve that
has to queue is started again, so it must give the budget its estimate before any long work.
"""

import threading
import time
from collections.abc import Callable, Hashable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from streamlit.runtime.scriptrunner import RerunException, StopException

from engine.runtime.cores import cores

from . import lane, limits, memory
from .queue import LIGHT, Allowance, GivesWay, NeedsTurn, Queue, Ticket
from .waiting import Bar

Result = TypeVar("Result")

_MOST_THREADS = 4  # each needs working memory, which on a large host would leave none for the solve itself
_NEARLY_DONE = 0.9  # a long solve that has come this far has only seconds left, and is allowed to finish
_IN_LINE = "Waiting for another visitor's solve to finish"
_BUSY = "The server is busy, and quicker pages go first"
_GIVING_WAY = "Letting another visitor's shorter solve go first"

LIMITS = limits.USUAL
BUDGET = Allowance(memory=LIMITS.solve, seconds=60, threads=min(max(1, cores() - 1), _MOST_THREADS))
QUEUE = Queue(capacity=LIMITS.solve + LIMITS.quick_solve)

_results = memory.Shelves(small=LIMITS.small_results, large=LIMITS.solve)
_in_progress: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()
_bookkeeping = threading.Lock()


def call(function: Callable[..., Result], *args: Hashable, **options: Hashable) -> Result:
    """`function(*args, **options)`, for light work. The function must come from a module, not from a page."""
    work = partial(function, *args, **options)
    return _remember(_key(function, args, options), Bar("Working"), lambda _: work())


def solve(label: str, function: Callable[..., Result], *args: Hashable, **options: Hashable) -> Result:
    """Like `call`, for a function that takes `budget` and `progress`. It waits its turn if its estimate is large."""
    bar = Bar(label)
    work = partial(function, *args, **options)
    return _remember(_key(function, args, options), bar, partial(_in_turn, work, bar))


def give_way() -> None:
    """Wait for the slow lane, if need be, before work that is not remembered."""
    bar = Bar("Drawing")
    try:
        lane.give_way(partial(bar.say, _BUSY))
    finally:
        bar.remove()


def solve_ahead(function: Callable[..., object], *args: Hashable) -> None:
    """Remember a small result for the visitors who will `solve` it. No page need be open."""
    if not is_ready(function, *args):
        _results.put(_key(function, args, {}), function(*args, budget=BUDGET), _reserved(own=0))


def is_ready(function: Callable[..., object], *args: Hashable, **options: Hashable) -> bool:
    """Whether `call` or `solve` would find this result remembered."""
    return _results.get(_key(function, args, options)) is not memory.MISSING


def keep_within(chosen: limits.Limits) -> None:
    """Change the limits. That forgets every result, since some may no longer fit."""
    global LIMITS, BUDGET, _results
    if chosen != LIMITS:
        LIMITS = chosen
        BUDGET = replace(BUDGET, memory=chosen.solve)
        QUEUE.capacity = chosen.solve + chosen.quick_solve
        _results = memory.Shelves(small=LIMITS.small_results, large=LIMITS.solve)


def _key(function: Callable[..., object], args: tuple[Any, ...], options: dict[str, Any]) -> Hashable:
    return function, args, tuple(sorted(options.items()))


def _remember(key: Hashable, bar: Bar, work: Callable[[ExitStack], Result]) -> Result:
    """Of several visitors who want one result, the first works it out. A turn is kept until the result is shelved."""
    with _bookkeeping:
        first_come = _in_progress.setdefault(key, threading.Semaphore())
    with ExitStack() as held:
        held.callback(bar.remove)
        while not first_come.acquire(timeout=0.1):
            lane.step_aside()
            bar.say(_IN_LINE)
        held.callback(first_come.release)
        result = _results.get(key)
        if result is memory.MISSING:
            lane.give_way(partial(bar.say, _BUSY))
            started = time.monotonic()
            turn = held.enter_context(ExitStack())  # `work` puts its place in the queue here, if it needs one
            result = work(turn)
            _results.put(key, result, _reserved(own=0))
            if time.monotonic() - started > LIGHT.seconds:
                memory.release()
    return cast(Result, result)


def _in_turn(work: Callable[..., Result], bar: Bar, turn: ExitStack) -> Result:
    """Try the solve as a light one, and whenever it asks for more, wait for that much and start it again."""
    allowance = replace(BUDGET, granted=LIGHT)
    ticket: Ticket | None = None

    def progress(done: float) -> None:
        bar.report(done)
        if ticket:  # it has waited in the queue, in place of the lane
            lane.let_quick_runs_pass()
        else:
            lane.give_way(partial(bar.say, _BUSY))
        if ticket and done < _NEARLY_DONE and QUEUE.is_in_the_way(ticket):
            raise GivesWay

    while True:
        grant = allowance.granted
        try:
            return work(budget=allowance, progress=progress)
        except NeedsTurn as need:
            grant = allowance.enough_for(need.cost)
        except GivesWay:
            pass  # its tables are freed with the exception, before the others are told
        except (RerunException, StopException) as abandoned:
            # Its traceback holds the half-filled tables, and would keep them until a full garbage collection.
            raise abandoned.with_traceback(None) from None
        lane.step_aside()
        needs_no_more = grant == allowance.granted
        if ticket and needs_no_more:
            QUEUE.give_way(ticket, lambda: bar.say(_GIVING_WAY))
        else:
            turn.close()
            ticket = turn.enter_context(QUEUE.turn(grant, lambda: bar.say(_IN_LINE)))
        allowance = replace(allowance, granted=grant)
        _results.make_room(_reserved(grant.memory))


def _reserved(own: float) -> float:
    """How much of the large shelf the running solves need, with `own` bytes for this thread's."""
    return max(0, own + QUEUE.granted_to_others() - LIMITS.quick_solve)
