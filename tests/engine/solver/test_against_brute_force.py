"""Random small graphs, full of loops and ties, against every pure plan."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InvalidInput, NotConverged, game
from engine.solver import induction
from engine.solver.hard_parts import HardPart
from tests.engine.solver.brute_force import BruteForce
from tests.engine.solver.games import random_game, random_ring

FAMILIES = {
    "one player": {"players": 1},
    "one player, no rewards": {"players": 1, "rewards": ()},
    "rewards that cancel with rounding": {"players": 1, "rewards": (0.1, 0.2, -0.3, -0.1), "ends": (0.3, 0, -0.3)},
    "opposed": {"players": 2, "opposed": True},
    "opposed, no rewards": {"players": 2, "opposed": True, "rewards": ()},
    "two with their own aims": {"players": 2},
    "three": {"players": 3},
    "three, no rewards": {"players": 3, "rewards": ()},
}


def verdict(listed):
    """Hold the solver's answer, or its refusal, to brute force. Return which it was."""
    brute = BruteForce(listed)
    try:
        solution = game.solve(listed)
    except InvalidInput:
        assert any(not np.isfinite(brute.totals[plan][0]).all() for plan in filter(brute.is_equilibrium, brute.totals))
        return "unbounded"
    except NotConverged:
        assert not any(map(brute.is_equilibrium, brute.totals))
        return "no equilibrium"
    plan = tuple(map(solution.best, brute.choices))
    frame = solution.frame()
    values = frame.filter(like="value").to_numpy()[[list(frame.position).index(name) for name in brute.positions]]
    is_defined = ~np.isnan(brute.totals[plan])
    assert brute.is_equilibrium(plan)
    assert values[is_defined] == pytest.approx(brute.totals[plan][is_defined], abs=1e-9)
    assert not np.isfinite(values[~is_defined]).any()
    return "solved"


def every_part_is_hard(graph, worth, plan, cycles, solved, part, goal):
    start, stop = cycles[part].tolist() if part < len(cycles) else (goal, goal)
    induction.back_up(graph, worth, plan, solved, stop, induction.USUAL_TERMS, induction.AFRESH)
    return start, part


@pytest.mark.parametrize("family", FAMILIES)
def test_best_moves_are_an_equilibrium_with_the_stated_values(family):
    verdicts = Counter(verdict(random_game(random.Random(seed), **FAMILIES[family])) for seed in range(150))
    assert verdicts["solved"] > 90
    assert verdicts["unbounded"] > 5 or "no rewards" in family


@given(st.sampled_from(list(FAMILIES)), st.integers(200, 10**9))
def test_further_seeds(family, seed):
    assert verdict(random_game(random.Random(seed), **FAMILIES[family]))


@pytest.mark.parametrize("by_search", [False, True])
def test_an_equilibrium_is_found_exactly_when_one_exists(by_search, monkeypatch):
    monkeypatch.setattr(induction, "_solve_some", every_part_is_hard)
    monkeypatch.setattr(HardPart, "_iterate", lambda _: False)
    monkeypatch.setattr(HardPart, "_has_few_plans", lambda *_: not by_search)
    verdicts = Counter(verdict(random_ring(random.Random(seed), players=3)) for seed in range(24))
    assert min(verdicts["solved"], verdicts["no equilibrium"]) >= 4


@pytest.mark.parametrize("family", ["one player", "opposed", "three"])
def test_the_path_for_hard_parts_gives_the_same_answers(family, monkeypatch):
    monkeypatch.setattr(induction, "_solve_some", every_part_is_hard)
    assert Counter(verdict(random_game(random.Random(seed), **FAMILIES[family])) for seed in range(60))["solved"] > 35
