"""Games as they were played, their review, and the reasons for a move."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import InvalidInput, yahtzee
from engine.estimate import Estimate
from engine.record import Correction
from engine.yahtzee import (
    ByOpponent,
    Card,
    Game,
    Keep,
    Lift,
    Player,
    Rules,
    Score,
    Scorecard,
    SetDice,
    SetRerolls,
    Throw,
)
from ui.yahtzee.linked import read_moves

from . import slow

LATE = Scorecard.parse(
    "ones:3,twos:8,threes:12,fours:12,fives:15,three_of_a_kind:20,four_of_a_kind:15,full_house:25,small_straight:30,"
    "large_straight:40,yahtzee:50"
)
reasons = cache(lambda rules: yahtzee.explain(slow.solitaire(rules)))


def play(game, seed, pick):
    """Finish a game with the app's dice. `pick` chooses among the advice."""
    solution, dice, rerolls = slow.solitaire(game.rules), (), 2
    while (card := game.scorecard.card(game.rules)).open:
        dice = (*dice, *yahtzee.throw(seed, len(card.open), rerolls))[:5]
        move = pick(solution.advise(card, dice, rerolls))
        game = game.after(dice, rerolls, move.choice)
        dice, rerolls = ((), 2) if move.box else (move.keep, rerolls - 1)
    return game


@pytest.mark.parametrize("rules", [Rules(), Rules(sheet="yacht")])
def test_luck_and_skill_add_up_to_the_score(rules):
    chance = random.Random(1)
    game = play(Game(rules), 5, lambda moves: chance.choice(moves[:3]))
    review = yahtzee.review(game, slow.solitaire(rules))
    assert review.start == slow.solitaire(rules).expected_score()
    assert review.start + review.luck - review.cost == pytest.approx(game.scorecard.card(rules).score)
    costs = [each.played.cost for each in review.mistakes]
    assert costs == sorted(review.frame().cost[lambda cost: cost > 0], reverse=True) != []
    assert review.mean_cost == pytest.approx(sum(costs) / len(game.decisions))


def test_the_best_play_costs_nothing_and_its_luck_averages_zero():
    games = [play(Game(Rules(), LATE), seed, lambda moves: moves[0]) for seed in range(30)]
    reviews = [yahtzee.review(game, slow.solitaire(Rules())) for game in games]
    assert {(review.cost, review.mistakes) for review in reviews} == {(0, ())}
    luck = Estimate.of([review.luck for review in reviews], 0)
    assert abs(luck.mean) < 3 * luck.error


def test_a_mistake_that_can_be_worked_by_hand():
    """With only Chance open, a die rerolled once is worth 3.5. So giving up a 5 costs 1.5, and keeping a 1, 2.5."""
    paper = LATE.after("sixes", "12345")
    game = Game(Rules(yahtzee_bonus=0), paper).after("66651", 1, "6661").after("66615", 0, "chance")
    (mistake,) = yahtzee.review(game, yahtzee.solve(game.rules, Card(["chance"]))).mistakes
    assert (str(mistake.best), mistake.played.cost) == ("Keep 5 6 6 6", pytest.approx(1.5 + 2.5))


def test_a_stored_game_keeps_its_meaning():
    paper = LATE.after("sixes", "66666").after("chance", "12345")
    game = read_moves("12466-2-66.66666-1-sixes.12345-0-chance", paper, Rules())
    assert (game.decisions[0], game.scorecard.extra_yahtzees) == ((LATE, (1, 2, 4, 6, 6), 2, (6, 6)), 1)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Game().after("66421", 2, "55"), "up to four of the dice"),
        (lambda: Game().after("66421", 2, "66421"), "up to four of the dice"),
        (lambda: Game().after("66421", 0, "66"), "No reroll is left"),
        (lambda: Game().after("66421", 2, "66").after("12345", 1, "chance"), "After keeping 66"),
        (lambda: Game().after("66421", 2, "66").after("66123", 2, "chance"), "one reroll fewer"),
        (lambda: Game().after("66421", 2, "sevens"), "sevens"),
        (lambda: Game().after("66421", 2, 66), "a box or the dice to keep"),
        (lambda: read_moves("66421", Scorecard(), Rules()), "not a list of moves"),
        (lambda: read_moves("66421-2-sixes", Scorecard({"sixes": 18}), Rules()), "do not lead to this scorecard"),
        (lambda: yahtzee.review(Game(Rules(joker="free")), slow.solitaire(Rules())), "other rules"),
    ],
)
def test_impossible_games_are_refused(make, cause):
    with pytest.raises(InvalidInput, match=cause):
        make()


