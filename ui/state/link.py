"""The page's state, kept in its address so that any view can be shared, reloaded or gone back to.

Streamlit's own binding silently drops a bad value and puts a choice's label in the URL. Here a link holds stable
text, and a value that cannot be used is explained to the visitor.
"""

from collections.abc import Callable, Mapping
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

from engine.errors import REFUSALS, quoted

from ..words import plain
from . import visit
from .visit import Address

Value = TypeVar("Value")

_FORMATS = ("1", "2")  # what a link's `v` may say. Each format only added parameters, so one reader serves them all.


def begin(page: str, in_the_menu: Address, notices: DeltaGenerator) -> bool:
    """Take up the address for this run. Returns whether the visitor has just arrived at it.

    Each message from the browser repeats its address, which can be a round trip behind ours. So an address that we sent
    it ourselves is ignored, unless Back or Forward brought it. `in_the_menu` is what our own links to this page hold.
    """
    now, incoming = visit.current(), st.query_params.to_dict()
    context = get_script_run_ctx()
    went_back = bool(context and context.is_history_navigation)
    may_lag = st.context.url is not None  # only a browser has a URL
    known = now.published if may_lag else now.published[-1:]
    # Forward is not reported if a tap follows it at once, and then shows only as an unknown address on this page.
    has_jumped = went_back or (page == now.page and incoming not in known)
    has_arrived = has_jumped or page != now.page
    if has_arrived:
        now.page, now.address, now.published, now.is_edited = page, incoming, [incoming], False
        now.came_by_our_link = incoming == in_the_menu
    elif not now.is_edited:  # or this may be a run that we began ourselves, with an address that is still on its way
        del now.published[: now.published.index(incoming)]
    # An address on its way may land after a jump, so ours is sent again, by the next run if this one is cut short.
    is_still_owed = now.browser_shows is None and not has_arrived
    now.browser_shows = None if has_jumped or is_still_owed else incoming
    now.notices, now.has_notice, now.repairs = notices, False, {}
    if (version := now.address.get("v", "1")) not in _FORMATS:
        notice(f"This link is in format {quoted(version)}, newer than this app's. Some of it may be ignored.")
    return has_arrived


def text(name: str) -> str | None:
    """A parameter as it stands in the link."""
    now = visit.current()
    now.names_read.add(name)
    return now.address.get(name)


def read(name: str, parse: Callable[[str], Value], default: Value) -> Value:
    """A parameter's value, or the default if it is absent or `parse` refuses it."""
    written = text(name)
    try:
        return default if written is None else parse(written)
    except REFUSALS as error:
        repair(name, None, f"The link's “{name}” was not used. {error}")
        return default


def write(**changes: object) -> None:
    """Set parameters, or remove them with None. Do it in an action, or before anything that reads them is drawn."""
    now = visit.current()
    now.address, now.is_edited = _changed(now.address, changes), True


def restate(name: str, value: str | None) -> None:
    """Say the same thing in other words, as in a newer format. The browser is sent them with the next edit."""
    now = visit.current()
    now.address = _changed(now.address, {name: value})


def is_edited() -> bool:
    """Whether this run answers something that the visitor did, and not their arrival."""
    return visit.current().is_edited


def repair(name: str, value: object, why: str) -> None:
    """A parameter cannot be used as it is, and `value` is used in its place.

    If another control has just made it so, it changes along with that control. An address at which the visitor has only
    arrived is left as it came. If it came from outside the app, they are told `why`.
    """
    now = visit.current()
    if now.is_edited:
        write(**{name: value})
        return
    if name not in now.repairs and not now.came_by_our_link:
        notice(why)
    now.repairs[name] = None if value is None else str(value)


def notice(message: str) -> None:
    """Tell the visitor, at the top of the page, what was done with their input."""
    notice_board().warning(plain(message), icon=":material/link:")


def notice_board() -> DeltaGenerator:
    """The place for a message about this run. The next run takes it down."""
    now = visit.current()
    now.has_notice = True
    return now.notices or st.container()


def as_shown() -> Address:
    """The address of what is on the screen, with any repairs made."""
    now = visit.current()
    return _changed(now.address, now.repairs)


def remember() -> None:
    """Note the page as it now stands, for the links that lead back to it."""
    now = visit.current()
    now.left_behind.pop(now.page, None)
    now.left_behind[now.page] = as_shown()


def publish() -> None:
    """Send the address to the browser. Each new one is an entry in its history, so this waits for the run's end."""
    now = visit.current()
    if now.is_edited:
        now.address = _changed(now.address, {"v": None})
        if now.address != now.published[-1]:
            now.published.append(now.address)
            now.browser_shows = None
    if now.browser_shows != now.published[-1]:
        st.query_params.from_dict(now.published[-1])
        now.browser_shows = now.published[-1]


def _changed(address: Address, changes: Mapping[str, object]) -> Address:
    return {name: str(value) for name, value in {**address, **changes}.items() if value is not None}
