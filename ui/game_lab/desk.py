"""Choose, load and save the table that is open."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine.errors import REFUSALS
from engine.lab import Mistakes, UnclearCommas, build_game, read_table, with_plain_kind, write_table
from ui import controls, layout, words
from ui.state import link, undo, visit, widgets

from . import sharing, shelf
from .sharing import Rows


class OpenTable(NamedTuple):
    """`name` is an example's or a slot's, and `slot` is where changes to these rows go."""

    name: str
    rows: Rows
    slot: str

    def change(self, rows: Rows) -> None:
        shelf.store(self.slot, rows)
        if self.name != self.slot:
            shelf.show(self.slot)
        _refusal().clear()


@dataclass
class _Refusal:
    """Why the last file was not loaded, and its rows if they could be read at all."""

    reasons: tuple[str, ...] = ()
    rows: Rows = ()

    def clear(self) -> None:
        self.reasons, self.rows = (), ()


def choose_table() -> OpenTable:
    tables = shelf.tables()
    options = {name: shelf.SLOTS[name].title for name in tables} | sharing.EXAMPLES
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="desk"):
        name = controls.choice("Game", "example", options, style="select", on_change=_start_at_the_top)
        rows = tables[name] if name in tables else sharing.example(name)
        controls.button("New table", "new_table", partial(_adopt, ()), icon=":material/add:")
        with st.popover("Load CSV", icon=":material/upload:"):
            key = widgets.bind("upload", None, _load).key
            st.file_uploader(f"A table of up to {sharing.MAX_ROWS:,} rows", ["csv", "tsv", "txt"], key=key)
        layout.download("Save CSV", lambda: "\ufeff" + write_table(rows), "game.csv", "text/csv")
        controls.button("Undo", "undo", undo.step_back, icon=":material/undo:", disabled=not undo.is_possible())
    with st.container():
        if not shelf.is_in_link(name):
            st.info("This table is too long to travel in the link, so a reload would lose it. Save it as CSV.")
        _show_refusal()
    slot = name if name in tables else shelf.EDITED if shelf.OWN in tables else shelf.OWN
    return OpenTable(name, rows, slot)


def show_mistakes(table: OpenTable, mistakes: Mistakes) -> None:
    """Say why the open table cannot be solved, and offer the answers to a question about it."""
    if not table.rows:
        st.info("Type a row for each move or outcome. The first row's position is the start of the game.")
        return
    _list_mistakes(mistakes.args, "The table cannot be solved yet.")
    if isinstance(mistakes, UnclearCommas):
        with st.container(horizontal=True):
            for label, key, mark in (
                ("They are two players' payoffs", "pairs", " "),
                ("They are decimals", "point", "."),
            ):
                rewritten = tuple(row._replace(payoffs=row.payoffs.replace(",", mark)) for row in table.rows)
                controls.button(label, key, partial(_change_if_current, table, rewritten))


def _change_if_current(table: OpenTable, rows: Rows) -> None:
    """If a cell was edited just before the press, keep that edit, and ask the question again."""
    if shelf.tables().get(table.name) == table.rows:
        table.change(rows)


def _start_at_the_top(_: str) -> None:
    link.write(step=None, cut=None, focus=None)


def _adopt(rows: Rows) -> None:
    shelf.store(shelf.OWN, rows)
    shelf.show(shelf.OWN)
    _refusal().clear()
    if not rows:
        link.write(view=None)  # Stepping folds the editor away.


def _load(file: UploadedFile | None) -> None:
    """Open the uploaded file. One with mistakes does not replace the table unless the visitor says so."""
    if file is None:
        return
    rows: Rows = ()
    try:
        lines = read_table(file.getvalue(), sharing.MAX_ROWS)
        rows = sharing.within_limits(map(with_plain_kind, lines.values()))
        build_game(lines)
    except REFUSALS as error:
        _refusal().reasons = error.args if isinstance(error, Mistakes) else (str(error),)
        _refusal().rows = rows
    else:
        _adopt(rows)


def _show_refusal() -> None:
    refusal = _refusal()
    if refusal.reasons:
        _list_mistakes(refusal.reasons, "The file was not loaded, and your table is as it was.")
        with st.container(horizontal=True):
            if refusal.rows:
                controls.button("Load it anyway, and fix it here", "load_anyway", partial(_adopt, refusal.rows))
            controls.button("Dismiss", "dismiss", refusal.clear)


def _list_mistakes(mistakes: tuple[str, ...], heading: str) -> None:
    st.error("\n".join([heading, "", *(f"- {words.plain(mistake)}" for mistake in mistakes)]), icon=":material/edit:")


def _refusal() -> _Refusal:
    return visit.kept("refused table", _Refusal)
