"""A student's Python strategy as a table of moves, made in a process of its own so that no accident ends the marking.

This is no sandbox: the code can do whatever the person who runs it can. Nothing that comes back is ever run.
"""

from __future__ import annotations

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from ...budget import Budget, Cost, as_size
from ...errors import InvalidInput
from ...frames import Frame, frame_of
from ...runtime.precompile import ENGINE
from ..rules import Rules
from . import tabulating

_START_SECONDS = 30  # for Python to start. The process keeps the student's own time, and this is for if it fails to.
_LOOK_SECONDS = 0.1
_CELL_BYTES = 60
_LONGEST_MESSAGE = 500


class Failed(InvalidInput):
    """The program gave no strategy. The message has its error, and its line if that is known."""


def moves_of_program(file: Path, rules: Rules, seconds: float, budget: Budget) -> Frame:
    """A row for each position. It raises Failed, or InvalidInput for a strategy that no table can hold."""
    job = f"A table of moves to {rules.target:,}"
    budget.require(job, Cost(_CELL_BYTES * rules.target**3, 0), lambda: "Lower the target.")
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        rules.save(folder / tabulating.RULES_FILE)
        status = _run(file, folder, seconds, budget)
        if habit := _said(folder / tabulating.NO_TABLE_FILE):
            raise InvalidInput(habit)
        if error := _said(folder / tabulating.ERROR_FILE):
            raise Failed(error)
        moves = folder / tabulating.MOVES_FILE
        if status != 0 or not moves.is_file() or moves.stat().st_size != 8 * rules.target**3:
            raise Failed(_why_it_ended(folder, status, seconds))
        chances = np.fromfile(moves).reshape((rules.target,) * 3)

    scores, _, totals = np.indices(chances.shape, sparse=True)
    is_a_position = np.broadcast_to(scores + totals < rules.target, chances.shape)
    score, opponent, total = np.nonzero(is_a_position)
    return frame_of(
        {"score": score, "opponent": opponent, "turn_total": total, "roll_probability": chances[is_a_position]}
    )


def _run(file: Path, folder: Path, seconds: float, budget: Budget) -> int:
    """The exit status. It has no input, its output is dropped, and whatever it starts ends with it."""
    search_path = os.pathsep.join(filter(None, [str(ENGINE.parent), os.environ.get("PYTHONPATH")]))
    script = f"from {tabulating.__name__} import main; main()"
    child = subprocess.Popen(
        [sys.executable, "-B", "-P", "-c", script, str(file.absolute()), str(seconds)],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": search_path, "OPENBLAS_NUM_THREADS": "1", "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    deadline = time.monotonic() + _START_SECONDS + seconds
    process = psutil.Process(child.pid)
    family = {process}
    try:
        while child.poll() is None:
            if time.monotonic() > deadline:
                raise Failed(_too_slow(seconds))
            with suppress(psutil.Error):
                family.update(process.children(recursive=True))
            if sum(map(_memory_of, family)) > budget.memory:
                raise Failed(f"It took more than {as_size(budget.memory)} of memory.")
            time.sleep(_LOOK_SECONDS)
        return child.returncode
    finally:
        _end(family, group=child.pid)
        child.wait()


def _memory_of(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.Error:
        return 0


def _end(family: set[psutil.Process], group: int) -> None:
    """The group also has any process that was started since the last look. Windows has no groups."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)
    for process in family:
        with suppress(psutil.Error):
            process.kill()


def _said(file: Path, longest: int = _LONGEST_MESSAGE) -> str:
    if not file.is_file():
        return ""
    with file.open(encoding="utf-8", errors="replace") as text:
        return text.read(longest)


def _why_it_ended(folder: Path, status: int, seconds: float) -> str:
    stack = _said(folder / tabulating.STACK_FILE, longest=100_000)
    innermost = re.search(rf'"{tabulating.SOURCE}", line (\d+)', stack)
    place = f"Line {innermost[1]}: " if innermost else ""
    if stack.startswith("Timeout"):
        return place + _too_slow(seconds)
    return f"{place}Python ended with status {status}, before it had given every move."


def _too_slow(seconds: float) -> str:
    return f"It was still running after the time limit of {seconds:g} s."
