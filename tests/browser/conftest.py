"""The app in Chromium, on a local server with Community Cloud's settings, through a delay of 150 ms each way."""

import shutil

import pytest

from tests.server import CHROMIUM, ON_CLOUD, chromium, serving

from .network import SlowNetwork
from .screen import Screen
from .tab import Tab

BROWSER = shutil.which("chromium-headless-shell") or CHROMIUM  # the same engine, and quicker
DELAY_SECONDS = 0.15
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
# A page lives for seconds, so it does not repay V8's optimising compilers, or frequent collections of its garbage.
_THRIFTY = [
    "--js-flags=--no-turbofan --no-maglev --no-flush-bytecode --min-semi-space-size=64 --initial-old-space-size=512",
    "--disable-gpu",
    "--disable-software-rasterizer",
]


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
    with chromium(BROWSER, _THRIFTY) as browser:
        yield Screen(browser, viewport={"width": 1400, "height": 1400}), Screen(browser, **PHONE)


@pytest.fixture
def visit(screens, network):
    """Open a link in a blank tab, as a new session. The network is slow from when the page has loaded."""
    lent = []

    def open_link(link, *, phone=False):
        page = screens[phone].lend_page()
        lent.append((screens[phone], page))
        network.delay = 0
        page.goto(link if link.startswith("http") else f"http://{network.address}/{link}")
        page.wait_for_function("window.rollOrHoldCourier")
        tab = Tab(page)
        tab.wait_until_idle()
        network.delay = DELAY_SECONDS
        return tab

    yield open_link
    for screen, page in reversed(lent):
        screen.take_back(page)
