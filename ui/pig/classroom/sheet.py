"""A lesson without phones: the same board, from a sheet of names, thresholds and results."""

from urllib.parse import quote_plus

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.pig import classroom
from engine.reading.text import decode
from ui import controls, uploads
from ui.state import link, visit, widgets
from ui.state.parameters import Text

from . import board, handout, settings
from .board import Board
from .parameters import NAMES, THEORY, VIEW

SHEET = Text("sheet", "")
_LONGEST_IN_A_LINK = 5_000  # characters, as the address spells them
_MOST_BYTES = 1_000_000


def show(heading: DeltaGenerator) -> None:
    heading.markdown("At what turn total is it best to hold?")
    settings.controls(with_phones=False)
    lesson = settings.in_force()
    heading.caption(settings.rules_line(lesson))
    for_the_sheet, for_the_summary = st.columns([2, 3])
    with st.container(horizontal=True, vertical_alignment="center"):
        is_revealed, has_names = THEORY.toggle("Reveal the theory"), NAMES.toggle("Show names")
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
            for_the_download = st.container(width="content")
            handout.buttons(lesson)
            controls.button("Play with phones", "to_room", VIEW.clear, type="tertiary")
    with for_the_sheet:
        text = _sheet(lesson.unit, is_shown=has_names)
    if not text.strip():
        for_the_summary.info("Print the handout, let the class play with real dice, and then paste their results.")
        return
    with for_the_summary:
        entries = classroom.read_sheet(text, lesson)
        drawn = Board.of(lesson, entries, is_revealed=is_revealed, are_guesses=False)
        board.summary(drawn, len({entry.name.casefold() for entry in entries}))
    with for_the_download:
        board.download(drawn)
    without_names = {name: value for name, value in link.as_shown().items() if name != SHEET.name}
    board.pictures(drawn, without_names, has_names=has_names)
    if has_names:
        board.table(drawn)
    board.method(drawn)


def _sheet(unit: str, *, is_shown: bool) -> str:
    """The sheet has the names, so its box is hidden with them."""
    text = SHEET.get() or _too_long_for_a_link().get("text", "")
    if not is_shown and text:
        st.caption("The sheet is hidden with the names.")
        return text
    example = f"Name, Threshold, {unit.title()}s\nAnn, 8, 17\nBo, 40, 11"
    key = widgets.bind(SHEET.name, text, _keep).key
    st.text_area(f"A line for each game: name, threshold, {unit}s", text, height=150, key=key, placeholder=example)
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Show the board", "show_board", type="primary")  # a box sends its text when it loses the focus
        uploads.opener("Open a file", "sheet_file", lambda _, contents: _keep(contents))
    if text and not SHEET.text:
        st.caption("This sheet is too long for the page's address, so a reload will clear it.")
    return text


def _keep(sheet: bytes | str) -> None:
    text = decode(sheet, _MOST_BYTES)
    fits = len(quote_plus(text)) <= _LONGEST_IN_A_LINK
    SHEET.set(text if fits else "")
    _too_long_for_a_link()["text"] = "" if fits else text


def _too_long_for_a_link() -> dict[str, str]:
    return visit.kept("class sheet", dict)
