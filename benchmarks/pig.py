"""Pig's solvers, beside plain value iteration, a numpy simulation, OpenSpiel and icepool."""

import importlib.util
import sys
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numba
import numpy as np

from engine import Budget, pig
from scripts.pig_reference import TWISTS
from tests.memory import peak_memory

from . import harness
from .harness import Row, best_time, once

BASELINE = "value iteration"
HOLD_AT_20 = pig.HoldAt(20)
ADD, BUST, WIPE, HALVE, FORCE = range(5)


@numba.njit  # type: ignore[untyped-decorator]
def value_iteration(target: int) -> float:
    """The baseline: plain in-place sweeps over (score, opponent, turn total) until nothing moves by 1e-12."""
    wins = np.zeros((target, target, target + 6))
    for score in range(target):
        wins[score, :, target - score :] = 1
    change = 1.0
    while change >= 1e-12:
        change = 0.0
        for score in range(target):
            for other in range(target):
                for total in range(target - score):
                    roll = 1 - wins[other, score, 0]
                    for face in range(2, 7):
                        roll += wins[score, other, total + face]
                    best = max(roll / 6, 1 - wins[other, score + total, 0]) if total else roll / 6
                    change = max(change, abs(best - wins[score, other, total]))
                    wins[score, other, total] = best
    return float(wins[0, 0, 0])


@numba.njit  # type: ignore[untyped-decorator]
def twisted_value_iteration(target: int, outcomes: Any, chances: Any, minimum: int, is_safe: bool) -> float:
    """The same baseline for any die. An outcome is (points, effect), with the effects numbered as in `pig.Effect`."""
    forces = (outcomes[:, 1] == FORCE).any()
    halves = (outcomes[:, 1] == HALVE).any()
    wins = np.ones((target, target, max(2 * target, minimum) + 1))  # with a choice
    rolls = wins.copy()  # when a throw is compulsory
    wins[:, :, 0] = 0
    change = 1.0
    while change >= 1e-12:
        change = 0.0
        for score in range(target):
            room = target - score
            top = max(2 * room if forces and halves else room, minimum)
            for other in range(target):
                for total in range(top + 1 if forces else top):  # a forced throw is made even from the top
                    roll = 0.0
                    counted = 0.0
                    for index in range(len(chances)):
                        points = outcomes[index, 0]
                        effect = outcomes[index, 1]
                        if effect == ADD:
                            worth = wins[score, other, total + points] if total + points < top else 1.0
                        elif effect == FORCE:
                            worth = rolls[score, other, min(total + points, top)]
                        elif is_safe and total == 0:
                            continue
                        else:
                            banked = total // 2 if effect == HALVE else points
                            after = 0 if effect == WIPE else score + banked
                            worth = 1 - wins[other, after, 0] if after < target else 1.0
                        roll += chances[index] * worth
                        counted += chances[index]
                    best = roll / counted
                    rolls[score, other, total] = best
                    if total >= max(minimum, 1):
                        best = max(best, 1 - wins[other, score + total, 0] if total < room else 1.0)
                    change = max(change, abs(best - wins[score, other, total]))
                    wins[score, other, total] = best
    return float(wins[0, 0, 0])


def twisted_baseline(rules: pig.Rules) -> float:
    outcomes = np.array([(each.points, list(pig.Effect).index(each.effect)) for each in rules.die.outcomes])
    chances = np.array([float(each.weight) for each in rules.die.outcomes])
    return float(twisted_value_iteration(rules.target, outcomes, chances, rules.minimum_bank, rules.safe_first_throw))


@cache
def baseline_seconds() -> float:
    _agree(value_iteration(100), pig.solve_race().chances()[0])
    return best_time(lambda: value_iteration(100), repeats=3)


@cache
def open_spiel_seconds(target: int) -> float | None:
    if not all(map(importlib.util.find_spec, ("pyspiel", "cvxpy"))):  # its value iteration imports cvxpy
        return None
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration as solve

    game = pyspiel.load_game("pig", {"winscore": target, "horizon": 10**9})
    values: dict[str, float] = {}
    sys.setrecursionlimit(100_000)  # it explores the game by recursion
    seconds = once(lambda: values.update(solve(game, -1, 1e-12, cyclic_game=True)))
    _agree((values[str(game.new_initial_state())] + 1) / 2, pig.solve_race(pig.Rules(target)).chances()[0])
    return seconds


def numpy_simulation(games: int) -> float:
    """Hold at 20, with one vectorised throw for all the games that are still going."""
    random = np.random.default_rng(1)
    turns = 0
    score = np.zeros(games, np.int16)
    total = np.zeros(games, np.int16)
    while len(score):
        face = random.integers(1, 7, len(score), dtype=np.int16)
        total = np.where(face == 1, 0, total + face)
        ends = (face == 1) | (total >= 20) | (score + total >= 100)
        turns += int(ends.sum())
        score = np.where(ends, score + total, score)
        total = np.where(ends, 0, total)
        going = score < 100
        score = score[going]
        total = total[going]
    return turns / games


