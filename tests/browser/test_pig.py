"""The five Pig pages in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.server import CHART, TARGETS


def middle_of(tab, number):
    """Where the mark of that number is, among those that can be clicked."""
    mark = tab.page.locator(TARGETS).nth(number)
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_heatmap_shows_a_map_on_pointing_and_goes_there_on_each_click(visit):
    tab = visit("multiplayer_pig?target=20")
    tab.page.mouse.move(*middle_of(tab, 5 * 20 + 12))
    tab.shows("Where to roll, against 12")
    tab.page.mouse.move(0, 0)
    tab.shows("Where to roll, against 0")
    for _ in range(2):
        tab.page.mouse.click(*middle_of(tab, 5 * 20 + 12))
        expect(tab.page.get_by_role("spinbutton", name="Your score")).to_have_value("5")
        tab.shows("at 5 against 12")
        expect(tab.page).to_have_url(re.compile("score1=5&score2=12"))
        tab.type("Your score", 9)
        tab.shows("at 9 against 12")


def test_pointing_at_a_threshold_needs_no_server(visit, network):
    tab = visit("threshold_averages?highest=30")
    tab.shows("Hold at 20: 12.64 turns on average")
    place = middle_of(tab, 14)
    with network.cut():
        tab.page.mouse.move(*place)
        expect(tab.page.locator(CHART)).to_contain_text("Hold at 15: 13.27 turns")


def test_a_tap_keeps_a_threshold(visit):
    tab = visit("threshold_averages?highest=30", phone=True)
    tab.page.touchscreen.tap(*middle_of(tab, 24))
    expect(tab.page).to_have_url(re.compile("threshold=25"))
    tab.shows("Hold at 25: 12.69 turns")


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


def test_no_earlier_answer_stays_on_show_during_a_solve(visit):
    tab = visit("multiplayer_pig")
    earlier = [tab.main.get_by_text("Roll until 21"), tab.main.locator("svg.marks").first]
    for part in earlier:
        expect(part).to_be_visible()
    tab.type("Target", 2_000)
    expect(tab.main.get_by_test_id("stProgress")).to_be_visible()
    assert [part.is_visible() for part in earlier] == [False, False]
    expect(tab.page.get_by_label("Turn total", exact=True)).to_be_visible()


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


@pytest.mark.parametrize(
    ("link", "mark", "adopted"),
    [
        ("threshold_averages?view=sweep&vary=sides&upto=9", 6, "sides=8"),
        ("optimal_strategy?throws=2", 3, "made=1&points=4"),
    ],
)
def test_a_click_on_a_point_or_a_cell_goes_into_the_link(visit, link, mark, adopted):
    tab = visit(link)
    tab.page.mouse.click(*middle_of(tab, mark))
    expect(tab.page).to_have_url(re.compile(adopted))


def test_the_card_prints_on_one_page(visit):
    tab = visit("multiplayer_pig?view=card&target=150")
    tab.type("Target", 140, enter=False)
    tab.button("Print the card").click()
    printed = tab.page.frame_locator(".saving iframe").locator("body")
    expect(printed).to_contain_text("against optimal play")
    assert "to 140" in printed.text_content()
    tab.page.set_content(tab.download("Save the card"))
    assert len(re.findall(rb"/Type /Page\b", tab.page.pdf(format="Letter"))) == 1
