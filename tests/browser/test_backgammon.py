"""The backgammon page's controls follow what is on the screen."""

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
