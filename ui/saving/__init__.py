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
    return _ask_for_home("copy_link", f"link {name}", page=page, path=path)


def home(page: str) -> str | None:
    """The same address, with nothing drawn."""
    return _ask_for_home("tell_home", "home of the app", page=page)


def known_home() -> str | None:
    return _told().get("home")


def _ask_for_home(script: str, key: str, **data: str) -> str | None:
    answer = _component(script, "home_of")(key=key, data={**data, "home": known_home()}, on_home_change=lambda: None)
    if answer.home:
        _told()["home"] = str(answer.home)
    return known_home()


def _told() -> dict[str, str]:
    return visit.kept("address of the app", dict)


def chart_buttons(name: str, file_name: str, title: str, lines: list[str]) -> None:
    """Buttons that save the chart of this name as `file_name`.svg or .png, under its title and these lines."""
    data = {
        "chart": f"chart_{name}",
        "fileName": file_name,
        "title": wrapping.lines(title, _TITLE_LETTERS),
        "lines": [part for line in lines for part in wrapping.lines(line, _LINE_LETTERS)],
    }
    _component("save_chart", "picture")(key=f"save {name}", data=data, width="content")


def print_button(page: str, label: str = "Print the card") -> None:
    """A button that prints a page of HTML by itself."""
    _component("print_page")(key="print", data={"page": page, "label": label}, width="content")


def _component(name: str, *needs: str) -> Callable[..., Any]:
    """The script of this name, after those that it `needs`. A component is one text, and cannot import another."""
    js, css = "\n".join(_source(f"{script}.js") for script in (*needs, name)), _source("buttons.css")
    return st.components.v2.component(f"rollorhold_{name}", js=js, css=css, isolate_styles=False)


@cache
def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
