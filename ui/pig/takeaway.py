"""What a visitor can take away from a view: its picture, its table, and the Python that makes both."""

import json
import re
from collections.abc import Callable, Mapping
from textwrap import dedent
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from engine import charts, pig
from engine.charts.common import Chart
from ui import layout, saving

from . import dice
from .scenarios import Scenario

_LONGEST_LINE = 60  # characters under a chart's title
_LONGEST_FILE_NAME = 100


class Heading(NamedTuple):
    """What a chart says about itself."""

    title: str
    settings: str
    note: str = "Exact"

    @property
    def lines(self) -> list[str]:
        """The settings and the note: on one line if they fit, and otherwise on two."""
        parts = [part for part in (self.settings, self.note) if part]
        together = " · ".join(parts)
        return [together] if len(together) <= _LONGEST_LINE else parts

    @property
    def file_name(self) -> str:
        """
        >>> Heading("Turns to the target", "d8, to 1,000, hold at 25").file_name
        'pig-turns-to-the-target-d8-to-1000-hold-at-25'
        """
        return _slug(f"pig {self.title} {self.settings}")


class Click(NamedTuple):
    """The arguments of `layout.clickable_chart`."""

    selection: str
    chosen: dict[str, Any]
    on_click: Callable[[dict[str, Any]], object]

    def answer(self, fields: dict[str, Any]) -> None:
        """A click on some other mark, such as a label, lacks the selection's fields and is ignored."""
        if all(fields.get(field) is not None for field in self.chosen):
            self.on_click(fields)


class Program(NamedTuple):
    """A view in Python. Its `code` finds `rules` defined, or else `scenarios`. Given a heading, it leaves a `chart`."""

    setting: pig.Rules | Mapping[str, Scenario]
    code: str
    heading: Heading | None = None


def chart(
    picture: Chart, heading: Heading, table: pd.DataFrame | Callable[[], pd.DataFrame], click: Click | None = None
) -> None:
    """A chart under its heading, with buttons that save it.

    The `table` is its CSV, and must hold all that is drawn: see chart_tables.py. A function is called only on a click.
    """
    picture = charts.titled(picture, heading.title, *heading.lines)
    name = _slug(heading.title)
    with saving.chart_place(name):
        if click:
            layout.clickable_chart(picture, click.selection, click.chosen, click.answer)
        else:
            layout.chart(picture)
        with st.container(horizontal=True, gap="xsmall"):
            saving.chart_buttons(name, heading.file_name)
            layout.download_csv(table, heading.file_name)


def folded_table(
    frame: pd.DataFrame,
    formats: Mapping[str, str] | None = None,
    label: str = "As a table",
    *,
    file_name: str | None = None,
) -> None:
    """A table that says more than its chart's CSV has a download of its own, under a `file_name`."""
    with st.expander(label):
        layout.table(frame, file_name or label, formats=formats, download=file_name is not None)


def in_python(program: Program) -> None:
    """Show the whole program, folded: its imports, its setting, its code and its chart's title."""
    setting, code, heading = program
    lines = ["from rollorhold import charts, pig" if heading else "from rollorhold import pig", ""]
    if isinstance(setting, pig.Rules):
        lines.append(f"rules = {rules_in_python(setting)}")
    else:
        lines += _scenarios_in_python(setting)
    lines += dedent(code).strip().splitlines()
    if heading:
        titles = ", ".join(_literal(line) for line in [heading.title, *heading.lines])
        lines.append(f"charts.titled(chart, {titles})")
    with st.expander("In Python"):
        st.code("\n".join(lines), wrap_lines=True)


def rules_in_python(rules: pig.Rules) -> str:
    """
    >>> rules_in_python(pig.Rules(50, pig.Die.fair(8), safe_first_throw=True))
    'pig.Rules(50, pig.Die.fair(8), safe_first_throw=True)'
    """
    arguments = [str(rules.target)]
    if rules.die != pig.Rules().die:
        arguments.append(_die_in_python(rules.die))
    if rules.last_turn:
        arguments.append("last_turn=True")
    if rules.minimum_bank:
        arguments.append(f"minimum_bank={rules.minimum_bank}")
    if rules.safe_first_throw:
        arguments.append("safe_first_throw=True")
    return f"pig.Rules({', '.join(arguments)})"


def _scenarios_in_python(scenarios: Mapping[str, Scenario]) -> list[str]:
    lines = ["scenarios = {}"]
    for name, scenario in scenarios.items():
        against = f", {scenario.opponents}, {scenario.seat}" if scenario.opponents else ""
        lines.append(f"rules = {rules_in_python(scenario.rules)}")
        lines.append(f"scenarios[{_literal(name)}] = {scenario.python}, rules{against}")
    return [*lines, ""]


def _die_in_python(die: pig.Die) -> str:
    if preset := dice.preset_of(die):
        return f'pig.PRESETS["{preset}"].rules.die'
    if faces := dice.faces_of(die):
        sides, busts = faces
        return f"pig.Die.fair({sides})" if busts == [1] else f"pig.Die.fair({sides}, bust={busts})"
    rows = die.frame().itertuples(index=False)
    outcomes = [f"pig.Outcome({weight}, {points}, pig.Effect.{effect.upper()})" for weight, points, effect in rows]
    return f"pig.Die([{', '.join(outcomes)}])"


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _slug(text: str) -> str:
    unpunctuated = re.sub(r"[,']", "", text.lower())  # so that "1,000" and "turn's" each stay one word
    return "-".join(re.findall(r"[a-z0-9]+", unpunctuated))[:_LONGEST_FILE_NAME]