def icepool_turns(turns: int) -> float:
    """The mean, from the distribution over as many turns as the engine's table has."""
    import icepool

    busted = -1  # in place of a turn total

    @cache
    def turn(holds_at: int) -> Any:
        def throw(total: int, face: int) -> int:
            if total == busted or total >= holds_at:
                return total
            return busted if face == 1 else total + face

        return icepool.Die([0]).map(throw, icepool.d6, repeat=holds_at // 2 + 1).clip(0, None).simplify()

    scores = icepool.Die([0])
    mean = 0.0
    for _ in range(turns):
        mean += float(scores.probability("<", 100))
        scores = scores.map(lambda score: 100 if score >= 100 else score + turn(min(20, 100 - score)))
    return mean


def what_if() -> Iterator[Row]:
    every_twist = pig.Die.of_dice(2, any_one=pig.Effect.HALVE, doubles=pig.Effect.FORCE)
    together = pig.Rules(100, every_twist, minimum_bank=25, safe_first_throw=True)
    twisted_baseline(pig.Rules(2))  # compiles
    for name, rules in (TWISTS | {"all four twists": together}).items():
        ours = best_time(partial(pig.solve_race, rules), 10)
        chance = pig.solve_race(rules).chances()[0]
        baseline = once(partial(_check_twisted_baseline, rules, chance))
        yield harness.faster(f"Two players to 100, {name}", ours, BASELINE, baseline, 20)
    targets = pig.variations(pig.Rules(), "target", range(1, 101))
    sweep = best_time(lambda: pig.sweep(targets))
    yield harness.within("A sweep of all targets to 100", sweep, f"{BASELINE} to 100", baseline_seconds(), 1)


def run() -> Iterator[Row]:
    baseline = baseline_seconds()
    yield harness.faster("Two players to 100", best_time(pig.solve_race, 30), BASELINE, baseline, 100)
    if peer := open_spiel_seconds(30):
        ours = best_time(lambda: pig.solve_race(pig.Rules(30)), 30)
        yield harness.faster("Two players to 30", ours, "OpenSpiel", peer, 10_000)
    else:
        yield harness.skipped("Two players to 30", "open_spiel with cvxpy")
    yield from what_if()
    yield harness.within("Three players to 100", best_time(lambda: pig.solve_race(players=3)), BASELINE, baseline, 1)
    yield harness.memory("Three players to 100", peak_memory(lambda: pig.solve_race(players=3)), 50e6)

    def simulate(games: int) -> object:
        return pig.simulate(HOLD_AT_20, games=games)

    vectorised = best_time(lambda: numpy_simulation(10**6), 2)
    yield harness.faster("A million games", best_time(lambda: simulate(10**6), 10), "numpy", vectorised, 20)
    exact = pig.turns_to_target(HOLD_AT_20)
    if importlib.util.find_spec("icepool"):
        peer = once(lambda: _agree(icepool_turns(len(exact.values)), exact.mean))
        yield harness.faster(
            "Distribution of turns", best_time(lambda: pig.turns_to_target(HOLD_AT_20), 30), "icepool", peer, 500
        )
    else:
        yield harness.skipped("Distribution of turns", "icepool")
    one = best_time(lambda: simulate(100_000), 30)
    yield harness.faster("All 100 thresholds", best_time(pig.threshold_averages, 30), "100,000 games of one", one, 1)

    field = [pig.solve_race(), pig.solve_solitaire(), *map(pig.HoldAt, range(16, 28)), *map(pig.HoldAfter, range(3, 7))]
    field += [pig.KeepPace(base=base, per=per) for base in range(19, 25) for per in (6, 8)]
    yield harness.within(
        f"Round robin of {len(field)}", best_time(lambda: pig.round_robin(field), 2), BASELINE, baseline, 5
    )
    yield harness.growth("two players to 100, and to 1,000", pig.solve_race, lambda: pig.solve_race(pig.Rules(1000)))
    yield harness.growth("1 million games, and 10 million", lambda: simulate(10**6), lambda: simulate(10**7))


def run_long() -> Iterator[Row]:
    def solve() -> object:
        return pig.solve_race(players=4, budget=Budget(memory=4e9))

    yield harness.within("Four players to 100", once(solve), BASELINE, baseline_seconds(), 250)
    yield harness.memory("Four players to 100", peak_memory(solve), 4e9)


def _check_twisted_baseline(rules: pig.Rules, ours: float) -> None:
    _agree(twisted_baseline(rules), ours)


def _agree(theirs: float, ours: float) -> None:
    if abs(theirs - ours) > 1e-9:
        raise AssertionError(f"The peer gives {theirs}, but the engine gives {ours}.")
