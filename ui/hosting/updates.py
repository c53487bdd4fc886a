"""Restart the server when its code changes. On a push, Community Cloud replaces the files under a running server.

Old code could meet new in two ways: a run reads a new page or script, or it imports a new module. So those files are
checked just before. A change to a module that is loaded already mixes nothing, and a thread notices it within a second.
The next run then restarts the server. A run does not look at every file itself: each look gives up the GIL, so on a
busy server it would wait for seconds.
"""

import os
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

import streamlit as st

from engine.runtime.background import COMPILER
from engine.runtime.sources import has_changed

_ROOT = Path(__file__).resolve().parents[2]
_PACKAGES = ("engine", "ui")
_READ_BY_RUNS = ("streamlit_app.py", "pages/*.py", "ui/**/*.js", "ui/**/*.css", "ui/**/*.csv")
_READ_ONCE = ("engine/**/*.py", "ui/**/*.py", ".streamlit/config.toml")
_STANDARD_STREAMS = ("0", "1", "2")


def restart_if_changed() -> None:
    """The entry script calls this before each run of a page."""
    if not _watcher().is_alive() or _any_changed(_READ_BY_RUNS):
        _restart()


class ImportCheck:
    """In `sys.meta_path`, this is asked about each module before it is imported. It leaves the importing to others."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> None:
        if name.partition(".")[0] in _PACKAGES and _is_new(name, path):
            _restart()


def _is_new(module: str, path: Sequence[str] | None) -> bool:
    found = PathFinder.find_spec(module, path)
    if found and found.origin:
        return has_changed(Path(found.origin))
    return _any_changed(_READ_ONCE)  # a push may have removed the module


@cache
def _watcher() -> threading.Thread:
    """A thread that ends when it sees a change."""

    def watch() -> None:
        while not _any_changed(_READ_ONCE):
            time.sleep(1)

    thread = threading.Thread(target=watch, name="updates", daemon=True)
    thread.start()
    return thread


def _any_changed(patterns: tuple[str, ...]) -> bool:
    return any(map(has_changed, _files(patterns)))


@cache
def _files(patterns: tuple[str, ...]) -> list[Path]:
    """They are listed once. A file that is added does nothing until one of these changes to use it."""
    return [file for pattern in patterns for file in _ROOT.glob(pattern) if file.is_file()]


def _restart() -> None:
    """Run the server's command again in this same process. Browsers reconnect, and go on from their addresses."""
    if sys.platform == "win32":  # there, a process cannot replace itself
        st.error("The app's files have changed. Stop its server, and start it again.")
        st.stop()
    COMPILER.stop()
    for file in Path("/dev/fd").iterdir():  # or the old server's socket would stay open, and keep the port
        with suppress(OSError):
            os.set_inheritable(int(file.name), file.name in _STANDARD_STREAMS)
    same_address = {"STREAMLIT_SERVER_PORT": str(st.get_option("server.port")), "STREAMLIT_SERVER_HEADLESS": "true"}
    os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | same_address)
