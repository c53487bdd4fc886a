"""A name for all that a kernel's machine code depends on, and for nothing else.

numba reads a kernel's bytecode, and freezes into the machine code each global value that it uses. So the fingerprint
covers the bytecode and those values, and then does the same for each kernel among them. Comments, docstrings, line
numbers and the rest of the file play no part.

A kernel has no fingerprint if it is made inside a function, or uses a value of a kind that is not known here. Such a
kernel, and each that calls it, is compiled afresh in every process.
"""

import builtins
import dis
import hashlib
import inspect
import sys
from collections.abc import Iterator
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, EllipsisType, FunctionType, ModuleType, NoneType
from typing import Any

import numba
import numpy as np
from numba.extending import is_jitted

from . import sources

_SHOWN_IN_FULL = {NoneType, EllipsisType, bool, int, float, complex, str, bytes, range}  # by repr()
_LIBRARIES = {"numpy", "numba", *sys.stdlib_module_names}  # the cache's key has their versions
_READS_AN_ATTRIBUTE = {"LOAD_ATTR", "LOAD_METHOD"}

_first_digests: dict[FunctionType, str | None] = {}


class _Unknown(Exception):
    """We cannot tell what numba would make of a value."""


def fingerprint(value: object) -> str | None:
    """The same text in every process where `value` compiles to the same code. None if that cannot be promised."""
    try:
        return _digest(_Describer().describe(value))
    except _Unknown:
        return None


def _digest(description: object) -> str:
    return hashlib.sha256(repr(description).encode()).hexdigest()[:20]


class _Describer:
    """Turns values into lists of text and numbers. It describes each function once, however often that is called."""

    def __init__(self) -> None:
        self._digests: dict[FunctionType, str] = {}

    def describe(self, value: Any) -> object:
        if type(value) in _SHOWN_IN_FULL or isinstance(value, np.dtype):
            return repr(value)
        if isinstance(value, Enum):
            return [self._class(type(value)), self.describe(value.value)]
        if isinstance(value, tuple):
            return [self._class(type(value)), *map(self.describe, value)]
        if isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject:
            layout = [_name(type(value)), repr(value.dtype), value.shape, value.strides]
            return [layout, hashlib.sha256(value.tobytes()).hexdigest()]
        if isinstance(value, numba.types.Omitted):  # the type of an argument that was left to its default
            return ["omitted", self.describe(value.value)]
        if isinstance(value, numba.types.Type):
            return _numba_type(value)
        if isinstance(value, type):
            return self._class(value)
        if is_jitted(value):
            options = [self._named(value.targetoptions), self._named(value.locals)]
            return [_name(type(value)), options, self._function(value.py_func)]
        if isinstance(value, np.ufunc) and hasattr(np, value.__name__):
            return ["ufunc", value.__name__]
        if callable(value) and hasattr(value, "__qualname__") and _is_from_a_library(value):
            return _name(value)
        if isinstance(value, FunctionType):
            return [self._function(value), _extension(value)]
        raise _Unknown

    def _named(self, values: dict[str, Any]) -> object:
        return [(name, self.describe(values[name])) for name in sorted(values)]

    def _class(self, kind: Any) -> object:
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            return [_name(kind), kind._fields, self.describe(kind.__new__.__defaults__)]
        if issubclass(kind, Enum):
            values = {name: member.value for name, member in kind.__members__.items()}
            return [_name(kind), issubclass(kind, int), self._named(values)]
        if _is_from_a_library(kind) or issubclass(kind, BaseException):  # an exception is looked up when it is raised
            return _name(kind)
        if issubclass(kind, numba.types.Type):
            return [_name(kind), _extension(kind)]
        raise _Unknown

    def _function(self, function: FunctionType) -> str:
        if function not in self._digests:
            _require_own_name(function)
            self._digests[function] = _name(function)  # what a recursive call finds
            defaults = [self.describe(function.__defaults__), self._named(function.__kwdefaults__ or {})]
            code = _code_digest(function.__code__)
            used = [self.describe(value) for value in _values_used(function)]
            digest = _digest([_name(function), code, defaults, used])
            _require_unchanged(function, digest)
            self._digests[function] = digest
        return self._digests[function]


@cache
def _numba_type(kind: Any) -> object:
    """A type's name leaves out the fields of a named tuple, but its key has them."""
    describer = _Describer()
    return [describer.describe(type(kind)), kind.name, describer.describe(kind.key)]


def _require_own_name(function: FunctionType) -> None:
    """numba links machine code by name. It could mix up two closures of one name that two processes had cached."""
    named = function.__globals__.get(function.__qualname__)
    if function.__closure__ or getattr(named, "py_func", named) is not function:
        raise _Unknown


def _require_unchanged(function: FunctionType, digest: str) -> None:
    """If a program changes a constant as it runs, nobody knows which value the compiled versions hold from then on."""
    if _first_digests.setdefault(function, digest) != digest:
        _first_digests[function] = None
        raise _Unknown


def _name(value: Any) -> str:
    return f"{value.__module__}.{value.__qualname__}"


def _is_from_a_library(value: object) -> bool:
    module = getattr(value, "__module__", None) or ""
    return module.partition(".")[0] in _LIBRARIES


def _extension(value: Any) -> list[str]:
    """numba compiles a plain function or a new type only as its file has taught it to, so all of that file counts."""
    file = getattr(sys.modules.get(value.__module__), "__file__", None)
    programs = sources.with_imports(Path(file)) if file else None
    if programs is None:
        raise _Unknown
    return [_code_digest(program) for program in programs]


def _values_used(function: FunctionType) -> Iterator[object]:
    """What a function takes from outside itself. For `wipes.STEP` that is the number, and not the whole module."""
    for name, *attributes in _names_read(function.__code__):
        value = function.__globals__.get(name, vars(builtins).get(name))
        for attribute in attributes:
            if isinstance(value, ModuleType):
                value = getattr(value, attribute, None)
        yield value


@cache
def _names_read(code: CodeType) -> list[list[str]]:
    """Each reading of a global name, with the attributes that follow it: ["np", "linalg", "solve"]."""
    readings: list[list[str]] = []
    is_reading = False
    for instruction in _instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            readings.append([instruction.argval])
            is_reading = True
        elif is_reading and instruction.opname in _READS_AN_ATTRIBUTE:
            readings[-1].append(instruction.argval)
        else:
            is_reading = False
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            readings += _names_read(constant)
    return readings


@cache
def _code_digest(code: CodeType) -> str:
    """Constants count by value and not by their place in the code's table, where a docstring comes first."""
    steps = []
    for instruction in _instructions(code):
        argument: object = instruction.arg
        if instruction.arg is not None and instruction.opcode in dis.hasconst:
            argument = _constant(code.co_consts[instruction.arg])
        steps.append((instruction.opcode, argument))
    names = [code.co_names, code.co_varnames, code.co_freevars, code.co_cellvars]
    parameters = [code.co_argcount, code.co_kwonlyargcount, code.co_flags & inspect.CO_VARARGS]
    return _digest([steps, names, parameters, code.co_exceptiontable])


def _constant(value: object) -> object:
    if isinstance(value, CodeType):
        return ["code", _code_digest(value)]
    if isinstance(value, frozenset):  # its order differs from one process to the next
        return ["set", *sorted(map(repr, value))]
    return repr(value)


@lru_cache(maxsize=1)  # the two readers above ask one after the other
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return [instruction for instruction in dis.get_instructions(code) if instruction.opname != "EXTENDED_ARG"]
