"""What Share offers under any chart: the link and its QR code, the picture, the table, and Python."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import pandas as pd
import segno
import streamlit as st

from . import controls, guess, layout, navigation, saving
from .specs import Spec
from .state import link as address
from .state import visit
from .state.visit import Address

_LONGEST_FILE_NAME = 100
_LONGEST_FOR_QR = 1_000  # characters. Past this, the squares are too small for a camera across a room.
_QR_PIXELS = 180
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
_FROM_A_FILE = """from pathlib import Path

import altair

chart = altair.Chart.from_json(Path("{}.json").read_text(encoding="utf-8"))"""


class Heading(NamedTuple):
    """What a chart says about itself once it has left the page. The `note` says whether it is exact."""

    title: str
    settings: str
    note: str = "Exact"

    @property
    def lines(self) -> list[str]:
        return [line for line in (self.settings, self.note) if line]

    @property
    def file_name(self) -> str:
        """
        >>> Heading("Turns to the target", "d8, to 1,000, hold at 25").file_name
        'turns-to-the-target-d8-to-1000-hold-at-25'
        """
        unpunctuated = re.sub(r"[,']", "", f"{self.title} {self.settings}".lower())  # so "1,000" stays one word
        return "-".join(re.findall(r"[a-z0-9]+", unpunctuated))[:_LONGEST_FILE_NAME]


def link(name: str, *, can_be_guessed: bool, instead: Address | None = None) -> None:
    """The link to the page as it is shown. In a frame there is no address bar to copy it from.

    A page whose own address is private gives another to share `instead`.
    """
    now = visit.current()
    parameters = address.as_shown() if instead is None else instead
    place = st.container()
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        if can_be_guessed and st.toggle("Guess first", key=f"guess_first {name}", help="The link hides the answer."):
            parameters = guess.hidden(parameters)
        shut = partial(layout.shut_drawer, f"share {name}")
        controls.button("Close", f"close {name}", shut, icon=":material/close:", type="tertiary")
    page = "" if now.page == navigation.HOME.name else now.page
    path = f"{page}?{urlencode(parameters, safe='~,')}".removesuffix("?")
    with place:
        home = saving.link_box(name, page, path)
    # Its room is kept while the browser has yet to say where the app is, so that the buttons below it stay still.
    with st.container(height=_QR_PIXELS, border=False, horizontal=True, wrap=False, vertical_alignment="center"):
        if home is not None:
            _qr_code(home + path)


def qr_svg(link: str) -> str:
    return segno.make_qr(link).svg_inline(light="white", omitsize=True)


def _qr_code(link: str) -> None:
    if len(link) > _LONGEST_FOR_QR:
        st.caption("This link is too long for a QR code.")
        return
    st.image(qr_svg(link), width=_QR_PIXELS, alt="A QR code of the link")
    if urlsplit(link).hostname in _THIS_COMPUTER:
        st.caption("The app is running on this computer, so the link opens only here.")


def files(name: str, heading: Heading, table: pd.DataFrame | Callable[[], pd.DataFrame]) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        saving.chart_buttons(name, heading.file_name, heading.title, heading.lines)
        layout.download_csv(table, heading.file_name)


def python(heading: Heading, spec: Spec, program: Callable[[], str] | None) -> None:
    """A program that works the chart out, if there is one. Any other chart can be opened in Python from a file."""
    if program:
        st.caption("In Python, after `pip install .` in a copy of Roll or Hold:")
        st.code(program(), wrap_lines=True)
        return
    st.caption("In Python, from the JSON below:")
    st.code(_FROM_A_FILE.format(heading.file_name), wrap_lines=True)
    layout.download("Download JSON", lambda: as_json(spec, heading), f"{heading.file_name}.json", "application/json")


def as_json(spec: Spec, heading: Heading) -> str:
    """A chart's specification with its heading and its data, which altair and any Vega-Lite viewer can open."""
    tables = {name: json.loads(table.to_json(orient="records")) for name, table in spec["datasets"].items()}
    title = {"text": heading.title, "subtitle": heading.lines, "anchor": "start"}
    return json.dumps(spec | {"datasets": tables, "title": title, "width": 720})
