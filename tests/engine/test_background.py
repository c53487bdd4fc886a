"""Compiling in the background, on a copy of the runtime that has two toy games."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from engine.runtime.precompile import ENGINE

GAME = """
import os, time
from ..runtime.jit import kernel

@kernel
def double(number):
    return 2 * number

def warm_up():
    with open("log", "a") as log:
        print(__package__, os.getpid(), file=log)
    yield double(1)
    time.sleep(float(os.environ.get("PAUSE", 0)))
    yield
"""
PRELUDE = """
import os, time, psutil
from engine.runtime.background import COMPILER, Host

def until(condition):
    deadline = time.monotonic() + 100
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found

children = psutil.Process().children
"""


@pytest.fixture
def run(tmp_path):
    """Run a script as the server. Returns what it printed."""
    shutil.copytree(ENGINE / "runtime", tmp_path / "engine" / "runtime")
    for name, source in {"pig/warm_up": GAME, "coins/warm_up": GAME, "charts/common": ""}.items():
        (tmp_path / "engine" / name).parent.mkdir()
        (tmp_path / "engine" / f"{name}.py").write_text(source)

    def run(script, **settings):
        """Output goes to files. Reading a pipe would also wait for any child that the server left running."""
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "ROLLORHOLD_WARM_UP": ""} | settings
        command = [sys.executable, "-c", PRELUDE + script]
        with (tmp_path / "output").open("w") as output, (tmp_path / "errors").open("w") as errors:
            subprocess.run(command, cwd=tmp_path, env=environment, stdout=output, stderr=errors, timeout=200)
        assert (tmp_path / "errors").read_text() == ""
        return (tmp_path / "output").read_text().split()

    return run


def survivors(pids):
    """The processes that do not end by themselves. They are killed, so that a failure leaves nothing behind."""
    for _ in range(300):
        running = [pid for pid in pids if is_running(pid)]
        if not running:
            break
        time.sleep(0.1)
    for pid in running:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(pid).kill()
    return running


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_children_compile_pig_first_and_the_server_only_loads(run, tmp_path):
    script = """
COMPILER.start(); COMPILER.start(); COMPILER.join()
from engine.coins.warm_up import double
print(os.getpid(), len(double.stats.cache_hits), len(double.stats.cache_misses))
"""
    server, loaded, compiled = run(script)
    assert (loaded, compiled) == ("1", "0")
    log = [line.split() for line in (tmp_path / "log").read_text().splitlines()]
    assert [(game, process == server) for game, process in log] == [
        (f"engine.{game}", is_server) for game in ("pig", "coins") for is_server in (False, True)
    ]


@pytest.mark.parametrize("has_launcher", [False, True], ids=["directly", "through a launcher, as on Windows"])
def test_the_child_has_the_lowest_priority_gives_way_and_ends_with_the_server(run, tmp_path, has_launcher):
    launcher = tmp_path / "launcher"
    launcher.write_text(f'#!/bin/sh\nexec 2>/dev/null\n"{sys.executable}" "$@"\nexit\n')
    launcher.chmod(0o755)
    script = f"""
import sys
sys.executable = {str(launcher) if has_launcher else sys.executable!r}

def worker(number):
    lines = until(lambda: os.path.exists("log") and open("log").read().splitlines()[number:])
    return psutil.Process(int(lines[0].split()[1]))

COMPILER.start()
first = worker(0)
until(lambda: first.nice() == 19)
COMPILER.host = Host(spare_memory=lambda: 30e6)  # enough for a launcher, but not for Python with numba
until(lambda: not first.is_running() or first.status() == psutil.STATUS_ZOMBIE)
COMPILER.host = Host()
worker(1)
print(*[child.pid for child in children(recursive=True)], flush=True)
psutil.Process().kill()
"""
    orphans = [int(pid) for pid in run(script, PAUSE="1000")]
    assert survivors(orphans) == []
    assert len(orphans) == (2 if has_launcher else 1)


@pytest.mark.skipif(sys.platform != "linux", reason="It looks in /proc.")
def test_the_child_has_no_pipe_for_input_which_on_windows_would_hang_numpy(run):
    script = """
import stat
COMPILER.start()
child = until(children)[0]
until(lambda: os.path.exists("log"))
print(stat.S_ISFIFO(os.stat(f"/proc/{child.pid}/fd/0").st_mode))
COMPILER.stop()
print(len(children()))
"""
    assert run(script, PAUSE="1000") == ["False", "0"]


@pytest.mark.parametrize("setting", [{"ROLLORHOLD_WARM_UP": "0"}, {"NUMBA_CACHE_DIR": "engine/charts/common.py/cache"}])
def test_nothing_is_started_if_it_is_not_wanted_or_cannot_be_saved(run, tmp_path, setting):
    script = "import threading; COMPILER.start(); until(lambda: threading.active_count() == 1); print('done')"
    assert run(script, **setting) == ["done"]
    assert not (tmp_path / "log").exists()
