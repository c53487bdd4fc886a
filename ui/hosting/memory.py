"""The server's memory: results kept within a bound in bytes, and freed memory handed back to a small host."""

import ctypes
import platform
import sys
import threading
from collections.abc import Hashable
from contextlib import suppress
from operator import itemgetter
from types import FunctionType, ModuleType

import numpy as np
import pandas as pd
from cachetools import LRUCache
from llvmlite import binding as llvm

from engine.budget import Budget

MISSING = object()
_LEAST_BYTES = 100_000  # that a result counts for, which bounds their number too
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


class Shelves:
    """Recent results. Large ones have a shelf of their own, so that one of them never pushes out a whole class's.

    The running heavy solve reserves its memory on the large shelf.
    """

    def __init__(self, small: float, large: float) -> None:
        self._small: LRUCache[Hashable, tuple[object, int]] = LRUCache(small, itemgetter(1))
        self._large: LRUCache[Hashable, tuple[object, int]] = LRUCache(large, itemgetter(1))
        self._reserved, self._lock = 0.0, threading.Lock()

    @property
    def held(self) -> float:
        return self._small.currsize + self._large.currsize

    def get(self, key: Hashable) -> object:
        with self._lock:
            return (self._small.get(key) or self._large.get(key) or (MISSING,))[0]

    def put(self, key: Hashable, result: object) -> None:
        size = max(size_of((key, result), set()), _LEAST_BYTES)
        with self._lock:
            if size <= self._small.maxsize / 2:
                self._small[key] = result, size
            elif size + self._reserved <= self._large.maxsize:
                self._large[key] = result, size
                self._make_room()

    def reserve(self, amount: float) -> None:
        with self._lock:
            self._reserved = max(amount, self._reserved)
            self._make_room()

    def unreserve(self) -> None:
        self._reserved = 0.0

    def _make_room(self) -> None:
        while self._large and self._large.currsize + self._reserved > self._large.maxsize:
            self._large.popitem()


def keep_heap_tight() -> None:
    """Left alone, glibc gives each visitor's thread its own heap, and keeps freed tables of up to 32 MB there."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 2)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 2_000_000)


def mend_compiler_leak() -> None:
    """llvmlite's pass managers inherit an empty clean-up ahead of their own: over 100 MB, once all kernels compile."""
    with suppress(AttributeError):  # a later llvmlite, laid out differently
        for manager in (llvm.ModulePassManager, llvm.FunctionPassManager):
            if manager._dispose is llvm.ffi.ObjectRef._dispose:
                manager._dispose = llvm.NewPassManager._dispose


def release() -> None:
    """Hand back what the compiler or a long solve has freed. A `gc.collect` here would hold up every visitor."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def size_of(value: object, seen: set[int]) -> int:
    """The bytes that a result keeps alive."""
    if id(value) in seen or isinstance(value, type | ModuleType | FunctionType | Budget):
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return size_of(value.base, seen) if isinstance(value.base, np.ndarray) else value.nbytes
    if isinstance(value, pd.DataFrame):
        return int(value.memory_usage(deep=True).sum())
    if isinstance(value, dict):
        parts = [*value, *value.values()]
    elif isinstance(value, list | tuple | set | frozenset):
        parts = list(value)
    else:
        slots = [getattr(value, name, None) for name in getattr(value, "__slots__", ())]
        parts = [*getattr(value, "__dict__", {}).values(), *slots]
    return sys.getsizeof(value) + sum(size_of(part, seen) for part in parts)
