"""A game of Yahtzee is its record: Undo, corrections, reloads, and the links of earlier releases."""

import re
from urllib.parse import parse_qsl

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import yahtzee
from engine.record import Correction
from ui.yahtzee.notation import GAME

from .driver import complaints, link_of, pads, run, tap, text_of, visit
from .test_yahtzee import ENDGAME, LAST_BOX, control, dice, lifted, on_table, record_of, scorecard

A_MISTAKE = [*dice("66421"), "lift 5", *dice("2345"), "box chance"]  # in the Coach, which lifts no dice by itself
THE_LAST_TURN = [*dice("66666"), "box sixes"]


def choose(app, name, value):
    return run(control(app, name).set_value(value))


def reload(app):
    return visit("yahtzee", **link_of(app))


def figures(app):
    return {metric.label: float(metric.value) for metric in app.metric}


def screen(app):
    """The game as a visitor sees it. Whether Undo is dim is left out."""
    keys = pads(app)
    return text_of(app), keys["Scorecard"], keys["Your dice"][:5]


def test_editing_a_box_erases_no_move():
    app = tap(visit("yahtzee", view="coach", card=ENDGAME), *A_MISTAKE)
    app = tap(reload(choose(app, "card_full_house", "0")), *THE_LAST_TURN)
    text, parts = text_of(app), figures(app)
    assert "“Keep 6 6” beats your “Keep 1”" in text
    assert "You made no mistake" not in text
    assert "The review covers turns 12 and 13. It takes 1 correction in turn 13" in text
    assert (parts["Expected at the start"], parts["Corrections"]) == (236.62, -25)
    del parts["Mean loss a decision"]
    assert sum(parts.values()) == pytest.approx(scorecard(app)["Total"]) == 235


def test_the_review_claims_nothing_for_a_box_that_was_filled_by_hand():
    app = tap(visit("yahtzee", view="coach", card=ENDGAME), *THE_LAST_TURN)
    text = text_of(choose(app, "card_chance", "5"))
    assert "The review covers turn 12." in text
    assert "You made no mistake in the 1 decision that it saw." in text


def test_a_card_that_is_filled_in_before_the_first_move_is_where_the_review_starts():
    app = choose(visit("yahtzee", view="coach", card=ENDGAME.replace("ones:3,", "")), "card_ones", "3")
    parts = figures(tap(app, *A_MISTAKE, *THE_LAST_TURN))
    assert (parts["Expected at the start"], "Corrections" in parts) == (236.62, False)


@pytest.mark.parametrize(("name", "other", "usual"), [("joker", "none", "forced"), ("bonus", 50, 100)])
def test_switching_a_rule_and_back_leaves_the_game_as_it_was(name, other, usual):
    app = tap(visit("yahtzee", view="coach", card=ENDGAME), *dice("66666"), "box sixes", *dice("123"))
    before = link_of(app)
    assert isinstance(record_of(choose(app, name, other)).events[-1], Correction)
    assert link_of(choose(reload(app), name, usual)) == before
    assert (link_of(tap(app, "undo")), control(app, name).value) == (before, usual)


def test_each_move_is_judged_by_the_rules_that_it_was_made_under():
    """With Chance alone left, five alike come in 4.6% of turns at most, so 100 of bonus is worth under 4.6 points."""
    card = ENDGAME.replace("yahtzee:0", "yahtzee:50")
    app = tap(visit("yahtzee", view="coach", card=card), *dice("66666"), "box sixes")
    app = tap(choose(app, "bonus", 0), *dice("66666"), "box chance")
    assert -104.6 < figures(app)["Corrections"] < -100
    assert (scorecard(app)["Total"], figures(app)["Your mistakes"]) == (325, 0)


def test_a_correction_that_no_dice_could_make_is_refused():
    app = visit("yahtzee", sheet="kniffel", bonus=50, card="sixes:30,yahtzee:50,extra_yahtzees:1")
    assert "only when the Kniffel box holds 50" in complaints(choose(app, "card_yahtzee", "0"))
    assert "The rules stay as they were" in complaints(choose(app, "bonus", 0))
    assert (control(app, "card_yahtzee").value, control(app, "bonus").value) == ("50", 50)


