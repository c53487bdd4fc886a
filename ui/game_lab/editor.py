"""The table as a grid that the visitor can type in."""

from contextlib import suppress
from typing import Any, cast

import pandas as pd
import streamlit as st

from engine import lab
from engine.errors import InvalidInput
from engine.lab import COLUMNS, FileRows, Row
from ui import words
from ui.state import typeahead, widgets

from . import desk, sharing
from .open_table import OpenTable
from .sharing import Rows
from .shelf import DISCOUNT

Grid = tuple[Row | None, ...]
"""The rows on the screen, with None where one has been deleted."""

# The editor's own line for a new row ignores letters, and the rows that it adds have no number to report mistakes by.
_SPARE_ROWS = (Row(),) * 200
_HEADINGS = {
    "position": ("Position", "Its name. The first row's position is the start. Blank continues the row above."),
    "kind": ("Kind", "One of choice, chance, reward and terminal."),  # a list to pick from would drop a pasted Choice
    "player": ("Player", "Who chooses, counted from 1."),
    "move_or_probability": ("Move or chance", "A move's name, or a probability such as 1/6, 0.25 or 25%."),
    "next_position": ("Next position", "Where this row leads."),
    "payoffs": ("Payoffs", "What this row pays, if anything: one number for each player, with spaces between."),
}


def edit(table: OpenTable, *, is_folded: bool) -> None:
    def store(grid: Grid) -> None:
        rows = _trimmed(tuple(row for row in grid if row is not None))
        pasted = _under_header(rows)
        if not pasted:
            desk.edit(table, rows)
            return
        desk.edit(table, tuple(pasted.values()))
        if pasted.discount:
            DISCOUNT.set(lab.written(pasted.discount))

    # A grid with a gap is never equal to the rows that were stored, so a new editor takes over and renumbers them.
    binding: widgets.Binding[Grid] = widgets.bind(
        "editor",
        _trimmed(table.rows),
        store,
        options=is_folded,
        forgets=True,
        read=lambda changes: _edited(cast(Rows, binding.first) + _SPARE_ROWS, changes),
    )
    shown = cast(Rows, binding.first) + _SPARE_ROWS
    title = f"The table ({words.count(len(table.rows), 'row')})"
    with st.expander(title) if is_folded else st.container():
        st.caption("The first row is the start.")  # This also keeps the grid's toolbar off the buttons above.
        typeahead.container().data_editor(
            pd.DataFrame(shown, pd.RangeIndex(1, len(shown) + 1), list(COLUMNS), dtype="string"),
            key=binding.key,
            num_rows="dynamic",
            column_config=_columns(),
            hide_index=False,
            placeholder="",
            height=283,
        )


def _columns() -> dict[str, Any]:
    columns: dict[str, Any] = {
        name: st.column_config.TextColumn(heading, help=hint, max_chars=sharing.MAX_CELL)
        for name, (heading, hint) in _HEADINGS.items()
    }
    columns["_index"] = st.column_config.NumberColumn("Row", width=45, disabled=True)
    return columns


def _edited(rows: Rows, changes: dict[str, Any]) -> Grid:
    """The editor reports all its changes against the rows that it was opened with."""

    def changed(row: Row, cells: dict[str, object]) -> Row:
        return row._replace(**{name: str(cells[name] or "") for name in COLUMNS if name in cells})

    grid: list[Row | None] = list(rows)
    for place, cells in changes["edited_rows"].items():
        grid[place] = changed(rows[place], cells)
    for place in changes["deleted_rows"]:
        grid[place] = None
    grid += [changed(Row(), cells) for cells in changes["added_rows"]]
    return _trimmed(tuple(grid))


def _under_header(rows: Rows) -> FileRows | None:
    """A table that was pasted with its header, which may be a textbook's, is read as its file would be."""
    with suppress(InvalidInput):
        if len(rows) > 1 and rows[0].kind.strip().lower() in ("kind", "action", "a"):
            return lab.read_table(pd.DataFrame(rows).to_csv(header=False, index=False))
        if len(rows) > 1 and all(row == Row(row.position) for row in rows):  # the grid splits a paste only at tabs
            return lab.read_table("\n".join(row.position for row in rows))
    return None


def _trimmed(rows: tuple[Any, ...]) -> tuple[Any, ...]:
    """Without the blank rows at the end."""
    last = max((place for place, row in enumerate(rows) if row != Row()), default=-1)
    return rows[: last + 1]
