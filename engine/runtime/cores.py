"""How many cores this process can really use."""

import math
import os
from contextlib import suppress
from pathlib import Path

_CONTROL_GROUP = Path("/sys/fs/cgroup")
_QUOTA_FILES = [["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]]  # in versions 2 and 1 of cgroups


def cores() -> int:
    """The cores that we may run on, or fewer if a container's quota would not keep them all busy."""
    usable = min(_visible_cores(), _quota())
    return max(1, math.floor(usable + 0.5))  # a quota of one and a half cores is worth two threads


def _visible_cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # only Linux has it
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _quota() -> float:
    """The seconds of work that Linux allows this container in each second. No limit is written "max" or -1."""
    for names in _QUOTA_FILES:
        with suppress(OSError, ValueError):
            text = " ".join((_CONTROL_GROUP / name).read_text() for name in names)
            allowed, period = map(int, text.split())
            if allowed > 0:
                return allowed / period
    return math.inf
