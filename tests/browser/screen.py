"""A desktop or a phone, whose tabs serve one test after another."""

from .tab import PATIENCE_MS


class Screen:
    """A tab that has shown the app before loads it in half the time, since it keeps Streamlit's compiled scripts.

    Each load is still a new document and a new session. `context` is Playwright's.
    """

    def __init__(self, browser, viewport, **options):
        self._viewport = viewport
        # Only Streamlit heeds reduced motion. Its placeholders would otherwise pulse, and be painted at every frame.
        self.context = browser.new_context(viewport=viewport, reduced_motion="reduce", **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self._spare = []

    def new_page(self):
        """A tab that no other test will see. Its user closes it."""
        return self.context.new_page()

    def lend_page(self):
        return self._spare.pop() if self._spare else self.new_page()

    def take_back(self, page):
        """Make a tab as good as new. A test that adds a listener or a start-up script to one must close it."""
        if page.is_closed():
            return
        page.evaluate("location.origin === 'null' || sessionStorage.clear()")
        page.goto("about:blank")
        page.unroute_all()
        page.emulate_media(media="null", color_scheme="light")
        page.set_viewport_size(self._viewport)
        page.mouse.move(0, 0)
        session = self.context.new_cdp_session(page)
        session.send("Page.resetNavigationHistory")
        session.detach()
        self._spare.append(page)
