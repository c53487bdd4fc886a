"""The tab "The die": its table of outcomes, files, a dice builder and the presets."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine import pig
from engine.charts import pig_house
from engine.errors import REFUSALS
from engine.pig import rules_from_file, rules_to_toml, table_to_csv
from ui import chart, controls, layout, uploads, words
from ui.pig import rules_in_links, scenarios
from ui.pig.dice import NamedDie
from ui.pig.parameters import BUST, SIDES
from ui.share import Heading
from ui.state import typeahead, undo, widgets

from . import builder
from .draft import Draft, Row, Rows, draft_for, with_table

_ABOUT_THE_TABLE = (
    "Weights may be counts, fractions (1/6) or percentages. An effect is add, bust, force, halve or wipe."
)
_METHOD = """
A die is a table of outcomes, whose weights are scaled to sum to 1.

- **add** adds its points to the turn total. They may be 0, but nobody may hold on a total of 0.
- **force** adds its points too, and the player must then throw again, even past the target.
- **bust** ends the turn, and banks its own points (usually 0) in place of the turn total.
- **halve** ends the turn, and banks half the turn total, rounded down.
- **wipe** ends the turn, and returns the score to 0.

A turn always starts with a throw, and only banked points win. The link to this page holds the rules.
"""


def show(rules: pig.Rules, panel: DeltaGenerator) -> None:
    draft = draft_for(rules)
    mistake = _mistake(rules, draft.rows)
    layout.finding(_finding(rules.die, is_sound=not mistake))
    picture, editor = st.columns(2)
    with picture:
        heading = Heading("One throw", scenarios.die_name(rules.die))
        chart.show(pig_house.outcomes(rules.die), heading, partial(pig_house.outcome_chances, rules.die))
    with editor:
        st.markdown("**Change its outcomes**")
        _editor(draft)
        with st.container():
            if mistake:
                st.error(words.plain(mistake), icon=":material/block:")
        st.caption(_ABOUT_THE_TABLE)
        _files(rules, draft, is_sound=not mistake)
    builder.show(draft)
    _presets(draft)
    layout.method(_METHOD)


def _finding(die: pig.Die, *, is_sound: bool) -> str:
    ending = sum(outcome.weight for outcome in die.failing)
    points = sum(outcome.weight * outcome.points for outcome in die.outcomes)
    standing = "These rules now drive every Pig page." if is_sound else "That die stays until the table is put right."
    return (
        f"A throw ends the turn **{words.percent(float(ending))}** of the time, and scores "
        f"**{words.number(float(points))} points** on average (exact). {standing}"
    )


def _presets(draft: Draft) -> None:
    def use(name: str) -> None:
        preset = NamedDie.from_preset(name)
        address = rules_in_links.with_die(preset)
        if name == "pig":  # the preset has six sides and busts on 1, whatever the sidebar has made of it
            address.pop(SIDES.name, None)
            address.pop(BUST.name, None)
        draft.start_again(preset.die, address)

    if inside := layout.folded("Presets"):
        for name, preset in pig.PRESETS.items():
            with inside.container(horizontal=True, vertical_alignment="center", wrap=False):
                controls.button(preset.name, f"use_{name}", partial(use, name), width=150)
                st.caption(preset.description)


def _mistake(rules: pig.Rules, rows: Rows) -> str:
    try:
        with_table(rules, rows)
    except REFUSALS as refusal:
        return str(refusal)
    return ""


def _editor(draft: Draft) -> None:
    binding: widgets.Binding[Rows] = widgets.bind(
        "outcomes",
        draft.rows,
        draft.edit,
        forgets=True,
        read=lambda changes: _edited(binding.first, changes),
    )
    columns = {
        "weight": st.column_config.TextColumn("Weight", max_chars=200),
        "points": st.column_config.TextColumn("Points", max_chars=20),
        "effect": st.column_config.TextColumn("Effect", max_chars=20),  # a list to pick from would drop a pasted Bust
    }
    frame = pd.DataFrame(binding.first, columns=list(Row._fields), dtype="string")
    typeahead.container().data_editor(
        frame, key=binding.key, num_rows="dynamic", hide_index=True, column_config=columns, placeholder=""
    )


def _edited(rows: Rows, changes: dict[str, Any]) -> Rows:
    """The editor reports all its changes against the rows that it was opened with."""
    deleted = set(changes["deleted_rows"])
    edited = []
    for place, row in enumerate(rows):
        if place not in deleted:
            edited.append(_with_cells(row, changes["edited_rows"].get(place, {})))
    added = [_with_cells(Row(), cells) for cells in changes["added_rows"]]
    return (*edited, *added)


def _with_cells(row: Row, cells: dict[str, Any]) -> Row:
    """A cell that was emptied is reported as None."""
    typed = {column: str(text or "") for column, text in cells.items() if column in Row._fields}
    return row._replace(**typed)


def _files(rules: pig.Rules, draft: Draft, *, is_sound: bool) -> None:
    def open_file(name: str, data: bytes) -> None:
        try:
            opened = rules_from_file(name, data, rules_in_links.in_force())
            draft.start_again(opened.die, rules_in_links.rewritten(opened))
        except REFUSALS as refusal:
            draft.refused_file = f"{name[:60]} was not opened. {refusal}"

    with st.container(horizontal=True):
        if is_sound:
            layout.download("Save rules (TOML)", rules_to_toml(rules), "rules.toml", "application/toml")
        else:
            st.button("Save rules (TOML)", "unsaved", disabled=True, icon=":material/download:")
        layout.download("Save table (CSV)", table_to_csv(draft.rows), "die.csv", "text/csv")
        uploads.opener("Open rules or a table", "rules_file", open_file)
        controls.button(
            "Undo",
            "undo_rules",
            draft.step_back,
            icon=":material/undo:",
            disabled=not undo.is_possible(),
            help="Go back to the table that a preset, a file or the builder replaced.",
        )
    if draft.refused_file:
        st.error(words.plain(draft.refused_file), icon=":material/block:")
        draft.refused_file = ""
