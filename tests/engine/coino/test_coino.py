import math
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine import Budget, InvalidInput, TooLarge, coino, game
from engine.coino import textbook
from engine.coino.model import Coino, State
from engine.coino.rules import Rules


@pytest.mark.parametrize(("coins", "target", "chance"), [(5, 10, 0.19970703125), (3, 5, 0.28515625), (1, 3, 1 / 8)])
def test_known_chances(coins, target, chance):
    """The first two are from an independent solver. One coin must simply come up heads every time."""
    assert coino.solve(coins=coins, target=target).win_probability == chance


@given(st.integers(1, 9), st.integers(1, 16))
def test_every_position_agrees_with_the_model(coins, target):
    fast, slow = coino.solve(coins, target), game.solve(Coino(Rules(coins, target)))
    for row in fast.frame().itertuples():
        if (state := State(row.coins, row.points)) in slow:
            moves, flips = slow.advise(state), fast.advise(row.coins, row.points)
            assert row.win_probability == approx(slow.value(state)[0], rel=1e-13)
            assert row.flip == fast.plan[row.coins, row.points] == flips[0].coins == slow.best(state)
            assert row.best_choices == sum(flip.is_best for flip in flips) == sum(move.is_best for move in moves)
            by_count = {flip.coins: flip.value for flip in flips}
            assert by_count == approx({move.name: move.value[0] for move in moves}, rel=1e-13)


@given(st.integers(1, 12), st.integers(1, 30))
def test_every_position_and_flip_agrees_with_the_textbook(coins, target):
    fast, chances = coino.solve(coins, target), textbook.backward_induction(coins, target)
    for (left, needed), chance in chances.items():
        assert fast.chance(left, target - needed) == approx(chance, rel=1e-13)
    by_count = {flip.coins: flip.value for flip in fast.advise(coins, 0)}
    assert by_count == approx({count: textbook.flip(chances, coins, target, count) for count in by_count}, rel=1e-13)


def test_chances_below_the_smallest_float_keep_their_digits():
    """Against exact fractions."""

    @cache
    def exact(coins, needed):
        return (
            Fraction(needed <= 0)
            if needed <= 0 or not coins
            else max(flip(coins, needed, k) for k in range(1, coins + 1))
        )

    def flip(coins, needed, count):
        after = [
            exact(coins, needed - j) if 2 * j > count else exact(coins - count + j, needed) for j in range(count + 1)
        ]
        return sum(math.comb(count, j) * value for j, value in enumerate(after)) / 2**count

    target = 2_600
    chance = [exact(3, needed) for needed in range(target + 1)][-1]
    solution = coino.solve(3, target)
    assert solution.win_probability == 0
    assert solution.log10_chance(3, 0) == approx(
        math.log10(chance.numerator) - math.log10(chance.denominator), abs=1e-10
    )
    shares = {choice.coins: choice.share_of_best for choice in solution.advise(3, 0)}
    assert shares == approx({count: float(flip(3, target, count) / chance) for count in (1, 2, 3)}, rel=1e-10)


@pytest.mark.parametrize(("coins", "target"), [(100, 1000), (1000, 3)])
def test_large_games_stay_probabilities_in_order(coins, target):
    chances = coino.solve(coins, target).frame().win_probability.to_numpy().reshape(coins, target)
    assert chances[0, 0] == 2.0**-target
    assert 0 < chances.min() < chances.max() <= 1
    assert (chances[1:] >= chances[:-1] * (1 - 1e-12)).all(), "another coin never hurts"
    assert (chances[:, 1:] >= chances[:, :-1] * (1 - 1e-12)).all(), "nor does another point"


def test_finished_positions():
    solution = coino.solve(np.int64(5), np.int16(10))
    assert (solution.chance(0, 9), solution.chance(2, 10), solution.chance(2, 12)) == (0, 1, 1)
    assert not solution.plan.flags.writeable


@pytest.mark.parametrize(("coins", "target"), [(5, 10), (40, 90)])
def test_simulation_agrees(coins, target):
    solution = coino.solve(coins, target)
    estimate = coino.simulate(solution, games=200_000, seed=7).estimate
    assert abs(estimate.mean - solution.win_probability) < 3.5 * estimate.error


def test_a_seed_names_the_same_games_for_ever():
    assert coino.simulate(coino.solve(), games=10_000, seed=1).results.sum() == 2027


@pytest.mark.parametrize(
    "call",
    [
        lambda: coino.solve(0, 10),
        lambda: coino.solve(1001, 10),
        lambda: coino.solve(5, 2.5),
        lambda: coino.solve().advise(6, 0),
        lambda: coino.solve().advise(5, 10),
        lambda: coino.solve().chance(5, -1),
        lambda: coino.simulate(5),
    ],
)
def test_bad_input(call):
    with pytest.raises(InvalidInput):
        call()


def test_a_refusal_names_a_target_that_fits():
    budget = Budget(memory=1e6)
    with pytest.raises(TooLarge, match="largest target for 10 coins is 5,675"):
        coino.solve(10, 1_000_000, budget=budget)
    assert coino.solve(10, 5_675, budget=budget).target == 5_675


def test_advice_has_the_common_words():
    advice = coino.solve(5, 10).advise(3, 7)
    assert [(flip.coins, flip.value, flip.cost) for flip in advice] == [(1, 0.5, 0), (3, 0.5, 0), (2, 0.40625, 0.09375)]


def test_a_simulation_starts_from_the_position_asked_about():
    played = coino.simulate(coino.solve(5, 10), coins=3, points=5, games=500)
    assert played.results.tolist() == coino.simulate(coino.solve(3, 5), games=500).results.tolist()
