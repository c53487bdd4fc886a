"""One player's solvers against their slow twins, and at the edges."""

import math
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from engine import Budget, InvalidInput, TooLarge, pig
from engine.pig.solo.score_quantiles import score_quantiles

from . import slow
from .slow import BUST, WIPE, any_rules, simple_strategies

CANNOT_BUST = pig.Die.fair(6, bust=[])


@given(any_rules(20), simple_strategies, st.data())
def test_turns_agree_with_the_markov_chain(rules, strategy, data):
    score, moves = data.draw(st.integers(0, rules.target - 1)), slow.chain(strategy, rules)
    visits = np.linalg.inv(np.eye(rules.target) - moves)
    means = visits.sum(axis=1)
    variances = 2 * visits @ means - means - means**2
    turns = pig.turns_to_target(strategy, rules, score=score)
    assert (turns.mean, turns.sd**2) == approx((means[score], variances[score]), rel=1e-7, abs=1e-9)
    for count in (1, 2, 7):
        assert turns.cdf(count) == approx(1 - np.linalg.matrix_power(moves, count)[score].sum(), abs=1e-12)
    assert turns.probabilities.sum() + turns.tail == approx(1)


@given(any_rules(20), simple_strategies)
def test_turn_scores_agree_with_every_sequence_of_throws(rules, strategy):
    exact = pig.turn_scores(strategy, rules)
    for points, chance in slow.turn(strategy, rules, (0,)).items():
        assert exact.pmf(points) == approx(chance, abs=1e-14)


@given(any_rules(15), st.booleans())
def test_threshold_averages_agree_with_each_threshold(rules, stop):
    count = max(rules.target, rules.minimum_bank)
    means = [pig.turns_to_target(pig.HoldAt(k, stop_at_target=stop), rules).mean for k in range(1, count + 1)]
    averages = pig.threshold_averages(rules, stop_at_target=stop)
    assert averages.expected_turns == approx(means)
    low, high = averages.flat_zone()
    near = [k for k, mean in enumerate(means, 1) if mean <= 1.05 * min(means) and k >= rules.minimum_bank]
    assert [k for first, last in averages.flat_zones() for k in range(first, last + 1)] == near
    assert max(means[low - 1 : high]) <= 1.05 * min(means) + 1e-9
    assert all(means[k - 1] > 1.05 * min(means) for k in (low - 1, high + 1) if averages.lowest <= k <= count)


@given(any_rules(), st.integers(1, 6))
def test_one_turn_agrees_with_recursion(rules, max_throws):
    best, choices = slow.one_turn(rules, max_throws, cut_after=35)
    solution = pig.solve_turn(rules, max_throws)
    assert solution.expected_score == approx(best, rel=1e-12) == float(solution.fraction())
    assert set(zip(solution.frame().throws, solution.frame().points, strict=True)) == choices
    assert pig.turn_scores(solution, rules).mean == approx(solution.expected_score)
    assert sum(term.chance * term.value for term in solution.terms(0, 0, exact=True)) == solution.fraction()
    assert sum(term.chance * term.value for term in solution.terms(0, 0)) == approx(solution.expected_score)


@settings(max_examples=15)
@given(any_rules(), st.integers(1, 2), st.integers(0, 40))
def test_fixed_turns_agree_with_recursion(rules, turns, score):
    @cache
    def value(left, score):
        return slow.best_turn(rules, score, lambda after: value(left - 1, after), 130) if left else score

    assert pig.solve_fixed_turns(rules, turns).value(score) == approx(value(turns, score), rel=1e-9)


@given(any_rules(25))
def test_fewest_turns_achieves_its_value_and_beats_every_threshold(rules):
    best = pig.solve_solitaire(rules)
    assert pig.turns_to_target(best, rules).mean == approx(best.expected_turns, rel=1e-9)
    assert best.advise(0, 0)[0].value == approx(best.expected_turns) == best.turns_from(0)
    assert best.expected_turns <= pig.threshold_averages(rules).expected_turns.min() * (1 + 1e-12)


def test_percentile_bands_agree_with_the_chain():
    rules, strategy = pig.Rules(30), pig.HoldAt(10)
    mass = np.linalg.matrix_power(slow.chain(strategy, rules), 3)[0]
    expected = np.searchsorted(np.cumsum([*mass, 1]), [0.05, 0.5, 0.95])
    assert score_quantiles(strategy, rules, 3, [0.05, 0.5, 0.95], Budget(), None)[3].tolist() == expected.tolist()


def test_a_function_is_a_strategy_that_holds_at_the_target():
    assert pig.turns_to_target(lambda scores, total: total < 20).mean == approx(
        pig.turns_to_target(pig.HoldAt(20)).mean
    )
    assert pig.turns_to_target(lambda scores, total: True).mean == approx(
        1 / pig.solve_deadline(turns=1).win_probability
    )


