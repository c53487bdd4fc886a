"""The tuned passes against the plain ones, and the kernels as plain Python."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine.pig.core import passes
from engine.pig.core.odds import odds_of, scratch_for, twists_of
from tests.command import python

from .slow import small_rules

WITHOUT_THE_COMPILER = """
from engine import pig
from engine.pig.warm_up import warm_up
list(warm_up())
assert round(pig.solve_race(pig.Rules(10)).chances()[0], 10) == 0.7094243226
assert round(pig.solve_race(pig.Rules(10), 3).chances()[0], 10) == 0.6339704617
assert pig.simulate(pig.HoldAt(20), games=4).results.tolist() == [11, 7, 20, 10]
"""


@given(small_rules(40), st.integers(0, 1000))
def test_the_tuned_passes_agree_with_the_plain_ones(rules, seed):
    room, odds = rules.target, odds_of(rules, rules.target)
    hold = np.sort(np.random.default_rng(seed).random(room + 1) ** 4)  # uneven, so that plans have pockets

    def both_passes(twists):
        scratch = scratch_for(odds, room)
        first_hold, margin = passes.best_plan(odds, twists, hold, hold[0], 0.0, room, scratch)
        turn = passes.follow(odds, twists, scratch.plan, first_hold, room, room, scratch)
        arrays = [scratch.values[:room], scratch.rolled[:room], scratch.plan[:room], scratch.banks]
        return [first_hold, margin, turn.throws, turn.bust, *np.concatenate(arrays)]

    assert both_passes(None) == approx(both_passes(twists_of(rules)), abs=1e-13)


def test_small_games_run_without_the_compiler():
    python(WITHOUT_THE_COMPILER, NUMBA_DISABLE_JIT="1")
