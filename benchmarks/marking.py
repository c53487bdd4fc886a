"""Marking a class: forty tables to 100 and their league, by the command in a process of its own."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import numpy as np
import pandas as pd
import psutil

from engine import pig
from engine.budget import as_size

from .harness import Row, as_time, best_time, memory, once

_STUDENTS = 40
_TARGET_SECONDS = 60
_LOOK_SECONDS = 0.05
_ROOT = Path(__file__).resolve().parents[1]


class _Run(NamedTuple):
    table: pd.DataFrame
    seconds: float
    cpu_seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        return f"{as_time(self.seconds)} ({as_time(self.cpu_seconds)} of CPU)"


def whole_policies() -> Iterator[Row]:
    """The largest tables that a class is likely to hand in: every column of `policy()`."""
    policy = pig.solve_race(pig.Rules()).policy()
    with TemporaryDirectory() as name:
        folder = Path(name)
        for student in range(_STUDENTS):
            _with_mistakes(policy, student).to_csv(folder / f"student-{student}.csv", index=False)
        yield from _marking("policies", folder)

        data = (folder / "student-1.csv").read_bytes()
        table = pig.read_table(data)
        reading = best_time(partial(pig.read_table, data), repeats=2)
        marking = best_time(partial(pig.mark, table, pig.Rules()), repeats=2)
        league = once(partial(pig.round_robin, [table.for_playing() for _ in range(_STUDENTS)]))
        stages = f"reading one {as_time(reading)}, marking one {as_time(marking)}, the league {as_time(league)}"
        yield Row("Its stages", stages)


def grids() -> Iterator[Row]:
    """Totals to hold at, by score and opponent's score."""
    scores, opponents = np.indices((100, 100))
    with TemporaryDirectory() as name:
        for student in range(_STUDENTS):
            holds_at = np.clip(10 + student // 2 + (opponents - scores) // (6 + student % 2), 1, 100 - scores)
            pd.DataFrame(holds_at).rename_axis("score").to_csv(Path(name, f"student-{student}.csv"))
        yield from _marking("grids", Path(name))


def variants() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        names = Path(name, "names.txt")
        names.write_text("\n".join(f"Student {number}" for number in range(300)))
        run = _command("variants", names)
    yield Row("Variants for 300 names", f"{run}, of which {run.table['link'].nunique()} differ")


PARTS: list[Callable[[], Iterator[Row]]] = [whole_policies, grids, variants]


def _with_mistakes(policy: pd.DataFrame, student: int) -> pd.DataFrame:
    """Student 0 is right. Each of the others holds too soon from a score of their own, so no two files are alike."""
    if student == 0:
        return policy
    is_timid = (policy["score"] == student) & (policy["turn_total"] >= 10)
    return policy.assign(
        move=policy["move"].mask(is_timid, "hold"), roll_probability=policy["roll_probability"].mask(is_timid, 0.0)
    )


def _marking(kind: str, folder: Path) -> Iterator[Row]:
    files = sorted(folder.iterdir())
    baseline = sum(once(partial(pd.read_csv, file)) for file in files)
    run = _command("mark", folder)
    assert run.table["place"].count() == len(files), "Every table must be marked, and play."
    job = f"Marking {len(files)} {kind} of {as_size(files[0].stat().st_size)}, with their league"
    measured = f"{run}; pandas.read_csv alone takes {as_time(baseline)}"
    yield Row(job, measured, f"< {as_time(_TARGET_SECONDS)}", run.seconds < _TARGET_SECONDS)
    yield memory(f"Marking {len(files)} {kind}", run.peak_bytes)


def _command(subcommand: str, path: Path) -> _Run:
    """The time includes starting Python."""
    arguments = [sys.executable, "-m", "engine", "pig", subcommand, str(path), "--csv"]
    cpu_seconds = 0.0
    peak_bytes = 0
    started = time.perf_counter()
    with TemporaryFile() as output:
        child = psutil.Popen(arguments, cwd=_ROOT, stdout=output, stderr=subprocess.DEVNULL)
        while child.poll() is None:
            with suppress(psutil.Error):  # it has just ended
                cpu_seconds = child.cpu_times().user + child.cpu_times().system
                peak_bytes = max(peak_bytes, child.memory_info().rss)
            time.sleep(_LOOK_SECONDS)
        seconds = time.perf_counter() - started
        output.seek(0)
        return _Run(pd.read_csv(output), seconds, cpu_seconds, peak_bytes)
