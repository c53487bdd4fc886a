"""The simulator against the exact distribution, and against real throws."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from pytest import approx
from scipy import stats

from engine import Budget, TooLarge, pig

from . import slow

HOLD_AT_20 = pig.HoldAt(20)


@given(slow.any_rules(15), slow.simple_strategies)
def test_games_follow_the_exact_distribution(rules, strategy):
    exact = pig.turns_to_target(strategy, rules)
    games = max(200, min(20_000, int(2e6 / exact.mean)))
    if exact.tail < 1e-9:
        sample = pig.simulate(strategy, rules, games=games, seed=5)
        assert sample.estimate.mean == approx(exact.mean, abs=5 * exact.sd / games**0.5 + 1e-9)
        for turns in (exact.quantile(0.2), exact.quantile(0.9)):
            assert (sample.results <= turns).mean() == approx(exact.cdf(turns), abs=2.5 / games**0.5)


def test_a_throw_by_throw_program_agrees():
    assert stats.ks_2samp(slow.play(5_000, seed=3), pig.simulate(HOLD_AT_20, games=100_000).results).pvalue > 0.01


def test_a_game_depends_only_on_its_seed_and_number():
    many = pig.simulate(HOLD_AT_20, games=300_000, seed=9, budget=Budget(threads=3)).results
    assert np.array_equal(many, pig.simulate(HOLD_AT_20, games=300_000, seed=9, budget=Budget(threads=1)).results)
    assert np.array_equal(many[:7], pig.simulate(HOLD_AT_20, games=7, seed=9).results)
    assert not np.array_equal(many[:50], pig.simulate(HOLD_AT_20, games=50, seed=10).results)


@given(slow.any_rules(15), slow.simple_strategies)
def test_a_replay_is_a_legal_game_and_the_simulated_one(rules, strategy):
    if pig.turns_to_target(strategy, rules).mean > 200:
        return
    throws, scores = pig.replay(strategy, rules, game=2, seed=4), [0]
    for _, turn in throws.groupby("turn"):
        total, rolls = 0, True
        for throw in turn.itertuples():
            assert rolls
            if throw.effect in ("add", "force"):
                total += throw.points
                position = pig.Position((scores[-1],), total, throw.throw)
                must_roll = throw.effect == "force" or total < rules.minimum_bank
                rolls = must_roll or strategy.chance_of_rolling(position, rules)
            else:
                assert total or not rules.safe_first_throw
                total, rolls = total // 2 if throw.effect == "halve" else throw.points, False
            assert throw.turn_total == total
        assert not rolls
        scores.append(0 if throw.effect == "wipe" else scores[-1] + total)
        assert throw.score == scores[-1]
    assert scores[-1] >= rules.target
    assert scores == pig.score_paths(strategy, rules, games=3, seed=4)[2].tolist()
    assert len(scores) - 1 == pig.simulate(strategy, rules, games=3, seed=4).results[2]


def test_replayed_throws_are_fair_under_twists():
    die = pig.Die(pig.Outcome(1, *each) for each in [(0, "bust"), (0, "halve"), (1, "add"), (2, "force"), (3, "add")])
    rules = pig.Rules(150, die, minimum_bank=3, safe_first_throw=True)
    throws = pd.concat([pig.replay(pig.HoldAfter(3), rules, game=game) for game in range(5)])
    for some, kinds in [(throws[throws.throw == 1], 3), (throws[throws.throw > 1], 5)]:
        counts = some.value_counts(["effect", "points"])
        assert (len(counts), stats.chisquare(counts).pvalue > 0.01) == (kinds, True)


def test_strategies_share_their_luck():
    timid, bold = (pig.score_paths(pig.HoldAt(total), pig.Rules(1000), games=1)[0] for total in (15, 25))
    timid_busts, bold_busts = np.diff(timid)[:60] == 0, np.diff(bold)[:60] == 0
    assert timid_busts.any()
    assert bold_busts[timid_busts].all()


def test_replayed_throws_are_fair():
    faces = np.concatenate([pig.replay(HOLD_AT_20, pig.Rules(3000), game=game).points for game in range(8)])
    assert stats.chisquare(np.bincount(faces)[[0, 2, 3, 4, 5, 6]]).pvalue > 0.01


def test_too_many_games_are_refused_with_the_number_that_fits():
    with pytest.raises(TooLarge, match="The most that fit is 250,000 games"):
        pig.simulate(HOLD_AT_20, games=10**8, budget=Budget(memory=3e6))
