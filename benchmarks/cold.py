"""A cold start: the clock runs from starting a server with empty caches. The baseline is a bare app with one chart."""

import compileall
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from tests.server import APP, CHROMIUM, ON_CLOUD, PAGES, ROOT, Server, chromium, serving, watching
from tests.visitor import visiting

from . import harness
from .harness import Row, as_time

PIG_PAGES = ["sample_paths", "histogram", "threshold_averages", "optimal_strategy", "multiplayer_pig"]
CLASS_SIZE = 30
_BARE_APP = """
import altair, pandas, streamlit
streamlit.altair_chart(altair.Chart(pandas.DataFrame({"x": [1, 2], "y": [3, 4]})).mark_bar().encode(x="x", y="y"))
"""
_HAS_FINISHED = """() => {
    const charts = [...document.querySelectorAll('[data-testid="stVegaLiteChart"]')];
    return document.querySelector('[data-testid="stApp"][data-test-script-state="notRunning"]')
        && (charts.length || document.querySelector("h1"))
        && !document.querySelector('[data-testid="stSkeleton"]')
        && charts.every((chart) => chart.querySelector(".marks") || !chart.checkVisibility());
}"""


def pages(links: Sequence[str] = PAGES, rounds: int = 1) -> Iterator[Row]:
    """Each page as a server's first. The bare app is timed again every few pages, since a machine's speed drifts."""
    if not CHROMIUM:
        yield harness.skipped("Cold pages", "chromium")
        return
    with chromium() as browser:
        _bare_seconds(browser)  # Chromium's own first page is slow
        for first in range(0, len(links), 4):
            bare = median(_bare_seconds(browser) for _ in range(max(2, rounds)))
            for link in links[first : first + 4]:
                cold = median(_cold_seconds(browser, APP, link) for _ in range(rounds))
                at_most = 2.5 if link in PIG_PAGES else 4
                yield harness.within(f"Cold: /{link}", cold, "a bare app", bare, at_most)


def crowd() -> Iterator[Row]:
    """A class arrives at once, spread over all the pages. Its visitors have no browsers, which would need the cores."""
    if not CHROMIUM:
        yield harness.skipped("A class at once", "chromium")
        return
    with chromium() as browser:
        bare = median(_bare_seconds(browser) for _ in range(3))
    for command, place, limit in ((APP, "", 1e9), (ON_CLOUD, " on Cloud", 690e6)):
        job = f"Cold: {CLASS_SIZE} visitors at once{place}"
        started = time.perf_counter()
        with _cold_server(command) as server, watching(server) as peak:
            waits = [finished - started for finished in _visit_all_at_once(server)]
        yield harness.within(f"{job}: the median", median(waits), "a bare app", bare, 8)
        yield Row(f"{job}: the last", as_time(max(waits)))
        yield harness.memory(job, peak[0], limit)


def first_visits() -> Iterator[Row]:
    """Once the background work is done, a page's first visit in Chromium against its second."""
    if not CHROMIUM:
        yield harness.skipped("First visits", "chromium")
        return
    _compile_libraries()
    with _cold_server(ON_CLOUD) as server, watching(server) as peak, chromium() as browser:
        _seconds_to_finish(browser, server, "")
        seconds = harness.once(server.wait_for_background_work)
        yield Row("The background work, after one visit to Home", as_time(seconds))
        yield harness.memory("The background work on Cloud", peak[0], 690e6)
        for link in PAGES:
            if link == "":  # Home has had its first visit
                continue
            first = _seconds_to_finish(browser, server, link)
            later = _seconds_to_finish(browser, server, link)
            yield harness.within(f"First visit: /{link}", first, "a later one", later, 1.5)


PARTS = [pages, crowd, first_visits]


def run_long() -> Iterator[Row]:
    """The five Pig pages again, each the median of five."""
    yield from pages(PIG_PAGES, rounds=5)


@cache
def _compile_libraries() -> None:
    """Give the libraries their bytecode. Without it the bare app is twice as slow, which flatters every ratio."""
    compileall.compile_dir(sysconfig.get_path("purelib"), quiet=2, workers=0)


@contextmanager
def _cold_server(command: Sequence[str]) -> Iterator[Server]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
        environment = {"ROLLORHOLD_CACHE": empty, "NUMBA_CACHE_DIR": empty, "ROLLORHOLD_WARM_UP": "1"}
        with serving(command, ROOT, "127.0.0.1", **environment) as server:
            yield server


def _bare_seconds(browser: Browser) -> float:
    _compile_libraries()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bare.py").write_text(_BARE_APP)
        return _cold_seconds(browser, (sys.executable, "-m", "streamlit", "run", f"{folder}/bare.py"), "")


def _cold_seconds(browser: Browser, command: Sequence[str], link: str) -> float:
    started = time.perf_counter()
    with _cold_server(command) as server:
        return time.perf_counter() - started + _seconds_to_finish(browser, server, link)


def _seconds_to_finish(browser: Browser, server: Server, link: str) -> float:
    """In a new window with nothing cached, until the script has ended and every chart is drawn."""
    with browser.new_page() as page:
        started = time.perf_counter()
        page.goto(f"http://{server.address}/{link}")
        page.wait_for_function(_HAS_FINISHED, polling=50, timeout=300_000)
        seconds = time.perf_counter() - started
        if errors := page.locator('[data-testid="stException"], [data-testid="stAlertContentError"]').all_inner_texts():
            raise AssertionError(f"/{link} showed {errors}")
    return seconds


def _visit_all_at_once(server: Server) -> list[float]:
    """The moment at which each visitor's page was complete."""

    def visit(link: str) -> float:
        with visiting(server) as visitor:
            visitor.open(link)
            visitor.require_answer()
            return time.perf_counter()

    with ThreadPoolExecutor(CLASS_SIZE) as pool:
        return list(pool.map(visit, islice(cycle(PAGES), CLASS_SIZE)))
