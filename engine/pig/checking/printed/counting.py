"""Turn the chosen candidate into results and their counts, checking each number."""

import re

import numpy as np

from ....errors import InvalidInput, quoted
from ....numerics.arrays import Floats, Ints
from ..tally import MAX_GAMES, MAX_RESULT, Tally
from .blocks import Column
from .candidates import Candidate
from .scanning import RANGE, Scan
from .vocabulary import Role


def without_remarks(column: Column, scan: Scan) -> Column:
    """A list without the number of games before or after it, or its mean after it, printed with no label."""
    positions, values = column.positions, column.values

    def is_alone(position: int) -> bool:
        line = scan.line_of(position)
        return bool(scan.line_ends[line - 1] - (scan.line_ends[line - 2] if line > 1 else 0) == 1)

    if column.block.in_sentence or column.block.header or len(values) < 4 or not np.isfinite(values).all():
        return column
    for mean_at, rest in ((-1, slice(0, -1)), (-1, slice(1, -1))):
        unit = 10.0 ** -int(scan.decimals[positions[mean_at]])
        if values[mean_at] % 1 and is_alone(positions[mean_at]) and abs(values[rest].mean() - values[-1]) <= unit:
            positions, values = positions[:-1], values[:-1]
            break
    for count_at, rest in ((0, slice(1, None)), (-1, slice(0, -1))):
        if values[count_at] == len(values) - 1 > 2 * values[rest].max() > 4 and is_alone(positions[count_at]):
            positions, values = positions[rest], values[rest]
    return Column(column.block, positions, values, column.place, column.gap)


def results_of(candidate: Candidate, scan: Scan, statistic: str) -> Ints:
    """The candidate's results, with a win by the first player as 1."""
    if not (column := candidate.results):
        return np.arange(candidate.size)
    _require_numbers(column, scan, "result")
    values = column.values
    _refuse(scan.is_percent[column.positions], column, scan, "{} is a percentage, not the result of a game.")
    _refuse(values != np.floor(values), column, scan, "{} is not a whole number.")
    _refuse(values > MAX_RESULT, column, scan, "{} is too large to be a result.")
    if statistic == "turns" and not candidate.weights and len(values) > 1 and values[0] == 0 < values[1:].min() - 1:
        _refuse(values == 0, column, scan, "this 0 may be the name of a column. If it is, delete it.")
    if statistic != "win_rate":
        return values.astype(np.int64)
    if values.min() >= 1 and values.max() <= 2:  # the winner's number
        return np.where(values == 1, 1, 0)
    _refuse(values > 1, column, scan, "{} is neither 1, for a win by the first player, nor 0.")
    return values.astype(np.int64)


def has_shares(weights: Column, scan: Scan, games: int | None) -> bool:
    """Whole numbers are counts, unless they are called percentages or add up to 100 where there are more games."""
    total = weights.values.sum()
    if not weights.is_whole or scan.is_percent[weights.positions].any():
        return True
    if weights.role is Role.SHARE or re.search(r"\bpercent", weights.block.context):
        return bool(total < 110)
    return weights.is_unnamed and games is not None and games > 150 and bool(97 <= total <= 103)


def tally_of_counts(results: Ints, candidate: Candidate, scan: Scan) -> Tally:
    weights = _checked_weights(results, candidate, scan)
    decimals = scan.decimals[weights.positions]
    if (decimals == 0).any():
        _refuse(decimals == 3, weights, scan, "the point here could mark thousands or decimals. Leave it out.")
    if not 1 <= weights.values.sum() <= MAX_GAMES:
        raise InvalidInput(
            f"Line {scan.line_of(weights.positions[0])}: the counts must add up to from 1 to a trillion."
        )
    return Tally.of_counts(results, weights.values.astype(np.int64))


def shares_of(results: Ints, candidate: Candidate, scan: Scan) -> tuple[Floats, Floats]:
    """Each share out of 1, and the worth of its last digit.

    Python prints 0.1000 as 0.1, so a share is taken to be as precise as the others: to as many decimals, or to as
    many significant digits, whichever is the coarser.
    """
    weights = _checked_weights(results, candidate, scan)
    values, decimals = weights.values, scan.decimals[weights.positions].astype(float)
    scale = 100 if scan.is_percent[weights.positions].any() or values.sum() > 10 else 1
    magnitudes = np.floor(np.log10(np.where(values > 0, values, 1e-99)))
    units = 10 ** np.maximum(-decimals.max(), magnitudes - (magnitudes + decimals).max())
    shares, units = values / scale, np.maximum(units / scale, 1e-15)
    if not shares.sum() - units.sum() / 2 - 1e-9 <= 1 <= shares.sum() + units.sum() + 1e-9 or shares.sum() < 0.75:
        line = scan.line_of(weights.positions[-1])
        cause = "Is the table cut short?" if shares.sum() < 1 else "Are they all shares, or counts without points?"
        raise InvalidInput(f"Line {line}: the shares add up to {100 * shares.sum():.6g}%, not to 100%. {cause}")
    return shares, units


def could_be_out_of(shares: Floats, units: Floats, games: int) -> bool:
    """Whether each share is a whole number of these games, to within its last digit."""
    return bool((np.abs(shares * games - np.round(shares * games)) <= units * games + 1e-6).all())


def _checked_weights(results: Ints, candidate: Candidate, scan: Scan) -> Column:
    weights = candidate.columns[-1]
    _require_numbers(weights, scan, "count")
    _refuse(weights.values > MAX_GAMES, weights, scan, "{} is too large to be a count.")
    is_repeat = np.ones(len(results), dtype=bool)
    is_repeat[np.unique(results, return_index=True)[1]] = False
    _refuse(is_repeat, candidate.columns[0], scan, "{} is counted a second time. Are there two tables?")
    return weights


def _require_numbers(column: Column, scan: Scan, noun: str) -> None:
    _refuse(np.isnan(column.values), column, scan, f"a {noun} is missing.")
    _refuse(column.values == RANGE, column, scan, "this row groups several results. Give each its own row.")
    _refuse(column.values < 0, column, scan, f"{{}} is negative, so it is not a {noun}.")


def _refuse(is_wrong: np.ndarray, column: Column, scan: Scan, complaint: str) -> None:
    if is_wrong.any():
        first = int(is_wrong.argmax())
        shown = quoted(f"{column.values[first]:.12g}")
        raise InvalidInput(f"Line {scan.line_of(column.positions[first])}: {complaint.format(shown)}")
