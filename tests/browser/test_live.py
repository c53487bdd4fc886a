"""A page's live part is redrawn alone, and yet the whole page always agrees with the address."""

import base64
import re

from playwright.sync_api import expect

from tests.server import CHART


def slide(tab, *keys):
    slider = tab.main.get_by_role("slider", name="Hold at")
    for key in keys:
        slider.press(key)


def test_a_slider_sends_the_chart_new_data_and_back_undoes_it(visit):
    tab = visit("histogram")
    chart = tab.page.locator(CHART).element_handle()
    before = chart.inner_html()
    slide(tab, "ArrowUp")
    tab.shows("Hold at 21:")
    tab.page.wait_for_function("([chart, before]) => chart.innerHTML !== before", arg=[chart, before])
    assert chart.evaluate("chart => chart.isConnected")
    assert tab.link == {"threshold": "21"}
    tab.page.go_back()
    tab.shows("Hold at 20:")


def test_the_menus_link_to_this_page_keeps_a_slider_that_was_moved_long_ago(visit):
    tab = visit("histogram")
    slide(tab, "ArrowUp", "ArrowUp")
    tab.shows("Hold at 22:")
    tab.page.wait_for_timeout(3_200)
    tab.page.get_by_role("link", name="Histogram").click()
    tab.settle()
    tab.settle()
    assert tab.link == {"threshold": "22"}


def test_a_slider_takes_down_a_warning_about_the_link(visit):
    tab = visit("histogram?games=0")
    tab.shows("is used instead of 0")
    slide(tab, "ArrowUp")
    tab.shows("Hold at 21:")
    expect(tab.main).not_to_contain_text("is used instead")
    assert tab.link == {"games": "1", "threshold": "21"}


def test_a_guess_reveals_the_answer_on_the_next_page_too(visit):
    tab = visit("histogram?reveal=0")
    assert "12.6" not in tab.main.inner_text()
    tab.type("Turns", 0, enter=False)
    tab.button("Check my guess").click()
    tab.shows("A guess must be a number from 1 to 1,000,000, not '0'.")
    tab.type("Turns", 10)
    tab.shows("You guessed 10, which is 2.64 turns too low.")
    expect(tab.page.get_by_role("link", name="Sample Paths")).to_have_attribute("href", "sample_paths")


def test_a_control_does_not_wait_for_the_solve_that_its_last_change_began(visit):
    """Holding at 20 takes many seconds to simulate. The other two are refused at once."""
    tab = visit("histogram?target=3000&games=10000000&threshold=150")
    tab.page.evaluate("""new MutationObserver(() => (window.seen += document.body.textContent))
        .observe(document.body, { childList: true, characterData: true, subtree: true })""")
    tab.type("Hold at", 20)
    expect(tab.main.get_by_test_id("stProgress")).to_contain_text("Simulating")
    expect(tab.main.get_by_text("Hold at 150:")).to_be_hidden()
    expect(tab.main.get_by_test_id("stProgress")).to_be_visible()
    tab.type("Hold at", 160)
    tab.shows("Hold at 160:")
    assert "Hold at 20:" not in tab.page.evaluate("window.seen")


def test_back_and_the_menu_work_during_a_long_solve(visit):
    tab = visit("histogram?target=3001&games=10000000&threshold=150")
    tab.type("Hold at", 20)
    expect(tab.main.get_by_test_id("stProgress")).to_contain_text("Simulating")
    tab.page.go_back()
    tab.shows("Hold at 150:")
    tab.type("Hold at", 21)
    expect(tab.main.get_by_test_id("stProgress")).to_contain_text("Simulating")
    tab.page.get_by_role("link", name="Home").click()
    expect(tab.page.locator("h1")).to_have_text("Roll or Hold")


def test_a_tap_redraws_only_the_live_part(visit):
    tab = visit("play?mode=real")
    tab.settle()
    frames = []
    session = tab.page.context.new_cdp_session(tab.page)
    session.on("Network.webSocketFrameReceived", lambda event: frames.append(event["response"]["payloadData"]))
    session.send("Network.enable")
    tab.tap("5")
    expect(tab.page).to_have_url(re.compile("moves="))
    tab.wait_until_idle()
    session.detach()
    sent = b"".join(map(base64.b64decode, frames))
    assert b"This turn" in sent
    assert b"All pages" not in sent
