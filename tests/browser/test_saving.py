"""What a visitor takes away: a link, a picture that stands alone, or a printed page."""

import base64
import io
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import segno
from PIL import Image
from playwright.sync_api import expect

from tests.server import CHART

from .tab import PATIENCE_MS

_MARGIN = 32  # pixels of the PNG, which is drawn at twice the size
_SWATCHES = """(chart) => {
    const corner = chart.getBoundingClientRect();
    const key = [...chart.querySelectorAll(".role-legend")].find((each) => each.textContent.includes("100%"));
    return [...key.querySelectorAll(".role-legend-symbol path")].map((swatch) => {
        const { x, y, width, height } = swatch.getBoundingClientRect();
        return [x + width / 2 - corner.x, y + height / 2 - corner.y, getComputedStyle(swatch).fill];
    });
}"""


def saved(tab, ending):
    with tab.page.expect_download() as download:
        tab.button(f"Save {ending}").first.click()
    return download.value.path()


def test_a_heatmap_keeps_its_key_when_the_address_changes_and_when_it_is_saved(visit):
    tab = visit("multiplayer_pig?target=20")
    tab.unfold("Your chances at every score")
    chart = tab.page.locator(CHART).nth(1)
    expect(chart).to_contain_text("100%")
    tab.page.evaluate("history.pushState(null, '', '?target=20&elsewhere=1')")
    tab.share()

    svg = saved(tab, "SVG").read_text(encoding="utf-8")
    assert "multiplayer_pig" not in svg
    assert "url(" not in svg

    pixels = np.array(Image.open(saved(tab, "PNG")).convert("RGB"))
    swatches, tall = chart.evaluate(_SWATCHES), chart.bounding_box()["height"]
    assert len({fill for _, _, fill in swatches}) == 5
    for x, y, fill in swatches:
        row = len(pixels) - _MARGIN - round(2 * (tall - y))  # from the bottom, since a heading is added at the top
        assert "rgb({}, {}, {})".format(*pixels[row, _MARGIN + round(2 * x)]) == fill
    rows, columns = np.nonzero((pixels != pixels[0, 0]).any(axis=2))
    height, width, _ = pixels.shape
    assert min(rows.min(), columns.min(), height - rows.max(), width - columns.max()) >= _MARGIN - 4


def test_a_saved_picture_says_what_it_shows_now(visit):
    tab = visit("histogram?seed=7")
    tab.main.get_by_role("slider").press("ArrowUp")
    tab.share()
    svg = saved(tab, "SVG").read_text(encoding="utf-8")
    for line in ("Turns to reach the target", "d6, to 100, hold at 21", "1,000 simulated games, seed 7"):
        assert line in svg


@contextmanager
def course_page(link):
    """Another site's page, with the app in a frame."""

    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f'<textarea></textarea><iframe src="{link}" width="900" height="900"></iframe>'.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}/lesson"
        site.shutdown()


def test_inside_a_frame_the_link_and_its_qr_code_are_the_apps_own(screens, server):
    with course_page(f"http://{server.address}/histogram?embed=true&sides=8") as lesson, screens[0].new_page() as page:
        page.set_default_timeout(PATIENCE_MS)
        page.goto(lesson)
        app = page.frame_locator("iframe")
        app.get_by_role("slider", name="Hold at").press("ArrowUp")
        app.get_by_role("button", name="Share").click()
        expect(app.get_by_label("Link", exact=True)).to_have_value(re.compile("threshold=21$"))
        app.get_by_text("Guess first").click()
        link = f"http://{server.address}/histogram?sides=8&threshold=21&reveal=0"
        expect(app.get_by_label("Link", exact=True)).to_have_value(link)

        squares = re.search(r' d="([^"]+)"/></svg>', segno.make_qr(link).svg_inline()).group(1)
        expect(app.get_by_role("img", name="A QR code of the link")).to_be_visible()
        page.wait_for_timeout(500)
        picture = app.get_by_role("img", name="A QR code of the link").get_attribute("src")
        assert squares in base64.b64decode(picture.partition(",")[2]).decode()

        app.get_by_role("button", name="Copy link").click()
        page.locator("textarea").press("Control+V")
        expect(page.locator("textarea")).to_have_value(link)


def test_on_community_cloud_the_link_leaves_out_the_frames_folder(visit, network):
    tab = visit("histogram")
    tab.page.evaluate("history.replaceState(null, '', '/~/+/histogram')")
    tab.share()
    expect(tab.page.get_by_label("Link", exact=True)).to_have_value(f"http://{network.address}/histogram")


@pytest.mark.parametrize("page", ["histogram", "optimal_strategy", "multiplayer_pig"])
def test_a_printed_page_has_its_question_its_answer_and_its_chart_and_no_controls(visit, page):
    tab = visit(page)
    tab.page.emulate_media(media="print")
    for part in ("h1", ".st-key-answer", CHART):
        expect(tab.main.locator(part)).to_be_visible()
    expect(tab.page.locator("button, input, a, summary, [role=slider]").filter(visible=True)).to_have_count(0)


def test_the_dark_theme_prints_black_on_white(visit):
    tab = visit("histogram")
    tab.page.emulate_media(color_scheme="dark")
    expect(tab.page.get_by_test_id("stApp")).to_have_css("color-scheme", "dark")
    tab.page.emulate_media(media="print", color_scheme="dark")
    tab.settle()
    tab.page.wait_for_selector(f"{CHART} .role-axis-title")
    shades = np.array(Image.open(io.BytesIO(tab.page.screenshot())).convert("L"))
    assert (shades > 240).mean() > 0.9
    expect(tab.main.locator("h1")).to_have_css("color", "rgb(0, 0, 0)")
    expect(tab.main.locator(".role-axis-title text").first).to_have_css("fill", "rgb(0, 0, 0)")


def test_share_can_be_closed_and_opened_again_on_a_phone(visit):
    tab = visit("histogram", phone=True)
    for _ in range(2):
        tab.share()
        tab.page.get_by_role("button", name="Close").tap()
        expect(tab.page.get_by_test_id("stPopoverBody")).to_be_hidden()
