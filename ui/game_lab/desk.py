"""Choose, load and save the table that is open."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine import lab
from engine.errors import REFUSALS, InvalidInput
from engine.lab import (
    Endless,
    Mistakes,
    UnclearCommas,
    UnclearPoints,
)
from engine.reading import doubts
from engine.reading.text import MAX_FILE_BYTES
from ui import controls, layout, uploads, words
from ui.state import undo, visit, widgets

from . import sharing, shelf
from .open_table import OpenTable, change_discount
from .parameters import VIEW
from .sharing import Rows
from .shelf import DISCOUNT

_DISCOUNT = "A number such as 0.9. A payoff is multiplied by it once for each step that comes before it."
_FILES = (
    f"Up to {sharing.MAX_ROWS:,} rows, in this table's columns or a textbook's: "
    "state, action, next state, probability, reward."
)


class _Answer(NamedTuple):
    """A button, and the rows that it opens."""

    label: str
    key: str
    rows: Rows


@dataclass
class _Refusal:
    """Why the last file was not loaded, and the ways to load it all the same."""

    reasons: tuple[str, ...] = ()
    answers: list[_Answer] = field(default_factory=list)
    discount: str = ""

    def clear(self) -> None:
        self.reasons, self.answers = (), []


def choose_table() -> OpenTable:
    tables = shelf.tables()
    bar = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="desk")
    messages = st.container()
    for_game = bar.container()

    # Changes are applied in the order of drawing, and a discount is meant for the table that was open as it was typed.
    with bar.container(width=100):
        typed = DISCOUNT.box("Discount", placeholder="none", help=_DISCOUNT, on_change=change_discount)
    with for_game:
        name = shelf.choice(tables).select("Game", on_change=shelf.switch_to)
    with messages:
        discount = _read_discount(typed)

    if name in tables:
        table = OpenTable(name, tables[name], slot=name, discount=discount)
    else:
        table = OpenTable(name, sharing.example(name), slot=shelf.free_slot(tables), discount=discount)
    with bar:
        _buttons(table)
    with messages:
        if not shelf.is_in_link(name):
            st.info("This table is too long to travel in the link, so a reload would lose it. Save it as CSV.")
        _show_refusal(table)
    return table


def edit(table: OpenTable, rows: Rows) -> None:
    """A visitor who edits the open table has gone on from any file that was refused."""
    table.change(rows)
    _refusal().clear()


def offer_a_discount(endless: Endless) -> None:
    st.error(words.plain(f"{endless} To count later payoffs for less, give a Discount above."), icon=":material/block:")
    controls.button("Try a discount of 0.9", "try_discount", partial(change_discount, "0.9"))


def show_mistakes(table: OpenTable, mistakes: Mistakes) -> None:
    """Say why the open table cannot be solved, and offer the answers to a question about it."""
    if not table.rows:
        st.info("Type a row for each move or outcome. The first row's position is the start of the game.")
        return
    _list_mistakes(mistakes.args, "Mend this first:")
    with st.container(horizontal=True):
        for label, key, rows in _answers(mistakes, table.rows):
            controls.button(label, key, partial(_change_if_current, table, rows))


def _answers(error: Exception, rows: Rows) -> list[_Answer]:
    if isinstance(error, UnclearCommas):
        return [
            _Answer("They are two players' payoffs", "pairs", _with_commas(rows, " ")),
            _Answer("They are decimals", "point", _with_commas(rows, ".")),
        ]
    if isinstance(error, UnclearPoints):
        return [
            _Answer("It marks thousands", "thousands", lab.with_points(rows, doubts.as_thousands)),
            _Answer("It marks decimals", "decimals", lab.with_points(rows, doubts.as_decimal)),
        ]
    return []


def _with_commas(rows: Rows, mark: str) -> Rows:
    return tuple(row._replace(payoffs=row.payoffs.replace(",", mark)) for row in rows)


def _change_if_current(table: OpenTable, rows: Rows) -> None:
    """If a cell was edited just before the press, keep that edit, and ask the question again."""
    if shelf.tables().get(table.name) == table.rows:
        edit(table, rows)


def _read_discount(typed: str) -> Fraction | None:
    try:
        return lab.parse_discount(typed.strip() or 1)
    except InvalidInput as error:
        st.error(words.plain(error), icon=":material/block:")
        return None


def _buttons(table: OpenTable) -> None:
    def as_csv() -> str:
        """A discount that cannot be read is left out, so that the rows can still be saved."""
        return "\ufeff" + lab.write_table(table.rows, table.discount or 1)

    controls.button("New table", "new_table", partial(_adopt, table, ()), icon=":material/add:")
    with st.popover("Load CSV", icon=":material/upload:"):
        key = widgets.bind("upload", None, partial(_load, table)).key
        st.file_uploader(_FILES, ["csv", "tsv", "txt", "md"], key=key, max_upload_size=MAX_FILE_BYTES // 10**6)
    layout.download("Save CSV", as_csv, "game.csv", "text/csv")
    controls.button("Undo", "undo", undo.step_back, icon=":material/undo:", disabled=not undo.is_possible())


def _adopt(table: OpenTable, rows: Rows, discount: str = "") -> None:
    table.replace(rows, discount)
    _refusal().clear()
    if not rows:
        VIEW.clear()  # Stepping folds the editor away.


def _load(table: OpenTable, file: UploadedFile | None) -> None:
    """Open the uploaded file. One with mistakes does not replace the table unless the visitor says so."""
    if not isinstance(file, UploadedFile):
        return
    rows: Rows = ()
    discount = ""
    try:
        lines = lab.read_table(uploads.contents_of(file), sharing.MAX_ROWS)
        rows = sharing.within_limits(map(lab.with_plain_kind, lines.values()))
        if lines.discount:
            discount = lab.written(lines.discount)
        elif lines.is_textbook:  # such a table usually leaves its discount to the reader
            discount = DISCOUNT.get()
        lab.build_game(lines)
    except REFUSALS as error:
        _refuse(error, rows, discount)
    else:
        _adopt(table, rows, discount)


def _refuse(error: Exception, rows: Rows, discount: str) -> None:
    refusal = _refusal()
    refusal.reasons = error.args if isinstance(error, Mistakes) else (str(error),)
    refusal.discount = discount
    refusal.answers = _answers(error, rows)
    if rows and not refusal.answers:
        refusal.answers = [_Answer("Load it anyway, and fix it here", "anyway", rows)]


def _show_refusal(table: OpenTable) -> None:
    refusal = _refusal()
    if refusal.reasons:
        _list_mistakes(refusal.reasons, "The file was not loaded, and your table is as it was.")
        with st.container(horizontal=True):
            for label, key, rows in refusal.answers:
                controls.button(label, f"load_{key}", partial(_adopt, table, rows, refusal.discount))
            controls.button("Dismiss", "dismiss", refusal.clear)


def _list_mistakes(mistakes: tuple[str, ...], heading: str) -> None:
    st.error("\n".join([heading, "", *(f"- {words.plain(mistake)}" for mistake in mistakes)]), icon=":material/edit:")


def _refusal() -> _Refusal:
    return visit.kept("refused table", _Refusal)
