"""Nothing that a visitor enters is lost: not to quick taps, a slow network, Back, or a restart."""

import pytest
from playwright.sync_api import expect

from tests.server import CHART, ON_CLOUD, PAGES, serving
from ui import navigation


def moves(tab):
    return tab.link["moves"].rpartition("~")[2]


@pytest.mark.parametrize("name", PAGES)
def test_every_page_opens_by_a_deep_link_and_fits_a_phone(visit, name):
    tab = visit(name, phone=True)
    if name == "check":  # it has no verdict to draw until it is given a result
        expect(tab.main.get_by_text("Try an example")).to_be_visible()
    elif name == "classroom":
        expect(tab.button("Open a room")).to_be_visible()
    else:
        tab.page.wait_for_selector(f'{CHART}, [data-testid="stGraphVizChart"] svg, .pad', state="attached")
    expect(tab.page.locator('[data-testid="stException"], [data-testid="stAlertContentError"]')).to_have_count(0)
    expect(tab.page.get_by_text("Page not found")).to_have_count(0)
    assert tab.main.evaluate("main => main.scrollWidth <= main.clientWidth")
    assert (tab.link, tab.history) == ({}, 2), "arriving writes nothing"


def test_the_menu_shows_the_five_pig_pages_and_hides_no_game_on_a_phone(visit):
    wide, phone = visit("histogram"), visit("histogram", phone=True)
    wide.page.set_viewport_size({"width": 1280, "height": 720})
    for entry in navigation.GROUPS["Pig"]:
        expect(wide.page.get_by_role("link", name=entry.title)).to_be_in_viewport(ratio=1)
    phone.button("All pages").tap()
    for entry in [entry for entries in navigation.GROUPS.values() for entry in entries]:
        expect(phone.page.get_by_role("link", name=entry.title, exact=True)).to_be_in_viewport(ratio=1)


def test_the_menu_leaves_a_hosts_buttons_free(visit, network):
    """The buttons are sent as Community Cloud sends them, by a message from the page around the app."""
    page = visit("histogram").page
    page.route("**/host-config", lambda route: route.fulfill(json={"allowedOrigins": [f"http://{network.address}"]}))
    page.reload()
    ours = [page.get_by_role("link", name="Home"), page.get_by_role("button", name="All pages")]
    expect(ours[0]).to_be_visible()
    labels = ("Share", "Star", "Edit", "Git")
    items = [{"key": label, "label": label, "borderless": True} for label in labels]
    message = {"stCommVersion": 1, "type": "SET_TOOLBAR_ITEMS", "items": items}
    page.evaluate("message => window.postMessage(message, '*')", message)
    hosts = [page.get_by_test_id("stToolbarActions").get_by_role("button", name=label, exact=True) for label in labels]
    for width, is_collapsed in ((1280, "false"), (1000, "false"), (700, "true"), (360, "true")):
        page.set_viewport_size({"width": width, "height": 720})
        expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", is_collapsed)
        for part in (*hosts, *ours):
            part.click(trial=True, timeout=10_000)


@pytest.mark.parametrize("gap_ms", [0, 30, 120, 320])
def test_quick_taps_are_applied_once_and_in_order(visit, gap_ms):
    tab = visit("play?mode=real")
    tab.tap("4", "5", "6", "2", "3", "Hold", "2", "2", "1", "6", "Undo", "3", gap_ms=gap_ms)
    tab.settle()
    assert moves(tab) == "3.4.5.1.2.h.1.1.0.2"


def test_quick_changes_to_two_controls_both_count(visit):
    tab = visit("histogram")
    for _ in range(5):
        tab.page.get_by_role("slider", name="Hold at").press("ArrowRight")
    tab.page.get_by_text("Always roll to the threshold").click()
    tab.type("Target", 60)
    tab.shows("Hold at 25")
    tab.settle()
    assert tab.link == {"threshold": "25", "finish": "roll-on", "target": "60"}


