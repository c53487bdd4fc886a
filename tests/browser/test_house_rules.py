"""House Rules in a browser: typing in the outcome table, and then pressing something."""

from playwright.sync_api import expect

FIRST_WEIGHT = "glide-cell-1-0"


def type_first_weight(tab, weight):
    """The text is left in the cell's box, without Enter."""
    page = tab.page
    page.get_by_test_id(FIRST_WEIGHT).wait_for(state="attached")
    page.get_by_test_id("stDataFrame").click(position={"x": 90, "y": 52}, delay=100)
    page.wait_for_timeout(500)  # the grid takes the focus after a pause
    if not page.locator("textarea.gdg-input").count():
        page.keyboard.press("Enter", delay=100)
    page.locator("textarea.gdg-input").fill(weight)


def test_save_saves_what_is_on_the_screen(visit):
    tab = visit("house_rules")
    type_first_weight(tab, "5")
    assert 'weight = "1/2", points = 0, effect = "bust"' in tab.download("Save rules (TOML)")
    tab.shows("ends the turn 50.00% of the time")
    type_first_weight(tab, "3")
    assert tab.download("Save table (CSV)").splitlines()[1] == "3,0,bust,3"


def test_a_mistake_survives_a_change_of_tab_and_a_file_can_be_undone(visit):
    tab = visit("house_rules?target=10")
    type_first_weight(tab, "a few")
    tab.page.get_by_text("Fairness", exact=True).click()
    tab.shows("Between optimal players")
    tab.page.get_by_text("The die", exact=True).click()
    tab.shows("Row 1: weight: 'a few' is not a number")
    tab.page.get_by_role("button", name="Open rules or a table").click()
    table = b"Weight;Points;Effect\r\n25%;0;bust\r\n75%;4;add\r\n"
    tab.page.locator("input[type=file]").set_input_files({"name": "die.csv", "mimeType": "text/csv", "buffer": table})
    tab.shows("ends the turn 25.00% of the time")
    assert tab.link == {"target": "10", "die": "1b0_3a4"}
    tab.page.get_by_role("button", name="Undo").first.click()
    expect(tab.page.get_by_test_id(FIRST_WEIGHT)).to_have_text("a few")
    tab.settle()
    assert tab.link == {"target": "10"}


def test_the_outcomes_keep_every_key_of_quick_typing(visit):
    tab = visit("house_rules?target=10")
    type_first_weight(tab, "1")
    for key in ["Enter", "1", "0", "Enter", "2", "0", "Enter", "3", "0", "Enter"]:
        tab.page.keyboard.press(key)
    tab.shows("ends the turn 1.59% of the time")  # 1 in 63
    weights = [line.split(",")[0] for line in tab.download("Save table (CSV)").splitlines()[1:5]]
    assert weights == ["1", "10", "20", "30"]
