"""The Game Lab's editor and the method's slides, as an impatient person uses them."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from engine.lab import Row
from ui.game_lab import sharing
from ui.hosting import waiting

ROWS = (
    Row("a -> b", "choice", "1", "p >= 3", "c"),
    Row("a -> b", "choice", "1", "go", "d"),
    Row("c", "terminal", payoffs="2"),
    Row("d", "terminal", payoffs="1"),
)
LINK = f"game_lab?table={sharing.pack(ROWS)}"
ROW_HEIGHT = 35


def type_payoff(tab, row, text, *, enter):
    """The editor is a canvas, and its last column holds the payoffs."""
    grid = tab.page.get_by_test_id("stDataFrame").first
    grid.locator("canvas").first.wait_for()
    box, cell = grid.bounding_box(), grid.locator(f"#glide-cell-7-{row - 1}")
    for _ in range(5):  # Its first click may only give it the focus.
        tab.page.mouse.click(box["x"] + box["width"] - 60, box["y"] + ROW_HEIGHT * (row + 0.5), delay=50)
        tab.page.wait_for_timeout(600)
        if cell.get_attribute("aria-selected") == "true":
            break
    if not tab.page.locator("#portal textarea").count():
        tab.page.keyboard.press("Enter")
    tab.page.locator("#portal").locator("textarea, input").fill(text)
    if enter:
        tab.page.keyboard.press("Enter")


def select_first_cell(tab):
    grid = tab.page.get_by_test_id("stDataFrame").first
    cell = grid.locator("#glide-cell-2-0")
    cell.wait_for(state="attached")
    for _ in range(5):
        grid.click(position={"x": 120, "y": ROW_HEIGHT * 1.5}, delay=50)
        tab.page.wait_for_timeout(600)
        if cell.get_attribute("aria-selected") == "true":
            break
    if tab.page.locator("#portal textarea").count():
        tab.page.keyboard.press("Escape")


def paste(tab, text):
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    select_first_cell(tab)
    tab.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    tab.page.keyboard.press("Control+V")


def keys_for(rows):
    """Tab after each cell but a row's last. Enter then goes down, and the arrows go back to the first column."""
    for row in rows:
        for cell in row[:-1]:
            yield from [*cell, "Tab"]
        yield from [*row.payoffs, "Enter", *["ArrowLeft"] * 5]


@pytest.mark.parametrize(
    ("gap_ms", "delay", "length"), [(100, 0.15, 3), (0, 0, 9)], ids=["steady and slow", "piled up, fast and long"]
)
def test_the_grid_keeps_every_key(visit, network, gap_ms, delay, length):
    """Keys pile up whenever the browser is busy. Sending them with no gap makes that certain. The grid shows 7 rows."""
    steps = [Row(f"p{count}", "reward", "", "", f"p{count + 1}", "10") for count in range(length)]
    rows = (*steps, Row(f"p{length}", "end", payoffs="1/2"))
    tab = visit(f"game_lab?table={sharing.pack(())}")
    network.delay = delay
    select_first_cell(tab)
    tab.page.mouse.move(5, 5)  # as a hand does on its way to the keyboard
    for key in keys_for(rows):
        tab.page.keyboard.press(key)
        if gap_ms:
            tab.page.wait_for_timeout(gap_ms)
    tab.shows(f"“p0” is worth {10 * length + 0.5}")
    tab.settle()
    assert sharing.unpack(tab.link["table"]) == rows


def test_the_grid_keeps_the_keyboard_when_the_cell_that_had_it_scrolls_out_of_view(visit):
    tab = visit(f"game_lab?table={sharing.pack(())}")
    select_first_cell(tab)
    tab.page.keyboard.press("a")
    expect(tab.page.locator("#portal textarea")).to_be_focused()  # it has been fetched, and will now open at once
    for key in ("Escape", *["ArrowDown"] * 3, "a"):
        tab.page.keyboard.press(key)
    expect(tab.page.locator("#glide-cell-2-3")).to_have_attribute("aria-selected", "true")
    for key in ("Escape", *["ArrowDown"] * 10):
        tab.page.keyboard.press(key)
    expect(tab.page.locator("#glide-cell-2-0")).to_have_count(0)
    for key in ("x", "Enter"):
        tab.page.keyboard.press(key)
    tab.shows("Row 14:")


def test_the_grid_stays_on_show_while_a_bar_of_progress_hides_the_last_answer(visit):
    """A slow solve is mimicked: a bar is on the page, and a new run has marked everything as out of date."""
    tab = visit(LINK)
    tab.unfold("Every position's value")
    tables = tab.page.get_by_test_id("stDataFrame")
    expect(tables).to_have_count(2)
    grid, values = tables.all()
    tab.page.add_style_tag(path=Path(waiting.__file__).with_name("waiting.css"))
    tab.main.evaluate("""main => {
        main.insertAdjacentHTML("beforeend", '<div class="stProgress"></div>');
        for (const part of main.querySelectorAll("[data-stale]")) part.dataset.stale = "true";
    }""")
    expect(values).to_be_hidden()
    expect(grid.locator("canvas").first).to_be_visible()


