"""The tables on offer: the visitor's, each in a slot of the link, and the examples. Each has a discount of its own.

Only the open table is ever replaced. An example stays as it is, and what is made of it goes into a free slot.
A table that is too long for a link stays with the visit, and the link names it. So Back and Undo work for it too.
"""

import hashlib
from dataclasses import dataclass
from typing import ClassVar

from engine.errors import InvalidInput
from ui.state import undo, visit
from ui.state.parameters import OneOf, Parameter, Text

from . import sharing
from .parameters import PLACE, start_at_the_top
from .sharing import Rows

MOST_TABLES = 9
_ROOM_FOR_ONE = 5_000  # characters in the link
_ROOM_FOR_ALL = 7_000  # proxies commonly refuse a request line past 8,000
_MOST_KEPT = 5_000_000  # characters, for the earlier versions of one visitor's long tables


@dataclass(frozen=True)
class _Slot(Parameter[Rows | None]):
    """One of the visitor's tables."""

    title: str
    KEPT: ClassVar[str] = "kept-"

    @property
    def is_kept(self) -> bool:
        """Whether the link holds only the table's label."""
        return (self.text or "").startswith(self.KEPT)

    def parse(self, text: str) -> Rows:
        if not text.startswith(self.KEPT):
            return sharing.unpack(text)
        if text not in _long_tables():
            raise InvalidInput("That table was too long to travel in a link. Load it from its CSV file.")
        return sharing.unpack(_long_tables()[text], is_our_own=True)

    def written(self, value: Rows | None) -> str:
        packed = sharing.pack(value or ())
        taken = sum(len(other.text or "") for other in _SLOTS.values() if other is not self)
        if len(packed) <= min(_ROOM_FOR_ONE, _ROOM_FOR_ALL - taken):
            return packed
        label = self.KEPT + hashlib.sha256(packed.encode()).hexdigest()[:12]
        _keep(label, packed)
        return label


_SLOTS = {
    "own": _Slot("table", None, "Your table"),
    "edited": _Slot("edited", None, "Your table 2"),
    **{f"own{count}": _Slot(f"table{count}", None, f"Your table {count}") for count in range(3, MOST_TABLES + 1)},
}
_OPEN = OneOf("example", next(iter(sharing.EXAMPLES)), options=sharing.EXAMPLES)

DISCOUNT = Text("discount", "")
"""The open table's. Those of the others wait in parameters of their own."""
_WAITING_DISCOUNTS = {name: Text(f"discount_{name}", "") for name in (*_SLOTS, *sharing.EXAMPLES)}


def tables() -> dict[str, Rows]:
    """The rows in each slot that is in use."""
    found = {name: slot.get() for name, slot in _SLOTS.items()}
    return {name: rows for name, rows in found.items() if rows is not None}


def choice(among: dict[str, Rows]) -> OneOf:
    """The parameter that says which table is open: by default, the first of the visitor's."""
    titles = {name: _SLOTS[name].title for name in among} | sharing.EXAMPLES
    return _OPEN.but(default=next(iter(titles)), options=titles)


def open_name() -> str:
    return choice(tables()).get()


def free_slot(among: dict[str, Rows]) -> str | None:
    """The first that holds no rows."""
    return next((name for name in _SLOTS if not among.get(name)), None)


def is_in_link(name: str) -> bool:
    return name not in _SLOTS or not _SLOTS[name].is_kept


def checkpoint() -> None:
    undo.checkpoint(*_SLOTS.values(), _OPEN, DISCOUNT, *_WAITING_DISCOUNTS.values(), *PLACE)


def store(name: str, rows: Rows) -> None:
    """Replace the table in a slot, leaving a way back. Whichever table is open stays open."""
    was_open = open_name()
    checkpoint()
    _SLOTS[name].set(sharing.within_limits(rows))
    choice(tables()).set(was_open)
    start_at_the_top()


def switch_to(name: str) -> None:
    """Open a table with its own discount, and set aside the discount of the one that was open."""
    game = choice(tables())
    _WAITING_DISCOUNTS[game.get()].set(DISCOUNT.get())
    DISCOUNT.set(_WAITING_DISCOUNTS[name].get())
    _WAITING_DISCOUNTS[name].clear()
    game.set(name)
    start_at_the_top()


def _keep(label: str, packed: str) -> None:
    """Make room by forgetting the oldest versions, but never one that is in a slot."""
    kept = _long_tables()
    kept.pop(label, None)
    in_use = {slot.text for slot in _SLOTS.values()}
    earlier = [other for other in kept if other not in in_use]
    while sum(len(kept[other]) for other in earlier) > _MOST_KEPT:
        del kept[earlier.pop(0)]
    kept[label] = packed


def _long_tables() -> dict[str, str]:
    return visit.kept("long tables", dict)
