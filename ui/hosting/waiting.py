"""Tell a visitor what they are waiting for: a solve, a turn in the queue, or the compiler."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx

from engine.runtime import watching

from ..state import run, taps, visit
from . import lane, patches

COMPILING = "Compiling the solver, which takes a few seconds the first time"
FIRST_PAGE_SENT = threading.Event()
_STYLE = Path(__file__).with_name("waiting.css")
_QUIET_SECONDS = 0.3  # quicker work shows no progress bar


class Bar:
    """A progress bar that appears only if the work is slow. Drawing lets Streamlit abandon work that is not wanted."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._done = 0.0
        self._bar: DeltaGenerator | None = None  # while it is shown
        self._shown = 0.0, ""
        self._place = st.empty()  # taken on every run, so that the rest of the page keeps its position
        self._next_report = time.monotonic() + _QUIET_SECONDS
        if page := _page.get():
            page.latest_bar = self

    def report(self, done: float) -> None:
        self._done = min(max(done, 0.0), 1.0)
        self.say(self._label)

    def say(self, text: str, *, at_once: bool = False) -> None:
        if at_once or time.monotonic() >= self._next_report:
            run.before_waiting()
            if not at_once and patches.has_unanswered_input():
                st.rerun()
            self._next_report = time.monotonic() + 0.1
            self._show(round(self._done, 2) if text == self._label else 0.0, text)

    def remove(self) -> None:
        if self._bar:
            self._bar = None
            self._place.empty()

    def _show(self, done: float, text: str) -> None:
        """A crowd that repeated "Waiting" ten times a second would hold up the messages of every other page."""
        if self._bar and self._shown == (done, text):
            st.session_state.get("anything")  # Streamlit then ends a run that is not wanted, as it does at a drawing
            return
        self._bar, self._shown = self._bar or self._make_room(), (done, text)
        self._bar.progress(done, f"{text}…")

    def _make_room(self) -> DeltaGenerator:
        """The style comes and goes with the bar. Without the empty tag, Streamlit would put it elsewhere."""
        box = self._place.container(gap=None)
        box.html(f"<span></span><style>{_STYLE.read_text(encoding='utf-8')}</style>")
        return box.empty()


@dataclass(eq=False)
class _Page:
    """One run of a page."""

    latest_bar: Bar | None = None
    borrowed: set[Bar] = field(default_factory=set)  # the bars that have been used to say "Compiling"
    has_toast: bool = False
    sample: DeltaGenerator | None = None  # see _draw_sample


_page: ContextVar[_Page | None] = ContextVar("page", default=None)
_being_drawn: set[_Page] = set()


def is_anyone_waiting() -> bool:
    return bool(_being_drawn)


@contextmanager
def explained() -> Iterator[None]:
    """Run a page. Whenever it has to wait for the compiler, it says so where its latest result belongs."""
    page = _Page()
    context = get_script_run_ctx()

    @contextmanager
    def announce() -> Iterator[None]:
        add_script_run_ctx(threading.current_thread(), context)  # this may be one of a solver's own threads
        page.sample = page.sample or _draw_sample()
        if page.latest_bar:
            page.borrowed.add(page.latest_bar)
            page.latest_bar.say(COMPILING, at_once=True)
        elif not page.has_toast:
            page.has_toast = True
            run.before_waiting()
            st.toast(f"{COMPILING}.", icon=":material/hourglass:")
        yield

    token = _page.set(page)
    _being_drawn.add(page)
    try:
        with watching.watched_by(announce), lane.counting(time.thread_time):
            yield
    finally:
        _being_drawn.discard(page)
        _page.reset(token)
        FIRST_PAGE_SENT.set()
    for bar in page.borrowed:
        bar.remove()
    if page.sample:
        page.sample.empty()


def _draw_sample() -> DeltaGenerator | None:
    """A browser fetches the scripts for charts when it first meets one, in about a second.

    An unseen chart lets a new visitor's browser do that while the server compiles. Returns its place.
    """
    unseen = taps.inbox().place
    if unseen is None or visit.current().has_run:
        return None
    place = unseen.empty()
    place.vega_lite_chart({"mark": "point", "data": {"values": [{}]}}, width=10, height=10)
    return place
