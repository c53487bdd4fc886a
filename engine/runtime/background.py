"""A server's kernels, made ready in the background without getting in a visitor's way.

One game after another is compiled by a child process of the lowest priority, and then loaded into the server from the
disk cache. A visitor never waits for that: whatever their page needs first is compiled at once, by their own thread.
"""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple, NoReturn

import psutil

from . import precompile, watching
from .cores import cores

_CHILD_BYTES = 260e6  # about the most that compiling one game takes
_LOOK_SECONDS = 0.05
_LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)  # the first is for Windows


class Host(NamedTuple):
    """What the server tells the background work about itself."""

    spare_memory: Callable[[], float] = lambda: float("inf")
    is_busy: Callable[[], bool] = lambda: False


class _NotOnDisk(Exception):
    """The child could not save a kernel, and compiling it here would slow the visitors."""


class Compiler:
    def __init__(self) -> None:
        self.host = Host()
        self._stopping = threading.Event()
        self._starting = threading.Lock()
        self._has_child = threading.Lock()
        self._thread = threading.Thread(target=self._work, name="compiler", daemon=True)

    def start(self) -> None:
        """Begin, unless that has been done or ROLLORHOLD_WARM_UP is 0."""
        is_wanted = os.environ.get("ROLLORHOLD_WARM_UP", "").lower() not in {"0", "false", "no"}
        with self._starting:
            if is_wanted and self._thread.ident is None:
                self._thread.start()

    def stop(self) -> None:
        """Return once the child, if there is one, has ended."""
        self._stopping.set()
        with self._has_child:  # the thread holds this lock for as long as it has a child
            pass

    def join(self) -> bool:
        """Wait for the work to end. False if it was never started, or was stopped."""
        if self._thread.ident is None:
            return False
        self._thread.join()
        return not self._stopping.is_set()

    def _work(self) -> None:
        waiting = precompile.games()
        with suppress(OSError):  # with no cache or no child, each kernel is compiled when a page first needs it
            precompile.require_cache()
            while waiting and self._wait_until(self._has_room_to_start):
                game = min(waiting, key=_is_unvisited)
                status = self._compile(game)
                if status is not None:
                    waiting.remove(game)
                if status == 0:
                    self._load(game)

    def _compile(self, game: str) -> int | None:
        """The child's exit status, or None if it had to give way. What it has finished by then stays on the disk."""
        with self._has_child, precompile.spawn(game) as child:
            while child.poll() is None:
                with suppress(psutil.NoSuchProcess):
                    family = _family(child.pid)
                    for process in family:
                        process.nice(_LOWEST_PRIORITY)
                    memory = sum(process.memory_info().rss for process in family)
                    if self._stopping.wait(_LOOK_SECONDS) or not self._has_room_for(memory):
                        for process in reversed(family):
                            process.kill()
                        return None
        return child.returncode

    def _load(self, game: str) -> None:
        """Importing and loading hold the GIL, so each step waits for a moment when no page is being drawn."""
        with suppress(_NotOnDisk), watching.watched_by(_refuse):
            if self._wait_until(self._is_idle):
                for _ in precompile.steps(game):
                    if not self._wait_until(self._is_idle):
                        break
        import_module(f"{precompile.ENGINE.name}.charts.common")  # every page would need it

    def _is_idle(self) -> bool:
        return not self.host.is_busy()

    def _has_room_to_start(self) -> bool:
        return self._has_room_for(_CHILD_BYTES)

    def _has_room_for(self, memory: float) -> bool:
        """A low priority is not enough with one core, since a container's quota is spent at any priority."""
        if self.host.is_busy() and cores() == 1:
            return False
        return memory <= self.host.spare_memory()

    def _wait_until(self, condition: Callable[[], bool]) -> bool:
        """False if the work was stopped first."""
        while not self._stopping.is_set():
            if condition():
                return True
            self._stopping.wait(4 * _LOOK_SECONDS)
        return False


def _family(pid: int) -> list[psutil.Process]:
    """On Windows, a virtual environment's Python is only a launcher, and its own child does the work."""
    launcher = psutil.Process(pid)
    return [launcher, *launcher.children()]


def _is_unvisited(game: str) -> bool:
    """Someone who has opened a game's page is likely to want the rest of that game next."""
    return f"{precompile.ENGINE.name}.{game}" not in sys.modules


def _refuse() -> NoReturn:
    raise _NotOnDisk


COMPILER = Compiler()
