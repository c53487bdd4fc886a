"""Yahtzee's cases for test_contract.py."""

from functools import partial

from hypothesis import strategies as st

from engine import yahtzee
from engine.yahtzee.model import Yahtzee

RULES = yahtzee.Rules()
CARD = yahtzee.Card(["sixes", "chance"], upper=50, score=180)
LAST = yahtzee.Card(["twos"], upper=57, yahtzee_scored=True, score=200)
THROW = (1, 2, 4, 6, 6)
SOLVERS = [
    (partial(yahtzee.solve, RULES, CARD), lambda solution: solution.expected_score(CARD)),
    (partial(yahtzee.score_distribution, RULES, CARD), lambda scores: scores.sd),
    (partial(yahtzee.solve_target, RULES, LAST, target=230), lambda solution: solution.win_probability),
    (partial(yahtzee.solve_opening, RULES, LAST, 205), lambda solution: solution.win_probability),
    (partial(yahtzee.solve_beat, RULES, LAST, opponent=LAST), lambda solution: solution.win_probability),
    (partial(yahtzee.solve_duel, RULES, LAST, LAST), lambda solution: solution.win_probability),
]


def advice(dice=THROW):
    to_win = yahtzee.solve_target(RULES, LAST, target=230)
    return [yahtzee.solve(RULES, CARD).advise(CARD, dice, 2), to_win.advise(LAST, dice, 1)]


def simulations():
    solution = yahtzee.solve(RULES, CARD)
    return [(partial(yahtzee.simulate, solution, CARD), solution.expected_score(CARD))]


def last_box(draw):
    card = yahtzee.Card([draw(st.sampled_from(yahtzee.BOXES))], upper=50, score=150)
    return Yahtzee(RULES, (card,)), [yahtzee.solve(RULES, card).expected_score(card)]


MODELS = [last_box]
