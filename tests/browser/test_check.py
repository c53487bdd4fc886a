"""Check My Answer in a browser."""

from playwright.sync_api import expect

BOX = "What it printed"


def test_on_a_phone_a_paste_is_checked_by_a_button_and_outlives_a_file_and_other_pages(visit):
    tab = visit("check?source=raw", phone=True)
    tab.type(BOX, "Game 1 took 12 turns\nGame 2 took 9 turns", enter=False)
    tab.button("Check").tap()
    tab.shows("Read 2 results")
    tab.page.get_by_role("button", name="Or open a file").tap()
    table = {"name": "counts.csv", "mimeType": "text/csv", "buffer": b"turns,count\n11,3\n12,4\n"}
    tab.page.locator("input[type=file]").set_input_files(table)
    tab.shows("Read 7 results")
    expect(tab.page.get_by_role("radio", name="counts.csv")).to_be_checked()
    tab.type(BOX, "12 9 15", enter=False)
    tab.go_to("Coino")
    tab.go_to("Check My Answer")
    tab.shows("Read 3 results")
    tab.holds(BOX, "12 9 15")


def test_on_a_phone_questions_are_answered_before_the_verdict(visit):
    tab = visit("check?source=raw", phone=True)
    tab.type(BOX, "Hold at? 17\nsteps,end\n12,104\n9,101\n14,100", enter=False)
    tab.button("Check").tap()
    tab.shows("which numbers are the turns of each game?")
    tab.main.get_by_text("Steps", exact=True).tap()
    tab.shows("speaks of a threshold of 17")
    expect(tab.main).not_to_contain_text("Your result")
    tab.tap("It used 17", "It used 17")
    tab.shows("This assumes 3 games")
    assert tab.link["threshold"] == "17"


def test_on_a_phone_the_verdict_on_a_paste_needs_no_scrolling(visit):
    tab = visit("check?source=raw", phone=True)
    tab.type(BOX, "12 9 15 11 13 14 8 17 12 10 16 12 13", enter=False)
    tab.button("Check").tap()
    expect(tab.main.locator("p", has_text="Your result fits")).to_be_in_viewport(ratio=0.999)
    expect(tab.main.locator(".st-key-heading")).to_be_in_viewport()
