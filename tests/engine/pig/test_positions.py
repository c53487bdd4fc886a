"""The position that a race opens on, and what a plain threshold is worth in one."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine import pig
from engine.pig import chance_holding_at, example_position

from . import slow


@given(slow.any_rules(), st.data())
def test_a_threshold_is_worth_what_following_every_throw_gives(rules, data):
    score, opponent = (data.draw(st.integers(0, rules.target - 1)) for _ in range(2))
    threshold, start = data.draw(st.integers(1, 15)), data.draw(st.integers(0, 10))
    race = pig.solve_race(rules)

    def ending_on(new_score):
        return 1.0 if new_score >= rules.target else 1 - race.chances((opponent, new_score))[0]

    @cache
    def worth(total, forced):
        wants_to_hold = total >= threshold or score + total >= rules.target
        if (wants_to_hold and rules.may_hold(total, forced)) or total > 120:
            return ending_on(score + total)
        throws = slow.throw(rules, score, total)
        return sum(odds * (ending_on(after) if to is None else worth(to, after)) for odds, to, after in throws)

    assert chance_holding_at(race, threshold, (score, opponent), start) == approx(worth(start, False), abs=1e-9)


@pytest.mark.parametrize("solve", [pig.solve_horizon, pig.approximate_race, pig.solve_race])
def test_the_best_threshold_loses_nothing_and_a_timid_one_does(solve):
    rules = pig.Rules(40)
    solution = solve(rules, 3)
    scores = (0, 5) if solve is pig.solve_horizon else (0, 5, 3)
    best = solution.advise(scores, 0)[0].value
    assert chance_holding_at(solution, solution.hold_at(scores), scores) == approx(best)
    assert chance_holding_at(solution, 2, scores) < best - 0.01


@given(slow.any_rules(highest=40))
def test_the_example_is_never_a_won_game(rules):
    scores, total = example_position(rules)
    assert min(scores) >= 0
    assert max(scores[0] + total, scores[1]) < rules.target


EXAMPLES = [pig.Rules(target) for target in (3, 5, 10, 20, 21, 30, 50, 100, 300)]
EXAMPLES += [preset.rules for preset in pig.PRESETS.values()]
EXAMPLES += [pig.Rules(minimum_bank=25), pig.Rules(30, minimum_bank=25), pig.Rules(last_turn=True)]
EXAMPLES += [pig.Rules(100, pig.Die.fair(sides)) for sides in (4, 8, 20)]


@pytest.mark.parametrize("rules", EXAMPLES)
def test_the_choice_matters_in_the_example(rules):
    _, worse = pig.solve_race(rules).advise(*example_position(rules))
    assert worse.cost > 0.005


@pytest.mark.parametrize("target", [50, 100, 300])
def test_holding_at_20_is_wrong_in_the_example(target):
    rules = pig.Rules(target)
    scores, total = example_position(rules)
    assert total == 20
    assert pig.solve_race(rules).should_roll(scores, total)
