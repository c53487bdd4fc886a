"""Check each number of the chosen candidate, and turn its counts or shares into a tally."""

from decimal import Decimal

import numpy as np

from ....errors import InvalidInput, quoted
from ....numerics.arrays import Floats, Ints
from ..tally import MAX_GAMES, MAX_RESULT
from .candidates import Candidate
from .columns import Column

_MOST_DISTINCT = 100_000


def results_of(candidate: Candidate) -> Ints:
    column = candidate.results
    _require_numbers(column, "result")
    _refuse(column.values % 1 != 0, column, "{} is not a whole number.")
    _refuse(column.values > MAX_RESULT, column, "{} is too large to be a result.")
    if candidate.weights:
        _require_numbers(candidate.weights, "count")
        is_repeat = np.ones(len(column), dtype=bool)
        is_repeat[np.unique(column.values, return_index=True)[1]] = False
        _refuse(is_repeat, column, "{} is counted a second time. Are there two tables?")
    if len(column) > _MOST_DISTINCT and len(np.unique(column.values)) > _MOST_DISTINCT:
        raise InvalidInput(f"Line {candidate.line:,}: these numbers are too varied to be the results of games.")
    return column.values.astype(np.int64)


def counts_of(weights: Column) -> Ints:
    digits = weights.printout.digits(weights.positions)
    if not all("." in count for count in digits):
        has_point = np.array([count[-4:-3] == "." for count in digits])
        _refuse(has_point, weights, "the point here could mark thousands or decimals. Leave it out.")
    if not 1 <= weights.values.sum() <= MAX_GAMES:
        raise InvalidInput(f"Line {weights.lines[0]:,}: the counts must add up to from 1 to a trillion.")
    return weights.values.astype(np.int64)


def shares_of(weights: Column) -> tuple[Floats, Floats]:
    """Each share out of 1, and the worth of its last digit.

    Python prints 0.1000 as 0.1, so a share is taken to be as precise as the others: to as many decimals, or to as
    many significant digits, whichever is the coarser.
    """
    values = weights.values
    exponents = [int(Decimal(share).as_tuple().exponent) for share in weights.printout.digits(weights.positions)]
    decimals = -np.clip(np.array(exponents, dtype=float), -20, 20)
    scale = 100 if weights.place.is_percent or values.sum() > 10 else 1
    magnitudes = np.floor(np.log10(np.where(values > 0, values, 1e-99)))
    units = 10 ** np.maximum(-decimals.max(), magnitudes - (magnitudes + decimals).max())
    shares = values / scale
    units = np.maximum(units / scale, 1e-15)
    total = shares.sum()
    if not total - units.sum() / 2 - 1e-9 <= 1 <= total + units.sum() + 1e-9 or total < 0.75:
        cause = "Is the table cut short?" if total < 1 else "Are they all shares, or counts without points?"
        raise InvalidInput(f"Line {weights.lines[-1]:,}: the shares add up to {100 * total:.6g}%, not to 100%. {cause}")
    return shares, units


def could_be_out_of(shares: Floats, units: Floats, games: int) -> bool:
    """Whether each share is a whole number of these games, to within its last digit."""
    return bool((np.abs(shares * games - np.round(shares * games)) <= units * games + 1e-6).all())


def _require_numbers(column: Column, noun: str) -> None:
    _refuse(np.isnan(column.values), column, f"a {noun} is missing.")
    _refuse(column.values < 0, column, f"{{}} is negative, so it is not a {noun}.")
    _refuse(column.values > MAX_GAMES, column, f"{{}} is too large to be a {noun}.")


def _refuse(is_wrong: np.ndarray, column: Column, complaint: str) -> None:
    if is_wrong.any():
        first = int(is_wrong.argmax())
        shown = quoted(f"{column.values[first]:.12g}")
        raise InvalidInput(f"Line {column.lines[first]:,}: {complaint.format(shown)}")
