"""The turns that were explored last, so that another target or aim need not explore them again."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from typing import Generic, NamedTuple, TypeVar, cast

from cachetools import LRUCache

from .snapshot import Snapshot, snapshot_of

Result = TypeVar("Result")


class _Known(NamedTuple, Generic[Result]):
    turn: object  # kept alive, so that no other object takes its id
    snapshot: Snapshot
    result: Result


class Remembered(Generic[Result]):
    """Results whose sizes add up to `most`. A larger one is kept alone."""

    def __init__(self, most: int, size_of: Callable[[Result], int]) -> None:
        self._known: LRUCache[Hashable, _Known[Result]] = LRUCache(most, lambda known: min(size_of(known.result), most))
        self._lock = threading.Lock()

    def get(self, turn: object, work_out: Callable[[], Result]) -> Result:
        key = _key(turn)
        with self._lock:
            known = self._known.get(key)
        if known and _is_still_true(known, turn):
            return known.result

        before = snapshot_of(turn)
        result = work_out()
        # What the work itself changes is only the turn's own notes, such as a memo.
        unchanged = dict(before.items() & snapshot_of(turn, only=before).items())
        with self._lock:
            self._known[key] = _Known(turn, unchanged, result)
        return result


def _key(turn: object) -> Hashable:
    """Equal frozen dataclasses share a result. Any other turn has its own."""
    try:
        hash(turn)
    except TypeError:
        return id(turn)
    return cast(Hashable, turn) if is_dataclass(turn) else id(turn)


def _is_still_true(known: _Known[Result], turn: object) -> bool:
    if snapshot_of(known.turn, only=known.snapshot) != known.snapshot:
        return False
    if turn is known.turn or not is_dataclass(turn):
        return True
    compared = {field.name for field in fields(turn) if field.compare}
    others = ({field.name for field in fields(turn)} | getattr(turn, "__dict__", {}).keys()) - compared
    return snapshot_of(turn, only=others & known.snapshot.keys()).items() <= known.snapshot.items()
