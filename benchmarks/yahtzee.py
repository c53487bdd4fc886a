"""Yahtzee against a numpy solver built on keep-to-roll matrix products, one anchor at a time."""

import os
import random
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from unittest.mock import patch

import numba
import numpy as np

from engine import Budget, yahtzee
from engine.dice import throws
from engine.estimate import Estimate
from engine.numerics.arrays import Floats
from engine.numerics.lanes import new_table
from engine.yahtzee import turn
from engine.yahtzee.keeps import FIRST_ROLL, KEEP_COUNT, KEEPS, KEEPS_OF, PLACE, ROLLS
from engine.yahtzee.sheets import SHEETS, UPPER, UPPER_GOAL
from tests.memory import peak_memory

from .harness import Row, as_time, best_time, faster, growth, memory, once, within

RULES = yahtzee.Rules()
BASELINE = "the numpy baseline"
_SAMPLE = 3_000
_LONG = Budget(memory=4e9, seconds=1800)


class MatrixSolver:
    """The baseline. It has the Yahtzee bonus and no jokers, which only makes it quicker."""

    def __init__(self) -> None:
        self.reroll = np.zeros((KEEP_COUNT, len(ROLLS)))
        for place, keep in enumerate(KEEPS):
            for thrown, ways in throws(5 - len(keep)).items():
                self.reroll[place, PLACE[tuple(sorted(keep + thrown))] - FIRST_ROLL] = ways / 6 ** len(thrown)
        self.keeps = np.column_stack([KEEPS_OF, np.arange(FIRST_ROLL, KEEP_COUNT)]).astype(np.intp)
        self.points = np.array([list(map(box.points, ROLLS)) for box in SHEETS["yahtzee"].boxes.values()])
        self.alike = np.array([len(set(roll)) == 1 for roll in ROLLS])

    def value(self, values: Floats, mask: int, scored: int, upper: int) -> float:
        """The points to come at one anchor, given `values[mask, scored, upper]` for those that follow."""
        best = np.zeros(len(ROLLS))
        for box, name in enumerate(yahtzee.BOXES):
            if mask >> box & 1:
                gain, rest = self.points[box], values[mask ^ 1 << box]
                if name in UPPER and upper < UPPER_GOAL:
                    total = np.minimum(upper + gain, UPPER_GOAL)
                    ahead = rest[scored, total] + RULES.upper_bonus * (total == UPPER_GOAL)
                else:
                    ahead = rest[self.alike.astype(int) if name == "yahtzee" else scored, upper]
                best = np.maximum(best, gain + ahead)
        best += 100 * scored * self.alike
        for _ in range(2):
            best = (self.reroll @ best)[self.keeps].max(axis=1)
        return float(self.reroll[0] @ best)


@cache
def baseline_seconds() -> float:
    """Time a sample of the anchors, check its answers, and scale up to them all."""
    anchors = yahtzee.solve(yahtzee.Rules(joker="none")).frame()
    masks = anchors[list(yahtzee.BOXES)].to_numpy() @ (1 << np.arange(len(yahtzee.BOXES)))
    places = np.column_stack([masks, anchors.yahtzee_scored, anchors.upper])
    values = np.zeros((masks.max() + 1, 2, UPPER_GOAL + 1))
    values[tuple(places.T)] = anchors.to_come
    unfinished, solver = places[masks > 0], MatrixSolver()
    sample = unfinished[random.Random(1).sample(range(len(unfinished)), _SAMPLE)]

    def solve_sample() -> list[float]:
        return [solver.value(values, *place) for place in sample.tolist()]

    np.testing.assert_allclose(solve_sample(), values[tuple(sample.T)], rtol=1e-10)
    return best_time(solve_sample, repeats=2) * len(unfinished) / _SAMPLE


