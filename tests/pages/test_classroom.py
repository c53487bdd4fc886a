"""The Classroom page: what each link shows, and what it keeps to itself."""

import re
from unittest.mock import Mock

import pytest
import streamlit as st

from engine import pig
from engine.pig.classroom import Lesson, theory
from ui import saving
from ui.pig.classroom import door, handout, rooms

from .driver import complaints, control, link_of, pads, press, run, tap, text_of, unfold, visit

A_GAME = ["r", "h"] * 40  # to 10: a hold that means nothing is ignored, and so is all that follows the end
SHEET = "Name,Hold at,Turns\nAnn,10,11\nBo,25,12\nAnn,12,10\nCy,20,"


@pytest.fixture(autouse=True)
def restart(monkeypatch):
    def forget_everything():
        monkeypatch.setattr(rooms, "ROOMS", rooms.Rooms())

    forget_everything()
    return forget_everything


def open_room(**settings):
    teacher = press(visit("classroom", **{"target": 10, "games": 1} | settings), "open_room")
    return teacher, teacher.metric[0].value


def joined(code, nickname, guess=5):
    return press(visit("classroom", code=code.lower(), nickname=nickname, guess=guess), "join")


def all_that_is_sent(app):
    return b"".join(node.proto.SerializeToString() for node in app.main if getattr(node, "proto", None))


def test_the_theory_is_sent_to_nobody_until_it_is_revealed():
    teacher, code = open_room()
    pupil, wall = tap(joined(code, "Ann"), *A_GAME), visit("classroom", code=code, view="wall")
    of_the_theory = re.compile(rb"(?i)exact|best threshold is|best.play|luck|skill|expected")
    for app in (teacher, pupil, wall):
        assert not of_the_theory.search(all_that_is_sent(run(app)))
    assert not of_the_theory.search(all_that_is_sent(visit("classroom", **link_of(pupil), theory=1)))

    run(control(teacher, "theory").set_value(True))
    best = pig.threshold_averages(pig.Rules(10))
    for app in (teacher, pupil, wall):
        assert f"The best threshold is {best.best}: {best.expected_turns.min():.2f} turns" in text_of(run(app))
    assert len(wall.get("vega_lite_chart")) == 4


def test_only_the_teacher_sees_names_and_nothing_that_is_drawn_holds_the_secret():
    teacher, code = open_room()
    tap(joined(code, "Zebedee"), *A_GAME)
    run(control(teacher, "theory").set_value(True))
    assert b"Zebedee" in all_that_is_sent(teacher)
    assert b"Zebedee" not in all_that_is_sent(unfold(visit("classroom", code=code, view="wall"), "Share"))
    assert b"Zebedee" not in all_that_is_sent(run(control(teacher, "names").set_value(False)))

    secret = link_of(teacher)["teacher"].encode()
    leaves = [node for node in unfold(teacher, "Share").main if getattr(node, "proto", None)]
    holders = [node for node in leaves if secret in node.proto.SerializeToString()]
    assert [(node.type, node.proto.page) for node in holders] == [("page_link", "classroom")]  # the teacher's own menu


def test_a_new_game_on_a_revealed_board_does_not_solve_the_game_again(monkeypatch):
    solves = Mock(wraps=theory.solve_solitaire)
    monkeypatch.setattr(theory, "solve_solitaire", solves)
    teacher, code = open_room(target=11)
    run(control(teacher, "theory").set_value(True))
    tap(joined(code, "Ann"), *A_GAME)
    assert "1 pupil and 1 game" in text_of(run(teacher))
    assert solves.call_count == 1


def test_a_restart_keeps_the_reveal_the_removals_and_the_games(restart):
    teacher, code = open_room()
    ann, rude = (tap(joined(code, name), *A_GAME) for name in ("Ann", "Rude"))
    first_link = link_of(teacher)
    control(run(teacher), "entry to remove").set_value(link_of(rude)["pupil"])
    run(control(press(teacher, "remove"), "theory").set_value(True))
    assert link_of(visit("classroom", **first_link)) == link_of(teacher), "an earlier link catches up"

    restart()
    early = visit("classroom", **link_of(ann))
    assert f"No open room has the code {code}" in complaints(early)
    assert link_of(early) == link_of(ann)
    assert "0 pupils" in text_of(back := visit("classroom", **link_of(teacher)))
    assert "You have finished" in text_of(run(early))
    assert "removed this entry" in complaints(visit("classroom", **link_of(rude)))
    assert text_of(run(back)) == text_of(teacher)


