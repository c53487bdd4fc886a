"""Small cases of Can't Stop and backgammon as plain Python, as a student would step through them."""

import json

import pytest

from tests.command import python

SCRIPT = """
from engine import backgammon, cant_stop
from engine.backgammon import Position

small, won = cant_stop.Rules(3, 1, 1), cant_stop.Position({2: 1}, {3: 2, 6: 1})
results = [
    cant_stop.solve(cant_stop.Rules(2, 2)).expected_turns,
    cant_stop.Heuristic(small, settle=True).value(),
    cant_stop.Heuristic(small).decide(won).if_stop,
    cant_stop.simulate(cant_stop.Heuristic(small), games=5).adjusted.mean,
    cant_stop.simulate(cant_stop.RuleOf28(), games=3).estimate.mean,
    backgammon.solve_race(Position({2: 15}, {3: 1, 1: 1})).equity({2: 15}, {3: 1, 1: 1}, cube="centre"),
    backgammon.solve_bearoff(3).rolls({6: 3}).mean,
    backgammon.solve_hypergammon(1).equity(),
]
"""


def test_small_cases_give_the_same_without_the_compiler():
    compiled = {}
    exec(SCRIPT, compiled)
    output = python(SCRIPT + "print([float(result) for result in results])", "-W", "ignore", NUMBA_DISABLE_JIT="1")
    assert json.loads(output) == pytest.approx(compiled["results"], abs=1e-12)
