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
from ..errors import complain

def check(start):
    if start < 0:
        complain("Too low.")

@kernel
def step(start):
    return start + sizes.STEP
"""
CLOSURES = """
import numpy as np
from engine.runtime.jit import kernel

def multiplier(factor):
    return kernel(lambda number: np.full(3, number * factor))

double, triple = multiplier(2), multiplier(3)

@kernel
def both(number):
    return double(number)[0], triple(number)[0]
"""
SOURCES = {"race/caller": CALLER, "core/callee": CALLEE, "sizes": "STEP = 1", "errors": "complain = print"}
WALK = "from toy.race.caller import walk; print(walk(0), len(walk.stats.cache_hits))"


@pytest.fixture
def walk(tmp_path):
    """Run the kernel. Returns its answer, and whether it came from the cache."""
    for name, source in SOURCES.items():
        (tmp_path / "toy" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "toy" / f"{name}.py").write_text(source)

    def run(cache=tmp_path / "cache", script=WALK):
        environment = os.environ | {"PYTHONPATH": str(ROOT), "NUMBA_CACHE_DIR": str(cache)}
        printed = subprocess.check_output([sys.executable, "-B", "-c", script], cwd=tmp_path, env=environment)
        return tuple(map(int, printed.split()))

    return run


def test_a_change_two_imports_away_in_another_folder_is_seen(walk, tmp_path):
    assert [walk(), walk()] == [(2, False), (2, True)]
    (tmp_path / "toy" / "sizes.py").write_text("STEP = 5")
    assert walk() == (10, False)


def test_new_words_and_plain_functions_recompile_nothing(walk, tmp_path):
    walk()
    (tmp_path / "toy" / "errors.py").write_text("def complain(message):\n    raise ValueError(message)")
    reworded = CALLEE.replace("Too low.", "Start at 0 or more.").replace("@kernel", "# One step.\n\n@kernel")
    (tmp_path / "toy" / "core" / "callee.py").write_text(reworded)
    assert walk() == (2, True)


def test_a_constant_that_changes_while_a_program_runs_does_not_spoil_the_cache(walk, tmp_path):
    """The caller is built on the callee that was compiled before the change."""
    script = "from toy import sizes; from toy.core.callee import step; from toy.race.caller import walk; "
    script += "import numba; numba.njit(lambda start: step(start))(0); sizes.STEP = 5; print(walk(0))"
    assert walk(script=script) == (2,)
    (tmp_path / "toy" / "sizes.py").write_text("STEP = 5")
    assert walk() == (10, False)


def test_a_kernel_without_a_fingerprint_runs_and_is_not_kept(walk, tmp_path):
    (tmp_path / "toy" / "core" / "callee.py").write_text(
        CALLEE.replace("return start + sizes", "module = sizes; return start + module")
    )
    assert walk() == (2, False)
    assert list(tmp_path.rglob("*.kernel")) == []


def test_a_callee_does_not_take_its_options_from_its_first_caller(walk, tmp_path):
    """Without reference counts nothing can allocate, and with fast mathematics nothing is "not a number"."""
    callee = "import numpy as np\n" + CALLEE.replace("start + sizes.STEP", "int(np.isnan(np.ones(1)[0] * start))")
    (tmp_path / "toy" / "core" / "callee.py").write_text(callee)
    (tmp_path / "toy" / "race" / "caller.py").write_text(
        CALLER.replace("@kernel", "@kernel(fastmath=True, _nrt=False)")
    )
    script = "from toy.race.caller import walk, step; walk(0.0); print(step(float('nan')))"
    assert walk(script=script) == (1,)


def test_two_kernels_of_one_name_are_not_mixed_up(walk, tmp_path):
    (tmp_path / "toy" / "closures.py").write_text(CLOSURES)
    start = "from toy.closures import *; "
    walk(script=start + "double(1)")
    walk(script=start + "triple(1)")
    assert walk(script=start + "double(1); triple(1); print(*both(1))") == (2, 3)


def test_a_damaged_file_is_a_miss_and_is_written_again(walk, tmp_path):
    walk()
    emptied, changed = sorted(tmp_path.rglob("*.kernel"))
    emptied.write_bytes(b"")
    whole = changed.read_bytes()
    changed.write_bytes(whole[:999] + bytes([whole[999] ^ 1]) + whole[1000:])
    assert [walk(), walk()] == [(2, False), (2, True)]


def test_a_cache_that_cannot_be_written_is_a_miss(walk, tmp_path):
    assert walk(tmp_path / "toy" / "sizes.py" / "cache") == (2, False)