def test_a_control_adjusts_what_it_invalidates_in_one_history_entry(visit):
    tab = visit("multiplayer_pig?score1=80&score2=10")
    before = tab.history
    tab.type("Target", 50)
    tab.settle()
    assert (tab.link, tab.history) == ({"score1": "49", "score2": "10", "target": "50"}, before + 1)
    expect(tab.page.get_by_test_id("stAlert")).to_have_count(0)
    tab.page.go_back()
    expect(tab.main.get_by_role("slider", name="Your score")).to_have_value("80")
    tab.holds("Target", "100")


def test_back_and_forward_across_pages_show_what_was_seen(visit):
    tab = visit("multiplayer_pig?target=30&score1=7")
    before = tab.history
    tab.go_to("Histogram")
    tab.type("Target", 40)
    tab.settle()
    tab.go_to("Coino")
    assert (tab.link, tab.history) == ({}, before + 3)
    seen = [
        ("Multi-player Pig", {"target": "30", "score1": "7"}),
        ("Histogram", {"target": "30"}),
        ("Histogram", {"target": "40"}),
    ]
    for step, (title, link) in [*((-1, each) for each in seen[::-1]), *((1, each) for each in seen[1:])]:
        tab.page.evaluate(f"history.go({step})")
        expect(tab.page.locator("h1")).to_have_text(title)
        tab.settle()
        tab.holds("Target", link["target"])
        assert (tab.link, tab.history) == (link, before + 3)


def test_typing_and_then_following_a_link_carries_the_new_rules(visit):
    tab = visit("histogram")
    tab.type("Target", 30, enter=False)
    tab.page.get_by_role("link", name="Multi-player Pig").click()
    expect(tab.page.locator("h1")).to_have_text("Multi-player Pig")
    tab.settle()
    assert tab.link == {"target": "30"}
    tab.page.get_by_role("link", name="Home").click()
    expect(tab.page.locator("h1")).to_have_text("Roll or Hold")
    tab.page.reload()
    tab.go_to("Threshold Averages")
    assert tab.link == {"target": "30"}


def test_typing_and_then_downloading_saves_the_new_table(visit):
    tab = visit("threshold_averages")
    tab.type("Target", 30, enter=False)
    tab.share()
    assert len(tab.download().splitlines()) == 1 + 30


def test_a_game_survives_a_visit_to_other_pages(visit):
    tab = visit("play?mode=real&target=50")
    tab.tap("4", "5")
    tab.go_to("Coino")
    tab.go_to("Histogram")
    assert tab.link == {"target": "50"}
    tab.go_to("Play")
    assert moves(tab) == "3.4"


def test_a_restart_loses_no_tap_no_rule_and_no_download(visit, network):
    game, table = visit("play?mode=real&target=50"), visit("threshold_averages?target=30")
    table.share()
    game.page.bring_to_front()
    game.tap("4", "5")
    game.settle()
    usual_port = network.server_port
    try:
        with serving(ON_CLOUD) as restarted:
            with network.cut():
                network.server_port = int(restarted.address.rpartition(":")[2])
                game.tap("6", "2")
            game.settle()
            game.tap("3")
            game.settle()
            assert moves(game) == "3.4.5.1.2"
            table.page.bring_to_front()
            table.page.wait_for_function("window.rollOrHoldCourier.isConnected()")
            assert len(table.download().splitlines()) == 1 + 30
            table.page.keyboard.press("Escape")
            table.go_to("Histogram")
            assert table.link == {"target": "30"}
    finally:
        network.server_port = usual_port


def test_a_board_that_returns_while_answers_are_on_their_way_keeps_the_connection(visit, network):
    """With Streamlit's cache of messages, the browser would forget the empty board just after saying that it had it."""
    tab = visit("cant_stop?values=heuristic")
    empty_cell = tab.button("Column 7, step 1 of 13, empty")
    empty_cell.click()
    expect(empty_cell).to_have_count(0)
    tab.wait_until_idle()
    network.delay = 1
    tab.tap("3", "New game", gap_ms=1500)
    expect(empty_cell.or_(tab.page.get_by_text("Connection error"))).to_be_visible()
    assert tab.page.evaluate("window.rollOrHoldCourier.isConnected()")
