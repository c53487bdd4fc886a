"""The bag's editor: its table of tokens, its settings and its file.

The link holds the last table that made sense. What has been typed since, mistakes and all, is kept with the visit.
"""

from contextlib import suppress
from dataclasses import astuple
from typing import Any, cast

import pandas as pd
import streamlit as st

from engine import designs, push_luck
from engine.errors import REFUSALS, InvalidInput
from ui import controls, layout, uploads, words
from ui.state import typeahead, undo, visit, widgets
from ui.state.parameters import Parsed

from .settings import Settings

Tokens = tuple[designs.Token, ...]
Rows = tuple[tuple[str, ...], ...]

SETTINGS = Settings("bag", designs.GAMES["bag"].rules)
_USUAL_BAG: Any = SETTINGS.usual.turn
TOKENS = Parsed[Tokens]("bag", _USUAL_BAG.tokens, read=designs.tokens_from_link, write=designs.tokens_to_link)

_BLANK = ("",) * len(designs.COLUMNS)
_GRID_PIXELS = 248  # the header and six rows
_COLUMN_PIXELS = {"name": 70, "count": 72, "points": 72, "strikes": 77}  # the least, which fits a phone
_ABOUT_DRAWS = "A token that is put back may come again in the same draw. A turn that empties the bag is banked."


def in_force() -> push_luck.Rules:
    rules: Any = SETTINGS.in_force(tokens=TOKENS.get())
    rules.turn.require_a_game()
    return cast(push_luck.Rules, rules)


def edit() -> None:
    rows = _rows_on_screen()
    mistake = _mistake(rows)
    with st.expander("What is in the bag", expanded=True):
        table, settings = st.columns([3, 2], gap="medium")
        with table:
            _grid(rows)
            if mistake:
                message = f"{mistake} Until that is put right, the answers and the link are for the bag as it was."
                st.error(words.plain(message), icon=":material/block:")
        with settings, st.container(gap="xsmall"):
            SETTINGS.draw_numbers()
            st.caption(_ABOUT_DRAWS)
            _files(is_sound=not mistake)


def _typed() -> dict[Tokens, Rows]:
    """Rows as they were typed, under the tokens that were in force beside them. So Undo and Back bring them back."""
    return visit.kept("bag's rows", dict)


def _rows_on_screen() -> Rows:
    """Blank rows follow the tokens, since the editor's own line for a new row ignores letters."""
    tokens = TOKENS.get()
    rows = tuple(tuple(map(str, astuple(token))) for token in tokens)
    return _typed().get(tokens, rows + (_BLANK,) * (designs.MAX_TOKENS - len(rows)))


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
        "tokens", rows, _store, forgets=True, read=lambda changes: _edited(binding.first, changes)
    )
    columns: dict[str, Any] = {
        name: st.column_config.TextColumn(name.capitalize(), width=pixels, max_chars=200)
        for name, pixels in _COLUMN_PIXELS.items()
    }
    columns["_index"] = st.column_config.NumberColumn("#", width=30, disabled=True)
    frame = pd.DataFrame(binding.first, pd.RangeIndex(1, len(binding.first) + 1), list(designs.COLUMNS), dtype="string")
    typeahead.container().data_editor(
        frame,
        key=binding.key,
        num_rows="add",
        column_config=columns,
        hide_index=False,
        placeholder="",
        height=_GRID_PIXELS,
    )


def _edited(rows: Rows, changes: dict[str, Any]) -> Rows:
    """The editor reports its changes against the rows that it was opened with, and an emptied cell as None."""
    table = [dict(zip(designs.COLUMNS, row, strict=True)) for row in rows]
    for place, cells in changes["edited_rows"].items():
        table[place] |= cells
    table += changes["added_rows"]
    return tuple(tuple(str(cells.get(name) or "") for name in designs.COLUMNS) for cells in table)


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
