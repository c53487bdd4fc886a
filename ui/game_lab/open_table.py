"""The table that is on the screen, and the ways to change it."""

from fractions import Fraction
from typing import NamedTuple

from engine.errors import InvalidInput

from . import shelf
from .parameters import start_at_the_top
from .sharing import Rows
from .shelf import DISCOUNT


class OpenTable(NamedTuple):
    """`name` is an example's or a slot's. `slot` is where changes go, unless this is an example and none is free.

    There is no `discount` while the one that was typed cannot be read.
    """

    name: str
    rows: Rows
    slot: str | None
    discount: Fraction | None

    def change(self, rows: Rows) -> None:
        """An edited example becomes one of the visitor's tables, and takes its discount along."""
        slot = self._require_slot()
        shelf.store(slot, rows)
        if self.name != slot and shelf.open_name() == self.name:
            discount = DISCOUNT.get()
            DISCOUNT.clear()
            shelf.switch_to(slot)
            DISCOUNT.set(discount)

    def replace(self, rows: Rows, discount: str) -> None:
        """Open another table in this one's place, or beside it if this is an example."""
        slot = self._require_slot()
        shelf.store(slot, rows)
        shelf.switch_to(slot)
        DISCOUNT.set(discount)

    def _require_slot(self) -> str:
        if self.slot is None:
            raise InvalidInput(
                f"The Lab holds {shelf.MOST_TABLES} tables of yours, and has no room for another. "
                "Choose one that you no longer need, and press New table."
            )
        return self.slot


def change_discount(typed: str) -> None:
    shelf.checkpoint()
    DISCOUNT.set(typed)
    start_at_the_top()
