"""Taps as events: each is applied once, in order, to the state as it is by then.

Streamlit merges messages that arrive close together, so presses of its own buttons can be lost. Here the browser
numbers the taps and sends all that have no receipt yet (courier.js). A receipt leaves together with the address that
holds their effect, so not even a restart of the server loses a tap or repeats one.
"""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from . import link, visit, widgets

LIVE_PART = "live"  # the key of its fragment
_COURIER = "_courier"


@dataclass
class Inbox:
    sender: str = ""  # each load of the app in a browser numbers its taps from 1
    received: int = 0
    waiting: deque[tuple[int, str]] = field(default_factory=deque)
    place: DeltaGenerator | None = None
    place_name: str = ""
    has_early_receipt: bool = False
    is_emptied_by_live_part: bool = False  # and not by the rest of the page
    is_quick: bool = False  # see `apply`
    is_owed_a_receipt: bool = False  # a parcel has come since the last run ended


def inbox() -> Inbox:
    return visit.kept("taps", Inbox)


def receive(place: DeltaGenerator) -> None:
    """Draw the unseen courier, and queue the taps that are new."""
    send_receipts_to(place, "page")
    with place:
        component("refocus")(key="_refocus")
        component("settings_button")(key="_settings_button")
        courier = component("courier")(key=_COURIER, data=visit.current().page, on_taps_change=_on_parcel)
    _unpack(courier.taps)


def send_receipts_to(place: DeltaGenerator | None, name: str) -> None:
    box = inbox()
    box.place, box.place_name = place, name
    box.has_early_receipt = False


def _on_parcel() -> None:
    """Streamlit calls this before the run. Moves need only the live part redrawn, and an empty tap the whole page."""
    context = get_script_run_ctx()
    if context is None or context.is_history_navigation or context.page_script_hash != visit.current().live_page:
        return
    parcel = st.session_state[_COURIER].get("taps")
    if parcel and inbox().is_emptied_by_live_part and all(tap for _, _, tap in parcel["taps"]):
        _unpack(parcel)
        st.rerun(LIVE_PART)


def _on_shortcut(key: str) -> None:
    """This parcel came by a receipt in the live part, so Streamlit runs that part without being asked."""
    _unpack(st.session_state[key].get("taps"))


def _unpack(parcel: Mapping[str, Any] | None) -> None:
    if not parcel:
        return
    box, page = inbox(), visit.current().page  # first, since a look at the session can end the run
    box.is_owed_a_receipt = True
    if parcel["sender"] != box.sender:
        box.sender, box.received = parcel["sender"], 0
    for number, made_on, tap in parcel["taps"]:
        if number > box.received:
            box.received = number
            if made_on == page and tap:  # an empty tap only asks for a receipt
                box.waiting.append((number, str(tap)))


def apply(handler: Callable[[str], object], *, is_quick: bool = False) -> None:
    """Call `handler` for each waiting tap. A page does this before it draws anything that a tap can change.

    The handler reads the link and writes it. It ignores a tap that means nothing by then, or raises a refusal. If it
    changes a control that the page has already read, the page starts again before the next tap.

    A live part that `is_quick`, and so never needs interrupting, is sent its taps directly. Otherwise each tap begins a
    run of the whole page, which is at once turned into one of the part. That costs a fifth more.
    """
    box = inbox()
    box.is_quick = is_quick
    box.is_emptied_by_live_part = True  # the live part unsets this as it begins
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
        box.is_owed_a_receipt = False
    if box.place and (is_final or not box.has_early_receipt):
        box.has_early_receipt = True
        done = box.waiting[0][0] - 1 if box.waiting else box.received
        key = f"_receipt_{box.place_name}_{is_final}"
        is_shortcut = is_final and box.is_quick and box.place_name == LIVE_PART
        receipt = {"sender": box.sender, "done": done, "isFinal": is_final, "isShortcut": is_shortcut}
        listening = {"on_taps_change": partial(_on_shortcut, key)} if is_shortcut else {}
        with box.place:
            component("receipt")(key=key, data=receipt, **listening)


def component(name: str) -> Callable[..., Any]:
    """The browser's half of a piece, from the files of that name in this folder."""
    return st.components.v2.component(f"rollorhold_{name}", js=_source(f"{name}.js"), css=_source(f"{name}.css"))


@cache
def _source(name: str) -> str | None:
    file = Path(__file__).with_name(name)
    return file.read_text(encoding="utf-8") if file.exists() else None
