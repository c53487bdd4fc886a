"""The five Pig pages in a browser."""

import re

from playwright.sync_api import expect

from tests.server import CHART, TARGETS


def middle_of(tab, number):
    """Where the mark of that number is, among those that can be clicked."""
    mark = tab.page.locator(TARGETS).nth(number)
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_keeping_and_saving_act_on_what_is_typed(visit):
    tab = visit("histogram")
    tab.page.set_viewport_size({"width": 1280, "height": 720})
    expect(tab.page.locator(CHART).first).to_be_in_viewport(ratio=0.5)
    before = tab.history
    tab.type("Die sides", 8, enter=False)
    tab.page.get_by_role("button", name="Keep this one").click()
    expect(tab.page).to_have_url(re.compile("kept=hold-20.sides-8"))
    assert tab.history <= before + 2
    tab.type("Target", 50, enter=False)
    for ending, start in [("svg", b"<svg"), ("png", b"\x89PNG")]:
        with tab.page.expect_download() as download:
            tab.button(f"Save {ending.upper()}").first.click()
        assert download.value.suggested_filename == f"pig-turns-to-reach-the-target-d8-hold-at-20.{ending}"
        saved = download.value.path().read_bytes()
        assert saved.startswith(start)
        assert ending == "png" or all(words in saved for words in (b"Turns to reach", b"d8, hold at 20", b"to 50"))


def test_a_slow_answer_does_not_lose_a_press_or_give_it_to_a_namesake(visit):
    """A bar of progress moves what is below it, so the buttons that were pressed are replaced by new ones."""
    tab = visit("histogram?games=10000000&target=21")
    tab.type("Target", 301, enter=False)
    with tab.page.expect_download() as download:
        tab.button("Save SVG").last.click()
    assert download.value.suggested_filename == "pig-the-first-turns-score-d6-to-301-hold-at-20.svg"
    assert b"to 301" in download.value.path().read_bytes()
    tab.type("Target", 302, enter=False)
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Download CSV").last.click()
    assert download.value.suggested_filename == "pig-the-first-turns-score-d6-to-302-hold-at-20.csv"
