"""The Designer's first screen, and its map under a finger."""

import pytest
from playwright.sync_api import expect

from tests.server import CHART, TARGETS


@pytest.mark.parametrize(("view", "phone"), [("race", False), ("paths", True)], ids=["laptop", "phone"])
def test_the_first_screen_has_the_rules_the_game_the_headline_every_view_and_a_whole_chart(visit, view, phone):
    """On a laptop, the map is the tallest view."""
    tab = visit(f"designer?view={view}&target=10", phone=phone)
    if not phone:
        tab.page.set_viewport_size({"width": 1280, "height": 720})
    heading, picker, headline = (tab.main.locator(f".st-key-{part}") for part in ("heading", "picker", "headline"))
    chart = tab.main.locator(CHART)
    expect(heading).to_contain_text("The first to 10 wins.")
    expect(headline).to_contain_text("(all exact)")
    expect(chart.locator(".role-axis-title")).to_have_count(2)
    for part in (heading, picker, headline, tab.main.locator(".stButtonGroup button").last, chart):
        expect(part).to_be_in_viewport(ratio=0.999, timeout=10_000)
    assert tab.main.evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_click_on_the_map_moves_the_scores_and_back_returns(visit):
    tab = visit("designer?view=race&target=4")
    tab.main.locator(TARGETS).nth(2 * 4 + 1).dblclick()  # the cells are listed by score, and then by opponent
    tab.shows("On your turn at 2 to 1")
    tab.settle()
    assert tab.link == {"view": "race", "target": "4", "score1": "2", "score2": "1"}
    tab.page.go_back()
    tab.shows("On your turn at 0 to 0")
    tab.main.locator(TARGETS).nth(2 * 4 + 1).click()
    tab.shows("On your turn at 2 to 1")
