"""The pieces that every game shares. test_contract.py shows that the games use them."""

import tomllib
from itertools import count

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine import Budget, InvalidInput, TooLarge
from engine.budget import Cost
from engine.printed_card import PrintedCard
from engine.ranking import rank
from engine.reading.dice import read_faces, read_throw
from engine.reading.rules_file import to_toml
from engine.runner import Runner
from engine.simulation import Simulation


def test_a_long_simulation_is_summarised_as_numpy_would_do_it_all_at_once():
    results = np.random.default_rng(1).poisson(12, 123_457).astype(np.int32)
    played = Simulation(results, seed=7)
    assert played.estimate.mean == approx(results.mean(), rel=1e-14)
    assert played.estimate.error == approx(results.std(ddof=1) / np.sqrt(len(results)), rel=1e-12)
    values, games = np.unique(results, return_counts=True)
    assert played.tally().result.tolist() == values.tolist()
    assert played.tally().games.tolist() == games.tolist()


def test_a_share_keeps_an_error_when_every_game_is_won():
    assert Simulation(np.ones(50), 1).estimate.error == 0
    assert Simulation(np.ones(50), 1, is_share=True).estimate.error > 0.01


@given(st.integers(1, 5000), st.sampled_from([0, 1e-9, 1e-4, 10]), st.sampled_from([1, 16]))
def test_the_runner_plays_each_game_once_in_whole_lanes(games, seconds, lanes):
    chunks = []
    Runner(games, 1, Budget(threads=1), None).play(lambda *span: chunks.append(span), seconds, lanes=lanes)
    assert [game for span in chunks for game in range(*span)] == list(range(games))
    assert all(start % lanes == 0 for start, _ in chunks)


@pytest.mark.parametrize(("seconds", "offer"), [(2500, "The most that fit is 1,250 games"), (1, "Not even one game")])
def test_the_runner_offers_as_many_games_as_fit_and_never_none(seconds, offer):
    with pytest.raises(TooLarge, match=offer):
        Runner(5000, 1, Budget(seconds=seconds), None).require_room(lambda games: Cost(0, 2 * games))


@pytest.mark.parametrize(("lowest_first", "order"), [(False, "bdac"), (True, "cabd")])
def test_tied_moves_keep_their_order_and_share_a_cost(lowest_first, order):
    ranked = rank({"a": 2.0, "b": 3.0, "c": 1.0, "d": 3.0 + 1e-13}, lowest_first=lowest_first)
    costs = {each.move: each.cost for each in ranked}
    assert "".join(costs) == order
    assert ranked[0].cost == 0
    assert costs["b"] == costs["d"]
    assert costs["a"] == approx(1)


def test_tiny_values_are_told_apart_unless_they_are_rounding_on_a_larger_scale():
    values = {"least": 1e-30, "small": 1e-20, "best": 0.5}
    assert [each.move for each in rank(values)] == ["best", "small", "least"]
    assert [each.move for each in rank(values, scale=1)] == ["best", "least", "small"]


@pytest.mark.parametrize("dice", ["127", "1 2 x", "10", 123, None, [1, 2.0], [True], b"12", "1" * 999, count(1)])
def test_what_is_not_dice_is_refused(dice):
    with pytest.raises(InvalidInput):
        read_faces(dice)


def test_a_throw_has_its_number_of_dice_and_of_sides():
    with pytest.raises(InvalidInput, match="four dice, not 3"):
        read_throw("123", count=4)
    with pytest.raises(InvalidInput, match="1 to 3, not '4'"):
        read_throw("1234", count=4, sides=3)


def test_written_rules_are_toml():
    settings = {"on": False, "name": 'a "b"', "sets": [1, 2], "rows": [{"weight": "1/6", "points": 0}]}
    assert tomllib.loads(to_toml("Pig", 3, settings)) == {"version": 3, **settings}


def test_text_on_a_card_stays_text():
    tag = "<script>"
    card = PrintedCard(corner=tag, columns=[tag], rows={tag: [tag]}, above_columns=tag)
    page = card.on_paper(title=tag, rules=tag, instructions=tag, result=tag)
    assert tag not in page
    assert page.count("&lt;script&gt;") == 10


def test_moves_that_never_end_tie_with_each_other():
    ranked = rank({"wait": float("inf"), "stay": float("inf")}, lowest_first=True)
    assert [each.cost for each in ranked] == [0, 0]
