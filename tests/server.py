"""Start a copy of the app on this machine, and a browser to visit it. The benchmarks use these too."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
APP = (sys.executable, "-m", "streamlit", "run", "streamlit_app.py")
_FORCED_BY_CLOUD = (
    "--runner.fastReruns=true",
    "--client.showErrorDetails=false",
    "--server.runOnSave=true",
    "--server.enableXsrfProtection=true",
)
ON_CLOUD = APP + _FORCED_BY_CLOUD
"""The app under the settings that Community Cloud forces, except usage statistics, which would leave this machine."""
PAGES = [file.stem.removeprefix("home") for file in sorted(ROOT.glob("pages/*.py"))]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
CHART = '[data-testid="stVegaLiteChart"] .marks'
TARGETS = '.marks g[class*="targets"] path'  # the marks that can be pointed at or clicked
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Server(NamedTuple):
    address: str
    process: psutil.Process

    def memory(self) -> int:
        """Resident bytes, with those of any child process. What the two share is counted twice."""
        used = 0
        for process in (self.process, *self.process.children()):
            with suppress(psutil.NoSuchProcess):
                used += process.memory_info().rss
        return used

    def wait_for_background_work(self) -> None:
        """Return once the server has had no child, and nothing else to do, for three seconds."""
        self.process.cpu_percent()
        quiet_looks = 0
        while quiet_looks < 15:
            time.sleep(0.2)
            is_busy = self.process.cpu_percent() > 10 or self.process.children()
            quiet_looks = 0 if is_busy else quiet_looks + 1


@contextmanager
def serving(
    command: Sequence[str] = APP, folder: Path = ROOT, address: str | None = "127.0.0.1", **environment: str
) -> Iterator[Server]:
    """Run a server for the block. With no `address`, the command's own choice stands."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = ["--server.port", str(port), "--server.headless", "true"]
    if address:
        options += ["--server.address", address]
    options += ["--browser.gatherUsageStats", "false", "--logger.level", "warning"]
    with subprocess.Popen(
        [*command, *options], cwd=folder, env=os.environ | environment, stdout=subprocess.DEVNULL
    ) as server:
        try:
            while not _is_listening(port):
                if server.poll() is not None:
                    raise RuntimeError("The app did not start.")
                time.sleep(0.02)
            yield Server(f"127.0.0.1:{port}", psutil.Process(server.pid))
        finally:
            server.kill()


@contextmanager
def watching(server: Server) -> Iterator[list[int]]:
    """Keep the server's highest memory so far in a list of one."""
    peak, done = [server.memory()], threading.Event()

    def watch() -> None:
        while not done.wait(0.05):
            peak[0] = max(peak[0], server.memory())

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()


@contextmanager
def chromium(program: str | None = CHROMIUM, options: Sequence[str] = ()) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*_OFFLINE, *options])


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
