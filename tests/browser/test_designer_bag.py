"""The Designer's bag in a browser: finding its table, and typing a token into it."""

from playwright.sync_api import expect


def test_on_a_phone_the_table_is_in_sight_and_a_quickly_typed_token_reaches_the_file_and_the_link(visit):
    tab = visit("designer?game=bag&target=8&bag=v1~Trap.2.0.1~Gem.2.3.0", phone=True)
    page = tab.page
    page.get_by_test_id("glide-cell-1-0").wait_for(state="attached")
    grid = page.get_by_test_id("stDataFrame").first
    expect(grid).to_be_in_viewport(ratio=0.9)
    grid.click(position={"x": 60, "y": 122}, delay=100)
    page.wait_for_timeout(500)  # the grid takes the focus after a pause
    for key in [*"Orb", "Tab"]:
        page.keyboard.press(key)
    tab.shows("Row 3, count: A number is missing")
    for key in ["1", "Tab", "1", "2", "Tab", "1", "Enter"]:
        page.keyboard.press(key)
    tab.shows("from a bag of 5")
    assert '{ name = "Orb", count = 1, points = 12, strikes = 1 }' in tab.download("Save")
    tab.settle()
    assert tab.link["bag"] == "v1~Trap.2.0.1~Gem.2.3.0~Orb.1.12.1"
    grid.hover()
    expect(page.get_by_role("button", name="Search").first).to_be_visible()
    expect(page.locator('button[aria-label="Download as CSV"]').first).to_be_attached()
    expect(page.get_by_role("button", name="Download as CSV")).to_have_count(0)  # it would not guard formulas
