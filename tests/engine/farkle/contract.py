"""Farkle's cases for test_contract.py."""

from functools import partial

from hypothesis import strategies as st

from engine import farkle
from engine.farkle import model

SMALL = farkle.Rules(300, farkle.Scoring(triples=(300, 200, 200, 200, 200, 200)))
THROW = (1, 2, 3, 5)
SOLVERS = [
    (partial(farkle.solve_turn, SMALL), lambda solution: solution.expected_score),
    (partial(farkle.solve_solitaire, SMALL), lambda solution: solution.expected_turns),
    (partial(farkle.solve_race, SMALL), lambda solution: solution.chances()[0]),
    (partial(farkle.strategy_card, SMALL), lambda card: card.expected_score),
]


def advice(dice=THROW):
    solutions = farkle.solve_turn(SMALL), farkle.solve_solitaire(SMALL), farkle.solve_race(SMALL)
    return [solution.advise(turn_total=100, dice=dice) for solution in solutions]


def simulations():
    turn, solitaire, race = farkle.solve_turn(SMALL), farkle.solve_solitaire(SMALL), farkle.solve_race(SMALL)
    means = {turn: turn.expected_score, solitaire: solitaire.expected_turns, race: race.chances()[0]}
    return [(partial(farkle.simulate, solution), mean) for solution, mean in means.items()]


def short_game(draw):
    """test_solvers.py also varies the scoring, which takes longer."""
    target, entry = draw(st.sampled_from([50, 100, 150])), draw(st.sampled_from([0, 200]))
    return farkle.Rules(target, SMALL.scoring, entry=entry)


def solitaire(draw):
    rules = short_game(draw)
    return model.Solitaire(rules), [-farkle.solve_solitaire(rules).expected_turns]


def race(draw):
    rules = short_game(draw)
    return model.Race(rules), farkle.solve_race(rules).chances()


MODELS = [solitaire, race]
