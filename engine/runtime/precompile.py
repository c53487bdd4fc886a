"""Compile the games' kernels before anyone needs them, each game in a process of its own.

A game takes part by having a file `warm_up.py` with a generator `warm_up()`. That makes tiny calls with the same types
of argument as the pages, likeliest first, and yields after each. The compiler's memory goes when the process ends.
"""

import gc
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import psutil

from .folders import kernels_folder

ENGINE = Path(__file__).resolve().parents[1]
YOUNG_OBJECTS = 20_000
"""How many objects are made between garbage collections. At Python's usual 700, collecting is a fifth of compiling."""

_LOOK_SECONDS = 0.2


def games() -> list[str]:
    """The packages that have kernels to compile. Pig is first, since most pages are about it."""
    names = sorted(file.parent.name for file in ENGINE.glob("*/warm_up.py"))
    return sorted(names, key=lambda name: name != "pig")


def steps(game: str) -> Iterator[object]:
    """A game's warm-up, to be run in this process."""
    yield from import_module(f"{ENGINE.name}.{game}.warm_up").warm_up()


def require_cache() -> None:
    """Raise OSError if compiled kernels cannot be saved, since another process would then compile them in vain."""
    probe = kernels_folder() / f".probe-{os.getpid()}"
    probe.parent.mkdir(parents=True, exist_ok=True)
    probe.touch()
    probe.unlink()


def spawn(game: str, engine: Path = ENGINE) -> subprocess.Popen[bytes]:
    """Start a process that compiles a game into the disk cache. It ends early if this one does."""
    search_path = os.pathsep.join(filter(None, [str(engine.parent), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{engine.name}.runtime.precompile", game, str(os.getpid())],
        env=os.environ | {"PYTHONPATH": search_path, "OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.DEVNULL,
    )


def _end_with(pid: int) -> None:
    """End when that process does, even by `kill -9`.

    Waiting for a pipe from it to close would be simpler. But on Windows, numpy never finishes loading while another
    thread reads from a piped standard input: https://github.com/numpy/numpy/issues/24290
    """
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_LOOK_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    game, parents_pid = sys.argv[1:]
    threading.Thread(target=_end_with, args=[int(parents_pid)], daemon=True).start()
    gc.set_threshold(YOUNG_OBJECTS)
    try:
        for _ in steps(game):
            pass
    except KeyboardInterrupt:  # Ctrl+C reaches every process in the terminal, and the parent has the last word
        sys.exit(130)
