"""How much of the host the app may use.

Beside these limits, the Designer remembers the last few turns that it explored: about 60 MB of them, or one larger
turn. Farkle keeps about 45 MB.
"""

import math
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil
import streamlit as st


class Limits(NamedTuple):
    """All in bytes."""

    server: float  # with its child process
    solve: float  # the largest; results too large for the small shelf are kept in what is left of this
    quick_solve: float  # a shorter solve of this size has room beside the largest
    small_results: float
    away_sessions: float  # what is kept for visitors who may come back


SMALLEST = Limits(server=512e6, solve=25e6, quick_solve=10e6, small_results=12e6, away_sessions=10e6)
LOW_MEMORY = Limits(server=690e6, solve=120e6, quick_solve=35e6, small_results=25e6, away_sessions=25e6)
USUAL = Limits(server=1e9, solve=300e6, quick_solve=100e6, small_results=100e6, away_sessions=50e6)

_CLOUDS_FOLDER = "/mount/src"
_OWN_GROUPS = Path("/proc/self/cgroup")
_CONTROL_GROUPS = Path("/sys/fs/cgroup")
_LIMIT_FILES = {"": "memory.max", "memory": "memory.limit_in_bytes"}  # by controller, in versions 2 and 1 of cgroups


def for_this_host() -> Limits:
    memory = min(psutil.virtual_memory().total, _containers_memory())
    is_asked_for = os.environ.get("ROLLORHOLD_LOW_MEMORY", "").strip().lower() not in {"", "0", "false", "no", "off"}
    if is_asked_for or _is_community_cloud():
        memory = min(memory, LOW_MEMORY.server)
    return within(memory)


def within(memory: float) -> Limits:
    """The limits for a host of any size, in proportion between the three sizes that were measured.

    >>> within(845e6).solve, within(16e9) == USUAL
    (210000000.0, True)
    """
    measured = SMALLEST, LOW_MEMORY, USUAL
    sizes = [limits.server for limits in measured]
    figures = []
    for at_each_size in zip(*measured, strict=True):
        figures.append(float(np.interp(memory, sizes, at_each_size)))
    between = Limits(*figures)
    return between._replace(server=min(memory, between.server))


def _is_community_cloud() -> bool:
    """Cloud may lend more than the 690 MB that it promises, so its container's limit is not to be trusted.

    It is known by its folder, or by `runOnSave`, which it forces on and which is of no use to this app.
    """
    return Path(__file__).is_relative_to(_CLOUDS_FOLDER) or bool(st.get_option("server.runOnSave"))


def _containers_memory() -> float:
    """The least that Linux allows our control group, or any group around it. No limit is written "max"."""
    least = math.inf
    if not _OWN_GROUPS.exists():
        return least
    for line in _OWN_GROUPS.read_text().splitlines():
        _, controller, path = line.split(":", maxsplit=2)
        if controller not in _LIMIT_FILES:
            continue
        group = Path(path.lstrip("/"))
        for folder in (group, *group.parents):
            file = _CONTROL_GROUPS / controller / folder / _LIMIT_FILES[controller]
            with suppress(OSError, ValueError):
                least = min(least, int(file.read_text()))
    return least