def test_dice_that_break_with_a_keep_are_a_correction_and_the_keep_stays():
    app = tap(visit("yahtzee", view="coach", card=LAST_BOX), *dice("66421"), "lift 5", "play")
    text = text_of(tap(choose(app, "dice", "66666"), "box chance"))
    assert ("beats your “Keep 1”" in text, "It takes 1 correction" in text) == (True, True)


@pytest.mark.parametrize(("source", "is_kept"), [({"source": "app", "seed": 4}, True), ({}, False)])
def test_try_it_again_keeps_the_games_dice_and_rules(source, is_kept):
    start = {"view": "coach", "card": LAST_BOX, "joker": "free", "dice": "12466", **source}
    app = tap(visit("yahtzee", **start), "box chance")
    again = visit("yahtzee", **dict(parse_qsl(re.search(r"Try it again\]\(yahtzee\?(.*?)\)", text_of(app))[1])))
    assert (on_table(again), control(again, "joker").value, complaints(again)) == ("12466", "free", "")
    thrown = yahtzee.as_digits(yahtzee.throw(4, 24, 1)) if is_kept else ""
    assert on_table(tap(again, "play")) == thrown


def test_going_back_in_the_browser_takes_a_throw_back():
    app = tap(visit("yahtzee", view="coach", source="app", seed=4, card=LAST_BOX), "roll")
    first_roll = link_of(app)
    tap(app, "roll").query_params.update(first_roll)
    assert "A throw was taken back in turn 13" in text_of(tap(run(app), "box chance"))


def test_a_second_example_or_sheet_does_not_replace_the_last_game():
    app = tap(visit("yahtzee", card=ENDGAME), *dice("12345"))
    game = link_of(app)
    assert link_of(tap(app, "example", "example", "resume")) == game
    assert link_of(tap(choose(choose(app, "sheet", "yatzy"), "sheet", "yacht"), "undo")) == game


def test_a_position_from_a_link_is_not_lost_once_every_tap_is_undone():
    app = tap(visit("yahtzee", card=ENDGAME), "die 1", "undo", "undo", "new", "resume")
    assert (scorecard(app)["Total"], on_table(app)) == (180, "66421")
    assert on_table(tap(app, "die 3")) == "3", "the roll is still only an example"


def test_moving_between_views_loses_nothing():
    app = tap(visit("yahtzee", view="duel", card=ENDGAME, opponent=ENDGAME, dice="66421"), "box chance", *dice("123"))
    game = link_of(app)["game"]
    for view in ("advisor", "score", "coach"):
        assert link_of(choose(app, "view", view))["game"] == game
    assert on_table(app) == "", "their dice are not yours"
    app = choose(tap(app, *dice("55")), "view", "duel")
    assert (on_table(app), "You 199, they 180" in text_of(app)) == ("123", True)
    assert on_table(tap(reload(app), "undo", "undo", "undo")) == "12"


def test_changing_who_is_on_move_is_a_correction_that_hands_over_the_dice():
    app = tap(visit("yahtzee", view="duel", card=LAST_BOX, opponent=LAST_BOX), *dice("123"))
    before = link_of(app)
    app = choose(app, "mover", "them")
    assert ("Their roll 1 of 3" in text_of(app), on_table(app)) == (True, "123")
    assert link_of(tap(reload(app), "undo")) == link_of(choose(app, "mover", "you")) == before


def test_a_slip_stays_in_its_box_while_other_controls_move():
    app = choose(visit("yahtzee", card=ENDGAME, dice="66421"), "dice", "6 6 4 2 7")
    for name, value in {"joker": "free", "card_ones": "4", "rerolls": "1", "view": "coach"}.items():
        app = reload(choose(app, name, value))
        assert (control(app, "dice").value, "1 to 6" in complaints(app)) == ("6 6 4 2 7", True)
    assert scorecard(tap(app, "box chance"))["Total"] == 181, "the dice from before the slip are not scored"
    assert control(choose(app, "dice", "6 6 4 2 2"), "dice").value == "6 6 4 2 2"
    assert (on_table(app), complaints(app)) == ("66422", "")


