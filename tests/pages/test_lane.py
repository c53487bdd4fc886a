"""Runs that have had their share of the processor go on one at a time, and quick ones never wait."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ui.hosting import cached, lane
from ui.hosting.lane import QUICK_SECONDS, Lane, Run

FOR_EVER = 600


class Waited(Exception):
    pass


def refuse_to_wait():
    raise Waited


def having_used(seconds):
    return Run(lambda: seconds)


def test_a_quick_run_passes_a_busy_lane_and_a_slow_one_waits():
    busy, holder = Lane(FOR_EVER), having_used(0.5)
    busy.enter(holder, refuse_to_wait)
    busy.enter(holder, refuse_to_wait)
    busy.enter(having_used(QUICK_SECONDS), refuse_to_wait)
    with pytest.raises(Waited):
        busy.enter(having_used(2 * QUICK_SECONDS), refuse_to_wait)
    busy.leave(holder)
    busy.enter(having_used(0.9), refuse_to_wait)  # the run that gave up is no longer in line


def test_the_run_that_has_used_least_goes_first():
    busy, holder, order = Lane(FOR_EVER), having_used(0.5), []
    busy.enter(holder, refuse_to_wait)

    def visit(seconds, is_waiting):
        run = having_used(seconds)
        busy.enter(run, is_waiting.set)
        order.append(seconds)
        busy.leave(run)

    with ThreadPoolExecutor(4) as pool:
        for seconds in (9, 0.8, 5, 0.1):
            pool.submit(visit, seconds, is_waiting := threading.Event())
            assert is_waiting.wait(FOR_EVER)
        busy.leave(holder)
    assert order == [0.1, 0.8, 9, 5]  # the two long ones in the order in which they came


def test_a_run_that_is_held_up_elsewhere_loses_the_lane():
    busy, looks = Lane(lease=0.3), []
    busy.enter(having_used(0.5), refuse_to_wait)
    busy.enter(having_used(0.5), lambda: looks.append(1) if len(looks) < 100 else refuse_to_wait())
    assert len(looks) < 100


def test_new_work_waits_for_the_lane_and_a_remembered_result_does_not(monkeypatch):
    cached.call(abs, -1)
    monkeypatch.setattr(lane, "LANE", Lane(FOR_EVER))
    monkeypatch.setattr(cached.Bar, "say", lambda *_: refuse_to_wait())
    lane.LANE.enter(having_used(0.5), refuse_to_wait)
    with lane.counting(iter(range(100)).__next__):  # a second passes at each look
        assert cached.call(abs, -1) == 1
        with pytest.raises(Waited):
            cached.call(abs, -20_240_613)


@pytest.mark.parametrize(("others", "pauses"), [([0.01, 0.5], True), ([0.5, 0.5], False), ([0.01], False)])
def test_a_slow_run_pauses_only_for_a_quick_one_in_a_crowd(others, pauses, monkeypatch):
    monkeypatch.setattr(lane, "_under_way", {Run(float, used=seconds) for seconds in others})
    monkeypatch.setattr(lane, "_PAUSE_SECONDS", FOR_EVER)

    def slow_run():  # on a thread of its own, whose priority is lowered
        with lane.counting(float):
            run = lane._this_run.get()
            lane.step_aside()
            lane.let_quick_runs_pass()  # which ends, though the quick run never does
        return run.paused

    with ThreadPoolExecutor(1) as pool:
        assert (pool.submit(slow_run).result() > 0) == pauses
