"""Tell whether a turn has changed since it was explored, as it may in a notebook.

A snapshot has a digest of each thing that `node` could read: the turn's attributes, and the variables that its methods
name, directly or through other functions.
"""

import hashlib
import inspect
import io
import pickle
from collections.abc import Collection, Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

Snapshot = dict[str, bytes]


def snapshot_of(turn: object, only: Collection[str] | None = None) -> Snapshot:
    things = _attributes(turn)
    things |= _variables(things.values())
    return {name: _digest(thing) for name, thing in things.items() if only is None or name in only}


def _attributes(turn: object) -> dict[str, Any]:
    """No property is run."""
    members = {name: member for name, member in inspect.getmembers_static(turn) if not name.startswith("__")}
    slots = {name: getattr(turn, name, None) for name, member in members.items() if inspect.ismemberdescriptor(member)}
    return members | slots


def _variables(attributes: Collection[Any]) -> dict[str, Any]:
    found = {}
    functions = [function for attribute in attributes if (function := _function_behind(attribute))]
    modules = {function.__module__ for function in functions}  # a library's functions do not change
    for function in functions:  # the list grows as it is read
        for name, value in _named_by(function):
            found[f"{function.__qualname__}: {name}"] = value
            called = _function_behind(value)
            if called and called.__module__ in modules and called not in functions:
                functions.append(called)
    return found


def _function_behind(thing: Any) -> FunctionType | None:
    for wrapper in ("__func__", "fget", "func", "__wrapped__"):  # of a method, a property, a partial and a cache
        if callable(thing) or isinstance(thing, property | classmethod):
            thing = getattr(thing, wrapper, thing)
    return thing if isinstance(thing, FunctionType) else None


def _named_by(function: FunctionType) -> Iterator[tuple[str, Any]]:
    for name in _names_in(function.__code__):
        if name in function.__globals__:
            yield name, function.__globals__[name]
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            yield name, cell.cell_contents


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


class _Writer(pickle.Pickler):
    """It writes out all that an object holds. Nothing is ever read back."""

    def reducer_override(self, thing: Any) -> Any:
        is_code = isinstance(thing, type | FunctionType | ModuleType | property) and thing is not int
        return (int, (id(thing),)) if is_code else NotImplemented


def _digest(thing: object) -> bytes:
    written = io.BytesIO()
    try:
        _Writer(written).dump(thing)
    except Exception:  # it holds something that has no contents to write, such as a lock
        return str(id(thing)).encode()
    return hashlib.sha256(written.getbuffer()).digest()
