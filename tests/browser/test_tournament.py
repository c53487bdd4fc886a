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


def test_the_rows_of_the_round_robin_change_places_as_a_slider_moves(visit):
    tab = visit("tournament?strategies=own,hold-15&per=0&race=100")

    def is_ones_own_on_top():
        rows = tab.main.locator(".role-axis[aria-label^='Y-axis']")
        own, other = (rows.get_by_text(name).bounding_box()["y"] for name in ("Your own", "Hold at 15"))
        return own < other

    tab.shows("Your own does best")
    assert is_ones_own_on_top()
    tab.page.get_by_role("slider", name="Hold at").press("Home")
    tab.shows("Hold at 15 does best")
    tab.settle()
    assert not is_ones_own_on_top()
