"""The Multi-player Pig page in a browser."""

import re

from playwright.sync_api import expect

from tests.server import CHART, TARGETS


def middle_of(tab, number):
    """Where the mark of that number is, among those that can be clicked."""
    mark = tab.page.locator(TARGETS).nth(number)
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def step_up(tab, label):
    tab.main.get_by_role("slider", name=label).press("ArrowUp")


def test_the_heatmap_shows_a_map_on_pointing_and_goes_there_on_each_click(visit, network):
    tab = visit("multiplayer_pig?target=20&total=3")
    tab.main.get_by_text("Your chances at every score").click()
    tab.shows("Where to roll, against 0")
    tab.settle()
    place = middle_of(tab, 5 * 20 + 12)
    with network.cut():
        tab.page.mouse.move(*place)
        expect(tab.main).to_contain_text("Where to roll, against 12")
        tab.page.mouse.move(0, 0)
        expect(tab.main).to_contain_text("Where to roll, against 0")
    for _ in range(2):
        tab.settle()
        tab.page.mouse.click(*middle_of(tab, 5 * 20 + 12))
        tab.shows("You trail 5 to 12, with 3 at stake")
        expect(tab.page).to_have_url(re.compile("score1=5&score2=12"))
        step_up(tab, "Your score")
        tab.shows("You trail 6 to 12")


def test_a_slider_moves_the_ring_and_back_returns_to_the_example(visit):
    tab = visit("multiplayer_pig")
    ring = tab.main.locator(f"{CHART} .mark-symbol.role-mark path").first
    before = ring.get_attribute("transform")
    step_up(tab, "Your score")
    expect(ring).not_to_have_attribute("transform", before)
    expect(tab.page).to_have_url(re.compile("score1=41&score2=70&total=20"))
    tab.page.go_back()
    tab.shows("You trail 40 to 70")


def test_the_puzzle_on_a_phone(visit):
    tab = visit("multiplayer_pig", phone=True)
    tab.main.get_by_role("button", name="Try a puzzle at 41 to 49").click()
    expect(tab.main.get_by_text("Would you roll or hold?")).to_be_in_viewport()
    expect(tab.main.locator(CHART)).to_have_count(0)
    tab.page.reload()
    tab.button("Hold").click()
    expect(tab.main.get_by_text("which costs 0.02 percentage points")).to_be_in_viewport()
    tab.shows("Why roll on 27")


def test_no_earlier_answer_stays_on_show_during_a_solve(visit):
    tab = visit("multiplayer_pig")
    earlier = [tab.main.get_by_text("Roll until 28"), tab.main.locator("svg.marks").first]
    for part in earlier:
        expect(part).to_be_visible()
    tab.type("Target", 2_000)
    expect(tab.main.get_by_test_id("stProgress")).to_be_visible()
    assert [part.is_visible() for part in earlier] == [False, False]
    expect(tab.page.get_by_role("spinbutton", name="Turn total")).to_be_visible()
    expect(tab.main.get_by_role("slider")).to_have_count(0, timeout=1_000)


def test_the_card_prints_on_one_page(visit):
    tab = visit("multiplayer_pig?view=card&target=150")
    tab.type("Target", 140, enter=False)
    tab.button("Print the card").click()
    printed = tab.page.frame_locator(".saving iframe").locator("body")
    expect(printed).to_contain_text("against optimal play")
    assert "to 140" in printed.text_content()
    tab.page.set_content(tab.download("Save the card"))
    assert len(re.findall(rb"/Type /Page\b", tab.page.pdf(format="Letter"))) == 1
