"""The backgammon page's controls follow what is on the screen."""

import pytest
from playwright.sync_api import expect


def test_a_pasted_id_is_one_history_entry_and_the_board_shows_its_best_play(visit):
    tab = visit("backgammon")
    before = tab.history
    tab.page.get_by_role("textbox", name="Position ID or XGID").fill("KgEAYEkAAAAAAA")
    tab.page.keyboard.press("Enter")
    tab.settle()
    assert (tab.link, tab.history) == ({"position": "KgEAYEkAAAAAAA"}, before + 1)
    for view, text in (("Cube", "doubl"), ("Plays", "With 4-1, play")):
        tab.main.get_by_text(view, exact=True).first.click()
        tab.shows(text)
    tab.settle()
    best = tab.main.locator("p", has_text="With 4-1, play").locator("strong").inner_text()
    expect(tab.page.get_by_role("combobox", name="Shown on the board")).to_have_value(best, timeout=5000)
    assert "play" not in tab.link
    expect(tab.page.get_by_test_id("stAlert")).to_have_count(0)


def test_on_a_phone_the_keys_stay_put_above_the_verdict_and_the_board(visit):
    tab = visit("backgammon", phone=True)
    tab.shows("With 4-1, play")
    place = tab.button("1-1").bounding_box()
    tab.tap("2-1", "5-3", "6-6")
    tab.shows("The only play of 6-6")
    assert (tab.link, tab.button("1-1").bounding_box()) == ({"roll": "66"}, place)
    for part in (tab.main.locator(".st-key-answer"), tab.main.get_by_role("img", name="The board")):
        expect(part).to_be_in_viewport(ratio=1)
    tab.page.reload()
    expect(tab.button("6-6, chosen")).to_be_visible()


@pytest.mark.parametrize(("view", "verdict"), [("cube", "Double and take"), ("rolls", "On average you need")])
def test_on_a_phone_each_verdict_is_on_the_first_screen(visit, view, verdict):
    tab = visit(f"backgammon?view={view}&mover=1x10&opponent=1x10", phone=True)
    expect(tab.main.locator(".st-key-answer p", has_text=verdict)).to_be_in_viewport(ratio=1)
