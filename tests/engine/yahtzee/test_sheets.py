"""Kniffel without its extras, Yatzy, and both Yachts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InvalidInput, game, yahtzee
from engine.yahtzee import Card, Rules, Scorecard, model
from tests.memory import peak_memory

from . import slow

KNIFFEL, YATZY, YACHT = (Rules(sheet=sheet) for sheet in ("kniffel", "yatzy", "yacht"))
TRADITIONAL = Rules(sheet="traditional_yacht")


@pytest.mark.parametrize(("rules", "expected"), [(KNIFFEL, 245.8707745), (YATZY, 248.4399894), (YACHT, 191.7743692)])
def test_a_new_card(rules, expected):
    """Glenn gives 245.87. The public precisit/yatzy-solver and mat-der-D/yacht-evaluator-api give the other two."""
    solution = slow.solitaire(rules)  # first, so that compiling is not counted
    assert solution.expected_score(rules.new_card()) == solution.expected_score() == pytest.approx(expected, abs=1e-7)
    assert peak_memory(lambda: yahtzee.solve(rules)) < 50e6


@pytest.mark.parametrize(
    ("rules", "dice", "expected"),
    [
        (YATZY, "33355", {"one_pair": 10, "two_pairs": 16, "three_of_a_kind": 9, "full_house": 19, "chance": 19}),
        (YATZY, "22226", {"one_pair": 4, "three_of_a_kind": 6, "four_of_a_kind": 8, "chance": 14}),
        (YATZY, "44444", {"one_pair": 8, "three_of_a_kind": 12, "four_of_a_kind": 16, "chance": 20, "yahtzee": 50}),
        (YATZY, "12345", {"small_straight": 15, "chance": 15}),
        (YATZY, "23456", {"large_straight": 20, "chance": 20}),
        (YATZY, "12346", {"chance": 16}),
        (YACHT, "44444", {"chance": 20, "four_of_a_kind": 20, "full_house": 20, "yahtzee": 50}),
        (YACHT, "33355", {"chance": 19, "full_house": 19}),
        (YACHT, "12346", {"chance": 16, "small_straight": 15}),
        (YACHT, "12345", {"chance": 15, "small_straight": 15, "large_straight": 30}),
        (TRADITIONAL, "44444", {"chance": 20, "four_of_a_kind": 16, "yahtzee": 50}),
        (TRADITIONAL, "33355", {"chance": 19, "full_house": 19}),
        (TRADITIONAL, "12346", {"chance": 16}),
        (TRADITIONAL, "12345", {"chance": 15, "small_straight": 30}),
        (TRADITIONAL, "23456", {"chance": 20, "large_straight": 30}),
    ],
)
def test_what_dice_score_in_the_lower_boxes(rules, dice, expected):
    options = rules.new_card().options(dice, rules)
    assert {box: options[box] for box in rules.boxes[6:] if options[box]} == expected


def test_these_sheets_have_no_jokers_and_yatzy_pays_50_for_63():
    paper = Scorecard.parse("Yatzy: 50, fours: 16, fives: 25", YATZY).after("sixes", "66666", YATZY)
    assert (paper.extra_yahtzees, paper.card(YATZY).score) == (0, 50 + 71 + 50)
    assert Card(["full_house"], yahtzee_scored=True).options("66666", KNIFFEL) == {"full_house": 0}
    assert Card(["one_pair"], upper=63).score == 113


@settings(max_examples=10)
@given(slow.other_sheets(), st.integers(0, 70))
def test_every_solver_agrees_with_plain_recursion(case, needed):
    rules, card, opponent = case
    mean, target = slow.best_mean(rules, card, float), card.score + needed
    assert slow.solitaire(rules).expected_score(card) == pytest.approx(mean, rel=1e-12)
    assert yahtzee.score_distribution(rules, card).mean == pytest.approx(mean, rel=1e-12)
    chance = slow.best_mean(rules, card, lambda score: float(score >= target))
    assert yahtzee.solve_target(rules, card, target=target).win_probability == pytest.approx(chance, rel=1e-11)
    duel = yahtzee.solve_duel(rules, card, opponent)
    assert duel.win_probability == pytest.approx(slow.duel(rules, card, opponent), abs=1e-12)


def test_pairs_agree_with_the_general_solver_and_with_simulation():
    card = Card(open=["one_pair", "two_pairs"], upper=50, score=0)
    slowly = game.solve(model.Yahtzee(YATZY, (card,))).value(model.Position((card,)))[0]
    assert slow.solitaire(YATZY).expected_score(card) == pytest.approx(slowly, rel=1e-12)
    played = yahtzee.simulate(slow.solitaire(YATZY), games=3_000, seed=1).estimate
    assert played.mean == pytest.approx(248.4399894, abs=4 * played.error)


def test_every_anchor_is_counted():
    assert sum(layer.solitaire for layer in yahtzee.count_anchors(YACHT)) == len(slow.solitaire(YACHT).frame())


def test_traditional_yacht_has_no_upper_bonus():
    """Two independent solvers give the expected score. With no bonus, an anchor is just a set of the twelve boxes."""
    solution = slow.solitaire(TRADITIONAL)
    assert solution.expected_score() == pytest.approx(166.9550677, abs=1e-7)
    assert sum(layer.solitaire for layer in yahtzee.count_anchors(TRADITIONAL)) == len(solution.frame()) == 2**12
    card = Scorecard.parse("fours:20,fives:25,sixes:30,Little Straight:30", TRADITIONAL).card(TRADITIONAL)
    scores = yahtzee.score_distribution(TRADITIONAL, card)
    assert (card.score, scores.upper_bonus_probability) == (105, 0)
    assert scores.mean == pytest.approx(solution.expected_score(card))
    assert Card(["chance"], upper=63).score == 98, "a card of no sheet still implies Yahtzee's bonus"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rules(sheet="generala"), "yahtzee, kniffel, yatzy, yacht"),
        (lambda: Rules(sheet="yacht", yahtzee_bonus=100), "Yacht has no joker and no Yahtzee bonus"),
        (lambda: slow.solitaire(Rules()).expected_score(YATZY.new_card()), "Yahtzee sheet has no One Pair"),
        (lambda: slow.solitaire(YACHT).advise(Card(), "12345", 2), "Yacht sheet has no Three of a Kind"),
        (lambda: yahtzee.solve_target(KNIFFEL, Card(["two_pairs"]), target=9), "Kniffel sheet has no Two Pairs"),
        (lambda: yahtzee.solve_duel(YACHT, Card(["ones"]), Card(["one_pair"])), "no One Pair"),
        (lambda: Card(["chance"]).after("one_pair", "11234", Rules()), "no One Pair"),
        (lambda: Rules(joker="highest"), "forced, free, none"),
        (lambda: Scorecard.parse("two pairs:22"), "no Two Pairs"),
        (lambda: Scorecard.parse("small_straight:30").card(YATZY), "Small Straight cannot hold 30. It takes 0 or 15"),
        (lambda: Scorecard({"chance": 4}, rules=YACHT), "Choice cannot hold 4"),
        (lambda: Scorecard.parse("yahtzee:50,ones:5,extra_yahtzees:1", KNIFFEL), "no box for extra Yahtzees"),
    ],
)
def test_a_card_from_the_wrong_sheet_names_the_box(make, cause):
    with pytest.raises(InvalidInput, match=cause):
        make()


@pytest.mark.parametrize("rules", [Rules(), YATZY])
def test_equal_cards_behave_alike(rules):
    """Under Yatzy, Yahtzee's thirteen boxes are what is left once both boxes of pairs are filled."""
    assert Card() == Card(yahtzee.BOXES)
    assert Card().options("55442", rules) == Card(yahtzee.BOXES).options("55442", rules)


def test_a_score_that_assumes_an_upper_bonus_is_refused_on_a_sheet_without_one():
    implied, given = Card(["chance"], upper=63), Card(["chance"], upper=63, score=98)
    assert implied != given
    assert given.after("chance", "11234", TRADITIONAL).score == 98 + 11
    with pytest.raises(InvalidInput, match="no upper bonus, so give the card's score"):
        yahtzee.solve(TRADITIONAL, implied)
