"""A game one event at a time, and its review."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from pytest import approx

from engine import InvalidInput, TooLarge, cant_stop
from engine.budget import Budget
from engine.cant_stop import Game, Play, Position, Rules, Stop, Throw
from engine.estimate import Estimate
from engine.record import Correction, Record

SMALL = Rules(sides=3, shortest=2)
BUST = Game(position=Position({7: 2}, {6: 1, 7: 3, 8: 1}), dice=(1, 1, 1, 1))


@pytest.fixture(scope="module")
def solution():
    return cant_stop.solve(SMALL)


def careless_game(chance, *, corrects=False):
    """A whole game of random plays and stops, with its dice falling in two parts."""
    game, events = Game(SMALL), []
    while not game.is_over:
        if corrects and chance.random() < 0.02:
            event = Correction(replace(game, position=Position({4: chance.randrange(5)})))
        elif game.has_whole_throw:
            event = Play(chance.choice(game.plays or [()]))
        elif game.position.markers and chance.random() < 0.4:
            event = Stop()
        else:
            event = Throw(tuple(chance.choices([1, 2, 3], k=2)))
        events.append(event)
        game = event.game if isinstance(event, Correction) else game.after(event)
    return Record(Game(SMALL), events)


def test_a_bust_ends_the_turn_and_keeps_only_earlier_progress():
    assert BUST.is_bust
    assert BUST.after(Play(())) == Game(position=Position({7: 2}), turns_taken=1)


def test_dice_may_fall_one_at_a_time():
    assert Record(Game()).after(Throw((1,)), Throw((3, 4)), Throw((6,))).now == Game().after(Throw((1, 3, 4, 6)))


@pytest.mark.parametrize(
    ("game", "event", "cause"),
    [
        (Game(), Stop(), "no stopping without a marker"),
        (Game(), Play((7,)), "Four dice must be thrown"),
        (Game(), Throw((7,)), "A die must be from 1 to 6"),
        (Game(), "stop", "must be a Throw, a Play or a Stop"),
        (Game(dice=(1, 2)), Throw((1, 2, 3)), "four dice, not 5"),
        (Game(dice=(1, 3, 4, 6)), Play((7,)), "does not allow"),
        (Game(dice=(1, 3, 4, 6)), Play(()), "does not allow"),
        (BUST, Stop(), "must be played before stopping"),
        (BUST, Throw((1,)), "must be played before the next throw"),
        (Game(position=Position({2: 3, 3: 5, 12: 3})), Throw((1,)), "The game is over"),
    ],
)
def test_an_illegal_event_is_refused(game, event, cause):
    with pytest.raises(InvalidInput, match=cause):
        game.after(event)


@pytest.mark.parametrize("exact_from", [Position(), Position({4: 2}), None], ids=["exact", "mixed", "heuristic"])
def test_the_review_adds_up_to_the_turns_that_the_game_took(exact_from):
    solution = cant_stop.solve(SMALL, exact_from) if exact_from else None
    chance = random.Random(1)
    reviews = [cant_stop.review(careless_game(chance, corrects=True), solution) for _ in range(15)]
    for review in reviews:
        turns = review.record.now.turns_taken
        assert -review.start - review.luck(0) + review.cost(0) - review.corrections == approx(turns)
        assert review.turns == list(range(1, turns + 1))
    assert any(review.corrections for review in reviews)
    assert any(review.mistakes for review in reviews)


@pytest.mark.parametrize("position", [Position(), Position({2: 2, 4: 3}, {3: 4, 4: 5, 5: 1}), Position({}, {2: 2})])
def test_the_luck_of_a_throw_is_0_over_all_throws(solution, position):
    records = [Record(Game(SMALL, position)).after(Throw(dice)) for dice in product([1, 2, 3], repeat=4)]
    luck = [cant_stop.review(record, solution).luck(0) for record in records]
    assert sum(luck) == approx(0, abs=1e-9)
    assert min(luck) < 0 < max(luck)


def test_luck_averages_0_even_for_a_careless_player(solution):
    chance = random.Random(2)
    reviews = [cant_stop.review(careless_game(chance), solution) for _ in range(150)]
    luck = Estimate.of(np.array([review.luck(0) for review in reviews]), 2)
    assert abs(luck.mean) < 3 * luck.error < min(1, sum(review.cost(0) for review in reviews) / len(reviews))


def test_a_mistake_costs_what_the_advice_says(solution):
    dice = (1, 1, 3, 3)
    best, worst = solution.advise(Position(), dice)
    review = cant_stop.review(Record(Game(SMALL)).after(Throw(dice), Play(worst.columns), Stop()), solution)
    _, play, stop = review.steps
    assert (play.played, play.best, best.columns) == ("play 2 and 6", "play 4 and 4", (4, 4))
    assert play.cost == approx(worst.cost)
    assert (stop.played, stop.best) == ("stop", "roll")
    assert stop.cost == approx(worst.decision.if_stop - worst.decision.if_roll)


def test_a_throw_that_should_have_been_a_stop_is_charged_once(solution):
    winning = Game(SMALL, Position({2: 2, 6: 2}, {3: 4}))
    review = cant_stop.review(Record(winning).after(*[Throw((1,))] * 4), solution)
    assert [(step.place, step.played, step.best) for step in review.mistakes] == [(3, "roll", "stop")]


def test_a_review_keeps_to_its_budget_and_reports_progress():
    record, done = careless_game(random.Random(3)), []
    cant_stop.review(record, progress=done.append)
    assert done == sorted(done)
    assert done[0] < done[-1] == 1
    with pytest.raises(TooLarge, match="A review of this game"):
        cant_stop.review(record, budget=Budget(seconds=1e-6))
