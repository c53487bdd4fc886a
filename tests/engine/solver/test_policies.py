"""Fixed policies, best replies, expected visits and simulation."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from engine import Budget, InvalidInput, TooLarge, game, pig
from engine.game import Chance, Choice, Reward, Terminal
from engine.pig.model import Race, Solitaire
from tests.engine.solver.games import Listed, Ruled, random_game

GAMBLE = Listed(
    {
        "pick": Choice(0, {"keep": "small", "gamble": "fee"}),
        "fee": Reward((-0.5,), "flip"),
        "flip": Chance([(0.5, "large"), (0.5, "pick")]),
        "small": Terminal((3,)),
        "large": Terminal((5,)),
    }
)


def hold_at(threshold):
    return lambda state: "hold" if state.turn_total >= threshold else "roll"


def test_holding_at_20_takes_the_known_number_of_turns():
    """12.6367694905 is from an independent solver. Each turn passes through one anchor."""
    model = Solitaire(pig.Rules())
    solution = game.evaluate(model, {0: hold_at(20)})
    assert solution.value(model.start) == approx((-12.6367694905,), abs=1e-10)
    visits = solution.visits()
    assert sum(count for state, count in visits.items() if state.phase == "start") == approx(13.6367694905, abs=1e-10)


def test_fixed_policies_and_the_best_reply_agree_with_pigs_own_solvers():
    rules = pig.Rules(15)
    model = Race(rules)
    both = game.evaluate(model, {0: hold_at(6), 1: hold_at(9)}).value(model.start)
    assert both == approx(pig.match([pig.HoldAt(6), pig.HoldAt(9)], rules).chances())
    reply = game.evaluate(model, {1: hold_at(9)}).value(model.start)[0]
    assert reply == approx(pig.best_response(pig.HoldAt(9), rules).as_first)


def test_a_policy_may_be_a_dict_and_may_randomise():
    """V = 1/3 * 3 + 2/3 * (-1/2 + 5/2 + V/2), so V = 7/2."""
    mixed = game.evaluate(GAMBLE, {0: {"pick": {"keep": 1 / 3, "gamble": 2 / 3}}}, exact=True)
    assert mixed.value("pick") == (Fraction(7, 2),)
    timid = game.evaluate(GAMBLE, {0: {"pick": "keep"}})
    assert (timid.value("pick"), timid.best("pick")) == ((3,), "keep")


@pytest.mark.parametrize(
    ("policies", "message"),
    [
        ({0: {}}, "no move for 'pick'"),
        ({0: lambda _: "fold"}, "plays 'fold', but the moves are"),
        ({0: lambda _: ["keep"]}, "but the moves are"),
        ({0: lambda _: {"keep": 0.4}}, "sum to 0.4"),
        ({1: {}}, "player must be from 0 to 0"),
        ({0: "keep"}, "a function or a dict"),
        ([{}], "as a dict by player"),
    ],
)
def test_a_bad_policy_is_explained(policies, message):
    with pytest.raises(InvalidInput, match=message):
        game.evaluate(GAMBLE, policies)


def test_visits_agree_with_following_the_chances_step_by_step():
    endless = 0
    for seed in range(100):
        listed = random_game(random.Random(seed), players=1, rewards=())
        solution, names = game.solve(listed), list(listed.nodes)
        step = np.zeros((len(names), len(names)))
        for row, (position, node) in enumerate(listed.nodes.items()):
            followed = [(1, node.moves[solution.best(position)])] if isinstance(node, Choice) else []
            for chance, after in node.outcomes if isinstance(node, Chance) else followed:
                step[row, names.index(after)] += float(chance)
        total = np.eye(len(names))
        for _ in range(14):  # each round doubles the steps that are counted
            total, step = total + step @ total, step @ step
        expected = np.where((step @ total)[0] > 1e-3, math.inf, total[0])
        assert [solution.visits()[name] for name in names] == approx(expected.tolist())
        endless += math.inf in expected
    assert endless > 5


def test_visits_in_a_crowded_cycle():
    def node(place):
        return Terminal((0,)) if place == 60 else Chance([(1 / 61, after) for after in range(61)])

    assert game.solve(Ruled(node)).visits() == approx({0: 2} | dict.fromkeys(range(1, 61), 1))


def test_simulated_payoffs_and_lengths_agree_with_the_solution():
    solution = game.solve(GAMBLE)
    played = game.simulate(solution, games=20_000, seed=3)
    assert played.estimate.mean == approx(4, abs=4 * played.estimate.error)
    assert played.lengths.mean() == approx(6, abs=0.15)


def test_an_endless_game_is_cut_off_and_a_very_long_one_is_refused():
    stuck = Listed({"fee": Reward((2,), "wait"), "wait": Choice(0, {"wait": "wait"})})
    played = game.simulate(game.solve(stuck), games=3)
    assert (played.estimate.mean, played.lengths.tolist()) == (2, [math.inf] * 3)
    slow = game.solve(Listed({"try": Chance([(1e-19, "end"), (1, "try")]), "end": Terminal((1,))}))
    assert slow.visits() == approx({"try": 1e19, "end": 1})
    with pytest.raises(TooLarge, match="Even one game"):
        game.simulate(slow, budget=Budget(seconds=1))
