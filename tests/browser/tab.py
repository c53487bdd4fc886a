"""A browser tab on the app, with the things that tests do in one."""

import os
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

PATIENCE_MS = int(os.environ.get("PATIENCE_MS", "120000"))  # shorten it to see a failure sooner
expect.set_options(timeout=PATIENCE_MS)
# Playwright waits for a promise without any limit, so this one has its own.
_CAUGHT_UP = """(patience) => new Promise((done, fail) => {
    document.dispatchEvent(new CustomEvent("rollorhold:tap", { detail: { tap: "", onDone: done } }));
    const { taps, app } = window.rollOrHoldCourier;
    setTimeout(() => fail(new Error(`No receipt: ${JSON.stringify({ taps, ...app.dataset })}`)), patience);
})"""


class Tab:
    """`page` is Playwright's, and `main` is the page without its sidebar."""

    def __init__(self, page):
        self.page, self.main = page, page.get_by_test_id("stMain")

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.url).query, keep_blank_values=True))

    @property
    def history(self):
        return self.page.evaluate("history.length")

    def settle(self):
        """Wait until the server has answered everything so far. This sends it an empty tap, and so costs a run."""
        self.page.wait_for_function("window.rollOrHoldCourier?.isConnected()")
        self.page.evaluate(_CAUGHT_UP, PATIENCE_MS)
        self.wait_until_idle()

    def wait_until_idle(self):
        self.page.wait_for_selector('[data-testid="stApp"][data-test-script-state="notRunning"]')

    def use_theme(self, scheme):
        """Change to "light" or "dark", and wait until everything has been drawn in it."""
        self.page.emulate_media(color_scheme=scheme)
        self.page.wait_for_function(f"getComputedStyle(document.querySelector('.stApp')).colorScheme === '{scheme}'")
        self.settle()
        for chart in self.main.get_by_test_id("stVegaLiteChart").all():
            chart.locator(".marks .role-axis-label").first.wait_for(state="attached")
        self.page.wait_for_function("!document.getAnimations().some((each) => each.playState === 'running')")

    def shows(self, text):
        expect(self.main).to_contain_text(text)
        self.wait_until_idle()

    def holds(self, label, value):
        """While the page redraws, a box may stand twice: as it was, and as it will be."""
        box = self.page.get_by_label(label, exact=True)
        expect(box.first).to_have_value(value)
        expect(box).to_have_count(1)
        expect(box).to_have_value(value)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names, gap_ms=30):
        """Tap buttons where they are now, without waiting for the page to redraw."""
        self.button(names[-1]).scroll_into_view_if_needed()
        boxes = {name: self.button(name).bounding_box() for name in names}
        for box in map(boxes.get, names):
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.page.wait_for_timeout(gap_ms)

    def double_tap(self, name):
        """Both taps go to the browser at once, so a busy machine cannot part them."""
        self.button(name).dblclick()

    def type(self, label, value, *, enter=True):
        self.page.get_by_label(label, exact=True).fill(str(value))
        if enter:
            self.page.keyboard.press("Enter")

    def go_to(self, title):
        """Follow the menu."""
        self.button("All pages").click()
        self.page.get_by_test_id("stPopoverBody").get_by_role("link", name=title, exact=True).click()
        expect(self.page.locator("h1")).to_have_text(title)
        self.settle()

    def share(self):
        """Open the Share of the last chart on the page."""
        self.main.get_by_role("button", name="Share").last.click()
        expect(self.button("Copy link")).to_be_visible()

    def unfold(self, label):
        self.main.locator("summary", has_text=label).click()
        self.settle()

    def download(self, label="Download CSV"):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=label).first.click()
        return download.value.path().read_text(encoding="utf-8-sig")
