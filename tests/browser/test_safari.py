"""One short visit in WebKit, which is the engine of Safari and of every browser on an iPhone."""

import shutil
import subprocess
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.server import CHART

from .tab import PATIENCE_MS

DRIVER = shutil.which("WebKitWebDriver")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
KEYS = """return [...document.querySelectorAll("*")]
    .flatMap((element) => [...(element.shadowRoot?.querySelectorAll("button.key") ?? [])])
    .concat([...document.querySelectorAll("button.key")])
    .filter((key) => key.getAttribute("aria-label") === arguments[0])"""


@pytest.fixture
def safari(tmp_path):
    """WebKit on a screen of its own. It saves downloads in `tmp_path`."""
    if not (DRIVER and BROWSER and shutil.which("Xvfb")):
        pytest.skip("WebKit's driver or Xvfb is not installed")
    (tmp_path / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{tmp_path}"\n')
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1400x24"], stdout=subprocess.PIPE
    ) as screen:
        try:
            display = f":{int(screen.stdout.readline())}"
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(BROWSER)
            options.add_argument("--automation")
            environment = {"DISPLAY": display, "HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(DRIVER, env=environment)) as browser:
                browser.set_window_size(1280, 1400)
                yield browser
        finally:
            screen.terminate()


def test_taps_back_and_saving_a_picture(safari, server, tmp_path):
    wait = WebDriverWait(safari, PATIENCE_MS / 1000, 0.1, [StaleElementReferenceException])

    def tap(name):
        wait.until(lambda _: safari.execute_script(KEYS, name))[0].click()

    def wait_for(moves, turn_total):
        wait.until(lambda _: parse_qs(urlsplit(safari.current_url).query).get("moves", [""])[0].endswith(f"~{moves}"))
        wait.until(lambda _: safari.find_element(By.CLASS_NAME, "st-key-scoreboard").text.endswith(turn_total))

    safari.get(f"http://{server.address}/play?mode=real")
    for face in "456":
        tap(face)
    wait_for("3.4.5", turn_total="15")
    tap("2")
    wait_for("3.4.5.1", turn_total="17")
    safari.back()
    wait_for("3.4.5", turn_total="15")

    safari.get(f"http://{server.address}/histogram")
    wait.until(lambda _: safari.find_element(By.CSS_SELECTOR, CHART))
    wait.until(lambda _: safari.find_element(By.XPATH, "//button[contains(., 'Share')]")).click()
    for ending, mark in (("svg", b"Turns"), ("png", b"IEND")):
        wait.until(
            lambda _, ending=ending: safari.find_element(By.XPATH, f"//button[.='Save {ending.upper()}']")
        ).click()
        saved = wait.until(lambda _, ending=ending: next(tmp_path.glob(f"*.{ending}"), None))
        wait.until(lambda _, saved=saved, mark=mark: mark in saved.read_bytes())
        assert saved.stat().st_size > 10_000, "a blank picture would be smaller"
