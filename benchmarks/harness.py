"""Timing and reporting.

A suite is a module with `run() -> Iterator[Row]`, or a list `PARTS` of such functions, and perhaps `run_long()`.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.budget import as_size
from tests.memory import peak_memory

_SKIPPED = "skipped"


@dataclass(frozen=True)
class Row:
    job: str
    measured: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.job} | {self.measured} | {self.target or 'none'} | {verdict} |"


def summary(rows: Sequence[Row]) -> str:
    """How many targets were met, and each row that missed its own or was skipped."""
    met = [row for row in rows if row.met]
    missed = [row for row in rows if row.met is not None and not row.met]
    lines = [f"Targets met: {len(met)} of {len(met) + len(missed)}."]
    lines += [f"- Missed: {row.job}. The target is {row.target}, and it measured {row.measured}." for row in missed]
    lines += [f"- Not run: {row.job}." for row in rows if row.measured.startswith(_SKIPPED)]
    return "\n".join(lines)


def once(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def best_time(job: Callable[[], object], repeats: int = 5) -> float:
    """Seconds for the quickest of several runs, after one that compiles."""
    job()
    return min(once(job) for _ in range(repeats))


def as_time(seconds: float) -> str:
    if seconds < 0.9995:  # any more would be rounded to 1e+03 ms
        return f"{seconds * 1e3:.3g} ms"
    if seconds < 999:
        return f"{seconds:.3g} s"
    return f"{seconds:,.0f} s"


def faster(job: str, seconds: float, baseline: str, baseline_seconds: float, at_least: float) -> Row:
    ratio = baseline_seconds / seconds
    measured = f"{as_time(seconds)}: {_times(ratio)} as fast as {baseline} ({as_time(baseline_seconds)})"
    return Row(job, measured, f"≥ {at_least:,g}×", ratio >= at_least)


def within(job: str, seconds: float, baseline: str, baseline_seconds: float, at_most: float) -> Row:
    ratio = seconds / baseline_seconds
    measured = f"{as_time(seconds)}: {_times(ratio)} the time of {baseline} ({as_time(baseline_seconds)})"
    return Row(job, measured, f"≤ {at_most:,g}×", ratio <= at_most)


def memory(job: str, used: float, at_most: float | None = None) -> Row:
    if at_most is None:
        return Row(f"{job}: peak memory", as_size(used))
    return Row(f"{job}: peak memory", as_size(used), f"≤ {as_size(at_most)}", used <= at_most)


def growth(job: str, usual: Callable[[], object], tenfold: Callable[[], object]) -> Row:
    """How time and memory grow from the usual size to ten times that."""
    times = [best_time(run, repeats=2) for run in (usual, tenfold)]
    sizes = [peak_memory(run) for run in (usual, tenfold)]
    measured = f"{as_time(times[0])} to {as_time(times[1])}, {as_size(sizes[0])} to {as_size(sizes[1])}"
    return Row(f"Growth: {job}", measured)


def skipped(job: str, peer: str) -> Row:
    return Row(job, f"{_SKIPPED}: {peer} is not installed", "not tried")


def _times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×"
