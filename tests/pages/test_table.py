"""Undo, corrections and starting again work alike in every game that is played at the table."""

from typing import NamedTuple

import pytest

from .driver import answer_of, complaints, control, link_of, pads, run, tap, text_of, unfold, visit
from .test_yahtzee import ENDGAME, dice


class Case(NamedTuple):
    """A link, some taps that include a mistake, a control that corrects the game, and taps that then finish it."""

    page: str
    link: dict
    opening: list
    correction: tuple
    ending: list


CASES = {
    "pig": Case("play", {"mode": "real", "target": 20}, ["1", "hold", "5", "0"], ("correct1", 15), ["5", "hold"]),
    "farkle": Case(
        "farkle",
        {"rules": "v1-simple-target.1000"},
        [*"123446", "b1", *"223346"],
        ("correct1", 900),
        [*"123446", "b1"],
    ),
    "yahtzee": Case(
        "yahtzee",
        {"view": "coach", "card": ENDGAME},
        [*dice("66421"), "box chance"],
        ("card_ones", "4"),
        [*dice("66666"), "box sixes"],
    ),
    "cant_stop": Case(
        "cant_stop",
        {"sides": 3, "shortest": 1},
        [*dice("1133"), "play 2 6", "stop"],
        ("progress", "2:1 3:2 6:1"),
        [*dice("1211"), "stop"],
    ),
}
pytestmark = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


def reloaded(case, app):
    return visit(case.page, **link_of(app))


def corrected(case, app):
    name, value = case.correction
    folds = {"yahtzee": "Edit your card", "cant_stop": "Type the position"}
    unfold(app, folds.get(case.page, "Correct a score or the turn"))
    return run(control(app, name).set_value(value))


def keys(app):
    return {key["tap"]: key for pad in pads(app).values() for key in pad}


def test_undo_takes_back_each_tap_and_a_correction_after_a_reload(case):
    app = visit(case.page, **case.link)
    seen = [answer_of(app)]
    for each in case.opening:
        seen.append(answer_of(tap(app, each)))
    corrected(case, app)
    for before in reversed(seen):
        assert "dim" not in keys(app)["undo"]["look"]
        app = tap(reloaded(case, app), "undo")
        assert (answer_of(app), complaints(app)) == (before, "")
    assert "dim" in keys(app)["undo"]["look"]


def test_a_correction_leaves_the_mistakes_in_the_review_which_says_what_it_covers(case):
    app = tap(corrected(case, tap(visit(case.page, **case.link), *case.opening)), *case.ending)
    text = text_of(app)
    assert "The review covers turn" in text
    assert "It takes 1 correction in turn" in text
    assert "costliest" in text
    assert "no mistake" not in text
    assert text_of(reloaded(case, app)) == text


def test_undo_brings_a_game_back_after_new_game_and_a_reload(case):
    app = tap(visit(case.page, **case.link), *case.opening)
    link, answer = link_of(app), answer_of(app)
    assert answer_of(tap(app, "new", "new")) != answer
    app = tap(reloaded(case, app), "undo")
    assert (link_of(app), answer_of(app)) == (link, answer)


def test_one_undo_too_many_does_not_enter_the_last_game(case):
    app = tap(visit(case.page, **case.link), *case.opening)
    last = answer_of(app)
    fresh = answer_of(tap(app, "new"))
    assert answer_of(tap(app, case.opening[0], "undo", "undo", "undo")) == fresh
    assert keys(app)["resume"]["label"] == "Back to the last game"
    assert answer_of(tap(reloaded(case, app), "resume")) == last


def test_one_stray_tap_does_not_displace_the_last_game(case):
    app = tap(visit(case.page, **case.link), *case.opening)
    last = answer_of(app)
    assert answer_of(tap(app, "new", case.opening[0], "new", "undo")) == last


@pytest.mark.parametrize("last_game", ["junk", "game=zz&moves=zz~zz"])
def test_a_damaged_last_game_is_explained(case, last_game):
    assert "last game" in complaints(tap(visit(case.page, **case.link, last_game=last_game), "resume"))
