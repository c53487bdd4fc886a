"""Every chart in the app is shown by `show`, with the same Share below it.

A chart that a slider or a tap redraws is a `Plot`, whose drawing is described only once. So whatever moves belongs in
its tables. A chart names no colours: palette.py gives one to each word in its key. A public chart needs numeric axes,
so that it can be combined. Browsers are slow past some thousands of marks, so maps merge runs of equal cells.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from engine.charts.common import Chart
from engine.charts.plot import Plot

from . import layout, share, specs
from .hosting import cached
from .share import Heading
from .state import widgets
from .state.visit import Address


class Click(NamedTuple):
    """A chart's point `selection`. `chosen` has the selection's fields as the link has them now."""

    selection: str
    chosen: dict[str, Any]
    on_click: Callable[[dict[str, Any]], object]


def show(
    picture: Chart | Plot,
    heading: Heading,
    table: pd.DataFrame | Callable[[], pd.DataFrame],
    *,
    is_main: bool = False,
    click: Click | None = None,
    python: Callable[[], str] | None = None,
    compare: Callable[[], object] | None = None,
    can_be_guessed: bool = False,
    address: Address | None = None,
) -> None:
    """Draw a chart, and the buttons below it. The heading's title must be unique on the page.

    The `table` is the chart's CSV, and must hold all that is drawn. `python` gives a program that draws it, and
    `compare` draws the button of that name. A function is called only when it is wanted. The main chart of a first
    screen takes the height that is left there, and needs no title, since it stands under the page's question.
    Share offers the page's own link, unless it is given another `address`.
    """
    name = re.sub(r"[^a-z0-9]+", "_", heading.title.lower())
    if not isinstance(picture, Plot):  # whose description is remembered
        cached.give_way()
    spec = specs.of(picture, fits=is_main)
    with st.container(key=f"chart_{name}", gap="xxsmall"):
        if not is_main:
            st.markdown(f"**{heading.title}**")
        st.vega_lite_chart(spec, width="stretch", alt=heading.title, **(_answering(click) if click else {}))
        with st.container(horizontal=True, gap="xsmall"):
            if compare:
                compare()
            if inside := layout.drawer("Share", f"share {name}", "share"):
                with inside:
                    share.link(name, can_be_guessed=can_be_guessed, instead=address)
                    share.files(name, heading, table)
                    share.python(heading, spec, python)


def _answering(click: Click) -> dict[str, Any]:
    """What Streamlit needs to report a click. One on some other mark, such as a label, is ignored."""

    def clicked(event: Any) -> dict[str, Any]:
        return next(map(dict, event["selection"].get(click.selection, ())), click.chosen)

    def answer(fields: dict[str, Any]) -> None:
        if all(fields.get(field) is not None for field in click.chosen):
            click.on_click(fields)

    key = widgets.bind(click.selection, click.chosen, answer, read=clicked).key
    return {"key": key, "on_select": "rerun", "selection_mode": click.selection}
