"""A saved picture stands alone: it has its colour key and a margin, and nothing of the page that it came from."""

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.server import CHART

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
    chart = tab.page.locator(CHART).first
    expect(chart).to_contain_text("100%")
    tab.page.evaluate("history.pushState(null, '', '?target=20&elsewhere=1')")

    svg = saved(tab, "SVG").read_text(encoding="utf-8")
    assert "multiplayer_pig" not in svg
    assert "url(" not in svg

    pixels = np.array(Image.open(saved(tab, "PNG")).convert("RGB"))
    swatches = chart.evaluate(_SWATCHES)
    assert len({fill for _, _, fill in swatches}) == 5
    for x, y, fill in swatches:
        assert "rgb({}, {}, {})".format(*pixels[_MARGIN + round(2 * y), _MARGIN + round(2 * x)]) == fill
    rows, columns = np.nonzero((pixels != pixels[0, 0]).any(axis=2))
    height, width, _ = pixels.shape
    assert min(rows.min(), columns.min(), height - rows.max(), width - columns.max()) >= _MARGIN - 4
