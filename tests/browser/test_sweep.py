"""The sweep in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.server import TARGETS


@pytest.mark.parametrize("page", ["house_rules", "threshold_averages"])
def test_a_click_on_a_point_adopts_its_rule(visit, page):
    tab = visit(f"{page}?view=sweep&vary=sides&plot=threshold&upto=9")
    eight_sides = tab.page.locator(TARGETS).nth(6)
    eight_sides.scroll_into_view_if_needed()
    box = eight_sides.bounding_box()
    tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(tab.page).to_have_url(re.compile("sides=8"))
    tab.shows("a die of 8 sides")
    tab.holds("Die sides", "8")
