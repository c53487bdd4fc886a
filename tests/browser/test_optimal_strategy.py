"""The one-turn table, under a finger and from the keyboard."""

import pytest
from playwright.sync_api import expect

from tests.server import CHART, TARGETS


def tap_cell(tab, number):
    """Cells are numbered by throws and then by points. The tap lands on the cell's value, if that is drawn."""
    cell = tab.main.locator(TARGETS).nth(number)
    cell.wait_for()
    tab.settle()  # a chart is drawn once more when it has taken its size
    box = cell.bounding_box()
    tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
def test_cells_show_values_where_there_is_room_and_a_tapped_one_shows_its_arithmetic_and_enters_the_link(visit, phone):
    tab = visit("optimal_strategy", phone=phone)
    expect(tab.main.locator(TARGETS)).to_have_count(111)
    expect(tab.main.locator(CHART).get_by_text("8.14", exact=True)).to_have_count(0 if phone else 1)

    answer = tab.main.locator(".st-key-answer")
    tap_cell(tab, 3)
    tab.shows("With 4 after 1 throw")
    expect(answer).to_contain_text("× (0 + ")
    expect(answer).to_be_in_viewport(ratio=0.999)
    assert tab.link == {"made": "1", "points": "4"}

    tab.main.get_by_role("slider").press("ArrowUp")
    tab.shows("With 5 after")
    tab.settle()
    assert tab.link == {"points": "5"}
    tap_cell(tab, 3)
    tab.shows("With 4 after")
    tab.page.go_back()
    tab.shows("With 5 after")


def test_the_slider_crosses_the_boundary_without_a_new_chart(visit):
    tab = visit("optimal_strategy?points=18")
    first_cell = tab.main.locator(TARGETS).first.element_handle()
    for words in ("19 after 4 throws, roll", "20 after 4 throws, hold"):
        tab.main.get_by_role("slider").press("ArrowUp")
        tab.shows(words)
    assert first_cell.evaluate("cell => cell.isConnected")
