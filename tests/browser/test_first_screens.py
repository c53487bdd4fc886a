"""What a stranger sees of each Pig page before they scroll, on a laptop and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.server import CHART

PAGES = ["sample_paths", "histogram", "threshold_averages", "optimal_strategy", "multiplayer_pig"]
WITH_TABS = ["optimal_strategy", "multiplayer_pig"]
LAPTOP = {"width": 1280, "height": 720}
NARROWEST_PHONE = {"width": 320, "height": 568}


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
@pytest.mark.parametrize("page", PAGES)
def test_the_first_screen_has_the_question_the_rules_the_control_the_answer_and_a_whole_chart(visit, page, phone):
    tab = visit(page, phone=phone)
    if not phone:
        tab.page.set_viewport_size(LAPTOP)
    heading, answer, chart = (tab.main.locator(part) for part in (".st-key-heading", ".st-key-answer", CHART))
    expect(heading).to_contain_text(re.compile(r"\?.*A 1 loses", re.DOTALL))
    expect(answer).to_contain_text(re.compile(r"\d\.\d\d"))
    expect(chart).to_have_count(1)
    expect(chart.locator(".role-axis-title")).to_have_count(2)
    for part in (heading, tab.main.locator(".st-key-main_control .stSlider").first, answer, chart):
        expect(part).to_be_in_viewport(ratio=0.999, timeout=10_000)

    for name in ("Compare", "Share"):
        button = tab.main.get_by_role("button", name=name)
        expect(button).to_have_count(1)
        assert button.bounding_box()["y"] >= chart.bounding_box()["y"] + chart.bounding_box()["height"]
    words = tab.main.inner_text().lower()
    assert answer.inner_text().lower().count("exact") == 1
    assert words.count("seed") <= 1
    assert not re.search(r"\b(continue|stop)\b", words)
    assert tab.main.evaluate("main => main.scrollWidth <= main.clientWidth")

    if phone and page in WITH_TABS:
        tab.page.set_viewport_size(NARROWEST_PHONE)
        expect(tab.main.locator(".stButtonGroup button").last).to_be_in_viewport(ratio=0.999, timeout=10_000)


def test_the_button_for_settings_has_a_label_and_room_and_they_do_not_cover_the_next_link(visit):
    tab = visit("histogram", phone=True)
    button = tab.page.get_by_role("button", name="Settings")
    box, home = button.bounding_box(), tab.page.get_by_role("link", name="Home").bounding_box()
    assert box["x"] + box["width"] <= home["x"]
    button.tap()
    expect(tab.page.get_by_label("Target", exact=True)).to_be_in_viewport()
    sidebar = visit("sample_paths", phone=True).page.get_by_test_id("stSidebar")
    assert sidebar.get_attribute("data-collapsed") == "true"


@pytest.mark.parametrize("link", ["optimal_strategy?kept=hold-25", "histogram?kept=hold-25~hold-10~hold-30.sides-8"])
def test_a_longer_key_leaves_the_chart_on_a_phones_first_screen(visit, link):
    expect(visit(link, phone=True).main.locator(CHART)).to_be_in_viewport(ratio=0.999, timeout=10_000)
