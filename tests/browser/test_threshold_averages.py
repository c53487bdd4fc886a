"""Threshold Averages in a browser: the slider, taps on the curve, and pointing."""

import re

from playwright.sync_api import expect

from tests.server import CHART, TARGETS


def middle_of(place, threshold):
    """Where a threshold's strip is, on a curve that is drawn from 1."""
    strip = place.locator(TARGETS).nth(threshold - 1)
    strip.scroll_into_view_if_needed()
    box = strip.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_slider_moves_the_ring_without_building_the_chart_again(visit):
    tab = visit("threshold_averages")
    chart = tab.page.locator(CHART).element_handle()
    for threshold in (21, 22):
        tab.main.get_by_role("slider", name="Hold at").press("ArrowUp")
        tab.shows(f"Hold at {threshold}:")
        expect(
            tab.page.locator(f'{CHART} path[aria-label^="Hold at: {threshold};"][aria-label*=Chosen]')
        ).to_be_visible()
    assert chart.evaluate("chart => chart.isConnected")


def test_a_tap_moves_the_slider_even_back_to_where_the_last_tap_was(visit):
    tab = visit("threshold_averages?highest=30", phone=True)
    slider = tab.main.get_by_role("slider", name="Hold at")
    for threshold in (12, 25):
        tab.page.touchscreen.tap(*middle_of(tab.main, threshold))
        tab.shows(f"Hold at {threshold}:")
    slider.press("ArrowUp")
    tab.shows("Hold at 26:")
    tab.settle()
    tab.page.touchscreen.tap(*middle_of(tab.main, 25))
    tab.shows("Hold at 25: 12.69 turns")
    expect(tab.page).to_have_url(re.compile("threshold=25"))
    tab.page.go_back()
    tab.shows("Hold at 26:")


def test_pointing_at_a_threshold_needs_no_server_and_a_click_keeps_it(visit, network):
    tab = visit("threshold_averages?highest=30")
    tab.main.get_by_text("Each threshold's histogram").click()
    fold = tab.main.get_by_test_id("stExpander").first
    expect(fold.locator(CHART)).to_contain_text("Hold at 20: 12.64 turns on average")
    tab.settle()
    tab.page.mouse.click(*middle_of(fold, 25))
    tab.shows("Hold at 25: 12.69 turns on average (exact)")
    tab.settle()
    place = middle_of(fold, 15)
    with network.cut():
        tab.page.mouse.move(*place)
        expect(fold.locator(CHART)).to_contain_text("Hold at 15: 13.27 turns")
