"""Scoring, jokers, cards and the parsers. The joker cases are worked from the wording of each rule."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, yahtzee
from engine.yahtzee import BOXES, Card, Rules, Scorecard
from engine.yahtzee.anchors import BARRED, anchor_of, layout_of, list_exits
from engine.yahtzee.dice import read_dice
from engine.yahtzee.keeps import ROLLS

from . import slow

FOUR_LOWER = ["four_of_a_kind", "full_house", "small_straight", "large_straight"]
AT_FULL_VALUE = dict(zip(FOUR_LOWER, [20, 25, 30, 40], strict=True))
AS_ROLLED = dict(zip(FOUR_LOWER, [20, 0, 0, 0], strict=True))


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ("33355", {"threes": 9, "fives": 10, "three_of_a_kind": 19, "full_house": 25, "chance": 19}),
        ("13456", {"ones": 1, "threes": 3, "fours": 4, "fives": 5, "sixes": 6, "small_straight": 30, "chance": 19}),
        ("22226", {"twos": 8, "sixes": 6, "three_of_a_kind": 14, "four_of_a_kind": 14, "chance": 14}),
        ("11111", {"ones": 5, "three_of_a_kind": 5, "four_of_a_kind": 5, "yahtzee": 50, "chance": 5}),
    ],
)
def test_what_dice_score(dice, expected):
    assert Card().options(dice, Rules()) == dict.fromkeys(BOXES, 0) | expected


@pytest.mark.parametrize("scored", [False, True])
@pytest.mark.parametrize(
    ("joker", "boxes", "expected"),
    [
        ("forced", ["twos", "fours", *FOUR_LOWER], {"fours": 20}),
        ("forced", ["twos", *FOUR_LOWER], AT_FULL_VALUE),
        ("forced", ["twos", "sixes"], {"twos": 0, "sixes": 0}),
        ("free", ["twos", "fours", *FOUR_LOWER], {"twos": 0, "fours": 20} | AS_ROLLED),
        ("free", ["twos", *FOUR_LOWER], {"twos": 0} | AT_FULL_VALUE),
        ("free", ["twos", "sixes"], {"twos": 0, "sixes": 0}),
        ("none", ["twos", "fours", *FOUR_LOWER], {"twos": 0, "fours": 20} | AS_ROLLED),
        ("none", ["twos", *FOUR_LOWER], {"twos": 0} | AS_ROLLED),
    ],
)
def test_every_joker_case(joker, boxes, expected, scored):
    rules, card = Rules(joker=joker), Card(boxes, yahtzee_scored=scored, score=100)
    moves = slow.solitaire(rules).advise(card, "44444", 0)
    assert card.options("44444", rules) == {move.box: move.points for move in moves} == expected
    for box, points in expected.items():
        assert card.after(box, "44444", rules).score == 100 + points + 100 * scored


@pytest.mark.parametrize("joker", ["forced", "free"])
def test_no_joker_while_the_yahtzee_box_is_open(joker):
    assert Card([*FOUR_LOWER, "yahtzee"]).options("44444", Rules(joker=joker)) == AS_ROLLED | {"yahtzee": 50}


def test_the_upper_bonus_is_paid_once():
    card = Card(["ones", "sixes"], upper=51, score=200).after("sixes", "66123", Rules())
    assert (card.upper, card.score, card.after("ones", "11234", Rules()).score) == (63, 247, 249)


@given(st.tuples(slow.rules(), slow.cards(most=6)) | slow.other_sheets(most=6))
def test_compiled_exits_follow_the_plain_rules(case):
    rules, card, *_ = case
    layout = layout_of(rules)
    gains, followers = np.empty((2, len(layout.exits)), dtype=np.int64)
    list_exits(layout, anchor_of(rules, card), gains, followers)
    for roll, ways in zip(ROLLS, layout.exit_of, strict=True):
        afters = {box: card.after(box, roll, rules) for box in card.options(roll, rules)}
        listed = {box: (gains[way], followers[way]) for box, way in zip(rules.boxes, ways, strict=True)}
        found = {box: exit for box, exit in listed.items() if exit[0] != BARRED}
        assert found == {box: (after.score - card.score, anchor_of(rules, after)) for box, after in afters.items()}


def test_63_may_stand_for_any_total_that_has_the_bonus():
    card = Card(["ones", "twos", "fives"], upper=63)  # threes, fours and sixes make 62 or 65
    assert card.after("fives", "55555", Rules()).score == card.score + 25


def test_cards_are_values():
    card = Card(open=["chance", "sixes"], upper=np.int64(50), yahtzee_scored=np.False_, score=np.int32(180))
    assert {card} == {Card({"sixes", "chance"}, upper=50, score=180)}
    assert Card([], upper=70, yahtzee_scored=True).score == 155


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rules(joker="wild"), "forced, free, none"),
        (lambda: Rules(yahtzee_bonus=-1), "yahtzee_bonus"),
        (lambda: Card(["sevens"]), "sevens"),
        (lambda: Card("chance"), "list of boxes"),
        (lambda: Card(["ones", "ones"]), "Ones is listed twice"),
        (lambda: Card(upper=5), "cannot add up to 5"),
        (lambda: Card(BOXES[:5], upper=7), r"\(Sixes\) cannot add up to 7"),
        (lambda: Card(yahtzee_scored=True), "open and hold 50"),
        (lambda: Card([], yahtzee_scored="no"), "True or False"),
        (lambda: Card([], upper=63, score=60), "already make 63"),
        (lambda: Card(score=1.5), "whole number"),
        (lambda: Card(["ones"]).after("twos", "12345", Rules()), "already filled"),
        (lambda: Card(["ones", "chance"]).after("chance", "11111", Rules()), "forced joker"),
        (lambda: read_dice("6642"), "five dice, not 4"),
        (lambda: read_dice("66427"), "'7'"),
        (lambda: read_dice([1, 2, 3, 4, 0]), "from 1 to 6"),
        (lambda: read_dice(66421), "must be numbers"),
        (lambda: read_dice(b"\1\2\3\4\7"), "from 1 to 6"),
        (lambda: Scorecard({"twos": 7}), "Twos cannot hold 7. It takes 0, 2, 4, 6, 8 or 10"),
        (lambda: Scorecard({"full_house": 20}), "Full House cannot hold 20. It takes 0 or 25"),
        (lambda: Scorecard({"chance": 0}), "Chance cannot hold 0. It takes 5 to 30"),
        (lambda: Scorecard({"four_of_a_kind": 4}), "It takes 0 or 5 to 30"),
        (lambda: Scorecard({"yahtzee": 0, "ones": 5}, extra_yahtzees=1), "holds 50"),
        (lambda: Scorecard({"yahtzee": 50, "ones": 3}, extra_yahtzees=1), "allow 0 at most"),
        (lambda: Scorecard.parse("ones:1,Ones:2"), "Ones is filled in twice"),
        (lambda: Scorecard.parse("ones:x"), "Ones: 'x' is not a number"),
        (lambda: Scorecard("ones:1"), "Give the entries like"),
        (lambda: Scorecard.parse("ones"), "like sixes:24"),
        (lambda: yahtzee.solve("forced"), "Expected a yahtzee.Rules"),
        (lambda: yahtzee.score_distribution(Rules(), Scorecard()), "Expected a yahtzee.Card"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(InvalidInput, match=cause):
        make()


@pytest.mark.parametrize("dice", ["66421", " 6 6 4 2 1\n", "6,6,4,2,1", "6-6-4-2-1", "⚅⚅⚃⚁⚀", "\uff166421\u200b"])
def test_dice_as_people_type_them(dice):
    assert read_dice(dice) == read_dice(np.array([6, 6, 4, 2, 1])) == (1, 2, 4, 6, 6)


def test_a_stored_scorecard_keeps_its_meaning():
    stored = "fours:16,fives:20,sixes:30,full_house:0,yahtzee:50,extra_yahtzees:1"
    paper = Scorecard.parse(stored)
    filled = {"fours", "fives", "sixes", "full_house", "yahtzee"}
    assert paper.card() == Card(set(BOXES) - filled, upper=66, yahtzee_scored=True, score=251)
    assert str(paper) == stored
    assert paper == Scorecard.parse(
        "\ufeffYahtzee = 50; Extra Yahtzees: 1\r\nFull-House: 0, SIXES:30,fives:20,fours:16,"
    )


@given(slow.rules(), st.lists(st.sampled_from([*ROLLS[::9], *[(face,) * 5 for face in range(1, 7)] * 3]), max_size=13))
def test_a_scorecard_follows_its_card(rules, rolls):
    paper, card = Scorecard(), Card()
    for roll in rolls:
        options = card.options(roll, rules)
        box = max(options, key=options.get)
        paper, card = paper.after(box, roll, rules), card.after(box, roll, rules)
        assert Scorecard.parse(str(paper)).card(rules) == card


PIECES = st.sampled_from([*BOXES, "extra_yahtzees", ":", ",", "=", "50", "6", "-1", "1e9", " "]) | st.text(max_size=3)


@given(st.lists(PIECES, max_size=12).map("".join))
def test_mangled_text_gives_a_value_or_a_message(text):
    with suppress(InvalidInput):
        assert Scorecard.parse(str(paper := Scorecard.parse(text))) == paper
    with suppress(InvalidInput):
        assert read_dice(text) in ROLLS
