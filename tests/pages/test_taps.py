"""Streamlit may stop a run at any look at the session. No tap may be lost by that, or queued twice."""

from contextlib import suppress
from itertools import count

import pytest
from streamlit.runtime.scriptrunner import StopException

from ui.state import taps, visit

PARCEL = {"sender": "a", "taps": [[1, "play", "6"], [2, "play", "2"], [3, "farkle", "5"], [4, "play", "3"]]}


@pytest.mark.parametrize("stopped_at", range(6))
def test_a_run_that_is_stopped_while_it_opens_a_parcel_loses_no_tap(stopped_at, monkeypatch):
    now, looks = visit.Visit(page="play"), count()

    def look():
        if next(looks) == stopped_at:
            raise StopException
        return now

    monkeypatch.setattr(visit, "current", look)
    for _ in range(2):  # the browser sends a parcel until it has a receipt
        with suppress(StopException):
            taps._unpack(PARCEL)
    assert list(now.kept["taps"].waiting) == [(1, "6"), (2, "2"), (4, "3")]
