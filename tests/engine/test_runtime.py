"""The budget, threads and stored tables."""

import math
import os
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import psutil
import pytest

from engine import Budget, InvalidInput, TooLarge
from engine.budget import Cost
from engine.errors import for_visitor
from engine.runtime import claims, cores, storage
from engine.runtime.threads import run_chunks


def test_a_budget_finds_the_largest_size():
    assert Budget(memory=1000).largest(lambda size: Cost(size**2, 0), 500) == 31
    with pytest.raises(InvalidInput, match="memory"):
        Budget(memory=math.nan)


def test_progress_can_abandon_the_chunks():
    def abandon(done):
        raise KeyboardInterrupt

    started = []
    with pytest.raises(KeyboardInterrupt):
        run_chunks(started.append, range(100), Budget(threads=1), abandon)
    assert started == [0]


def test_a_damaged_table_is_never_loaded():
    storage.save_tables("damaged", 1, {"values": np.arange(50.0)})
    path = storage.table_path("damaged", 1)
    whole = path.read_bytes()
    assert storage.load_tables("damaged", 2) is None
    for place in range(len(whole)):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        tables = storage.load_tables("damaged", 1)
        assert tables is None or tables["values"].tolist() == list(range(50))
    path.write_bytes(whole[:-9])
    assert storage.load_tables("damaged", 1) is None


@pytest.mark.parametrize("accident", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_an_interrupted_write_leaves_the_earlier_table(monkeypatch, accident):
    def fail(descriptor):
        raise accident

    storage.save_tables("kept", 1, {"values": np.ones(3)})
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.warns(match="No space") if isinstance(accident, OSError) else pytest.raises(KeyboardInterrupt):
        storage.save_tables("kept", 1, {"values": np.zeros(3)})
    assert storage.load_tables("kept", 1)["values"].tolist() == [1, 1, 1]
    assert not list(storage.table_path("kept", 1).parent.glob(".*"))


def test_a_refusal_has_figures_for_python_and_none_for_a_visitor():
    with pytest.raises(TooLarge, match="needs about 10 min, and the budget is 5 min") as refusal:
        Budget().require("This game", Cost(0, 600), lambda: "Lower the target.")
    assert for_visitor(refusal.value) == "This game would take too long for this app. Lower the target."
    assert for_visitor(TooLarge("At most 9.")) == "At most 9."


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"cpu.max": "200000 100000\n"}, 2),
        ({"cpu.max": "7800 100000\n"}, 1),
        ({"cpu.max": "max 100000\n"}, 16),
        ({"cpu/cpu.cfs_quota_us": "400000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 4),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 16),
        ({}, 16),
    ],
)
def test_a_containers_quota_limits_the_threads(monkeypatch, tmp_path, files, expected):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(cores, "_CONTROL_GROUP", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    assert Budget().threads == expected


def test_the_draft_of_a_killed_process_is_removed_and_a_living_ones_is_not():
    folder = storage.table_path("any", 1).parent
    folder.mkdir(exist_ok=True)
    script = "import os, pathlib, sys; from engine.runtime.storage import atomic_write\n"
    script += "with atomic_write(pathlib.Path(sys.argv[1])): os._exit(9)"
    subprocess.run([sys.executable, "-c", script, folder / "killed.npz"], cwd=Path(storage.__file__).parents[2])
    with storage.atomic_write(folder / "living.npz"):
        assert len(list(folder.glob(".*.part"))) == 2
        storage.load_tables("another", 1)
        assert [draft.name[:7] for draft in folder.glob(".*.part")] == [".living"]


@pytest.mark.parametrize("is_working", [True, False])
def test_a_claim_is_waited_for_only_while_its_claimant_works(monkeypatch, tmp_path, is_working):
    monkeypatch.setattr(psutil.Process, "cpu_percent", lambda _: 100 * is_working)
    (tmp_path / "one.claim").write_text(str(os.getppid()))
    waiter = threading.Thread(target=claims.wait_for_claimant, args=[tmp_path / "one.kernel"])
    waiter.start()
    waiter.join(0.6 if is_working else 20)
    assert waiter.is_alive() == is_working
    (tmp_path / "one.claim").unlink()
    waiter.join(20)
    assert not waiter.is_alive()
