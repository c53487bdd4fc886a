"""The Tournament in a browser."""

from playwright.sync_api import expect


def test_the_sidebar_and_the_chart_follow_the_number_of_players(visit):
    tab = visit("tournament?view=table&target=20")
    seats = tab.page.locator(".stSidebar .stSelectbox").filter(has_text="Seat")
    for key, players in (("ArrowRight", 5), ("ArrowLeft", 4), ("ArrowLeft", 3)):
        tab.main.get_by_role("slider", name="Players").press(key)
        expect(seats).to_have_count(players)
        expect(tab.main.locator(".mark-rect.role-mark [aria-roledescription=bar]")).to_have_count(players)
    assert tab.link["players"] == "3"
