"""Compare and Share act on what has been typed, however soon they are pressed."""

import re

from playwright.sync_api import expect


def test_keeping_and_saving_act_on_what_is_typed(visit):
    tab = visit("histogram")
    before = tab.history
    tab.type("Die sides", 8, enter=False)
    tab.main.get_by_role("button", name="Compare").click()
    tab.page.get_by_role("button", name="Keep this one").click()
    expect(tab.page).to_have_url(re.compile("kept=hold-20.sides-8"))
    assert tab.history <= before + 2
    tab.page.keyboard.press("Escape")
    tab.type("Target", 50, enter=False)
    tab.share()
    for ending, start in [("svg", b"<svg"), ("png", b"\x89PNG")]:
        with tab.page.expect_download() as download:
            tab.button(f"Save {ending.upper()}").click()
        assert download.value.suggested_filename == f"turns-to-reach-the-target-d8-hold-at-20.{ending}"
        saved = download.value.path().read_bytes()
        assert saved.startswith(start)
        assert ending == "png" or all(words in saved for words in (b"Turns to reach", b"d8, hold at 20", b"to 50"))


def test_a_slow_answer_does_not_lose_a_press_or_give_it_to_a_namesake(visit):
    """Two charts have a Share, and a bar of progress comes and goes above them."""
    tab = visit("histogram?games=10000000&target=21")
    tab.unfold("What one turn scores")
    tab.type("Target", 301, enter=False)
    tab.share()
    with tab.page.expect_download() as download:
        tab.button("Save SVG").click()
    assert download.value.suggested_filename == "the-first-turns-score-d6-to-301-hold-at-20.svg"
    assert b"to 301" in download.value.path().read_bytes()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Download CSV").click()
    assert download.value.suggested_filename == "the-first-turns-score-d6-to-301-hold-at-20.csv"
