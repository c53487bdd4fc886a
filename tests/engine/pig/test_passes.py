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


WITHOUT_WAITING = """
from engine import pig
from engine.pig.solo import moments, simulation
from engine.pig.warm_up import warm_up
kernels = moments._fill_attempt, moments._fill_variances, simulation._fill_guide
def answers():
    games = [(pig.HoldAt(total), pig.Rules(60, pig.PRESETS[name].rules.die)) for total in (9, 20) for name in NAMES]
    lengths = [pig.turns_to_target(*game) for game in games]
    return [(each.mean, each.sd) for each in lengths]
NAMES = "pig", "two-dice", "bust-scores-1"
in_python, unguided = answers(), pig.simulate(pig.HoldAt(20), games=1_000).results
assert not any(kernel.signatures for kernel in kernels)
list(warm_up())
assert all(kernel.signatures for kernel in kernels)
assert answers() == in_python
assert (pig.simulate(pig.HoldAt(20), games=10_000).results[:1_000] == unguided).all()
"""


def test_a_tiny_job_needs_fewer_kernels_and_gives_the_same_bits():
    python(WITHOUT_WAITING, NUMBA_DISABLE_JIT="0")