def test_a_released_link_opens_with_its_review_and_is_written_anew():
    released = {"card": f"{ENDGAME},chance:15", "moves": "12466-2-1.12345-1-chance.12466-2-66", "undone": 1}
    app = visit("yahtzee", view="coach", dice="66352", rerolls=1, lifted="125", **released)
    assert (on_table(app), lifted(app), complaints(app)) == ("66352", [6, 6, 2], "")
    app = reload(tap(app, "box sixes"))
    assert set(link_of(app)) == {"view", "game"}
    text = text_of(app)
    assert "The review covers turns 12 and 13." in text
    assert ("beats your “Keep 1”" in text, "A throw was taken back" in text) == (True, True)
    assert scorecard(tap(app, *["undo"] * 6))["Total"] == 180


@pytest.mark.parametrize(("mover", "roll"), [("you", "Your roll"), ("them", "Their roll")])
def test_a_released_link_for_two_players_keeps_its_mover(mover, roll):
    cards = {"card": LAST_BOX, "opponent": LAST_BOX, "moves": "12666-2-sixes"}
    app = tap(visit("yahtzee", view="duel", dice="12", mover=mover, **cards), "die 3")
    assert (f"{roll} 1 of 3" in text_of(app), on_table(app)) == (True, "123")


def test_keys_that_end_a_throw_or_a_turn_count_once():
    for source, throw_counts_once in (("real", False), ("app", True)):
        keys = pads(visit("yahtzee", source=source))
        assert {key["once"] for key in keys["The throw"]} == {throw_counts_once}
        assert all(key["once"] for key in (*keys["Scorecard"], keys["Your dice"][5], *keys["Game"]) if key["tap"])


THREE_BOXES = ENDGAME.replace("ones:3,", "")
TAPS = st.sampled_from(
    [
        *(dice(faces) for faces in ("6", "1", "66421", "33333")),
        *([each] for each in ("erase", "roll", "play", "lift 1", "lift 4", "box sixes", "box chance", "box ones")),
    ]
)
CONTROLS = st.sampled_from(
    [("card_twos", "4"), ("card_fours", "Open"), ("joker", "free"), ("bonus", 50), ("rerolls", "1"), ("dice", "12345")]
)


@settings(max_examples=6, deadline=None)
@given(
    st.sampled_from(["advisor", "coach"]),
    st.lists(st.one_of(TAPS, TAPS, CONTROLS, st.sampled_from(["undo", "reload", "source"])), min_size=8, max_size=14),
)
def test_taps_corrections_undos_and_reloads_agree_with_the_record(view, steps):
    app = tap(visit("yahtzee", view=view, card=THREE_BOXES, seed=4, dice="6642"), "die 1")
    seen = {}  # what was on the screen, by the events that had happened
    for step in steps:
        before = record_of(app)
        seen[control(app, "source").value, before.events] = screen(app)
        if step == "reload":
            app = reload(app)
            assert record_of(app) == before
        elif step == "source":
            app = choose(app, "source", "real" if control(app, "source").value == "app" else "app")
            assert record_of(app) == before
        elif step == "undo":
            assert record_of(tap(app, "undo")).events == before.events[:-1]
        elif isinstance(step, list):
            assert before.leads_to(record_of(tap(app, *step)))
            assert len(record_of(app).events) <= len(before.events) + len(step)
        elif control(app, "source").value == "real" or step[0] not in ("dice", "rerolls"):
            assert moves_in(record_of(choose(app, *step)))[: len(moves_in(before))] == moves_in(before)

        record = record_of(app)
        player = record.now.players[0]
        assert (GAME.written(record), complaints(app)) == (link_of(app)["game"], "")
        assert on_table(app) == yahtzee.as_digits(player.dice)
        assert scorecard(app)["Total"] == player.scorecard.card(record.now.rules).score
        if player.boxes_filled < 13:  # at the end, the review also tells of throws that were taken back
            assert screen(app) == seen.get((control(app, "source").value, record.events), screen(app))


def moves_in(record):
    return [event for event in record.events if not isinstance(event, Correction)]
