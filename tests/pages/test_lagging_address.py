"""A browser repeats its address in each message, and on a slow network that can be an address that we have replaced."""

from types import SimpleNamespace

import pytest
from streamlit.runtime.scriptrunner import RerunException

from ui.state import link, run, visit, widgets


class Address(dict):
    to_dict = dict.copy

    def from_dict(self, address):
        self.clear()
        self.update(address)


@pytest.fixture
def run_with(monkeypatch):
    """Begin a run whose message holds an address. Returns whether that counts as an arrival."""
    now, address = visit.Visit(), Address()
    monkeypatch.setattr(visit, "current", lambda: now)
    monkeypatch.setattr(link, "st", SimpleNamespace(query_params=address, context=SimpleNamespace(url="/play")))

    def begin(**incoming):
        address.from_dict(incoming)
        return link.begin("play", {}, None)

    return begin


def test_a_move_outlives_a_tap_that_crossed_the_end_of_its_solve(run_with):
    run_with(game="a")
    link.write(game="b")
    link.publish()  # as the solve begins
    run_with(game="b")  # the server's own run after the solve, which says nothing of what the browser has seen
    assert not run_with(game="a")
    assert link.text("game") == "b"


def test_a_move_outlives_the_second_run_of_a_session_that_was_lost(run_with, monkeypatch):
    def rerun():
        raise RerunException(None)

    monkeypatch.setattr(run, "st", SimpleNamespace(rerun=rerun))
    monkeypatch.setattr(widgets, "changes", lambda: ["a slider"])
    run_with(game="a")
    link.write(game="b")
    with pytest.raises(RerunException):
        run.finish()
    run_with(game="b")
    assert not run_with(game="a")
    assert link.text("game") == "b"


def test_an_address_that_the_browser_has_left_is_an_arrival(run_with):
    run_with(game="a")
    link.write(game="b")
    run.finish()
    run_with(game="b")
    assert run_with(game="a")
    assert link.text("game") == "a"


def test_an_arrival_is_sent_back_since_the_answer_to_the_last_may_still_land_on_it(run_with):
    """After Back, Forward and a quick tap, Streamlit merges the last two messages and forgets that one was Forward."""
    run_with(game="before")
    run_with(game="after")
    link.st.query_params.from_dict({"game": "before"})  # the answer to Back lands
    link.publish()
    assert link.st.query_params == {"game": "after"}


def test_it_is_sent_back_even_if_a_tap_cuts_that_run_short(run_with):
    run_with(game="before")
    run_with(game="after")
    run_with(game="after")
    link.st.query_params.from_dict({"game": "before"})
    link.publish()
    assert link.st.query_params == {"game": "after"}
