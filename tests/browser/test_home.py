"""What a stranger sees of Home before they scroll, on a laptop and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.server import CHART

SCREENS = pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
KEYS = ("Roll", "Hold", "Another turn")


def on_screen(visit, link, phone):
    tab = visit(link, phone=phone)
    if not phone:
        tab.page.set_viewport_size({"width": 1280, "height": 720})
    expect(tab.main.locator(CHART).locator(".role-axis-title")).to_have_count(2)
    return tab


def middles(tab, *names):
    """Where keys stand. A key shrinks for a moment when it is pressed, but its middle stays."""
    boxes = [tab.button(name).bounding_box() for name in names]
    return [box[edge] + box[size] / 2 for box in boxes for edge, size in (("x", "width"), ("y", "height"))]


def is_all_in_sight(tab):
    heading, answer, chart = (tab.main.locator(part) for part in (".st-key-heading", ".st-key-answer", CHART))
    expect(heading).to_contain_text("A 1 loses")
    for part in (heading, answer.locator(".die").last, *map(tab.button, KEYS), answer, chart):
        expect(part).to_be_in_viewport(ratio=0.99, timeout=10_000)
    return tab.main.evaluate("main => main.scrollTop == 0 && main.scrollWidth <= main.clientWidth")


@SCREENS
def test_a_turn_is_played_on_the_first_screen_with_keys_that_never_move(visit, phone):
    tab = on_screen(visit, "?seed=1", phone)
    places = middles(tab, *KEYS)
    assert is_all_in_sight(tab)
    for key, answer in (("Roll", "Roll or hold?"), ("Hold", "points on average"), ("Another turn", "Roll or hold?")):
        tab.double_tap(key)
        tab.shows(answer)
        assert is_all_in_sight(tab)
        assert middles(tab, *KEYS) == pytest.approx(places, abs=0.1)
    tab.settle()
    assert (tab.link["seed"], len(tab.link["turn"])) == ("2", 1)
    tab.page.go_back()
    tab.shows("Holding at")
    tab.page.reload()
    tab.shows("Holding at")


@SCREENS
def test_the_longest_verdict_and_a_long_turn_leave_the_chart_in_sight(visit, phone):
    tab = on_screen(visit, "?sides=8&turn=66666666666666h", phone)
    tab.shows("In all, this turn's choices cost")
    assert is_all_in_sight(tab)
    expect(tab.main.locator(CHART).get_by_text("20", exact=True).last).to_be_visible()


def test_the_whole_of_a_card_leads_to_its_page(visit):
    tab = visit("?target=50")
    tab.main.get_by_text("How many turns a game takes.").click(force=True)  # the link lies over these words
    expect(tab.page.locator("h1")).to_have_text("Histogram")
    assert tab.link == {"target": "50"}
