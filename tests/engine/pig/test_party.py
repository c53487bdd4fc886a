"""The approximate advice for large tables, against its own definition and against the exact equilibrium."""

from functools import cache
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine import Budget, InvalidInput, TooLarge, pig


def slow_best_reply(rules, opponents, rounds=40):
    """The values of rolling and holding, throw by throw, from the recurrence as party.py states it."""
    deadline = pig.solve_deadline(rules, rounds)

    @cache
    def start(played, score):
        if score >= rules.target:
            return prod(1 - deadline.value(other, turns_left=played - 1) for other in opponents)
        return roll(played, score, 0) if played < rounds else 0

    @cache
    def roll(played, score, total):
        return sum(float(each.weight) * after(played, score, total, each) for each in rules.die.outcomes)

    def after(played, score, total, outcome):
        if outcome.effect != "add":
            return start(played + 1, 0 if outcome.effect == "wipe" else score + outcome.points)
        total += outcome.points
        hold = start(played + 1, score + total)
        return hold if score + total >= rules.target else max(hold, roll(played, score, total))

    return lambda score, total: (roll(0, score, total), start(1, score + total))


@given(st.sampled_from(["pig", "two-dice", "bust-scores-1"]), st.lists(st.integers(0, 24), min_size=3, max_size=6))
def test_the_advice_is_the_best_reply_that_it_claims_to_be(preset, scores):
    rules = pig.Rules(25, pig.PRESETS[preset].rules.die)
    race, slow = pig.approximate_race(rules, len(scores)), slow_best_reply(rules, scores[1:])
    for total in range(1, 25 - scores[0]):
        roll, hold = slow(scores[0], total)
        if abs(roll - hold) > 1e-4:
            assert race.should_roll(scores, total) == (roll > hold)
        assert sum(race.chances(scores, total)) == approx(1)
        assert race.chances(scores, total)[0] == race.advise(scores, total)[0].value


def test_it_loses_little_to_the_equilibrium_and_forecasts_it_closely():
    rules = pig.Rules(48)
    exact, approximate = pig.solve_race(rules, 3), pig.approximate_race(rules, 3)
    for seat in range(3):
        seated = [approximate if each == seat else exact for each in range(3)]
        assert 0 < exact.chances()[seat] - pig.match(seated, rules).chances()[seat] < 0.005
    for scores in [(0, 0, 0), (20, 3, 9), (2, 25, 14)]:
        assert approximate.chances(scores) == approx(exact.chances(scores), abs=0.03)


def test_a_table_is_solved_exactly_when_that_is_quick():
    assert isinstance(pig.quick_race(pig.Rules(20), 3), pig.RaceSolution)
    assert isinstance(pig.quick_race(pig.Rules(), 4), pig.ApproximateRace)


def test_refusals():
    with pytest.raises(TooLarge, match="Lower the target"):
        pig.approximate_race(pig.Rules(10_000), budget=Budget(seconds=5))
    with pytest.raises(InvalidInput, match="last-turn"):
        pig.approximate_race(pig.Rules(last_turn=True))


def test_a_game_for_three_goes_round_the_table_and_is_reviewed():
    rules = pig.Rules(10)
    game = pig.Game(rules, scores=(0, 0, 0)).after(1, "hold", 0, 5, "hold", 0, 0, 3, "hold")
    assert (game.scores, game.result) == ((2, 0, 10), (0, 0, 1))
    moves = pig.review(game, pig.solve_race(rules, 3))
    assert moves.seat.tolist() == [0, 0, 1, 2, 2, 0, 1, 2, 2]
    assert (moves.cost > 0).tolist() == [False, True, False, False, True, False, False, False, False]
    assert (moves.chance_0 + moves.chance_1 + moves.chance_2).tolist() == approx([1] * 9)
