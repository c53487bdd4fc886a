"""Taps as events: each is applied once, in order, to the state as it is by then.

Streamlit merges messages that arrive close together, so presses of its own buttons can be lost. Here the browser
numbers the taps and sends all that have no receipt yet (courier.js). A receipt leaves together with the address that
holds their effect, so not even a restart of the server loses a tap or repeats one.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from . import link, visit, widgets


@dataclass
class Inbox:
    sender: str = ""  # each load of the app in a browser numbers its taps from 1
    received: int = 0
    waiting: deque[tuple[int, str]] = field(default_factory=deque)
    place: DeltaGenerator | None = None
    has_early_receipt: bool = False


def inbox() -> Inbox:
    return visit.kept("taps", Inbox)


def receive() -> None:
    """Draw the unseen courier, and queue the taps that are new."""
    page = visit.current().page
    box = inbox()
    box.place = st.container(key="unseen")
    box.has_early_receipt = False
    with box.place:
        component("refocus")(key="_refocus")
        parcel = component("courier")(key="_courier", data=page, on_taps_change=lambda: None).taps
    if not parcel:
        return
    if parcel["sender"] != box.sender:
        box.sender, box.received = parcel["sender"], 0
    for number, made_on, tap in parcel["taps"]:
        if number > box.received:
            box.received = number
            if made_on == page and tap:  # an empty tap only asks for a receipt
                box.waiting.append((number, str(tap)))


def apply(handler: Callable[[str], object]) -> None:
    """Call `handler` for each waiting tap. A page does this before it draws anything that a tap can change.

    The handler reads the link and writes it. It ignores a tap that means nothing by then, or raises a refusal. If it
    changes a control that the page has already read, the page starts again before the next tap.
    """
    box = inbox()
    while box.waiting:
        settings = {name: link.text(name) for name in widgets.drawn()}
        widgets.act(handler, box.waiting[0][1])
        box.waiting.popleft()
        if any(link.text(name) != before for name, before in settings.items()):
            st.rerun()


def send_receipt(*, is_final: bool) -> None:
    """Tell the browser which taps are done with. At the end of a run, that is all of them."""
    box = inbox()
    if is_final:
        box.waiting.clear()
    if box.place and (is_final or not box.has_early_receipt):
        box.has_early_receipt = True
        done = box.waiting[0][0] - 1 if box.waiting else box.received
        with box.place:
            receipt = {"sender": box.sender, "done": done, "isFinal": is_final}
            component("receipt")(key=f"_receipt_{is_final}", data=receipt)


def component(name: str) -> Callable[..., Any]:
    """The browser's half of a piece, from the files of that name in this folder."""
    return st.components.v2.component(f"rollorhold_{name}", js=_source(f"{name}.js"), css=_source(f"{name}.css"))


@cache
def _source(name: str) -> str | None:
    file = Path(__file__).with_name(name)
    return file.read_text(encoding="utf-8") if file.exists() else None
