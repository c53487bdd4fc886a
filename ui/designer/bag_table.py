"""The bag's editor: its table of tokens, its settings and its file.

The link holds the last table that made sense. What has been typed since, mistakes and all, is kept with the visit.
"""

from contextlib import suppress
from dataclasses import astuple
from typing import Any

import pandas as pd
import streamlit as st

from engine import designs, push_luck
from engine.errors import REFUSALS, InvalidInput
from ui import controls, layout, words
from ui.pig import uploads
from ui.state import typeahead, undo, visit, widgets
from ui.state.parameters import Parsed

from .settings import Settings

Tokens = tuple[designs.Token, ...]
Rows = tuple[tuple[str, ...], ...]

SETTINGS = Settings("bag", designs.GAMES["bag"].rules)
_USUAL_BAG: Any = SETTINGS.usual.turn
TOKENS = Parsed[Tokens]("bag", _USUAL_BAG.tokens, read=designs.tokens_from_link, write=designs.tokens_to_link)

_BLANK = ("",) * len(designs.COLUMNS)
_GRID_ROWS = designs.MAX_TOKENS + 1  # so that a paste of too many is refused, and not cut short
_GRID_PIXELS = 248  # the header and six rows
_ABOUT_DRAWS = "A token that is put back may come again in the same draw. A turn that empties the bag is banked."


def in_force() -> push_luck.Rules:
    return SETTINGS.in_force(tokens=TOKENS.get())


def edit() -> None:
    rows = _rows_on_screen()
    mistake = _mistake(rows)
    with st.expander("What is in the bag", expanded=True):
        table, settings = st.columns([3, 2], gap="medium")
        with table:
            _grid(rows)
            with st.container():
                if mistake:
                    message = f"{mistake} Until then, the answers are for the bag as it was."
                    st.error(words.plain(message), icon=":material/block:")
            _files(is_sound=not mistake)
        with settings, st.container(gap="xsmall"):
            SETTINGS.draw_numbers()
            st.caption(_ABOUT_DRAWS)


def _typed() -> dict[Tokens, Rows]:
    """Rows as they were typed, under the tokens that were in force beside them. So Undo and Back bring them back."""
    return visit.kept("bag's rows", dict)


def _rows_on_screen() -> Rows:
    tokens = TOKENS.get()
    rows = tuple(tuple(map(str, astuple(token))) for token in tokens)
    return _typed().get(tokens, rows + (_BLANK,) * (_GRID_ROWS - len(rows)))


def _tokens_in(rows: Rows) -> Tokens:
    """Blank rows are skipped, but keep their numbers."""
    filled = []
    for number, row in enumerate(rows, start=1):
        if any(cell.strip() for cell in row):
            filled.append((f"Row {number}", dict(zip(designs.COLUMNS, row, strict=True))))
    return designs.tokens_from_rows(filled)


def _mistake(rows: Rows) -> str:
    try:
        _tokens_in(rows)
    except REFUSALS as refusal:
        return str(refusal)
    return ""


def _store(rows: Rows) -> None:
    """A table without a mistake takes effect at once."""
    if not _mistake(rows) and _tokens_in(rows) != TOKENS.get():
        undo.checkpoint(TOKENS)
        _typed().pop(TOKENS.get(), None)
        TOKENS.set(_tokens_in(rows))
    _typed()[TOKENS.get()] = rows


def _grid(rows: Rows) -> None:
    binding: widgets.Binding[Rows] = widgets.bind(
        "tokens", rows, _store, forgets=True, read=lambda changes: _edited(binding.first, changes["edited_rows"])
    )
    columns: dict[str, Any] = {
        name: st.column_config.TextColumn(name.capitalize(), width=90 if name == "name" else 55, max_chars=200)
        for name in designs.COLUMNS
    }
    columns["_index"] = st.column_config.NumberColumn("Row", width=40, disabled=True)
    frame = pd.DataFrame(binding.first, pd.RangeIndex(1, _GRID_ROWS + 1), list(designs.COLUMNS), dtype="string")
    typeahead.container().data_editor(
        frame, key=binding.key, column_config=columns, hide_index=False, placeholder="", height=_GRID_PIXELS
    )


def _edited(rows: Rows, changes: dict[int, dict[str, str | None]]) -> Rows:
    """The editor reports its changes against the rows that it was opened with, and an emptied cell as None."""
    edited = []
    for place, row in enumerate(rows):
        cells = dict(zip(designs.COLUMNS, row, strict=True)) | changes.get(place, {})
        edited.append(tuple(str(cells[name] or "") for name in designs.COLUMNS))
    return tuple(edited)


def _files(*, is_sound: bool) -> None:
    text = None
    with suppress(*REFUSALS):  # the page says why, further down
        text = designs.bag_to_toml(in_force())
    with st.container(horizontal=True, gap="xsmall"):
        if text and is_sound:
            layout.download("Save", text, "bag.toml", "application/toml")
        else:
            st.button("Save", "unsaved_bag", disabled=True, icon=":material/download:")
        uploads.opener("Open", "bag_file", _open)
        can_undo = undo.is_possible() or not is_sound
        controls.button("Undo", "undo_bag", _step_back, icon=":material/undo:", disabled=not can_undo)


def _open(name: str, data: bytes) -> None:
    try:
        rules: Any = designs.bag_from_toml(data)
    except REFUSALS as refusal:
        raise InvalidInput(f"{name[:60]} was not opened. {refusal}") from None
    undo.checkpoint(TOKENS, *SETTINGS.parameters)
    SETTINGS.adopt(rules)
    TOKENS.set(rules.turn.tokens)
    _typed().pop(rules.turn.tokens, None)


def _step_back() -> None:
    """A mistake goes first, since the link has not heard of it."""
    if _mistake(_rows_on_screen()):
        del _typed()[TOKENS.get()]
    else:
        undo.step_back()
