"""Reading a million printed results, and refusing files that are past a limit."""

import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from engine import pig
from engine.errors import REFUSALS
from engine.pig import rules_from_file
from engine.pig.checking import read_printout
from tests.memory import peak_memory

from .harness import Row, as_time, best_time, memory


def run() -> Iterator[Row]:
    results = pig.simulate(pig.HoldAt(20), games=10**6).results.tolist()
    column = "\n".join(map(str, results))
    job = "A million results in a column"
    read = partial(read_printout, column, "turns")
    baseline = best_time(lambda: np.unique(np.loadtxt(io.StringIO(column)), return_counts=True), repeats=2)
    yield Row(
        job, f"{as_time(best_time(read, repeats=2))}; numpy's loadtxt, told the format, takes {as_time(baseline)}"
    )
    yield memory(job, peak_memory(read))

    sentences = "\n".join(f"Game {game} took {turns} turns" for game, turns in enumerate(results[:150_000], start=1))
    yield Row("150,000 results in sentences", as_time(best_time(partial(read_printout, sentences, "turns"), repeats=2)))

    def refusal(name: str, data: bytes) -> str:
        return as_time(best_time(partial(_refused, partial(rules_from_file, name, data, pig.Rules()))))

    oversized = {
        "a table of a million rows": ("die.csv", b"weight,points,effect\n" + b"1,2\n" * 10**6),
        "a file of 6 MB": ("die.csv", b"1" * 6_000_000),
        "a key of 20,000 parts": ("rules.toml", b"a." * 20_000 + b"a = 1"),
        "a target of 5,000 hex digits": ("rules.toml", b"version = 1\ntarget = 0x" + b"f" * 5_000),
    }
    for what, (name, data) in oversized.items():
        yield Row(f"Refusing {what}", f"{refusal(name, data)}; an empty file takes {refusal(name, b'')}")


def _refused(job: Callable[[], object]) -> None:
    with suppress(*REFUSALS):
        job()
        raise AssertionError("The file was not refused.")