@pytest.mark.parametrize("turns", [8, 60])
def test_a_deadline_is_played_well_even_when_success_is_all_but_certain(turns):
    rules, misses = pig.Rules(), dict.fromkeys(range(100), -1)
    for _ in range(turns):
        after = misses
        misses = {
            score: slow.best_turn(rules, score, lambda at, known=after: known.get(at, 0), 100 - score)
            for score in after
        }
    solution = pig.solve_deadline(rules, turns)
    first_turn = slow.turn(solution, rules, (0,))
    assert sum(chance * after.get(score, 0) for score, chance in first_turn.items()) == approx(
        misses[0], rel=1e-9, abs=0
    )
    assert solution.advise(0, 0)[0].value == solution.win_probability == approx(1 + misses[0], abs=1e-14)


def test_a_tie_holds():
    """At a turn total of 20, a throw is worth exactly 20."""
    assert [pig.solve_fixed_turns(turns=3).should_roll(7, total) for total in (19, 20)] == [True, False]


def test_an_astronomical_game_has_an_exact_mean_but_no_simulation():
    rules, strategy = pig.Rules(1000), pig.HoldAt(1000)
    turns = pig.turns_to_target(strategy, rules)
    assert turns.mean == approx(1 / pig.solve_deadline(rules, 1).win_probability) == approx(4.06e19, rel=0.01)
    assert (turns.sd, turns.tail, turns.mode) == approx((turns.mean, 1, 1))
    with pytest.raises(TooLarge, match="past the table"):
        turns.quantile(0.5)
    with pytest.raises(TooLarge, match=r"4\.063e\+19 turns"):
        pig.simulate(strategy, rules, games=1)


def test_a_game_past_floating_point_is_said_never_to_end():
    coin = pig.Rules(2000, pig.PRESETS["piglet"].rules.die)
    with pytest.raises(TooLarge, match="never ends"):
        pig.turns_to_target(pig.HoldAt(2000), coin)
    means = pig.threshold_averages(coin).expected_turns
    assert (means[0], means[-1], np.isnan(means).any()) == (approx(4000), math.inf, False)


def test_wipes_at_the_largest_target():
    rules = pig.Rules(10_000, pig.PRESETS["two-dice"].rules.die)
    best = pig.solve_solitaire(rules)
    assert pig.turns_to_target(best, rules).mean == approx(best.expected_turns, rel=1e-8)


def test_edges():
    assert pig.turns_to_target(pig.HoldAt(20), pig.Rules(1)).mean == approx(6 / 5)
    assert pig.turns_to_target(pig.HoldAt(500)).mean == pig.turns_to_target(pig.HoldAt(100)).mean
    assert pig.solve_solitaire(pig.Rules(die=CANNOT_BUST)).expected_turns == approx(1)
    only_busts = pig.Rules(9, pig.Die([pig.Outcome(1, 2, BUST)]))
    assert pig.solve_solitaire(only_busts).expected_turns == pig.turns_to_target(pig.HoldAt(3), only_busts).mean == 5
    assert pig.solve_turn(only_busts).expected_score == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pig.Die.fair(2, bust=[1, 2]), "cannot score"),
        (lambda: pig.Die([]), "weight above 0"),
        (lambda: pig.Die([(1, 2)]), "list of Outcome"),
        (lambda: pig.Outcome(math.nan, 2), "weight"),
        (lambda: pig.Outcome(-1, 2), "weight"),
        (lambda: pig.Outcome(1, -1), "from 0 to 1,000"),
        (lambda: pig.Outcome(1, 2.5), "whole number"),
        (lambda: pig.Outcome(1, 3, WIPE), "wipe"),
        (lambda: pig.Rules(0), "target"),
        (lambda: pig.Rules(10**9), "target"),
        (lambda: pig.HoldAt(0), "threshold"),
        (lambda: pig.turns_to_target(20), "not a strategy"),
        (lambda: pig.turns_to_target(lambda scores, total: None), "must give"),
        (lambda: pig.turns_to_target(pig.solve_deadline()), "turns left"),
        (lambda: pig.turns_to_target(pig.solve_race()), "2 players"),
        (lambda: pig.turn_scores(pig.HoldAt(20), score=100), "score"),
        (lambda: pig.solve_fixed_turns(pig.Rules(die=CANNOT_BUST)), "cannot bust"),
        (lambda: pig.solve_deadline(turns=0), "turns"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InvalidInput, match=cause):
        call()


@given(any_rules(), st.integers(1, 4))
def test_the_first_throw_is_worth_what_trying_every_throw_gives(rules, throws):
    best, _ = slow.one_turn(rules, throws, cut_after=60)
    assert pig.solve_turn(rules, throws).rolling(0, 0) == approx(best)
