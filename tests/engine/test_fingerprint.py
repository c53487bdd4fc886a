"""A kernel's fingerprint changes with all that its machine code depends on, and with nothing else."""

import importlib
import pkgutil
import sys
import time

import numba
import pytest
from numba.extending import is_jitted

import engine
from engine.runtime import sources
from engine.runtime.fingerprint import fingerprint

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="There are no kernels.")

TOY = {
    "errors": 'MESSAGE = "Too low."',
    "sizes": "STEP = 1\nUNUSED = 7",
    "widths": "WIDTH = 16",
    "taught": '''
"""A function that numba is taught to compile."""
from numba.extending import overload
from .widths import WIDTH

def widen(number):
    return number

overload(widen)(lambda number: lambda number: number * WIDTH)
''',
    "game": '''
"""A toy."""
import enum
from math import floor as rounded
from typing import NamedTuple
import numpy as np
from engine.runtime.jit import inner, kernel
from . import sizes
from .errors import MESSAGE
from .taught import widen

TARGET = 100
BONUS = 2
ZERO = 0.0
FACES = (1, (2, 3))
CHANCES = np.full(2000, 0.5, dtype=np.float64)

class Move(enum.IntEnum):
    HOLD = 0
    ROLL = 1

class Turn(NamedTuple):
    score: int
    total: int = 0

class Argument(NamedTuple):
    mine: int
    theirs: int

def check(score):
    raise ValueError(MESSAGE, "Try again.")

@inner
def countdown(score, by=1):
    """Recursive."""
    return countdown(score - by) if score > 0 else sizes.STEP

@kernel(inline="never")
def play(score):
    # The first comment.
    if score in {11, 12}:
        return None
    bonuses = [BONUS * face for face in range(6)]
    turn = Turn(np.int64(score) + TARGET + ZERO + FACES[0] + rounded(CHANCES[0]) + Move.ROLL)
    return np.sum(a=bonuses), turn, countdown(score), widen(score)
''',
}


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Import the toy afresh, with one piece of its text replaced."""

    def forget():
        sources.with_imports.cache_clear()
        for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
            del sys.modules[name]

    def load(old="", new=""):
        assert old in "".join(TOY.values())
        forget()
        for name, source in TOY.items():
            (tmp_path / "toy" / f"{name}.py").write_text(source.replace(old, new))
        monkeypatch.setattr(sources, "LOADED_AT", time.time())
        importlib.invalidate_caches()
        return importlib.import_module("toy.game")

    (tmp_path / "toy").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield load
    forget()


def of_play(game):
    return fingerprint((game.play, numba.typeof(game.Argument(1, 2))))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Too low.", "Start at 0."),
        ("Try again.", "Try a higher score."),
        ("def check(score):", "def advise():\n    return 'Roll.'\n\n\ndef check(score, name):"),
        ("UNUSED = 7", "UNUSED = 8"),
        ("A toy.", "A game.\n\nIt is small.\n"),
        ("Recursive.", "It calls itself."),
        ("# The first comment.", "# One comment,\n    # and another."),
        ("# The first comment.", '"""A docstring where there was none."""'),
        ("def play(score):", "def play(score: int) -> object:"),
        ("is taught to compile", "learns"),
    ],
)
def test_an_edit_that_cannot_change_the_machine_code_keeps_the_fingerprint(load, old, new):
    assert of_play(load()) == of_play(load(old, new)) is not None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("+ TARGET", "- TARGET"),
        ("range(6)", "range(5)"),
        ("{11, 12}", "{11, 13}"),
        ("a=bonuses", "axis=bonuses"),
        ("np.sum", "np.prod"),
        ("floor as", "ceil as"),
        ('inline="never"', 'inline="always"'),
        ("TARGET = 100", "TARGET = 50"),
        ("TARGET = 100", "TARGET = 100.0"),
        ("TARGET = 100", "TARGET = np.int8(100)"),
        ("TARGET = 100", "TARGET = 100\nrange = np.arange"),
        ("ZERO = 0.0", "ZERO = -0.0"),
        ("BONUS = 2", "BONUS = 3"),
        ("BONUS * face", "BONUS + face"),
        ("(2, 3)", "(2, 4)"),
        ("dtype=np.float64)", "dtype=np.float64)\nCHANCES[1000] = 0.25"),
        ("dtype=np.float64)", "dtype=np.float64).view(np.int64)"),
        ("dtype=np.float64)", "dtype=np.float64).reshape(2, -1)"),
        ("ROLL = 1", "ROLL = 2"),
        ("total: int = 0", "total: int = 1"),
        ("total: int = 0", "stake: int = 0"),
        ("mine: int\n    theirs: int", "theirs: int\n    mine: int"),
        ("by=1", "by=2"),
        ("score > 0", "score > 1"),
        ("@inner", "@kernel(fastmath=True)"),
        ("STEP = 1", "STEP = 2"),
        ("number * WIDTH", "number + WIDTH"),
        ("WIDTH = 16", "WIDTH = 8"),
    ],
)
def test_an_edit_that_can_change_the_machine_code_changes_the_fingerprint(load, old, new):
    assert of_play(load(old, new)) not in {of_play(load()), None}


@pytest.mark.parametrize("value", ["object()", "[100]", "sizes", "np.array([None])", "type('Own', (int,), {})(100)"])
def test_a_value_of_an_unknown_kind_leaves_no_fingerprint(load, value):
    assert of_play(load("TARGET = 100", f"TARGET = {value}")) is None


def test_a_file_that_changed_after_it_was_imported_leaves_no_fingerprint(load, tmp_path):
    game = load()
    time.sleep(0.05)  # a file's clock is coarser than Python's
    (tmp_path / "toy" / "widths.py").write_text("WIDTH = 8")
    assert of_play(game) is None


def test_every_kernel_of_the_engine_has_a_fingerprint():
    """One that had none would be compiled at every start."""
    names = [found.name for found in pkgutil.walk_packages(engine.__path__, "engine.")]
    modules = [importlib.import_module(name) for name in names if not name.endswith("__main__")]
    kernels = {value for module in modules for value in vars(module).values() if is_jitted(value)}
    assert len(kernels) > 50
    assert [kernel for kernel in kernels if fingerprint(kernel) is None] == []
