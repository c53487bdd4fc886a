"""What a table's cells may say: a move, a total to hold at, or a chance of winning."""

from __future__ import annotations

from contextlib import suppress

import numpy as np

from ....errors import InvalidInput, quoted, require_between
from ....numerics.arrays import Floats
from ....reading.long_spreadsheet import Column
from ....reading.text import parse_number, parse_whole
from ...rules import MAX_TARGET

_MOVES = dict.fromkeys(["roll", "r", "throw"], 1.0) | dict.fromkeys(["hold", "h", "bank", "stop", "stay"], 0.0)
_TIES = ("tie", "either", "both")
_YES_OR_NO = dict.fromkeys(["true", "yes", "y", "t"], 1.0) | dict.fromkeys(["false", "no", "n", "f"], 0.0)
_TO_WIN = ("win", "inf")
_MOST_DECIMALS = 15
_SAMPLE = 2_000


def whole(text: str) -> float:
    """A score or a turn total."""
    return require_between("It", parse_whole(text), 0, 2 * MAX_TARGET)


def move(text: str) -> float:
    """1 rolls and 0 holds, as a tie does."""
    word = text.lower().strip("'\"")
    if word in _TIES:
        return 0.0
    if word in _YES_OR_NO or word.removesuffix(".0") in ("0", "1"):
        raise InvalidInput(
            f"{quoted(text)} could mean roll or hold. Write those words, or call the column roll if 1 or True rolls, "
            "and hold if it holds."
        )
    if word not in _MOVES:
        raise InvalidInput(f"{quoted(text)} is neither roll nor hold.")
    return _MOVES[word]


def rolling(text: str) -> float:
    """A cell of the column "roll"."""
    return _MOVES[text.lower()] if text.lower() in _MOVES else _yes_or_no(text, "roll")


def holding(text: str) -> float:
    """A cell of the column "hold", as the chance of rolling."""
    return _MOVES[text.lower()] if text.lower() in _MOVES else 1 - _yes_or_no(text, "hold")


def chance_of_rolling(text: str) -> float:
    chance = float(parse_number(text))
    if not 0 <= chance <= 1:
        raise InvalidInput(f"{quoted(text)} is not a chance from 0 to 1.")
    return chance


def total_to_hold_at(text: str) -> float:
    return MAX_TARGET if text.lower() in _TO_WIN else whole(text)


def are_chances(column: Column) -> bool:
    """Whether the cells are chances of winning, and not totals or moves. Most chances have a fraction in them."""
    numbers = []
    for cell in column.cells.iloc[:: len(column.cells) // _SAMPLE + 1].dropna().unique():
        with suppress(InvalidInput):
            numbers.append(parse_number(str(cell).replace(",", ".")))
    fractions = [number for number in numbers if number.denominator > 1]
    return bool(fractions) and (max(numbers) <= 1 or 2 * len(fractions) > len(numbers))


def chances_of_winning(column: Column) -> Floats:
    """Percentages need no sign, since no chance is near 100."""
    chances = column.decimals()
    if (is_endless := np.isinf(chances)).any():
        raise InvalidInput(
            f"{column.place(int(np.argmax(is_endless)))}, {column.heading}: a chance cannot be infinite."
        )
    are_percentages = 10 < np.nanmax(chances, initial=0) <= 100
    return chances / 100 if are_percentages else chances


def last_place(chances: Floats) -> float:
    """One unit in the last decimal place that is written. Small chances are left out, since they may have more.

    >>> last_place(np.array([0.531, 0.5, 0.0123]))
    0.001
    """
    sample = chances[chances >= 0.1]
    sample = sample[:: len(sample) // _SAMPLE + 1]
    for decimals in range(1, _MOST_DECIMALS):
        if np.allclose(sample, sample.round(decimals), rtol=0, atol=1e-15):
            return float(f"1e-{decimals}")
    return 10.0**-_MOST_DECIMALS


def _yes_or_no(text: str, name: str) -> float:
    if text.lower() in _YES_OR_NO:
        return _YES_OR_NO[text.lower()]
    if text.removesuffix(".0") in ("0", "1"):
        return float(text)
    raise InvalidInput(
        f"{quoted(text)} does not say whether to {name}. Write 1 or 0. A chance of rolling belongs in a column "
        "roll_probability, and the values of the two moves need both columns, roll and hold."
    )
