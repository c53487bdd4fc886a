"""Pig's cases for test_contract.py."""

from functools import partial

from hypothesis import strategies as st

from engine import pig
from engine.pig import model

from .slow import any_rules

SMALL = pig.Rules(12)
THROW = None
SOLVERS = [
    (partial(pig.solve_turn, SMALL, max_throws=4), lambda solution: solution.expected_score),
    (partial(pig.solve_solitaire, SMALL), lambda solution: solution.expected_turns),
    (partial(pig.solve_deadline, SMALL, 3), lambda solution: solution.win_probability),
    (partial(pig.solve_fixed_turns, SMALL, 2), lambda solution: solution.expected_score),
    (partial(pig.solve_horizon, SMALL, 3), lambda solution: solution.value((0, 0))),
    (partial(pig.solve_race, SMALL), lambda solution: solution.chances()[0]),
    (partial(pig.solve_and_check, pig.Rules(5), 3), lambda race_and_gap: race_and_gap[0].chances()[0]),
]


def advice():
    return [pig.solve_race(SMALL).advise((2, 5), 4), pig.solve_solitaire(SMALL).advise(0, 4)]


def simulations():
    strategy = pig.HoldAt(5)
    return [(partial(pig.simulate, strategy, SMALL), pig.turns_to_target(strategy, SMALL).mean)]


def solitaire(draw):
    rules = draw(any_rules(20))
    return model.Solitaire(rules), [-pig.solve_solitaire(rules).expected_turns]


def deadline(draw):
    rules, turns = draw(any_rules(20)), draw(st.integers(1, 4))
    return model.Solitaire(rules, turns=turns), [pig.solve_deadline(rules, turns).win_probability]


def horizon(draw):
    rules, turns, ending = draw(any_rules(9)), draw(st.integers(1, 5)), draw(st.sampled_from(["draw", "leader"]))
    chance = pig.solve_horizon(rules, turns, unfinished=ending).value((0, 0))
    return model.Race(rules, 2, turns, ending == "leader"), [chance, 1 - chance]


def two_players(draw):
    rules = draw(any_rules(12))
    return model.Race(rules, 2), pig.solve_race(rules, 2).chances()


def three_players(draw):
    rules = draw(any_rules(6))
    return model.Race(rules, 3), pig.solve_race(rules, 3).chances()


MODELS = [solitaire, deadline, horizon, two_players, three_players]
