"""Coino's cases for test_contract.py."""

from functools import partial

from hypothesis import strategies as st

from engine import coino
from engine.coino.model import Coino

THROW = None
SOLVERS = [(partial(coino.solve, 5, 10), lambda solution: solution.win_probability)]


def advice():
    return [coino.solve(5, 10).advise(3, 7)]


def simulations():
    solution = coino.solve(5, 10)
    return [(partial(coino.simulate, solution), solution.win_probability)]


def any_game(draw):
    coins, target = draw(st.integers(1, 9)), draw(st.integers(1, 16))
    return Coino(coino.Rules(coins, target)), [coino.solve(coins, target).win_probability]


MODELS = [any_game]
