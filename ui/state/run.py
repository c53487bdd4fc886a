"""The order of one run of a page."""

import streamlit as st

from . import link, taps, undo, visit, widgets


def begin(page: str, in_the_menu: visit.Address) -> None:
    """Bring the link up to date with all that the visitor has done, except their taps, which the page applies."""
    now = visit.current()
    left_as = now.left_behind.get(page)
    if link.begin(page, in_the_menu):
        widgets.discard()
        taps.inbox().waiting.clear()
        if now.address != left_as:
            undo.forget()
    widgets.drawn().clear()
    taps.receive()
    widgets.collect()
    now.has_table = False
    link.remember()


def before_waiting() -> None:
    """A long solve has begun. Do not keep the address back until it ends."""
    if visit.current().page:
        link.publish()
        taps.send_receipt(is_final=False)


def finish() -> None:
    link.publish()
    taps.send_receipt(is_final=True)
    now = visit.current()
    now.is_edited, is_first_run, now.has_run = False, not now.has_run, True
    if is_first_run and widgets.changes():  # a control was moved just as the last session was lost
        st.rerun()
