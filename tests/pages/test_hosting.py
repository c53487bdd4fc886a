"""A real server under Community Cloud's settings, on a copy of the app whose Coino page is replaced by small ones."""

import shutil
import time
from contextlib import ExitStack, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidMessage

from tests.server import ON_CLOUD, ROOT, serving
from tests.visitor import visiting
from ui.hosting.waiting import COMPILING

HEAD = """
import os, time
import streamlit as st
from ui import layout
from ui.hosting import cached
from ui.state import link, visit

layout.page("Toy", "A page for a test")
"""
MULTIPLYING = """
from ui import toy
st.markdown(f"It is {cached.call(toy.NAME, 21)}.")
"""
MODULE = """
from engine.runtime.jit import kernel

@kernel
def NAME(number):
    return FACTOR * number
"""
COUNTING = """
runs = visit.kept("runs", list)
runs.append(bytes(link.read("bytes", int, 0)))
st.markdown(f"Run {len(runs)}.")
"""


@pytest.fixture
def app(tmp_path):
    for name in ("engine", "ui", "pages", ".streamlit"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "streamlit_app.py", tmp_path)
    return tmp_path


def write_page(app, body):
    (app / "pages" / "coino.py").write_text(HEAD + body)


def write_toy(app, name, factor):
    write_page(app, MULTIPLYING.replace("NAME", name))
    (app / "ui" / "toy.py").write_text(MODULE.replace("NAME", name).replace("FACTOR", str(factor)))


def page_after_restart(server):
    """As a browser does, try until the server is back."""
    for _ in range(1200):
        with suppress(OSError, ConnectionClosed, InvalidMessage), visiting(server) as visitor:
            visitor.open("coino")
            return visitor
        time.sleep(0.1)
    pytest.fail("The server did not come back.")


def visit_and_leave(server, link="coino", session=None):
    with visiting(server, session=session) as visitor:
        visitor.open(link)
        visitor.require_answer()
    return visitor


def test_a_page_says_that_it_is_compiling_and_a_push_is_taken_up_whole(app):
    write_toy(app, "double", 2)
    with serving(ON_CLOUD, app, NUMBA_CACHE_DIR=str(app / "cache")) as server, visiting(server) as visitor:
        visitor.open("coino")
        assert visitor.text.endswith("It is 42.")
        assert f"{COMPILING}…" in visitor.notes
        visitor.open("coino")
        assert visitor.notes == []
        assert not server.process.children(), "tests turn the background work off"

        write_toy(app, "triple", 3)
        with pytest.raises(ConnectionClosed):
            visitor.open("coino")
        assert visitor.text == "", "nothing is served between the push and the restart"
        returned = page_after_restart(server)
        assert returned.errors == []
        assert returned.text.endswith("It is 63.")
        assert server.process.status() != psutil.STATUS_ZOMBIE, "the host still has the process that it started"


def test_a_push_that_changes_only_a_loaded_module_is_taken_up_too(app):
    module = app / "ui" / "edition.py"
    module.write_text("NAME = 'first'")
    write_page(app, "from ui import edition\nst.markdown(edition.NAME)")
    with serving(ON_CLOUD, app) as server:
        assert visit_and_leave(server).text.endswith("first")
        module.write_text("NAME = 'second'")
        editions = (page_after_restart(server).text for _ in range(1_000))
        assert any(text.endswith("second") for text in editions)


def test_a_run_that_a_push_overtakes_imports_no_new_module(app):
    """The page itself plays the push, between two imports."""
    for name in ("early", "late"):
        (app / "ui" / f"{name}.py").write_text("VERSION = 'old'")
    body = """
from ui import early
if early.VERSION == "old":
    time.sleep(0.05)
    for name in ("early", "late"):
        with open(f"ui/{name}.py", "w") as file:
            file.write("VERSION = 'newer'")
from ui import late
st.markdown(f"{early.VERSION} and {late.VERSION}")
"""
    write_page(app, body)
    with serving(ON_CLOUD, app) as server:
        assert page_after_restart(server).text.endswith("newer and newer")


def test_cloud_needs_no_secret_and_its_runs_do_not_overlap(app):
    write_page(app, "st.markdown(f\"{cached.LIMITS.server:.0f} {st.get_option('runner.fastReruns')}\")")
    with serving(ON_CLOUD, app) as server:
        assert visit_and_leave(server).text.endswith("690000000 False")


def test_the_first_visitor_and_later_ones_are_sent_to_without_delay(app):
    body = """
import psutil, socket
for each in psutil.Process().net_connections("tcp"):
    with socket.fromfd(each.fd, each.family, each.type) as copy:
        st.markdown("prompt" if copy.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY) else "delayed")
"""
    write_page(app, body)
    with serving(ON_CLOUD, app) as server:
        for _ in range(2):
            sockets = visit_and_leave(server).text
            assert sockets.count("prompt") >= 2, "the one that listens, and the visitor's"
            assert "delayed" not in sockets


def test_a_function_of_a_page_is_charged_for_the_pages_variables(app):
    body = """
from ui.hosting import memory
table = bytes(5_000_000)
st.markdown(memory.size_of(lambda: table) > len(table))
"""
    write_page(app, body)
    with serving(ON_CLOUD, app) as server:
        assert visit_and_leave(server).text.endswith("True")


def test_a_locked_phone_keeps_its_session_and_the_largest_give_way(app):
    write_page(app, COUNTING + "st.markdown(st.get_option('server.disconnectedSessionTTL') >= 90 * 60)")
    with serving(ON_CLOUD, app) as server:
        small, paste, huge = (visit_and_leave(server, f"coino?bytes={size}") for size in (0, 5_000_000, 22_000_000))
        for _ in range(3):
            visit_and_leave(server)
        returned = [visit_and_leave(server, session=each.session).text for each in (small, paste, huge)]
    assert ["Run 2." in text for text in returned] == [True, True, False]
    assert "True" in returned[0]


@pytest.mark.parametrize(("limit", "together"), [("-S", 90), ("", 30)], ids=["as on macOS", "with no more to be had"])
def test_a_low_limit_on_open_files_stops_nobody(app, limit, together):
    write_page(app, COUNTING)
    command = ["sh", "-c", f'ulimit {limit} -n 256; exec "$@"', "sh", *ON_CLOUD]
    with serving(command, app) as server, ExitStack() as staying:
        for _ in range(together):
            staying.enter_context(visiting(server, patience=60)).open("coino")
        for _ in range(120 - together):
            last = visit_and_leave(server)
        assert "Run 2." in visit_and_leave(server, session=last.session).text