def run() -> Iterator[Row]:
    solitaire = partial(yahtzee.solve, RULES)
    yield faster("Solitaire", best_time(solitaire), BASELINE, baseline_seconds(), 50)
    yield Row("Solitaire on one core", as_time(best_time(partial(solitaire, budget=Budget(threads=1)))))
    yield memory("Solitaire", peak_memory(solitaire), 50e6)
    yatzy = partial(yahtzee.solve, yahtzee.Rules(sheet="yatzy"))
    yield within("Yatzy, solitaire", best_time(yatzy), "Yahtzee", best_time(solitaire), 4)
    yield memory("Yatzy, solitaire", peak_memory(yatzy), 50e6)
    yield _vectorised()
    advise = partial(solitaire().advise, yahtzee.Card(), "66421", 2)
    yield Row("Advice for one roll on a new card", as_time(best_time(advise)))

    yahtzee.score_distribution(RULES, yahtzee.Card(["chance", "ones"]))
    scores = partial(yahtzee.score_distribution, RULES)
    yield within("Distribution from a new card", once(_uncached(scores)), BASELINE, baseline_seconds(), 0.5)
    yield memory("Distribution from a new card", peak_memory(_uncached(scores)), 300e6)

    with _empty_cache():
        yield Row("Distribution from a new card, cached", as_time(best_time(scores)))
        six = yahtzee.Card([*UPPER[2:], "chance", "three_of_a_kind"], upper=9, yahtzee_scored=True, score=180)
        beat = partial(yahtzee.solve_beat, RULES, six)
        yield Row("Beat the optimal player, six open boxes", as_time(best_time(beat, repeats=2)))
        nine = yahtzee.Card([*UPPER[1:], *yahtzee.BOXES[6:9], "chance"], upper=3, yahtzee_scored=True, score=123)
        larger = partial(yahtzee.solve_beat, RULES, nine)
        yield growth("beat the optimal player, six to nine open boxes", beat, larger)

    three = yahtzee.Card(UPPER[3:], upper=30, yahtzee_scored=True, score=200)
    four = yahtzee.Card(UPPER[2:], upper=15, yahtzee_scored=True, score=200)
    duels = [partial(yahtzee.solve_duel, RULES, card, card) for card in (three, four)]
    yield growth("two players, three to four open boxes each", *duels)


def run_long() -> Iterator[Row]:
    job, games = "Beat the optimal player from a new card", 2_000_000
    beat = partial(yahtzee.solve_beat, RULES, budget=Budget(memory=300e6))
    yield memory(job, peak_memory(_uncached(beat)), 300e6)
    with _empty_cache():
        yield within(job, once(beat), BASELINE, baseline_seconds(), 10)
        solution = beat()
    mine, theirs = (
        yahtzee.simulate(player, yahtzee.Card(), games=games, seed=seed, budget=_LONG)
        for player, seed in ((solution, 1), (yahtzee.solve(RULES), 2))
    )
    wins = Estimate.of((mine > theirs) + (mine == theirs) / 2, seed=1)
    measured = f"{solution.win_probability:.6f} exact, {wins.mean:.5f} ± {wins.margin:.5f} in {games:,} games"
    agrees = abs(wins.mean - solution.win_probability) < 3 * wins.error
    yield Row(f"{job}: chance", measured, "within 3 standard errors", agrees)


def _vectorised() -> Row:
    """Compile the lattice walks afresh, since numba keeps no listing of a cached kernel, and count their arithmetic."""
    listing = ""
    for walk in (turn.average, turn.choose):
        compiled = numba.njit(walk.py_func)  # type: ignore[union-attr, attr-defined, unused-ignore]
        compiled(new_table(KEEP_COUNT))
        listing += compiled.inspect_llvm(compiled.signatures[0])
    arithmetic = [
        line for line in listing.splitlines() if any(f"= {name} " in line for name in ("fadd", "fmul", "fcmp"))
    ]
    vectors = sum(" x double>" in line for line in arithmetic)
    measured = f"{vectors} of {len(arithmetic)} floating-point instructions"
    return Row("Inner loops on vectors", measured, "all", 0 < vectors == len(arithmetic))


@contextmanager
def _empty_cache() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, ROLLORHOLD_CACHE=folder):
        yield


def _uncached(job: Callable[[], object]) -> Callable[[], object]:
    return _empty_cache()(job)
