"""The record and the review that all games share, tried on Pig and Farkle."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine import InvalidInput, farkle, pig
from engine.record import Correction, Record
from engine.review import review

PIG = pig.Rules(12)
FARKLE = farkle.Rules(600, entry=300, final_round=True)


def test_dropping_the_last_event_undoes_it():
    record = Record(pig.GameState()).after(5, 4)
    assert record.after("hold").without_last() == record
    assert record.without_last(5) == Record(pig.GameState())


def test_an_illegal_event_is_refused_at_once():
    with pytest.raises(InvalidInput, match="starts with a throw"):
        Record(pig.GameState(), ["hold"])


def test_a_correction_erases_no_move_and_one_that_is_reversed_leaves_no_trace():
    record = Record(pig.GameState()).after(5, "hold")
    other = record.now.corrected((9, 0), 1)
    assert record.corrected(other).events == (5, "hold", Correction(other))
    assert record.corrected(other).corrected(record.now) == record == record.corrected(record.now)


def test_a_throw_that_was_taken_back_is_not_forgotten_by_going_further_back():
    record = Record(pig.GameState()).after(5, 4, 0).without_last(takes_back_a_throw=True)
    assert (record.taken_back, record.without_last().after(3).taken_back) == ({2}, {1})


def played_at_random(start, event_in, step, seed):
    """To the end, with a score or the mover corrected now and then."""
    chance, record = random.Random(seed), Record(start)
    while not (game := record.now).result:
        if chance.random() < 0.15 and max(game.scores) < game.rules.target:
            scores = (chance.randrange(0, game.rules.target, step), game.scores[1])
            record = record.corrected(game.corrected(scores, chance.randrange(2)))
        else:
            record = record.after(event_in(game, chance))
    return record


def pig_event(game, chance):
    return "hold" if game.may_hold and chance.random() < 0.4 else chance.randrange(6)


def farkle_event(game, chance):
    if not game.dice:
        return farkle.Event("throw", tuple(chance.choices(range(1, 7), k=game.dice_left)))
    option = chance.choice(farkle.options(game))
    return farkle.Event(option.action, option.keep)


@given(st.integers(0, 10_000), st.integers(0, 5))
def test_a_record_that_grew_move_by_move_has_the_games_of_one_that_is_played_afresh(seed, dropped):
    grown = played_at_random(pig.GameState(PIG), pig_event, 1, seed).without_last(dropped)
    assert grown.games == Record(grown.start, grown.events).games


def assert_adds_up(judged):
    own, other = judged.seat, 1 - judged.seat
    changes = judged.luck(own) - judged.cost(own) - judged.luck(other) + judged.cost(other) + judged.corrections
    assert judged.start + changes == approx(judged.record.now.result[own], abs=1e-9)
    assert len(judged.steps) + len(judged.shifts) == len(judged.record.events)


@given(st.integers(0, 9_999), st.integers(0, 1))
def test_luck_costs_and_corrections_add_up_to_the_result_in_pig(seed, seat):
    record = played_at_random(pig.GameState(PIG), pig_event, 1, seed)
    assert_adds_up(review(record, pig.ByTheRace(pig.solve_race(PIG)), seat))


@given(st.integers(0, 9_999))
def test_luck_costs_and_corrections_add_up_to_the_result_in_farkle(seed):
    record = played_at_random(farkle.Game(FARKLE), farkle_event, 50, seed)
    assert_adds_up(farkle.review_record(record, farkle.solve_race(FARKLE)))


def test_a_mistake_outlasts_a_correction_and_the_turns_are_counted():
    record = Record(pig.GameState(PIG)).after(1, "hold", 0)
    record = record.corrected(record.now.corrected((2, 0), 1)).after(0, 5, 3, "hold")
    judged = review(record, pig.ByTheRace(pig.solve_race(PIG)))
    assert {(step.played, step.best) for step in judged.mistakes} == {("hold", "roll")}
    assert ([step.place for step in judged.mistakes if step.turn == 1], judged.turns) == ([1], [1, 2, 3, 4])


def test_a_correction_after_the_last_move_belongs_to_the_last_turn():
    record = Record(pig.GameState(PIG)).after(5, 5, "hold")
    judged = review(record.corrected(record.now.corrected((12, 3), 1)), pig.ByTheRace(pig.solve_race(PIG)))
    assert (judged.turns, [shift.turn for shift in judged.shifts]) == ([1], [1])


def test_a_correction_cannot_cut_a_final_round_short():
    with pytest.raises(InvalidInput, match="no turn to take"):
        farkle.Game(FARKLE).score(600).corrected((600, 0), 0)
