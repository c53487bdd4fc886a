"""The disk cache of kernels, on a small package that is made here and run in new processes."""

import os
import subprocess
import sys

import pytest

from tests.pages.driver import ROOT

CALLER = """
from engine.runtime.jit import kernel
from ..core.callee import step

@kernel
def walk(start):
    return step(step(start))
"""
CALLEE = """
from engine.runtime.jit import kernel
from .. import sizes

@kernel
def step(start):
    return start + sizes.STEP
"""


@pytest.fixture
def walk(tmp_path):
    """Run the kernel. Returns its answer, and whether it came from the cache."""
    for name, source in {"race/caller": CALLER, "core/callee": CALLEE, "sizes": "STEP = 1"}.items():
        (tmp_path / "toy" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "toy" / f"{name}.py").write_text(source)

    def run(cache=tmp_path / "cache"):
        script = "from toy.race.caller import walk; print(walk(0), len(walk.stats.cache_hits))"
        environment = os.environ | {"PYTHONPATH": str(ROOT), "NUMBA_CACHE_DIR": str(cache)}
        printed = subprocess.check_output([sys.executable, "-B", "-c", script], cwd=tmp_path, env=environment)
        return tuple(map(int, printed.split()))

    return run


def test_a_change_two_imports_away_in_another_folder_is_seen(walk, tmp_path):
    assert [walk(), walk()] == [(2, False), (2, True)]
    (tmp_path / "toy" / "sizes.py").write_text("STEP = 5")
    assert walk() == (10, False)


def test_a_damaged_file_is_a_miss_and_is_written_again(walk, tmp_path):
    walk()
    emptied, changed = sorted(tmp_path.rglob("*.kernel"))
    emptied.write_bytes(b"")
    whole = changed.read_bytes()
    changed.write_bytes(whole[:999] + bytes([whole[999] ^ 1]) + whole[1000:])
    assert [walk(), walk()] == [(2, False), (2, True)]


def test_a_cache_that_cannot_be_written_is_a_miss(walk, tmp_path):
    assert walk(tmp_path / "toy" / "sizes.py" / "cache") == (2, False)
