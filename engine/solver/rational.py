"""Exact fractions: reading a game's numbers as fractions, and solving linear equations without rounding."""

import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from heapq import heapify, heappop, heappush
from numbers import Rational
from typing import Any

Vector = list[Any]
"""A fraction for each player. Only a value without a bound is a float: infinite, or NaN."""

_ROUNDING = 1e-15  # relative: a few steps of floating point, as in 1 - 0.99
_TYPED_DIGITS = 12


def as_fraction(number: Any) -> Fraction:
    """A float becomes the decimal that was typed, or else the simplest fraction that it is a rounding of.

    >>> [str(as_fraction(number)) for number in (0.1, 1 / 6, 1 - 0.99, 6**-10, Fraction(1, 10**30))]
    ['1/10', '1/6', '1/100', '1/60466176', '1/1000000000000000000000000000000']
    """
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    return Fraction(number) if isinstance(number, Decimal) else _meant_by(float(number))


@lru_cache(maxsize=1024)
def _meant_by(number: float) -> Fraction:
    typed = Decimal(repr(number)).normalize()
    if len(typed.as_tuple().digits) <= _TYPED_DIGITS:
        return Fraction(typed)
    if number.is_integer():
        return Fraction(number)
    largest_denominator = 10
    while True:
        near = Fraction(number).limit_denominator(largest_denominator)
        if math.isclose(near, number, rel_tol=_ROUNDING):
            return near
        largest_denominator *= 10


def plus_share(total: Vector, share: Fraction, values: Sequence[Any]) -> Vector:
    return [own + share * value for own, value in zip(total, values, strict=True)]


def solve_equations(
    rows: list[dict[int, Fraction]],
    constants: list[Vector],
    at_closed: Callable[[int], Vector],
    after_step: Callable[[Vector], object],
) -> list[Vector]:
    """Solve x[i] = constants[i] + the sum of rows[i][j] * x[j] by Gaussian elimination, overwriting both lists.

    Each equation in turn is rewritten to mention only later unknowns, and then they are solved from the last back.
    An equation that comes down to x[i] = x[i] + ... is a loop that is never left, and `at_closed(i)` gives its x.
    `after_step` sees each new vector, and may raise to stop the work.
    """
    for unknown, row in enumerate(rows):
        earlier = [other for other in row if other < unknown]
        heapify(earlier)
        while earlier:
            replaced = heappop(earlier)
            share = row.pop(replaced)
            constants[unknown] = plus_share(constants[unknown], share, constants[replaced])
            for other, chance in rows[replaced].items():
                if other < unknown and other not in row:
                    heappush(earlier, other)
                row[other] = row.get(other, 0) + share * chance
            after_step(constants[unknown])
        if moving_on := 1 - row.pop(unknown, Fraction(0)):
            rows[unknown] = {other: chance / moving_on for other, chance in row.items()}
            constants[unknown] = [value / moving_on for value in constants[unknown]]
        else:
            constants[unknown] = at_closed(unknown)
    for unknown in reversed(range(len(rows))):
        for other, chance in rows[unknown].items():
            constants[unknown] = plus_share(constants[unknown], chance, constants[other])
        after_step(constants[unknown])
    return constants
