"""The server's memory: results kept within a bound in bytes, and freed memory handed back to a small host."""

import ctypes
import gc
import platform
import sys
import threading
from collections.abc import Hashable
from operator import attrgetter
from types import FunctionType, ModuleType
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from cachetools import LRUCache

from engine.budget import Budget

MISSING = object()
_LEAST_BYTES = 100_000  # no result counts as smaller than this, so that their number is bounded too
_SHARED = (type, ModuleType, Budget)
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_MMAP_THRESHOLD = -3  # the numbers of two settings, from glibc's malloc.h
_M_ARENA_MAX = -8
_sizes: WeakKeyDictionary[object, int] = WeakKeyDictionary()


class _Kept(NamedTuple):
    result: object
    size: int


class Shelves:
    """Recent results. Large ones have a shelf of their own, so that one of them never pushes out a whole class's.

    The large shelf also gives up its room to running solves. `reserved` is how much of it they have.
    """

    def __init__(self, small: float, large: float) -> None:
        self._small: LRUCache[Hashable, _Kept] = LRUCache(small, getsizeof=attrgetter("size"))
        self._large: LRUCache[Hashable, _Kept] = LRUCache(large, getsizeof=attrgetter("size"))
        self._lock = threading.Lock()

    @property
    def held(self) -> float:
        return self._small.currsize + self._large.currsize

    def get(self, key: Hashable) -> object:
        with self._lock:
            kept = self._small.get(key) or self._large.get(key)
        return kept.result if kept else MISSING

    def put(self, key: Hashable, result: object, reserved: float) -> None:
        size = max(size_of((key, result)), _LEAST_BYTES)
        with self._lock:
            if size <= self._small.maxsize / 2:
                self._small[key] = _Kept(result, size)
            elif size + reserved <= self._large.maxsize:
                self._large[key] = _Kept(result, size)
        self.make_room(reserved)

    def make_room(self, reserved: float) -> None:
        with self._lock:
            while self._large and self._large.currsize + reserved > self._large.maxsize:
                self._large.popitem()


def keep_heap_tight() -> None:
    """Left alone, glibc gives each visitor's thread its own heap, and keeps freed tables of up to 32 MB there."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 2)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 2_000_000)


def release() -> None:
    """Hand back what the compiler or a long solve has freed. A `gc.collect` here would hold up every visitor."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def size_of(result: object) -> int:
    """The bytes that a result keeps alive. What the whole program shares, such as classes and kernels, is left out."""
    total = 0
    seen = set()
    waiting = [result]
    while waiting:
        value = waiting.pop()
        if id(value) in seen or isinstance(value, _SHARED) or _is_kernel(value):
            continue
        seen.add(id(value))
        if isinstance(value, pd.DataFrame | pd.Series):
            total += int(np.sum(value.memory_usage(deep=True)))
        elif isinstance(value, np.ndarray) and not isinstance(value.base, np.ndarray):
            total += value.nbytes
        elif getattr(type(value), "is_measured_once", False):
            total += _remembered_size(value)
        else:
            total += sys.getsizeof(value)
            waiting += _parts(value)
    return total


def _remembered_size(value: object) -> int:
    """For a part that never changes, that many results share, and that is slow to walk."""
    if value not in _sizes:
        _sizes[value] = size_of(vars(value))
    return _sizes[value]


def _is_kernel(value: object) -> bool:
    """numba marks its dispatchers so. Asking numba itself would import it for pages that need no solver."""
    return hasattr(type(value), "__numba__")


def _parts(value: object) -> list[object]:
    if isinstance(value, np.ndarray):
        return [value.base]
    if isinstance(value, FunctionType):  # a page's variables live on in its functions, and a module's are shared
        pages_variables = value.__globals__ if value.__module__ == "__main__" else {}
        return [value.__closure__, *(part for name, part in pages_variables.items() if name != "__builtins__")]
    return gc.get_referents(value)
