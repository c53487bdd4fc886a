"""Pointing at a chart, which the browser answers by itself, beside the same change made with a control."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Page

from tests.server import CHART, CHROMIUM, TARGETS, chromium, serving

from .harness import Row, as_time, skipped

TARGET_SECONDS = 0.05
_MOVES = 12
_FOLD = ".stExpander"

# Time from the next event of a type until the frame in which a heading's new text has been painted.
_START_TIMING = """([type, heading]) => {
    const texts = () => [...document.querySelectorAll(".stExpander .marks .role-mark text")];
    const text = () => texts().find((each) => each.textContent.startsWith(heading));
    const before = text().textContent;
    window.timed = new Promise((done) => document.addEventListener(type, ({ timeStamp }) => {
        const look = () => (text()?.textContent ?? before) === before
            ? requestAnimationFrame(look)
            : setTimeout(() => done((performance.now() - timeStamp) / 1000));
        requestAnimationFrame(look);
    }, { once: true, capture: true }));
    const giveUp = new Promise((_, fail) => setTimeout(fail, 20000, `No ${type} changed "${before}".`));
    window.timed = Promise.race([window.timed, giveUp]);
}"""


class Scrub(NamedTuple):
    job: str
    link: str
    fold: str  # the label of the fold that holds the chart
    stride: int  # from one mark to the next that shows something else
    heading: str  # how the text that changes starts
    control: str  # the label of the control that makes the same change


SCRUBS = [
    Scrub(
        "A threshold's histogram",
        "threshold_averages",
        fold="Each threshold's histogram",
        stride=1,
        heading="Hold at ",
        control="Hold at",
    ),
    Scrub(
        "An opponent's roll map",
        "multiplayer_pig",
        fold="Your chances at every score",
        stride=3,
        heading="Where to roll",
        control="Opponent",
    ),
]


def run() -> Iterator[Row]:
    if not CHROMIUM:
        yield skipped("Pointing at a chart", "Chromium")
        return
    with serving(ROLLORHOLD_WARM_UP="0") as server, chromium() as browser:
        for scrub in SCRUBS:
            page = browser.new_page(viewport={"width": 1280, "height": 1000})
            yield measure(page, f"http://{server.address}", scrub)
            page.close()


def measure(page: Page, app: str, scrub: Scrub) -> Row:
    sent: list[object] = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto(f"{app}/{scrub.link}")
    page.get_by_text(scrub.fold, exact=True).click(timeout=120_000)
    page.wait_for_selector(f"{_FOLD} {CHART}", timeout=120_000)
    page.wait_for_timeout(3_000)
    page.locator(f"{_FOLD} {CHART}").scroll_into_view_if_needed()
    sent.clear()
    pointing = [_seconds_by_pointing(page, scrub, move) for move in range(1, _MOVES + 1)]
    messages = len(sent)
    page.mouse.move(0, 0)
    by_control = [_seconds_by_control(page, scrub) for _ in range(5)]
    measured = (
        f"{as_time(median(pointing))} (at worst {as_time(max(pointing))}), with {messages} messages to the server. "
        f"By its control: {as_time(median(by_control))}"
    )
    is_met = median(pointing) <= TARGET_SECONDS and messages == 0
    return Row(f"Pointing: {scrub.job.lower()}", measured, f"≤ {as_time(TARGET_SECONDS)}, and no message", is_met)


def _seconds_by_pointing(page: Page, scrub: Scrub, move: int) -> float:
    box = page.locator(f"{_FOLD} {TARGETS}").nth(move * scrub.stride).bounding_box()
    assert box
    page.evaluate(_START_TIMING, ["pointerover", scrub.heading])
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    seconds = float(page.evaluate("window.timed"))
    page.wait_for_timeout(100)
    return seconds


def _seconds_by_control(page: Page, scrub: Scrub) -> float:
    page.wait_for_timeout(1_000)
    page.evaluate(_START_TIMING, ["keydown", scrub.heading])
    page.get_by_role("slider", name=scrub.control).press("ArrowUp")
    return float(page.evaluate("window.timed"))
