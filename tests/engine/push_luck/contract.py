"""The cases of push_luck for test_contract.py."""

from functools import partial

from hypothesis import strategies as st

from engine import push_luck
from engine.push_luck import model

from .turns import Pig, turns

SMALL = push_luck.Rules(Pig(sides=3), 6)
THROW = None
SOLVERS = [
    (partial(push_luck.solve_turn, SMALL), lambda solution: solution.expected_score),
    (partial(push_luck.solve_solitaire, SMALL), lambda solution: solution.expected_turns),
    (partial(push_luck.solve_race, SMALL), lambda solution: solution.chances()[0]),
    (partial(push_luck.hold_at, SMALL, 3), lambda holding: holding.expected_turns),
    (partial(push_luck.threshold_averages, SMALL), lambda averages: averages.best),
    (partial(push_luck.skill, SMALL), float),
    (partial(push_luck.summarise, SMALL), lambda summary: summary.optimal_turns),
    (partial(push_luck.sweep, SMALL, "sides", [2, 4]), lambda table: table.first_player.sum()),
]


def advice():
    solutions = push_luck.solve_turn(SMALL), push_luck.solve_solitaire(SMALL), push_luck.solve_race(SMALL)
    return [solution.advise("choose", 2) for solution in solutions]


def simulations():
    turn, solitaire, race, holding = (solve() for solve, _ in SOLVERS[:4])
    means = {
        turn: turn.expected_score,
        solitaire: solitaire.expected_turns,
        race: race.chances()[0],
        holding: holding.expected_turns,
    }
    return [(partial(push_luck.simulate, solution), mean) for solution, mean in means.items()]


def solitaire(draw):
    rules = push_luck.Rules(draw(turns(is_tame=True)), draw(st.integers(1, 5)))
    return model.Solitaire(rules), [-push_luck.solve_solitaire(rules).expected_turns]


def race(draw):
    second_turn = draw(st.none() | turns(is_tame=True))
    rules = push_luck.Rules(draw(turns(is_tame=True)), draw(st.integers(1, 4)), second_turn=second_turn)
    return model.Race(rules), push_luck.solve_race(rules).chances()


MODELS = [solitaire, race]
