"""A whole lesson: a teacher and three phones, with a restart of the server in the middle."""

import base64
import csv
import io
import re

import segno
from playwright.sync_api import expect
from pytest import approx

from engine import pig
from engine.pig import classroom
from engine.pig.classroom import Lesson
from tests.server import CHART, ON_CLOUD, serving
from ui.pig.classroom import handout

_TAP_ALL = """(taps) => {
    for (const tap of taps) document.dispatchEvent(new CustomEvent("rollorhold:tap", { detail: { tap } }));
}"""


def join(phone, nickname, guess):
    phone.type("Nickname", nickname, enter=False)
    phone.page.get_by_label("Your guess").fill(str(guess))
    phone.double_tap("Join")
    phone.shows(f"{nickname}, you guessed {guess}.")
    return phone


def finish(phone):
    """Hold after every throw. Returns the turns that the phone shows."""
    phone.page.evaluate(_TAP_ALL, "rh" * 15)
    phone.shows("You have finished")
    return re.search(r"took (\d+) turn", phone.main.inner_text())[1]


def test_a_lesson_outlives_a_restart(visit, network):
    teacher = visit("classroom?target=10&games=1")
    teacher.double_tap("Open a room")
    teacher.shows("Phones cannot reach this app")
    code = teacher.main.get_by_test_id("stMetricValue").first.inner_text()
    way_in = f"http://{network.address}/classroom?code={code}"
    picture = teacher.page.get_by_role("img", name="A QR code").get_attribute("src")
    squares = re.search(r'class="qrline".*? d="(.*?)"', segno.make_qr(way_in).svg_inline(light="white"))[1]
    assert squares in base64.b64decode(picture.partition(",")[2]).decode()

    ann, bo = join(visit(way_in, phone=True), "*Ann*", 8), join(visit(way_in, phone=True), "=Bo", 10)
    cy = visit("classroom", phone=True)
    cy.type("Room code", f"{code[:3]} {code[3:]}".lower())
    join(cy, "Cy", 3)
    turns = {"*Ann*": finish(ann)}

    bo.page.bring_to_front()
    expect(bo.button("Hold")).to_be_in_viewport(ratio=1)
    bo.button("Roll").tap()
    expect(bo.page).to_have_url(re.compile("moves=r"))
    bo.page.wait_for_function("window.rollOrHoldCourier.shortcut")
    bo.page.evaluate("() => { window.rollOrHoldCourier.resend = () => {} }")  # only the shortcut can carry this tap
    bo.page.evaluate(_TAP_ALL, "r")
    expect(bo.page).to_have_url(re.compile("moves=rr"))
    bo.page.evaluate("delete window.rollOrHoldCourier.resend")
    bo.page.go_back()
    bo.settle()
    assert bo.link["moves"] == "rr", "Back takes no throw back"

    teacher.page.bring_to_front()
    teacher.shows("3 pupils and 1 game")
    entries = teacher.page.get_by_role("combobox", name="Remove an entry")
    entries.scroll_into_view_if_needed()
    teacher.settle()  # scrolling closes an open list
    entries.click()
    teacher.page.get_by_role("option", name="Cy").click()
    finish(cy)
    teacher.shows("3 pupils and 2 games")  # and the choice has outlasted that refresh
    teacher.button("Remove").click()
    teacher.shows("2 pupils and 1 game")

    usual_port, teachers_link = network.server_port, teacher.page.url
    teacher.page.close()  # so that the phones come back first
    try:
        with serving(ON_CLOUD) as restarted:
            with network.cut():
                network.server_port = int(restarted.address.rpartition(":")[2])
            for phone in (ann, bo, cy):
                phone.shows("No open room has the code")
            teacher = visit(teachers_link)
            teacher.shows("2 pupils and 1 game")  # with no tap from anyone
            cy.shows("removed this entry")
            bo.shows("Game 1 of 1.")
            assert bo.link["moves"] == "rr"
            turns["'=Bo"] = finish(bo)
            teacher.shows("Everyone has finished")
            assert teacher.download().splitlines()[0] == "name,guess,game,turns"

            teacher.page.get_by_text("Reveal the theory").click()
            expect(teacher.main.locator(CHART)).to_have_count(4)
            rows = list(csv.DictReader(io.StringIO(teacher.download())))
            ann.shows(f"The best threshold is {pig.threshold_averages(pig.Rules(10)).best}")
    finally:
        network.server_port = usual_port

    assert {row["name"]: row["turns"] for row in rows} == turns
    best_play = pig.solve_solitaire(pig.Rules(10)).expected_turns
    for row in rows:
        assert best_play + float(row["luck"]) + float(row["skill"]) == approx(int(row["turns"]))


def test_the_longest_handouts_print_on_one_page(screens):
    rules = pig.Rules(die=pig.PRESETS["pass-the-pigs"].rules.die, minimum_bank=10, safe_first_throw=True)
    lesson = Lesson(rules, classroom.MAX_ROUNDS, classroom.MAX_GAMES)
    page = screens[0].new_page()
    for way_in in ((), ("CCCCCC", f"https://{'long-name-' * 8}.example/")):
        page.set_content(handout.html(lesson, *way_in))
        for paper in ("A4", "Letter"):
            assert re.findall(rb"/Count (\d+)", page.pdf(format=paper)) == [b"1"]
    page.close()
