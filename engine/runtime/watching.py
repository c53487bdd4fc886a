"""Let a caller know when one of its calls has to wait for the compiler. This file does not import numba."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Watcher = Callable[[], AbstractContextManager[object]]
"""Gives a context in which to compile. It may raise, and then nothing is compiled."""

_watcher: ContextVar[Watcher] = ContextVar("watcher", default=nullcontext)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Within this block, each kernel that is not in the disk cache is compiled inside `with watcher()`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def compiling() -> AbstractContextManager[object]:
    return _watcher.get()()
