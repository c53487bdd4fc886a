"""The app in Chromium, on a local server with Community Cloud's settings, through a delay of 150 ms each way."""

import shutil

import pytest

from tests.server import CHROMIUM, ON_CLOUD, chromium, serving

from .network import SlowNetwork
from .tab import PATIENCE_MS, Tab

BROWSER = shutil.which("chromium-headless-shell") or CHROMIUM  # the same engine, and quicker
DELAY_SECONDS = 0.15
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def server():
    with serving(ON_CLOUD) as running:
        yield running


@pytest.fixture(scope="session")
def network(server):
    slow = SlowNetwork(int(server.address.rpartition(":")[2]), DELAY_SECONDS)
    yield slow
    slow.close()


@pytest.fixture(scope="session")
def screens():
    """A desktop and a phone. Each keeps its cache of the app's scripts from one test to the next."""
    if not BROWSER:
        pytest.skip("Chromium is not installed")
    with chromium(BROWSER) as browser:
        yield browser.new_context(viewport={"width": 1400, "height": 1400}), browser.new_context(**PHONE)


@pytest.fixture
def visit(screens, network):
    """Open a link in a new tab, and so in a new session. The network is slow from when the page has loaded."""
    pages = []

    def open_link(link, *, phone=False):
        pages.append(page := screens[phone].new_page())
        page.set_default_timeout(PATIENCE_MS)
        network.delay = 0
        page.goto(link if link.startswith("http") else f"http://{network.address}/{link}")
        page.wait_for_function("window.rollOrHoldCourier")
        tab = Tab(page)
        tab.wait_until_idle()
        network.delay = DELAY_SECONDS
        return tab

    yield open_link
    for page in pages:
        page.close()