def test_save_has_what_is_on_the_screen_and_names_stay_text(visit):
    tab = visit(LINK)
    shown = tab.main.inner_text().replace("\u2060", "")
    assert "“a -> b” is worth 2. The best first move is p >= 3." in shown
    type_payoff(tab, 4, "77", enter=False)
    assert "d,terminal,,,,77" in tab.download("Save CSV")
    type_payoff(tab, 3, "88", enter=True)
    assert "c,terminal,,,,88,3\nd,terminal,,,,77" in tab.download("Save CSV")
    type_payoff(tab, 3, "99", enter=False)
    tab.share()
    assert "= 99" in tab.download("Download DOT")
    assert "= 99</text>" in tab.download("Save SVG")


def test_an_edit_survives_another_page_a_new_table_and_back(visit):
    tab = visit(LINK)
    type_payoff(tab, 4, "77", enter=False)
    tab.go_to("Coino")
    tab.go_to("Game Lab")
    tab.shows("is worth 77")
    type_payoff(tab, 3, "88", enter=False)
    tab.page.get_by_role("button", name="New table").click()
    tab.shows("Type a row for each move")
    tab.settle()
    tab.page.get_by_role("button", name="Undo").click()
    tab.shows("is worth 88")
    tab.page.go_back()
    tab.shows("Type a row for each move")


def test_a_cell_that_is_still_open_stays_with_its_table_when_another_is_chosen(visit):
    tab = visit(LINK)
    type_payoff(tab, 4, "77", enter=False)
    for title, finding in (("Piglet to 2: a cycle", "4/7 to player 1"), ("Your table", "is worth 77")):
        tab.page.get_by_role("combobox", name="Game").click()
        tab.page.get_by_role("option", name=title, exact=True).click()
        tab.shows(finding)


def test_quick_presses_of_next_all_count_and_the_tallest_slides_fit_one_screen(visit):
    tab = visit("method?lesson=piglet")
    tab.page.set_viewport_size({"width": 1280, "height": 720})
    tab.tap("Next", "Next", "Back", "Next", "Next")
    for words, picture in (
        ("Back up the component", ".stGraphVizChart svg"),
        ("Take Newton's step", ".stVegaLiteChart"),
    ):
        tab.shows(words)
        for part in (tab.page.locator(picture), tab.page.get_by_text(words), tab.button("Next")):
            expect(part).to_be_in_viewport(ratio=0.99)
        tab.tap("Next")


def press(tab, *keys):
    for key in keys:
        tab.page.keyboard.press(key)
        tab.settle()


def test_n_and_a_presenters_keys_turn_the_slides_even_after_the_lesson_menu(visit):
    tab = visit("method")
    tab.page.get_by_role("combobox", name="Lesson").click()
    tab.page.get_by_role("option", name="Cutting the cycle: Piglet").click()
    tab.shows("In Piglet, heads adds a point")
    press(tab, "n", "ArrowRight", "PageDown", "PageDown")
    assert tab.link == {"lesson": "piglet", "step": "5"}
    press(tab, "b", "ArrowLeft", "PageUp")
    assert tab.link == {"lesson": "piglet", "step": "2"}


def test_a_slider_keeps_its_arrows_and_leaves_the_other_keys_to_the_slides(visit):
    """Step 5 of Piglet is in a cycle. Next stops at the slides that come before that, and the slider does not."""
    tab = visit("game_lab?example=piglet&view=steps")
    slider = tab.main.get_by_role("slider", name="Step")
    for key, step in (("n", "2"), ("PageDown", "3"), ("ArrowRight", "4")):
        slider.focus()
        press(tab, key)
        expect(slider).to_have_value(step)
    slider.focus()
    press(tab, "ArrowRight")
    assert (tab.link["step"], tab.link.get("cut")) == ("5", None)


@pytest.mark.parametrize("link", ["method?lesson=piglet&step=5", "method?lesson=limit", "method?lesson=anchors"])
def test_no_toolbar_comes_up_over_next(visit, link):
    tab = visit(link)
    tab.main.locator(".stVegaLiteChart svg.marks, .stGraphVizChart svg").last.hover()
    expect(tab.main.get_by_test_id("stElementToolbar").locator("visible=true")).to_have_count(0)
    tab.tap("Next")
    tab.settle()
    assert tab.link["step"] in ("2", "6")


def test_a_pasted_kind_keeps_its_cell(visit):
    tab = visit(f"game_lab?table={sharing.pack(())}")
    paste(tab, "a\tChoice\t1\trent\ta\t1\na\tCHOICE\t1\tsell\tb\t3\nb\tEnd\t\t\t\t0")
    tab.shows("give a Discount")
    tab.type("Discount", "0.8")
    tab.shows("is worth 5. The best first move is rent.")
