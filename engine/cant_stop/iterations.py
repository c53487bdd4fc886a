"""The search for one anchor's value, step by step, so that it can be drawn."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from numbers import Real

import numpy as np

from ..errors import InvalidInput, NotConverged, quoted
from ..frames import Frame, frame_of_rows
from .choices import Choices
from .turn import Component, evaluate_plan, improve_plan

MAX_GUESS = 1000
CLOSE_ENOUGH = 1e-10
_MAX_STEPS = 5_000
_CURVE_POINTS = 41


@dataclass(frozen=True)
class Iterations:
    """An anchor is worth f(x) if its copy, which a bust leads to, is worth x. Its `value` solves f(x) = x.

    `newton` and `plain` hold (x, f(x)) for each guess of the two methods, until x is within 1e-10 of the value.
    `curve` holds (x, f(x)) over a range that spans them.
    """

    value: float
    bust_probability: float  # of the turn, as it is played at the fixed point: the slope of f there
    newton: tuple[tuple[float, float], ...]
    plain: tuple[tuple[float, float], ...]
    curve: tuple[tuple[float, float], ...]

    def frame(self) -> Frame:
        """A row for each `method` and `step`: the `guess`, the `value` that it gives, and the guess's `error`."""
        rows = [
            (method, step, guess, value, abs(guess - self.value))
            for method, steps in (("newton", self.newton), ("plain", self.plain))
            for step, (guess, value) in enumerate(steps)
        ]
        return frame_of_rows(rows, ["method", "step", "guess", "value", "error"])


def trace(choices: Choices, turn: Component, guess: float) -> Iterations:
    """Follow both methods from a first `guess`, on a turn whose stops have been valued."""
    if isinstance(guess, bool) or not isinstance(guess, Real) or not 0 <= guess <= MAX_GUESS:
        raise InvalidInput(f"The guess must be a number from 0 to {MAX_GUESS:,}, not {quoted(guess)}.")

    def f(x: float) -> float:
        return 1 + x - improve_plan(choices, turn, x)[0]

    def tangent(x: float) -> float:
        gain, success = improve_plan(choices, turn, x)
        return evaluate_plan(x, gain, success)

    by_newton = _follow(tangent, float(guess), lambda x, following: abs(following - x) <= CLOSE_ENOUGH / 10)
    value = by_newton[-1]
    by_plain = _follow(f, float(guess), lambda x, _: abs(x - value) <= CLOSE_ENOUGH)
    newton = [(x, f(x)) for x in by_newton[:-1]]
    plain = list(pairwise(by_plain))
    low, high = min(by_newton), max(by_newton)
    margin = max((high - low) / 8, 0.25)
    grid = np.linspace(max(low - margin, 0), high + margin, _CURVE_POINTS).tolist()
    curve = sorted({*newton, *plain, *((x, f(x)) for x in grid)})
    bust = max(1 - improve_plan(choices, turn, value)[1], 0.0)
    return Iterations(value, bust, tuple(newton), tuple(plain), tuple(curve))


def _follow(step: Callable[[float], float], guess: float, is_last: Callable[[float, float], bool]) -> list[float]:
    """The guesses up to the last one, and the one that follows it."""
    guesses = [guess, step(guess)]
    while not is_last(*guesses[-2:]):
        if len(guesses) > _MAX_STEPS:
            raise NotConverged(f"The guesses had not settled after {_MAX_STEPS:,} steps. Start from a nearer guess.")
        guesses.append(step(guesses[-1]))
    return guesses
