"""The strategies on offer, by the names that links use, and engine calls that take those names.

Calls are remembered by name and not by strategy, so that a remembered answer keeps no solution's tables alive.
"""

import warnings
from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st

from engine import pig
from engine.budget import Budget, Progress
from engine.estimate import Estimate
from engine.pig import Audit, RoundRobin, strategy_named
from ui.state.parameters import Text, Whole
from ui.views.programs import literal

from . import opened_tables


class _Own(NamedTuple):
    """One of the visitor's own strategies, and the link parameters that describe it."""

    number: str  # empty for the first
    title: Text
    base: Whole
    per: Whole
    race: Whole

    @classmethod
    def numbered(cls, number: str) -> "_Own":
        return cls(
            number,
            title=Text(f"title{number}", ""),
            base=Whole(f"base{number}", 22, low=1, high=100),
            per=Whole(f"per{number}", 5, low=0, high=40),
            race=Whole(f"race{number}", 80, low=0, high=pig.MAX_TARGET),
        )

    @property
    def usual_title(self) -> str:
        return f"Your own {self.number}".strip()

    def ask(self, rules: pig.Rules) -> pig.KeepPace:
        with st.expander(f"Your own strategy {self.number}".strip(), expanded=True):
            self.title.box("Name", placeholder=self.usual_title)
            base = self.base.slider("Hold at")
            per = self.per.slider("Plus 1 for each … points behind", help="0 ignores the deficit.")
            race_from = self.race.but(default=4 * rules.target // 5, high=rules.target).slider(
                "Go for the target from", help="Once any player has this score, roll until you win or bust."
            )
        return pig.KeepPace(base=base, per=per, race_from=race_from)


_OWN = {f"own{number}": _Own.numbered(number) for number in ("", "2", "3", "4")}
_LONGEST_NAME = 24
_TOTALS = range(1, 101)
OPTIONS = {
    "optimal": "Optimal",
    "keep-pace": str(pig.KeepPace()),
    "fewest-turns": "Fewest turns",
    **{name: own.usual_title for name, own in _OWN.items()},
    **{f"hold-{total}": str(pig.HoldAt(total)) for total in _TOTALS},
    **{f"throws-{throws}": str(pig.HoldAfter(throws)) for throws in range(1, 21)},
}
_IN_PYTHON = {
    "optimal": "pig.solve_race(rules)",
    "keep-pace": "pig.KeepPace()",
    "fewest-turns": "pig.solve_solitaire(rules)",
}


@dataclass(frozen=True)
class Field:
    """Strategies by name. `own` pairs each of the visitor's own names with its strategy, and `tables` with its file."""

    rules: pig.Rules
    names: tuple[str, ...]
    own: tuple[tuple[str, pig.KeepPace], ...] = ()
    tables: tuple[tuple[str, opened_tables.Opened], ...] = ()

    def strategies(self, budget: Budget) -> list[pig.Strategy | pig.Table]:
        made: dict[str, pig.Strategy | pig.Table] = dict(self.own)
        made |= {name: opened.table for name, opened in self.tables}
        for name in self.names:
            if name not in made:
                made[name] = strategy_named(name, self.rules, budget)
        return [made[name] for name in self.names]

    def in_python(self) -> list[str]:
        """Each strategy as an expression, which may use `rules`."""
        made = {name: _own_in_python(own) for name, own in self.own}
        made |= {name: f'pig.read_table(open({literal(each.file_name)}, "rb").read())' for name, each in self.tables}
        return [made.get(name) or _named_in_python(name) for name in self.names]


def _own_in_python(own: pig.KeepPace) -> str:
    return f"pig.KeepPace(base={own.base}, per={own.per}, race_from={own.race_from})"


def _named_in_python(name: str) -> str:
    if name in _IN_PYTHON:
        return _IN_PYTHON[name]
    kind, _, number = name.partition("-")
    return f"pig.HoldAt({number})" if kind == "hold" else f"pig.HoldAfter({number})"


def titles(minimum_bank: int = 0) -> dict[str, str]:
    """`OPTIONS`, with the visitor's own strategies and tables under the names that they gave. No two are alike.

    A threshold below the minimum to bank says where it really holds.
    """
    named = dict(OPTIONS)
    for total in _TOTALS:
        if total < minimum_bank:
            named[f"hold-{total}"] = f"{pig.HoldAt(minimum_bank)} in place of {total}"
    for name, own in _OWN.items():
        title = " ".join(own.title.get().split())[:_LONGEST_NAME]
        if title in named.values():
            title += f" ({own.usual_title.lower()})"
        if title:
            named[name] = title
    tables = {}
    for name, opened in opened_tables.tables().items():
        tables[name] = f"{opened.title} (a table)" if opened.title in named.values() else opened.title
    return tables | named


def chosen(rules: pig.Rules, names: list[str]) -> Field:
    """Draw the controls of each of the visitor's own strategies that is among the names."""
    strategies = [(name, own.ask(rules)) for name, own in _OWN.items() if name in names]
    tables = [(name, opened) for name, opened in opened_tables.tables().items() if name in names]
    return Field(rules, tuple(names), tuple(strategies), tuple(tables))


def strategy(field: Field, *, budget: Budget, progress: Progress) -> pig.Strategy | pig.Table:
    return field.strategies(budget)[0]


def round_robin(
    field: Field, labels: tuple[str, ...], scores: tuple[int, ...], *, budget: Budget, progress: Progress
) -> RoundRobin:
    warnings.filterwarnings("ignore", module=__name__)  # the page names those left out, and the server's log must not
    entries = dict(zip(labels, field.strategies(budget), strict=True))
    return pig.round_robin(entries, field.rules, scores=scores, budget=budget, progress=progress)


def audit(field: Field, *, budget: Budget, progress: Progress) -> Audit:
    return pig.audit(field.strategies(budget)[0], field.rules, budget=budget, progress=progress)


def exact_table(field: Field, scores: tuple[int, ...], *, budget: Budget, progress: Progress) -> tuple[float, ...]:
    return pig.match(field.strategies(budget), field.rules, budget=budget).chances(scores, progress=progress)


def simulated_table(
    field: Field, scores: tuple[int, ...], games: int, seed: int, *, budget: Budget, progress: Progress
) -> tuple[Estimate, ...]:
    seated = field.strategies(budget)
    return pig.simulate_match(
        seated, field.rules, scores=scores, games=games, seed=seed, budget=budget, progress=progress
    )