@settings(max_examples=6)
@given(slow.cards(fewest=2, most=4), st.sampled_from(slow.ROLLS), st.sampled_from([Rules(), Rules(sheet="kniffel")]))
def test_the_upper_part_agrees_with_the_forward_pass(card, dice, rules):
    moves = slow.solitaire(rules).advise(card, dice, 0)
    afters = [card.after(move.box, dice, rules) for move in (moves[0], moves[-1])]
    better, worse = (yahtzee.score_distribution(rules, after).upper_bonus_probability for after in afters)
    split = reasons(rules).why(card, dice, 0, moves[0], moves[-1])
    assert split.upper_bonus == pytest.approx(35 * (better - worse), abs=1e-4)
    assert sum(split) == pytest.approx(moves[-1].cost, abs=1e-9)


def test_a_split_that_can_be_worked_by_hand():
    """Only Sixes is open, and five of them would earn both bonuses. Rerolling one die makes them one time in six."""
    card = Card(["sixes"], upper=33, yahtzee_scored=True)
    moves = {move.choice: move for move in slow.solitaire(Rules()).advise(card, "66661", 1)}
    split = reasons(Rules()).why(card, "66661", 1, moves[6, 6, 6, 6], moves["sixes"])
    assert split == pytest.approx((35 / 6, 100 / 6, 6 / 6), abs=1e-4)
    with pytest.raises(InvalidInput, match="not one of the moves"):
        reasons(Rules()).why(card, "12345", 1, moves[6, 6, 6, 6], moves["sixes"])


@st.composite
def records(draw):
    """Whatever can happen at the table, in any order. An action that the rules refuse is left out."""
    faces = st.lists(st.integers(1, 6), min_size=5, max_size=5).map(tuple)
    record = Game(Rules(), LATE).record
    for _ in range(draw(st.integers(5, 25))):
        position, player = record.now, record.now.players[0]
        new_dice = draw(faces)[len(player.dice) :]
        actions = [Throw(new_dice), Throw(new_dice[:1]), Keep(player.dice[:2]), Keep((), Throw(draw(faces)))]
        actions += [SetDice(draw(faces)), SetRerolls(1), Lift((0,)), Score("sixes"), Score("chance")]
        rubbed_out = Scorecard({box: points for box, points in LATE.entries if box != "twos"})
        corrections = [
            Correction(replace(position, rules=Rules(joker="free"))),
            Correction(position.with_player(0, replace(player, scorecard=rubbed_out))),
            Correction(position.with_other_leader()),
        ]
        with suppress(InvalidInput):
            record = record.after(draw(st.sampled_from([*actions, ByOpponent(SetDice(draw(faces))), *corrections])))
    return record


@given(records())
def test_the_review_of_any_record_adds_up(record):
    player = record.now.players[0]
    card = player.scorecard.card(record.now.rules)
    if card.open:
        last_turn = Correction(record.now.with_player(0, Player(LATE.after("sixes", "12345"), (1, 2, 3, 4, 6))))
        record = record.after(last_turn, Score("chance"))
        card = record.now.players[0].scorecard.card(record.now.rules)
    review = yahtzee.review_record(record, slow.solitaire)
    assert review.start + review.luck - review.cost + review.accounts.corrections == pytest.approx(card.score)
    assert len(review.verdicts) == len([event for event in record.events if isinstance(event, Keep | Score)])
