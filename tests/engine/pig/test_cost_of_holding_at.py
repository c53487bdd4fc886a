"""What a threshold costs one player, against following every throw of the turn."""

from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine import InvalidInput, pig

from . import slow

thresholds = st.integers(1, 15)


@dataclass(frozen=True)
class HoldAtOrAfter(pig.Strategy):
    total: int
    throws: int
    stop_at_target = False

    def chance_of_rolling(self, position, rules):
        return float(position.turn_total < self.total and position.throws < self.throws)


def mean(worth, strategy, rules, score):
    return sum(chance * worth(after) for after, chance in slow.turn(strategy, rules, (score,)).items())


@given(slow.any_rules(), thresholds, st.integers(1, 5))
def test_in_one_turn(rules, threshold, throws):
    solution = pig.solve_turn(rules, throws)
    points = mean(float, HoldAtOrAfter(threshold, throws), rules, 0)
    assert pig.cost_of_holding_at(solution, threshold) == approx(solution.expected_score - points, abs=1e-9)


@given(slow.any_rules(), thresholds, st.data())
def test_in_turns(rules, threshold, data):
    solution, score = pig.solve_solitaire(rules), data.draw(st.integers(0, rules.target - 1))

    def to_come(after):
        return solution.turns_from(after) if after < rules.target else 0

    extra = 1 + mean(to_come, pig.HoldAt(threshold), rules, score) - to_come(score)
    assert pig.cost_of_holding_at(solution, threshold, score) == approx(extra, abs=1e-9 * to_come(0))


@given(slow.any_rules(), thresholds, st.integers(1, 6), st.data())
def test_in_the_chance_of_meeting_a_deadline(rules, threshold, turns, data):
    solution, score = pig.solve_deadline(rules, turns), data.draw(st.integers(0, rules.target - 1))

    def in_time(after):
        return solution.value(after, turns_left=turns - 1) if after < rules.target else 1

    lost = solution.value(score) - mean(in_time, pig.HoldAt(threshold), rules, score)
    assert pig.cost_of_holding_at(solution, threshold, score) == approx(lost, abs=1e-9)


@given(slow.any_rules(), thresholds, st.integers(1, 3), st.integers(0, 20))
def test_in_points_with_no_target(rules, threshold, turns, score):
    solution = pig.solve_fixed_turns(rules, turns)

    def final(after):
        return solution.value(after, turns_left=turns - 1) if turns > 1 else after

    lost = solution.value(score) - mean(final, pig.HoldAt(threshold, stop_at_target=False), rules, score)
    assert pig.cost_of_holding_at(solution, threshold, score) == approx(lost, abs=1e-8)


@pytest.mark.parametrize("solve", [pig.solve_turn, pig.solve_fixed_turns])
def test_a_tie_costs_exactly_nothing(solve):
    """Rolling with 20 neither gains nor loses."""
    assert [pig.cost_of_holding_at(solve(), threshold) == 0 for threshold in (19, 20, 21, 22)] == [0, 1, 1, 0]


def test_a_race_and_a_bad_threshold_are_refused():
    with pytest.raises(InvalidInput, match="one score for each player"):
        pig.cost_of_holding_at(pig.solve_race(pig.Rules(5)), 3)
    with pytest.raises(InvalidInput, match="threshold"):
        pig.cost_of_holding_at(pig.solve_turn(), 0)
