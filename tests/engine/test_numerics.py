"""Random streams, distributions and estimates."""

import math

import pytest
from scipy import stats

from engine import TooLarge
from engine.distribution import Distribution
from engine.estimate import Estimate
from engine.numerics.streams import uniforms


def test_streams_are_splitmix64():
    def scramble(bits):
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    step = 0x9E3779B97F4A7C15
    start = scramble((scramble(7 + step) + 3 * step) % 2**64)
    assert uniforms(7, 3, 4).tolist() == [(scramble((start + n * step) % 2**64) >> 11) / 2**53 for n in range(1, 5)]


def test_a_distribution_answers_only_what_its_table_settles():
    cut = Distribution([0, 0.3, 0.2], start=4, tail=0.5, mean=9, sd=2)
    assert (cut.quantile(0), cut.quantile(0.5), cut.cdf(5.5), cut.pmf(5.5), cut.cdf(-math.inf)) == (5, 6, 0.3, 0, 0)
    for question in (lambda: cut.quantile(0.6), lambda: cut.pmf(7)):
        with pytest.raises(TooLarge):
            question()
    with pytest.raises(ValueError, match="read-only"):
        cut.probabilities[0] = 1


def test_a_share_keeps_an_error_when_every_game_goes_one_way():
    assert Estimate.of_share(0, 100, seed=1).error > 0.01


def test_a_small_sample_gets_a_wider_interval():
    """Student's t at 97.5%, from any table: 2.262 for 9 degrees of freedom."""
    assert Estimate(0, 1, games=10, seed=1).margin == pytest.approx(2.262, abs=5e-4)
    assert Estimate(0, 1, games=10**6, seed=1).margin == pytest.approx(1.960, abs=5e-4)


@pytest.mark.parametrize("games", [200, 201, 1000])
def test_the_series_for_students_t_agrees_with_scipy(games):
    assert Estimate(0, 1, games, seed=1).margin == pytest.approx(stats.t.ppf(0.975, games - 1), rel=1e-9)
