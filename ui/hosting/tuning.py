"""All that the app changes in its own process. Importing a module changes nothing: the entry script calls `tune`."""

import gc
import socket
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import psutil
from altair.utils import schemapi

from engine.runtime.background import COMPILER, Host
from engine.runtime.precompile import YOUNG_OBJECTS

from . import cached, limits, memory, patches, sessions, updates, waiting

_MARGIN_BYTES = 50e6  # for what the server may take before the background work next looks
_DRAWING_SECONDS = 2  # a browser takes this long over a first page, and may be sharing the server's cores
_YOUNG_OBJECTS_IN_A_LESSON = 1_500
_tuning = threading.Lock()


def tune() -> None:
    """The entry script calls this before each run of a page."""
    with _tuning:
        _tune_process()
    patches.on_servers_thread(sessions.make_room)


@cache
def keep_pauses_short() -> None:
    """From when a class begins to tap, collect garbage little and often, and only among newer objects.

    Rare collections make compiling quicker. But each stops every visitor for about 50 ms, which is five taps' work, and
    one that searches the libraries' own objects for 400 ms. This is done once, since a frozen cycle is never freed.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS_IN_A_LESSON)


@cache
def _tune_process() -> None:
    sys.meta_path.insert(0, updates.ImportCheck)
    patches.keep_runs_apart()
    patches.mend_compiler_leak()
    schemapi.disable_debug_mode()  # altair would check each piece of a chart against its schema. The tests do that.
    cached.keep_within(limits.for_this_host())
    memory.keep_heap_tight()
    sessions.allow_more_files()
    _send_without_delay()
    gc.set_threshold(YOUNG_OBJECTS)
    sys.setswitchinterval(0.001)  # a light page waits this long for the GIL each time, beside a busy solve
    COMPILER.host = Host(_spare_memory, waiting.is_anyone_waiting)
    threading.Thread(target=_work_in_background, name="background", daemon=True).start()


def _send_without_delay() -> None:
    """An answer is several small messages, and TCP would hold the later ones until the browser acknowledged the first.

    Streamlit has no setting for this. New connections inherit it from the socket that listens.
    """
    with suppress(OSError, psutil.Error):  # not every system lets a process list its sockets
        for each in psutil.Process().net_connections("tcp"):
            with socket.fromfd(each.fd, each.family, each.type) as copy:
                copy.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)


def _work_in_background() -> None:
    """Compile every game, and then run each `ui/GAME/warm_up.py`. The first visitor is served before any of it."""
    waiting.FIRST_PAGE_SENT.wait()
    time.sleep(_DRAWING_SECONDS)
    COMPILER.start()
    if COMPILER.join():
        for file in Path(__file__).parents[1].glob("*/warm_up.py"):
            import_module(f"ui.{file.parent.name}.warm_up").warm_up()


def _spare_memory() -> float:
    """What is left for the child process, once the running solves have all that they were granted."""
    used = psutil.Process().memory_info().rss + cached.QUEUE.granted_to_others()
    return cached.LIMITS.server - used - _MARGIN_BYTES
