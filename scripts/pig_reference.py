"""Work out again the ten-digit values in tests/engine/pig/test_reference.py, without any of the fast solvers.

    python -m scripts.pig_reference            # a few minutes
    python -m scripts.pig_reference --quick    # only textbook.py and small games: a few seconds

Plain Pig for two comes from textbook.py. Other games come from their models through the general solver, and fixed
strategies from the tests' slow twins. The game to 1,000 is `textbook.newton(1000)`, which takes about half an hour.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module

import numpy as np

from engine import game, pig
from engine.pig import textbook
from engine.pig.model import Race, Solitaire

slow = import_module("tests.engine.pig.slow")
PLAIN, TWO_DICE, BIG_PIG = (pig.PRESETS[name].rules for name in ("pig", "two-dice", "big-pig"))
TWISTS = {
    "a minimum of 25": replace(PLAIN, minimum_bank=25),
    "a safe first throw": replace(PLAIN, safe_first_throw=True),
    "a 1 banks half": pig.Rules(100, pig.Die.of_dice(1, any_one=pig.Effect.HALVE)),
    "doubles force": pig.Rules(100, pig.Die.of_dice(2, all_ones=pig.Effect.WIPE, doubles=pig.Effect.FORCE)),
    "a 7 banks half": pig.Rules(100, pig.Die.of_dice(2, any_one=None, sums={7: pig.Effect.HALVE})),
}


def by_model(model: Race) -> tuple[float, ...]:
    return tuple(game.solve(model).value(model.start))


def mean_turns(strategy: pig.Strategy, rules: pig.Rules) -> float:
    return float(np.linalg.inv(np.eye(rules.target) - slow.chain(strategy, rules))[0].sum())


def race_apart(strategy: pig.Strategy, players: int) -> list[float]:
    """Players who ignore each other: a seat wins if it finishes in a round in which nobody has yet."""
    moves = slow.chain(strategy, PLAIN)
    at = np.eye(100)[0]  # the chance of each score
    left = 1.0  # the chance that one player has not finished
    wins = np.zeros(players)
    while left > 1e-16:
        at = at @ moves
        before = left
        left = at.sum()
        wins += [(before - left) * left**seat * before ** (players - 1 - seat) for seat in range(players)]
    return list(wins)


def skunk(turns: int) -> float:
    @cache
    def value(left: int, score: int) -> float:
        return float(slow.best_turn(TWO_DICE, score, lambda after: value(left - 1, after), 60)) if left else score

    return value(turns, 0)


def quick() -> Iterator[tuple[str, object]]:
    for target in (10, 20, 30):
        yield f"first player to {target}", textbook.newton(target)[0, 0]
    chances = textbook.newton(100)
    for scores in [(0, 0), (22, 0), (0, 22), (0, 4)]:
        yield f"the mover at {scores}", chances[scores]
    for threshold in (15, 19, 20, 21, 25):
        yield f"turns, holding at {threshold}", mean_turns(pig.HoldAt(threshold), PLAIN)
    for threshold in (19, 20):
        yield f"turns, always rolling to {threshold}", mean_turns(pig.HoldAt(threshold, stop_at_target=False), PLAIN)
    for players in (2, 3):
        yield f"{players} players who hold at 20", race_apart(pig.HoldAt(20), players)
    one_turn = slow.turn(pig.HoldAt(15), pig.PRESETS["bust-on-6"].rules, (0,))
    yield "one turn at 15, bust on 6", sum(points * chance for points, chance in one_turn.items())
    yield "SKUNK alone", skunk(5)


def long() -> Iterator[tuple[str, object]]:
    yield "100 in one turn", by_model(Solitaire(PLAIN, turns=1))
    for target in (10, 30):
        yield f"three players to {target}", by_model(Race(pig.Rules(target), 3))
    for name, rules in {"Pig": PLAIN, "Two-Dice Pig": TWO_DICE, "Big Pig": BIG_PIG, **TWISTS}.items():
        yield f"{name}: fewest turns", -by_model(Solitaire(rules))[0]
        yield f"{name}: turns, holding at 20", mean_turns(pig.HoldAt(20), rules)
        yield f"{name}: first player", slow.first_player(rules)
    for unfinished in ("draw", "leader"):
        layers = slow.limited(PLAIN, 40, unfinished == "leader")
        yield f"limited turns, {unfinished}", [*(layers[turns][0, 0] for turns in (1, 10, 20, 40)), layers[7][40, 65]]
    yield "best response to holding at 20", slow.response(pig.HoldAt(20), PLAIN)


if __name__ == "__main__":
    for part in [quick] if "--quick" in sys.argv else [quick, long]:
        for name, values in part():
            print(f"{name:45}", *(f"{value:.10f}" for value in np.ravel(values)), flush=True)  # type: ignore[call-overload]
