"""What stands behind `@kernel`. numba's dispatcher picks the compiled version for a call's types, or compiles one."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numba  # noqa: F401 (a thread that began with one of its parts could deadlock with one that is loading it)
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from . import claims, watching
from .kernel_cache import KernelCache


class _Clock(threading.local):
    seconds = 0.0
    is_running = False


_clock = _Clock()


def seconds_compiling() -> float:
    """The processor time that this thread has spent on compiling and loading kernels. No budget counts it."""
    return _clock.seconds


class Kernel(CPUDispatcher):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], local_types: dict[str, Any], options: dict[str, Any]) -> None:
        super().__init__(function, local_types, options)
        self._cache = KernelCache(self)  # as `cache=True` does with numba's own cache

    def compile(self, signature: Any) -> Any:
        """numba calls this when Python needs a new version of the kernel, and whenever another kernel calls it."""
        if signature in self.overloads:
            return super().compile(signature)
        if _clock.is_running:  # the kernel that calls this one is being compiled
            return self._load_or_compile(signature, self._cache.file(signature))
        with _timed():
            file = self._cache.file(signature)
            if file and file.is_file():
                return super().compile(signature)
            with watching.compiling():
                if file:
                    claims.wait_for_claimant(file)  # before the lock, which other threads need
                return self._load_or_compile(signature, file)

    def _load_or_compile(self, signature: Any, file: Path | None) -> Any:
        with global_compiler_lock:
            if signature in self.overloads or file is None or file.is_file():
                return super().compile(signature)
            claims.wait_for_claimant(file)
            with claims.claiming(file):
                return super().compile(signature)


class InnerKernel(Kernel):
    """Other kernels are given a twin that lacks the code to unpack Python's objects, which is slow to compile."""

    def __init__(self, function: Callable[..., Any], local_types: dict[str, Any], options: dict[str, Any]) -> None:
        self._twin = Kernel(function, local_types, options | {"no_cpython_wrapper": True})
        super().__init__(function, local_types, options)

    @property
    def _numba_type_(self) -> Any:
        return self._twin._numba_type_


@contextmanager
def _timed() -> Iterator[None]:
    started = time.thread_time()
    _clock.is_running = True
    try:
        yield
    finally:
        _clock.seconds += time.thread_time() - started
        _clock.is_running = False
