"""The results that visitors share: bounded in bytes, computed once, and heavy ones in turn."""

import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import psutil
import pytest
from llvmlite import binding as llvm
from streamlit.runtime.scriptrunner import RerunException, StopException

from engine import TooLarge, designs, push_luck
from engine.budget import Cost
from engine.runtime.jit import kernel
from ui.hosting import cached, limits, memory, patches
from ui.hosting.queue import Queue


@pytest.fixture(autouse=True)
def small_pool():
    cached.keep_within(limits.USUAL._replace(solve=100e6, quick_solve=20e6, small_results=50e6))
    yield
    cached.keep_within(limits.USUAL)


def test_the_oldest_results_make_room():
    kept = [cached.call(np.zeros, 1_000_000 + extra) for extra in range(10)]
    assert cached._results.held <= 50e6
    assert cached.is_ready(np.zeros, 1_000_009)
    assert cached.call(np.zeros, 1_000_009) is kept[-1]
    assert not cached.is_ready(np.zeros, 1_000_000)
    assert cached.call(np.zeros, 1_000_000) is not kept[0]


@pytest.mark.skipif(numba.config.DISABLE_JIT, reason="There are no kernels.")
def test_a_result_is_not_charged_for_a_kernel_that_it_holds():
    assert memory.size_of(kernel(lambda: 0)) == 0


def test_a_heavy_solve_makes_room_before_it_starts_and_leaves_the_small_results():
    def heavy(*, budget, progress):
        budget.require("It", Cost(99e6, 0), str)
        return cached._results.held

    small, large = cached.call(np.zeros, 1_000), cached.call(np.zeros, 4_000_000)
    assert cached.call(np.zeros, 4_000_000) is large
    assert cached.solve("Solving", heavy) < 1e6
    assert cached.call(np.zeros, 1_000) is small


@pytest.mark.parametrize(
    ("slow", "quick"),
    [
        pytest.param(Cost(0, 5), Cost(0, 0.01), id="light beside seconds"),
        pytest.param(Cost(55e6, 30), Cost(61e6, 0.1), id="quick beside long"),
        pytest.param(Cost(55e6, 54), Cost(3e6, 2), id="seconds beside long"),
        pytest.param(Cost(30e6, 0.1), Cost(1e6, 0.1), id="light beside quick"),
    ],
)
def test_like_solves_take_turns_and_lighter_ones_do_not_wait(slow, quick):
    started, may_finish, order = threading.Event(), threading.Event(), []

    def work(name, cost, *, budget, progress):
        budget.require(name, Cost(20e6, 0) if cost.memory > 20e6 else cost, str)  # an estimate may grow
        budget.require(name, cost, str)
        order.append(name)
        started.set()
        return name == "light" or may_finish.wait(60)

    with ThreadPoolExecutor(3) as pool:
        pool.submit(cached.solve, "Solving", work, "first", slow)
        started.wait(60)
        waiting = [pool.submit(cached.solve, "Solving", work, name, slow) for name in ("second", "first")]
        time.sleep(0.2)  # long enough for them to start, if nothing held them back
        cached.solve("Solving", work, "light", quick)
        may_finish.set()
    assert all(each.result() for each in waiting)
    assert order == ["first", "light", "second"]


def test_a_long_solve_hands_its_memory_to_a_shorter_one_and_keeps_its_place():
    started, order, tables = threading.Event(), [], []

    def long(name, *, budget, progress):
        budget.require(name, Cost(90e6, 54), str)
        order.append(name)
        table = np.zeros(1_000)
        tables.append(weakref.ref(table))
        started.set()
        deadline = time.monotonic() + 30
        while "short" not in order and time.monotonic() < deadline:
            progress(0.5)
            time.sleep(0.01)
        return name

    def short(*, budget, progress):
        budget.require("It", Cost(90e6, 5), str)
        order.append("short")
        return [table() for table in tables]

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(cached.solve, "Solving", long, "first")
        started.wait(60)
        second = pool.submit(cached.solve, "Solving", long, "second")
        time.sleep(0.2)  # long enough for it to join the line
        assert cached.solve("Solving", short) == [None], "the long solve's table is freed first"
    assert (first.result(), second.result()) == ("first", "second")
    assert order == ["first", "short", "first", "second"]


def test_a_solve_that_must_wait_for_memory_holds_up_nobody():
    queue, gave_up = Queue(capacity=100), threading.Event()

    def try_for(grant, while_waiting):
        with queue.turn(grant, while_waiting):
            return "ran"

    def wait_until_told():
        is_waiting.set()
        if gave_up.is_set():
            raise KeyboardInterrupt

    is_waiting = threading.Event()
    with ThreadPoolExecutor(2) as pool, queue.turn(Cost(60, 10), print):
        too_large = pool.submit(try_for, Cost(50, 1), wait_until_told)
        is_waiting.wait(60)
        assert pool.submit(try_for, Cost(40, 1), lambda: pytest.fail("it waited")).result() == "ran"
        gave_up.set()
        assert isinstance(too_large.exception(), KeyboardInterrupt)
    assert try_for(Cost(100, 1), lambda: pytest.fail("a ticket was left behind")) == "ran"


@pytest.mark.parametrize("interruption", [StopException(), RerunException(None)], ids=["left", "moved a control"])
def test_an_abandoned_solve_frees_its_table_at_once(interruption):
    tables = []

    def interrupted(*, budget, progress):
        table = np.zeros(1_000)
        tables.append(weakref.ref(table))
        raise interruption

    with pytest.raises(type(interruption)):
        cached.solve("Solving", interrupted)
    assert tables[0]() is None


def test_a_growing_estimate_starts_again_only_a_few_times():
    def explore(*, budget, progress):
        starts.append(budget.granted.memory)
        for megabytes in range(100):
            budget.require("It", Cost(megabytes * 1e6, 0), str)

    starts = []
    cached.solve("Solving", explore)
    assert starts == [10e6, 20e6, 40e6, 80e6, 100e6]


@pytest.mark.parametrize(
    ("cost", "words"),
    [(Cost(1e12, 5), "need more memory than this app has"), (Cost(0, 61), "take too long for this app")],
)
def test_a_refusal_is_plain_and_releases_the_turn(cost, words):
    def refused(*, budget, progress):
        budget.require("It", Cost(50e6, 5), str)
        budget.require("It", cost, lambda: "Use fewer.")

    with ThreadPoolExecutor(1) as pool, pytest.raises(TooLarge, match=f"^It would {words}. Use fewer.$"):
        pool.submit(cached.solve, "Solving", refused).result()
    assert cached.QUEUE.granted_to_others() == 0


def test_the_compilers_pass_managers_are_freed():
    patches.mend_compiler_leak()
    llvm.initialize_native_target()
    machine = llvm.Target.from_default_triple().create_target_machine()
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    before = psutil.Process().memory_info().vms
    for _ in range(2_000):
        builder.getModulePassManager().close()
        builder.getFunctionPassManager().close()
    assert psutil.Process().memory_info().vms - before < 20e6


def test_a_turns_graph_counts_in_each_result_but_is_walked_once(monkeypatch):
    first, second = (push_luck.solve_solitaire(push_luck.Rules(designs.Hog(), target)) for target in (5, 6))
    graph_size = memory.size_of(vars(first.turn.graph))
    assert memory.size_of(first) > graph_size
    walked = []
    parts = memory._parts
    monkeypatch.setattr(memory, "_parts", lambda value: walked.append(value) or parts(value))
    assert memory.size_of(second) > graph_size
    assert not any(value is second.turn.graph.states for value in walked)
