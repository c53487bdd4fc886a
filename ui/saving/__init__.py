"""What the browser does by itself: it copies a link, saves a chart or a graph as it is drawn, or prints a page."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from engine.charts import wrapping

from ..state import visit

_TITLE_LETTERS, _LINE_LETTERS = 38, 56  # in a line that fits a picture saved on a phone


def link_box(name: str, page: str, path: str) -> str | None:
    """A link with a button that copies it. Returns the address of the app's Home, once the browser has told us that."""
    known: dict[str, str] = visit.kept("address of the app", dict)
    data = {"page": page, "path": path, "home": known.get("home")}
    box = _component("copy_link")(key=f"link {name}", data=data, on_home_change=lambda: None)
    if box.home:
        known["home"] = str(box.home)
    return known.get("home")


def chart_buttons(name: str, file_name: str, title: str, lines: list[str]) -> None:
    """Buttons that save the chart of this name as `file_name`.svg or .png, under its title and these lines."""
    data = {
        "chart": f"chart_{name}",
        "fileName": file_name,
        "title": wrapping.lines(title, _TITLE_LETTERS),
        "lines": [part for line in lines for part in wrapping.lines(line, _LINE_LETTERS)],
    }
    _component("save_chart", "picture")(key=f"save {name}", data=data, width="content")


def print_button(page: str) -> None:
    """A button that prints a page of HTML by itself."""
    _component("print_page")(key="print", data=page, width="content")


def _component(name: str, *needs: str) -> Callable[..., Any]:
    """The script of this name, after those that it `needs`. A component is one text, and cannot import another."""
    js, css = "\n".join(_source(f"{script}.js") for script in (*needs, name)), _source("buttons.css")
    return st.components.v2.component(f"rollorhold_{name}", js=js, css=css, isolate_styles=False)


@cache
def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
