"""The parts of a page, in the order in which it shows them: title, finding, figures, chart, table, method."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.charts.common import Chart
from engine.errors import REFUSALS
from engine.estimate import Estimate
from engine.reading.spreadsheet import to_csv

from . import navigation, words
from .state import link, run, widgets

MAX_ROWS_SHOWN = 5_000


class Figure(NamedTuple):
    """A headline number. Its note says whether it is exact."""

    label: str
    value: str
    note: str = "Exact"

    @classmethod
    def simulated(cls, label: str, estimate: Estimate, *, as_percent: bool = False) -> "Figure":
        return cls(label, words.with_margin(estimate, as_percent=as_percent), words.simulated(estimate))


def page(title: str, question: str) -> None:
    """The first call of every page."""
    name = navigation.enter()
    st.set_page_config(page_title=title if title == "Roll or Hold" else f"{title} · Roll or Hold")
    st.html(Path(__file__).with_name("style.css"))
    menu = st.container(key="menu", horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall")
    with st.container(key="heading", gap="xsmall"):
        st.title(title, anchor=False)
        st.caption(question)
    run.begin(name, navigation.address_of(navigation.ENTRIES[name]))
    navigation.menu(menu)


def finish() -> None:
    """The last call of every run, which the entry script makes."""
    link.remember()
    navigation.refresh_links()
    run.finish()


def finding(sentence: str) -> None:
    """The answer, as a computed sentence in Markdown. Pass users' text through `words.plain`."""
    with st.container(border=True):
        st.markdown(sentence)


def figures(*cards: Figure) -> None:
    with st.container(horizontal=True):
        for card in cards:
            with st.container(border=True, gap=None, width="stretch"):
                st.metric(card.label, card.value, width="content")
                st.caption(card.note, width="content")


def scoreboard(names: Sequence[str], scores: Sequence[int], on_move: int | None, turn_total: int) -> None:
    """Everyone's score on one line, with the player `on_move` marked. The names are users' text."""
    cells = [*zip(map(words.plain, names), scores, strict=True), ("This turn", turn_total)]
    with st.container(key="scoreboard", horizontal=True, wrap=False, gap="xxsmall"):
        for seat, (name, score) in enumerate(cells):
            st.container(key="on_move" if seat == on_move else None).metric(name, f"{score:,}")


def overlay(name: str) -> DeltaGenerator:
    """A place for a solve's progress bar that lies over the page, and so pushes no key from under a finger."""
    return st.container(key=f"overlay_{name}")


def section(title: str, caption: str | None = None) -> None:
    st.subheader(title, anchor=False)
    if caption:
        st.caption(caption)


def chart(picture: Chart) -> None:
    st.altair_chart(picture, width="stretch")


def clickable_chart(
    picture: Chart, selection: str, chosen: dict[str, Any], on_click: Callable[[dict[str, Any]], object]
) -> None:
    """A chart with a point `selection`. `chosen` has the selection's fields as the link has them now."""

    def clicked(event: Any) -> dict[str, Any]:
        return next(map(dict, event["selection"].get(selection, ())), chosen)

    key = widgets.bind(selection, chosen, on_click, read=clicked).key
    st.altair_chart(picture, width="stretch", key=key, on_select="rerun", selection_mode=selection)


def table(
    frame: pd.DataFrame, name: str, *, formats: Mapping[str, str] | None = None, rows: int = 10, download: bool = True
) -> None:
    """A table with a download of `name`.csv. `formats` gives columns a printf format, or "percent"."""
    shown, formats = frame.head(MAX_ROWS_SHOWN), formats or {}
    config: dict[str, Any] = {}
    for column in map(str, frame):
        label, shape = column[:1].upper() + column[1:].replace("_", " "), formats.get(column)
        if shape == "percent":  # Streamlit's own drops trailing zeros
            shown = shown.assign(**{column: 100 * shown[column]})
            too_rare_for_two_decimals = shown[column].abs().between(0, 0.005, inclusive="neither")
            shape = "%.4g%%" if too_rare_for_two_decimals.any() else "%.2f%%"
        config[column] = st.column_config.NumberColumn(label, format=shape) if shape else label
    st.dataframe(
        shown, hide_index=True, column_config=config, placeholder="", height=35 * (min(len(shown), rows) + 1) + 3
    )
    if len(shown) < len(frame):
        st.caption(f"The first {len(shown):,} of {len(frame):,} rows. The download has them all.")
    if download:
        download_csv(frame, name)


def download_csv(frame: pd.DataFrame | Callable[[], pd.DataFrame], name: str) -> None:
    """A large table may be given as a function, which runs only on a click."""

    def contents() -> str:
        return "\ufeff" + to_csv(frame if isinstance(frame, pd.DataFrame) else frame())

    download("Download CSV", contents, f"{name}.csv", "text/csv")


def download(label: str, contents: Any, file_name: str, mime: str) -> None:
    """A download button. `contents` may be a function, which runs only on a click."""
    st.download_button(
        label, contents, file_name, mime, key=f"download_{file_name}", on_click="ignore", icon=":material/download:"
    )


def method(markdown: str) -> None:
    with st.expander("How this is computed"):
        st.markdown(markdown)


@contextmanager
def refusals() -> Iterator[None]:
    """Show the engine's refusal in place of the rest of the block. The whole page runs inside one."""
    try:
        yield
    except REFUSALS as error:
        st.error(words.plain(error), icon=":material/block:")
