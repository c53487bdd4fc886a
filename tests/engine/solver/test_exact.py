"""`solve(exact=True)`: published fractions, differences that floats cannot see, and random graphs."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, NotConverged, TooLarge, pig
from engine.game import Chance, Choice, Reward, Terminal, solve
from engine.pig.model import Race, State
from engine.solver import explore
from engine.solver.rational import as_fraction
from tests.engine.solver.brute_force import BruteForce
from tests.engine.solver.games import Listed, Ruled, random_game

HAIR = Fraction(1, 10**30)


def test_piglet_to_2():
    """Neller and Presser, Optimal Play of the Dice Game Pig (2004)."""
    solution = solve(Race(pig.Rules(2, pig.PRESETS["piglet"].rules.die)), exact=True)
    chances = [solution.value(State("start", scores))[0] for scores in ((0, 0), (0, 1), (1, 0), (1, 1))]
    assert chances == [Fraction(4, 7), Fraction(2, 5), Fraction(4, 5), Fraction(2, 3)]


def test_one_turn_of_pig():
    """The best turn holds at 20, for the 8.14 of the Wolfram Demonstration."""

    def node(position):
        phase, total = position
        if phase == "end":
            return Terminal((total,))
        if phase == "throw":
            return Chance([(1 / 6, ("end", 0)), *((1 / 6, ("choose", total + face)) for face in range(2, 7))])
        return Choice(0, {"hold": ("end", total)} | ({"roll": ("throw", total)} if total < 40 else {}))

    solution = solve(Ruled(node, ("throw", 0)), exact=True)
    assert solution.value(("throw", 0)) == (Fraction(492303203, 60466176),)
    assert [(move.name, move.cost) for move in solution.advise(("choose", 20))] == [("hold", 0), ("roll", 0)]
    assert solution.advise(("choose", 21))[1].cost == Fraction(1, 6)


@pytest.mark.parametrize("exact", [False, True])
def test_a_fair_bet_is_worth_nothing(exact):
    bet = Listed({"bet": Chance([(1 / 6, "win"), (5 / 6, "lose")]), "win": Terminal((5,)), "lose": Terminal((-1,))})
    assert solve(bet, exact=exact).value("bet") == (0,)


@pytest.mark.parametrize("otherwise", ["low", "pick"])
def test_a_gain_too_small_for_floats_is_taken(otherwise):
    nodes = {"pick": Choice(0, {"keep": "low", "try": "flip"}), "flip": Chance([(0.5, "high"), (0.5, otherwise)])}
    listed = Listed(nodes | {"low": Terminal((1,)), "high": Terminal((1 + HAIR,))})
    assert solve(listed).best("pick") == "keep"
    solution = solve(listed, exact=True)
    assert solution.value("pick") == (1 + (HAIR if otherwise == "pick" else HAIR / 2),)
    assert [(move.name, move.is_best) for move in solution.advise("pick")] == [("try", True), ("keep", False)]


def test_waiting_for_ever_beats_the_smallest_loss():
    nodes = {"pick": Choice(0, {"bet": "flip", "wait": "pick"}), "flip": Chance([(0.5, "win"), (0.5, "lose")])}
    solution = solve(Listed(nodes | {"win": Terminal((1,)), "lose": Terminal((-1 - HAIR,))}), exact=True)
    assert (solution.best("pick"), solution.value("pick")) == ("wait", (0,))


def test_a_loop_whose_gain_floats_cannot_see_is_not_passed_as_proved():
    nodes = {"pick": Choice(0, {"leave": "end", "loop": "up"}), "end": Terminal((5,))}
    with pytest.raises(NotConverged, match="could not be proved"):
        solve(Listed(nodes | {"up": Reward((1 + HAIR,), "down"), "down": Reward((-1,), "pick")}), exact=True)


def test_the_stated_sizes(monkeypatch):
    def halving(step):
        return Chance([(Fraction(1, 10**100), step + 1), (1, -1)]) if 0 <= step < 50 else Terminal((step,))

    with pytest.raises(TooLarge, match="4,000 digits"):
        solve(Ruled(halving), exact=True)
    monkeypatch.setattr(explore, "MAX_EXACT_POSITIONS", 10)
    with pytest.raises(TooLarge, match="the most that can be solved in fractions"):
        solve(Ruled(halving), exact=True)


@given(st.integers(-(10**5), 10**5), st.integers(1, 10**6))
def test_a_float_is_read_as_the_fraction_that_made_it(top, bottom):
    assert as_fraction(top / bottom) == Fraction(top, bottom)


@pytest.mark.parametrize("family", [{"players": 1}, {"players": 2, "opposed": True}, {"players": 3}])
def test_random_graphs_satisfy_their_equations_exactly_and_agree_with_brute_force(family):
    solved = 0
    for seed in range(80):
        listed = random_game(random.Random(seed), **family)
        try:
            solve(listed)
        except (InvalidInput, NotConverged):
            continue
        solution, brute = solve(listed, exact=True), BruteForce(listed)
        plan = tuple(map(solution.best, brute.choices))
        assert brute.is_equilibrium(plan)
        for (position, node), totals in zip(listed.nodes.items(), brute.totals[plan], strict=True):
            if np.isfinite(totals).all():
                value = solution.value(position)
                assert all(isinstance(each, Fraction) for each in value)
                assert all(math.isclose(*pair, abs_tol=1e-9) for pair in zip(value, totals, strict=True))
                if isinstance(node, Chance):
                    assert value[0] == sum(chance * solution.value(after)[0] for chance, after in node.outcomes)
        solved += 1
    assert solved > 45
