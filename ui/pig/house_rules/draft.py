"""The outcome table as the visitor typed it, mistakes and all. The link holds only the last die that made sense."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine import pig
from engine.errors import REFUSALS
from ui.pig import rules_in_links
from ui.pig.parameters import RULES
from ui.state import parameters, undo, visit
from ui.state.visit import Address


class Row(NamedTuple):
    weight: str = ""
    points: str = ""
    effect: str = ""


Rows = tuple[Row, ...]


@dataclass
class Draft:
    """The `rows` on the screen, and the `die` that is in force beside them.

    Undo brings back only the link's die. So rows that were typed are `set_aside` under their die, and return with it.
    """

    die: pig.Die
    rows: Rows
    set_aside: dict[pig.Die, Rows] = field(default_factory=dict)
    refused_file: str = ""  # why, until it has been shown

    def edit(self, rows: Rows) -> None:
        """A table without a mistake takes effect at once. One with a mistake leaves the rules as they were."""
        with suppress(*REFUSALS):
            rules = with_table(rules_in_links.in_force(), rows)
            rules_in_links.adopt(rules)
            self.die = rules.die
        self.rows = rows

    def start_again(self, die: pig.Die, address: Address) -> None:
        """Show a fresh table of this die, and take up the rules in the `address` that holds it."""
        if address != parameters.saved(RULES) or self.rows != _rows_of(die):
            rules_in_links.replace(address)
            self._show(die, _rows_of(die))

    def step_back(self) -> None:
        undo.step_back()
        self._return_to(rules_in_links.in_force().die)

    def follow(self, die: pig.Die) -> None:
        """The sidebar, another page or Back may have changed the die."""
        if die != self.die:
            self._return_to(die)

    def _return_to(self, die: pig.Die) -> None:
        self._show(die, self.set_aside.pop(die, _rows_of(die)))

    def _show(self, die: pig.Die, rows: Rows) -> None:
        if self.rows != _rows_of(self.die):
            self.set_aside[self.die] = self.rows
        self.die, self.rows = die, rows


def draft_for(rules: pig.Rules) -> Draft:
    draft = visit.kept("outcome table", lambda: Draft(rules.die, _rows_of(rules.die)))
    draft.follow(rules.die)
    return draft


def with_table(rules: pig.Rules, rows: Rows) -> pig.Rules:
    """These rules with the die that the rows describe. Blank rows are skipped, but keep their numbers."""
    filled = []
    for number, row in enumerate(rows, start=1):
        if any(cell.strip() for cell in row):
            filled.append((f"Row {number}", row._asdict()))
    return replace(rules, die=pig.die_from_rows(filled))


def _rows_of(die: pig.Die) -> Rows:
    outcomes = die.frame().itertuples(index=False)
    return tuple(Row(str(weight), str(points), str(effect)) for weight, points, effect in outcomes)
