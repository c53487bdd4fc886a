"""The break-even total and the dips of the threshold curve, against the slow twins."""

from collections import defaultdict
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from pytest import approx

from engine import pig

from . import slow


def test_break_even_totals_from_the_literature():
    """Knizia's 20 for one die, and 200 / 11 for two (Neller and Presser, 2004)."""
    assert pig.break_even() == (Fraction(5, 6), 4)
    assert pig.break_even().total == 20
    assert pig.break_even(pig.PRESETS["two-dice"].rules).total == Fraction(200, 11)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(slow.any_rules())
def test_a_throw_pays_only_below_the_break_even_total(rules):
    even = pig.break_even(rules)
    is_plain = all(each.effect is slow.ADD or each.score_after(0, 9) == 0 for each in rules.die.failing)
    assert (even is not None) == (is_plain and not rules.die.chance(slow.FORCE))
    for total in range(1, 120) if even else ():
        worth = sum(odds * (after if to is None else to) for odds, to, after in slow.throw(rules, 0, total))
        assert (worth > total + 1e-9) == (total < even.total)


def slow_turns(threshold, rules):
    moves = slow.chain(pig.HoldAt(threshold), rules)
    return np.linalg.solve(np.eye(rules.target) - moves, np.ones(rules.target))[0]


def chance_that_banks_suffice(threshold, banks, rules):
    """The chance that so many turns reach the target, given that none of them busts."""
    banked = slow.turn(pig.HoldAt(threshold, stop_at_target=False), rules, (0,))
    survives = 1 - banked.pop(0)
    scores = {0: 1.0}
    for _ in range(banks):
        before, scores = scores, defaultdict(float)
        for score, chance in before.items():
            for points, odds in banked.items():
                scores[score + points] += chance * odds / survives
    return sum(chance for score, chance in scores.items() if score >= rules.target)


@pytest.mark.parametrize("rules", [pig.Rules(), pig.Rules(50), pig.Rules(60, pig.Die.fair(8), minimum_bank=10)])
def test_at_a_dip_so_many_banked_turns_just_reach_the_target(rules):
    found = pig.dips(pig.threshold_averages(rules), rules)
    assert len(found) >= 2
    for threshold, banks in found.items():
        lower, here, higher = (slow_turns(threshold + step, rules) for step in (-1, 0, 1))
        assert here < min(lower, higher)
        assert chance_that_banks_suffice(threshold, banks, rules) > 0.9
        assert chance_that_banks_suffice(threshold, banks - 1, rules) < 0.1
        assert chance_that_banks_suffice(threshold - 3, banks, rules) < 0.5
        assert threshold == approx(rules.target / banks, abs=1)


def test_no_dip_is_explained_by_banked_turns_where_a_bust_scores():
    rules = pig.PRESETS["bust-scores-1"].rules
    assert pig.dips(pig.threshold_averages(rules), rules) == {}


def test_a_dip_is_not_explained_by_a_number_of_turns_that_games_do_not_share():
    """With three sides the best threshold is 6, and 15 banked turns are enough in only three games of four."""
    rules = pig.Rules(100, pig.Die.fair(3))
    averages = pig.threshold_averages(rules)
    assert 0.1 < chance_that_banks_suffice(averages.best, 15, rules) < 0.9
    assert averages.best not in pig.dips(averages, rules)
