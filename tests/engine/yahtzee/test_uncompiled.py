"""A student can step through the solvers: with NUMBA_DISABLE_JIT=1, the lanes' plain twins give the same answers."""

import json

import pytest

from engine import yahtzee
from tests.command import python


def small_cases():
    rules, card = yahtzee.Rules(), yahtzee.Card(["sixes", "chance"], upper=50, score=180)
    last = yahtzee.Card(["twos"], upper=57, yahtzee_scored=True, score=200)
    solution = yahtzee.solve(rules, card)
    return [
        solution.expected_score(card),
        *(move.value for move in solution.advise(card, "66421", 2)),
        yahtzee.score_distribution(rules, card).sd,
        yahtzee.solve_target(rules, last, target=230).win_probability,
        yahtzee.solve_duel(rules, last, last).win_probability,
        *yahtzee.simulate(solution, card, games=3, seed=1).tolist(),
    ]


def test_small_cases_run_without_the_compiler():
    script = "from tests.engine.yahtzee.test_uncompiled import *; print(json.dumps(small_cases()))"
    assert json.loads(python(script, NUMBA_DISABLE_JIT="1")) == pytest.approx(small_cases(), rel=1e-14)
