"""Home, and the turn that it opens with."""

import re
from itertools import count
from urllib.parse import parse_qsl

import pytest

from engine import pig
from tests.command import python
from ui import navigation, saving
from ui.table import own_dice

from .driver import answer_of, complaints, control, follow_link, link_of, pads, press, run, tap, text_of, visit


def faces(app):
    return pads(app)["The dice"][0]["dice"]


@pytest.mark.parametrize(
    ("turn", "verdict"),
    [
        ("1", "bad luck: you had no choice"),
        ("4", "You have 4. Roll or hold?"),
        ("46", "Rolling at 4 cost nothing (exact). You have 10."),
        ("461", "Bad luck, not a bad choice: rolling at 10 cost nothing"),
        ("55551", "Bad luck, not a bad choice: rolling at 20 cost nothing"),
        ("5555h", "Holding at 20 cost nothing: one more roll was worth just the same"),
        ("6666h", "Holding at 24 cost nothing: one more roll was worth only 23.33"),
        ("6553h", "Holding at 19 cost 0.17 points on average: rolling on was worth 19.17"),
        ("66662", "It worked, but rolling at 24 cost 0.67 points"),
        ("666621", "Bad luck, and a bad choice: rolling at 26 cost 1.00 points"),
        ("666621", "In all, this turn's choices cost 1.67."),
    ],
)
def test_each_choice_is_priced_and_luck_is_told_from_skill(turn, verdict):
    """From 18 on, no later roll pays. So a roll from t is worth five sixths of t + 4."""
    app = visit("home", turn=turn)
    assert verdict in text_of(app)
    assert faces(app) == [int(face) for face in turn.removesuffix("h")]


def test_each_visit_has_its_own_dice_and_a_seed_repeats_them(monkeypatch):
    monkeypatch.setattr(own_dice, "draw", count(100).__next__)
    one, other = visit("home"), visit("home")
    assert link_of(one) == {}, "arriving adds nothing to the browser's history"
    assert [link_of(tap(app, "roll"))["seed"] for app in (one, other)] == ["100", "101"]
    reloaded, seeded = visit("home", **link_of(one)), tap(visit("home", seed=100), "roll")
    turns = [faces(tap(app, *["roll"] * 50)) for app in (one, reloaded, seeded, other)]
    assert turns[0] == turns[1] == turns[2] != turns[3]


def test_another_turn_is_one_tap_and_no_other_tap_leaves_a_verdict():
    app = tap(visit("home", seed=7, turn="46h"), "roll", "hold")
    assert link_of(app) == {"seed": "7", "turn": "46h"}
    assert link_of(tap(app, "again")) == link_of(tap(visit("home", seed=8), "roll"))
    assert link_of(tap(visit("home", turn="46"), "again")) == {"turn": "46"}
    assert link_of(tap(visit("home"), "hold")) == {}


@pytest.mark.parametrize(
    ("turn", "cause"),
    [("47", "such as 46h"), ("414", "first 1"), ("4hh", "or hold"), ("h", "nothing to hold"), ("2" * 201, "up to 200")],
    ids=lambda text: text[:9],
)
def test_a_bad_turn_in_a_link_is_explained(turn, cause):
    app = visit("home", turn=turn)
    assert cause in complaints(app)
    assert "Roll to begin" in text_of(app)


def test_under_house_rules_the_turn_is_plain_pig_and_says_so_and_the_rules_go_on():
    app, plain = visit("home", sides=8, turn="46h"), visit("home", turn="46h")
    assert answer_of(app) == answer_of(plain)
    assert "house rules apply on the other pages" in text_of(app)
    assert "house rules" not in text_of(plain)
    assert link_of(follow_link(app, "coino")) == {}
    assert link_of(follow_link(app, "play")) == {"sides": "8"}


def test_every_page_has_a_way_in_besides_the_menu():
    pages = [link.proto.page for link in visit("home").get("page_link")]
    five = [entry.name for entry in navigation.GROUPS["Pig"]]
    below_the_menu = pages[len(five) + len(navigation.ENTRIES) :]
    assert below_the_menu[:5] == five
    assert set(below_the_menu) == navigation.ENTRIES.keys() - {"home"}


@pytest.mark.parametrize("turn", ["", "1", "66662"])
def test_nothing_gives_20_away_to_a_class_before_it_has_played_a_turn(turn):
    app = visit("home", reveal=0, turn=turn)
    assert not re.search(r"20|\d\.\d|cost nothing", text_of(app))
    assert not app.get("vega_lite_chart")
    assert "hold at 20: a turn is then worth 8.14" in text_of(press(app, "show_answer"))


def test_a_played_turn_earns_the_answer_here_and_leaves_it_hidden_on_other_pages():
    app = tap(visit("home", reveal=0, turn="6553"), "hold")
    assert "cost 0.17 points" in text_of(app)
    assert "Why 20?" in text_of(app)
    assert link_of(follow_link(app, "histogram")) == {"reveal": "0"}


@pytest.mark.parametrize(
    ("guessed", "verdict"), [(20, "which is right"), (21, "costs nothing"), (2, "costs 4.81 points on average")]
)
def test_a_guess_is_priced(guessed, verdict):
    """Holding at 2 is one throw, which is worth 3.33 of the 8.14."""
    app = visit("home", reveal=0)
    control(app, "guess_box").set_value(guessed)
    assert verdict in text_of(press(app, "check_guess"))


def test_a_turn_is_drawn_and_played_without_any_compiled_kernel():
    python("""
from engine.runtime.dispatcher import Kernel
from tests.pages.driver import tap, text_of, visit

Kernel.compile = None
assert "Holding at" in text_of(tap(visit("home", seed=1), "roll", "hold"))
""")


def test_a_link_to_guess_first_asks_even_after_a_turn(monkeypatch):
    paths = []
    monkeypatch.setattr(saving, "link_box", lambda name, page, path: paths.append(path))
    app = visit("home", turn="46h", seed=7, unfolded=["Share"])
    assert "turn=46h" in paths[-1]
    run(app.toggle[0].set_value(True))
    shared = visit("home", **dict(parse_qsl(paths[-1].removeprefix("?"))))
    assert "which total would you hold at?" in text_of(shared)
    assert "20" not in text_of(shared)


def test_a_guess_has_no_limit_on_its_throws():
    cost = pig.turn_scores(pig.HoldAt(20)).mean - pig.turn_scores(pig.HoldAt(100)).mean
    assert f"costs {cost:.2f} points" in text_of(visit("home", guess=100))
