"""House Rules, the Tournament and Check My Answer give their answer on a phone's first screen, above its picture."""

import pytest
from playwright.sync_api import expect

from tests.server import CHART

ANSWERS = {
    "house_rules": "A throw ends the turn",
    "house_rules?view=compare": "At best, A",
    "house_rules?view=sweep": "As the target goes",
    "house_rules?view=fairness": "Between optimal players",
    "tournament": "does best against this field",
    "tournament?view=one": "against optimal play, and",
    "tournament?view=table": "does best, winning",
    "check?result=13.32&games=1000000": "Your result does not fit",
}


@pytest.mark.parametrize("link", ANSWERS)
def test_the_answer_is_on_a_phones_first_screen(visit, link):
    tab = visit(link, phone=True)
    answer = tab.main.locator("p", has_text=ANSWERS[link])
    expect(answer).to_be_in_viewport(ratio=0.999)
    assert answer.bounding_box()["y"] < tab.main.locator(CHART).first.bounding_box()["y"]
    expect(tab.main.get_by_role("button", name="Share")).to_have_count(1)
    assert tab.main.evaluate("main => main.scrollWidth <= main.clientWidth")
