"""A real server, on a copy of the app whose Coino page is replaced by a small one."""

import shutil
import time

import pytest

from benchmarks.server import ROOT, serving
from benchmarks.visitor import visiting
from ui.hosting.waiting import COMPILING

PAGE = """
import streamlit as st
from ui import layout, toy
from ui.hosting import cached

layout.page("Toy", "What is twice 21?")
st.markdown(f"It is {cached.call(toy.NAME, 21)}.")
"""
MODULE = """
from engine.runtime.jit import kernel

@kernel
def NAME(number):
    return FACTOR * number
"""


def write_toy(folder, name, factor):
    (folder / "pages" / "coino.py").write_text(PAGE.replace("NAME", name))
    (folder / "ui" / "toy.py").write_text(MODULE.replace("NAME", name).replace("FACTOR", str(factor)))


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    for name in ("engine", "ui", "pages", ".streamlit"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "streamlit_app.py", folder)
    write_toy(folder, "double", 2)
    return folder


def test_a_page_says_that_it_is_compiling_and_a_push_is_taken_up_whole(copy):
    with serving(folder=copy, NUMBA_CACHE_DIR=str(copy / "cache")) as server, visiting(server) as visitor:
        visitor.open("coino")
        assert visitor.text.endswith("It is 42.")
        assert f"{COMPILING}…" in visitor.notes
        visitor.open("coino")
        assert visitor.notes == []
        assert not server.process.children(), "tests turn the background work off"

        write_toy(copy, "triple", 3)
        time.sleep(1.1)  # the files are looked at once a second
        visitor.open("coino")
        assert visitor.errors == []
        assert visitor.text.endswith("It is 63.")
