"""Keep two processes from compiling one kernel at once. Whoever starts leaves a note, and the other waits for the file.

A claim is only a courtesy, so nothing can hang on one: nobody waits for a process that is not working.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

_LOOK_SECONDS = 0.02
_LOOKS_PER_CHECK = 15  # looks for the note, between two checks that its claimant is still working
_LEAST_SHARE = 0.3  # of a core. A claimant that gets less has been killed or starved, and is not worth waiting for.
_LONGEST_SECONDS = 30  # in case a dead claimant's number has gone to some other busy process


def wait_for_claimant(file: Path) -> None:
    """Return once no other process is working on `file`."""
    note = _note(file)
    started = time.monotonic()
    with suppress(OSError, ValueError, psutil.Error):
        claimant = psutil.Process(int(note.read_text()))
        claimant.cpu_percent()  # each later call gives its share since the last
        while claimant.pid != os.getpid() and time.monotonic() - started < _LONGEST_SECONDS:
            for _ in range(_LOOKS_PER_CHECK):
                if not note.exists():
                    return
                time.sleep(_LOOK_SECONDS)
            if claimant.cpu_percent() < 100 * _LEAST_SHARE:
                return


@contextmanager
def claiming(file: Path) -> Iterator[None]:
    """Tell other processes that this one is working on `file`."""
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        _note(file).write_text(str(os.getpid()))
    try:
        yield
    finally:
        with suppress(OSError):
            _note(file).unlink()


def _note(file: Path) -> Path:
    return file.with_suffix(".claim")