def test_an_earlier_or_changed_address_is_put_right_and_its_tap_is_dropped():
    _, code = open_room(target=100)
    pupil = joined(code, "1. *Ann*")
    assert pads(pupil)["Your game"][-1]["label"] == "1. *Ann*, you guessed 5. Game 1 of 1."
    earlier = link_of(tap(pupil, "r"))
    second_tab = visit("classroom", **earlier)
    latest = link_of(tap(pupil, "r", "r"))
    assert link_of(tap(second_tab, "h", "r")) == latest
    changed = visit("classroom", **latest | {"guess": "20", "moves": "rh"})
    assert (link_of(changed), "had been changed" in complaints(changed)) == (latest, True)


def test_the_rules_that_follow_the_teacher_do_not_change_an_open_room():
    teacher, code = open_room(die="skunk")
    elsewhere = visit("classroom", **link_of(teacher) | {"die": "piglet", "games": "9"})
    assert elsewhere.metric[0].value == code
    assert "in 5 rounds. Each pupil plays 1 game, with the same dice for all" in text_of(elsewhere)


def test_a_wrong_or_expired_code_says_so():
    teacher, code = open_room()
    assert "is a wrong code" in complaints(visit("classroom", code="HELLO1"))
    assert "wrong or has expired" in complaints(visit("classroom", code="CCCCCC"))
    later = rooms.ROOMS.clock() + 3600 * rooms.LIFE_HOURS
    rooms.ROOMS.clock = lambda: later
    assert f"The code {code} has expired" in complaints(visit("classroom", code=code))
    assert "This room has expired" in complaints(run(teacher))


@pytest.mark.parametrize(
    ("listens_on", "seen_at", "for_phones", "is_warned"),
    [
        ("127.0.0.1", "http://localhost:8501/", "http://localhost:8501/", True),
        ("0.0.0.0", "http://localhost:8501/", "http://192.168.1.7:8501/", False),
        (None, "http://127.0.0.1/pig/", "http://192.168.1.7/pig/", False),
        ("127.0.0.1", "https://pig.example/", "https://pig.example/", False),  # behind a proxy
    ],
)
def test_the_way_in_is_one_that_a_phone_can_take(monkeypatch, listens_on, seen_at, for_phones, is_warned):
    get_option = st.get_option
    monkeypatch.setattr(st, "get_option", lambda name: listens_on if name == "server.address" else get_option(name))
    monkeypatch.setattr(saving, "known_home", lambda: seen_at)
    monkeypatch.setattr(door, "_network_addresses", lambda: ["192.168.1.7"])
    teacher, code = open_room()
    assert teacher.text[0].value.endswith(f"{for_phones}classroom")
    assert f"A QR code of {for_phones}classroom?code={code}".encode() in all_that_is_sent(teacher)
    assert ("--server.address 0.0.0.0" in complaints(teacher)) == is_warned


def test_the_handout_keeps_text_as_text():
    assert "<i>" not in handout.html(Lesson(), "CCCCCC", "http://host/<i>/")


def test_a_sheet_gives_the_same_board():
    app = run(control(visit("classroom", view="sheet"), "sheet").set_value(SHEET))
    assert "3 pupils and 3 games: 11.00 turns on average" in text_of(app)
    assert not re.search(rb"(?i)exact|luck|expected", all_that_is_sent(app))
    app = visit("classroom", **link_of(app), theory=1)
    means = [pig.turns_to_target(pig.HoldAt(threshold)).mean for threshold in (10, 25, 12)]
    cost = sum(means) / 3 - pig.solve_solitaire().expected_turns
    assert f"Luck saved {sum(means) / 3 - 11:.2f}, and decisions cost {cost:.2f}" in text_of(app)
    assert app.dataframe[0].value.name.tolist() == ["Bo", "Ann", "Ann", "Cy"]
    assert "Line 2, turns" in complaints(run(control(app, "sheet").set_value("Ann,5,9\nBo,5,x")))


def test_a_sheet_too_long_for_the_address_is_kept_for_the_visit():
    app = run(control(visit("classroom", view="sheet", aim="points"), "sheet").set_value("Ann,20,0\n" * 1_000))
    assert "1,000 games: 0.00 points" in text_of(run(control(app, "theory").set_value(True)))
    assert "sheet" not in link_of(app)
