"""The order of one run: of a whole page, or of its live part alone (ui/live.py)."""

from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from . import following, link, taps, undo, visit, widgets


class Surroundings(NamedTuple):
    """What the rest of the page was drawn from, and the names of the controls in it."""

    parameters: dict[str, str | None]
    controls: frozenset[str]

    @classmethod
    def so_far(cls) -> "Surroundings":
        """The menu's links hold the parameters that follow the visitor."""
        names = visit.current().names_read | following.NAMES
        return cls({name: link.text(name) for name in names}, frozenset(widgets.drawn()))

    def have_changed(self) -> bool:
        return any(link.text(name) != before for name, before in self.parameters.items())


def begin(page: str, in_the_menu: visit.Address, unseen: DeltaGenerator) -> None:
    """Bring the link up to date with all that the visitor has done, except their taps, which the page applies."""
    visit.keep_at_hand()
    now = visit.current()
    now.live_page = None
    _take_up_address(page, in_the_menu, st.container())
    widgets.drawn().clear()
    taps.receive(unseen)
    widgets.collect()
    now.has_table = False
    now.names_read.clear()
    link.remember()


def begin_part(surroundings: Surroundings, notices: DeltaGenerator, receipts: DeltaGenerator) -> None:
    """The same for the live part. If the rest of the page would be out of date, the whole page runs instead."""
    visit.keep_at_hand()
    now = visit.current()
    if now.live_page is None:
        st.rerun()
    now.live_page = None
    has_arrived = _take_up_address(now.page, {}, notices)
    if has_arrived:
        st.rerun()
    widgets.drawn().intersection_update(surroundings.controls)
    taps.send_receipts_to(receipts if taps.inbox().is_owed_a_receipt else None, taps.LIVE_PART)
    widgets.collect()


def before_waiting() -> None:
    """A long solve has begun. Do not keep the address back until it ends."""
    if visit.current().page:
        link.publish()
        taps.send_receipt(is_final=False)


def finish() -> None:
    link.publish()
    taps.send_receipt(is_final=True)
    now = visit.current()
    is_first_run, now.has_run = not now.has_run, True
    if is_first_run and widgets.changes():  # a control was moved just as the last session was lost
        st.rerun()
    now.is_edited = False


def _take_up_address(page: str, in_the_menu: visit.Address, notices: DeltaGenerator) -> bool:
    """Returns whether the visitor has just arrived at it. Then it alone counts."""
    now = visit.current()
    left_as = now.left_behind.get(page)
    has_arrived = link.begin(page, in_the_menu, notices)
    if has_arrived:
        widgets.discard()
        taps.inbox().waiting.clear()
        if now.address != left_as:
            undo.forget()
    return has_arrived
