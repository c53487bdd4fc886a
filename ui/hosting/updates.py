"""Take up new code without a restart. On a push, Community Cloud replaces the files under a running server."""

import sys
import threading
import time
from pathlib import Path

import streamlit as st

from engine.runtime.background import COMPILER

from . import cached, patches

_ROOT = Path(__file__).resolve().parents[2]
_PACKAGES = ("engine", "ui", "pages")
_FILES = [file for package in _PACKAGES for file in (_ROOT / package).rglob("*.py")]
_SECONDS_BETWEEN_LOOKS = 1
_SESSION_KEY = "_code"


def _stamps() -> list[int] | None:
    try:
        return [file.stat().st_mtime_ns for file in _FILES]
    except FileNotFoundError:
        return None


_LOADED_STAMPS = _stamps()
_LOADED_AT = _next_look = time.monotonic()
_looking = threading.Lock()


def forget_old_code() -> None:
    """If the files have changed, forget all our modules, this one included, so that they are imported afresh."""
    global _next_look
    with _looking:
        if time.monotonic() < _next_look or st.get_option("global.appTest"):
            return
        _next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        if _stamps() != _LOADED_STAMPS:
            _next_look = float("inf")
            COMPILER.stop()
            cached.forget_results()
            patches.forget_pages()
            for name in [name for name in list(sys.modules) if name.partition(".")[0] in _PACKAGES]:
                del sys.modules[name]


def forget_old_session() -> None:
    """A session from before an update holds objects of the old classes. To its visitor, this is like a restart."""
    if st.session_state.setdefault(_SESSION_KEY, _LOADED_AT) != _LOADED_AT:
        st.session_state.clear()
        st.session_state[_SESSION_KEY] = _LOADED_AT
