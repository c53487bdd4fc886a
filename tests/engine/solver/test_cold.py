"""A small game with cycles does not wait for their kernels, and the warm-up compiles those all the same."""

from tests.command import python

SCRIPT = """
from engine import game, pig
from engine.pig.model import Race
from engine.solver import induction, visits, warm_up

def answers():
    solutions = [game.solve(Race(pig.Rules(2, pig.PRESETS["piglet"].rules.die), players)) for players in (2, 3)]
    return [(solution.frame().to_csv(), solution.visits()) for solution in solutions]

kernels = induction._solve_some, visits._spread
plain = answers()
assert not any(kernel.signatures for kernel in kernels)
list(warm_up.warm_up())
assert all(kernel.signatures for kernel in kernels)
assert answers() == plain
"""


def test_plain_python_gives_the_kernels_answers():
    python(SCRIPT, "-W", "error")
