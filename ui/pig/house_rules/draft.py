"""The outcome table as the visitor typed it, mistakes and all, and the way back from whatever replaces it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine import pig
from engine.errors import REFUSALS
from engine.pig import die_from_rows
from ui.pig import rules_in_links, sidebar
from ui.pig.parameters import PIG_RULES
from ui.state import link, visit

_MOST_STEPS = 20


class Row(NamedTuple):
    weight: str = ""
    points: str = ""
    effect: str = ""


Rows = tuple[Row, ...]


class _Step(NamedTuple):
    rules: pig.Rules
    parameters: dict[str, str | None]
    rows: Rows


@dataclass
class Draft:
    """`shown` is the table on the screen, with the rules that were in force beside it."""

    shown: _Step
    earlier: list[_Step] = field(default_factory=list)
    refused_file: str = ""  # why, until it has been shown

    @property
    def rows(self) -> Rows:
        return self.shown.rows

    def edit(self, rows: Rows) -> None:
        """A table without a mistake takes effect at once. One with a mistake leaves the rules as they were."""
        rules = in_force(self.shown.rules)
        with suppress(*REFUSALS):
            rules = with_table(rules, rows)
            sidebar.adopt(rules)
        self.shown = _step(rules, rows)

    def replace(self, change: Callable[[pig.Rules], pig.Rules], preset: str | None = None) -> None:
        """Change the rules in force, and show their die. A `preset` is named, since two may have the same die."""
        before = _step(in_force(self.shown.rules), self.rows)
        rules = change(before.rules)
        if preset:
            link.write(die=None if preset == "pig" else preset, sides=None, bust=None)
        sidebar.adopt(rules)
        self._move_on(before, _step(rules))

    def undo(self) -> None:
        if self.earlier:
            link.write(**self.earlier[-1].parameters)
            self.shown = self.earlier.pop()

    def follow(self, rules: pig.Rules) -> None:
        """The sidebar, another page or Back may have changed the die."""
        if rules.die == self.shown.rules.die:
            self.shown = _step(rules, self.rows)
        else:
            self._move_on(self.shown, _step(rules))

    def _move_on(self, before: _Step, after: _Step) -> None:
        self.shown = after
        if before != after:
            self.earlier = [*self.earlier, before][-_MOST_STEPS:]


def draft_for(rules: pig.Rules) -> Draft:
    draft = visit.kept("outcome table", lambda: Draft(_step(rules)))
    draft.follow(rules)
    return draft


def with_table(rules: pig.Rules, rows: Rows) -> pig.Rules:
    filled = [(f"Row {number}", row._asdict()) for number, row in enumerate(rows, start=1) if "".join(row).strip()]
    return replace(rules, die=die_from_rows(filled))


def in_force(as_drawn: pig.Rules) -> pig.Rules:
    """The rules for a button to act on. The link may have changed since the page was drawn."""
    with suppress(*REFUSALS):
        return rules_in_links.read(link.whole())
    return as_drawn


def _step(rules: pig.Rules, rows: Rows | None = None) -> _Step:
    if rows is None:
        rows = tuple(Row(*map(str, cells)) for cells in rules.die.frame().itertuples(index=False))
    return _Step(rules, {name: link.text(name) for name in PIG_RULES}, rows)
