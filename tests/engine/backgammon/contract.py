"""Backgammon's cases for test_contract.py."""

from functools import partial

from hypothesis import strategies as st

from engine import backgammon
from engine.backgammon import Position, model

RACE = Position({6: 1, 5: 1, 2: 1}, {6: 1, 4: 1})
GAMMONISH = Position({2: 15}, {3: 1, 1: 1})
THROW = (1, 2)
SOLVERS = [
    (partial(backgammon.solve_race, GAMMONISH), lambda race: race.equity({2: 15}, {3: 1, 1: 1}, cube="centre")),
    (partial(backgammon.solve_bearoff_race, 2), lambda race: race.win_probability({6: 2}, {5: 2})),
    (partial(backgammon.solve_bearoff, 3), lambda bearoff: bearoff.rolls({6: 3}).mean),
    (partial(backgammon.solve_hypergammon, 1), lambda solution: solution.equity()),
]

home_boards = st.lists(st.integers(1, 6), min_size=1, max_size=3).map(
    lambda points: tuple(map(points.count, range(1, 7)))
)


def advice(dice=THROW):
    return [backgammon.solve_race(RACE).advise(RACE, dice), backgammon.solve_bearoff(3).advise(RACE, dice)]


def simulations():
    race = backgammon.solve_race(RACE)
    return [(partial(backgammon.simulate, race, RACE), race.equity(RACE.mover, RACE.opponent))]


def any_race(draw):
    mover, opponent = draw(home_boards), draw(home_boards)
    equity = backgammon.solve_bearoff_race(checkers=3).equity(mover, opponent)
    return model.Backgammon(model.State(Position(mover, opponent))), [equity, -equity]


MODELS = [any_race]
