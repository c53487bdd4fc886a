"""Put each row of a table in its place in an array, by its scores and its turn total."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....errors import InvalidInput, TooLarge, quoted
from ....numerics.arrays import Floats, Ints
from ....reading.long_spreadsheet import Column
from . import cells
from .headings import scores_in

MAX_CELLS = 10_000_000  # every pair of scores and turn total, to a target of 215


class Span(NamedTuple):
    """For each row, the first and the last of the scores, or of the turn totals, that it is for."""

    first: Ints
    last: Ints


@dataclass(frozen=True)
class Positions:
    """Each cell of an array that the table fills, as a flat index, and the row that fills it."""

    shape: tuple[int, ...]
    places: Ints
    rows: Ints

    def array_of(self, by_row: Floats, dtype: type = np.float64) -> Floats:
        array: Floats = np.full(self.shape, np.nan, dtype)
        array.flat[self.places] = by_row[self.rows]
        return array


def position_in_words(scores: Sequence[int], turn_total: int | None = None) -> str:
    """
    >>> position_in_words((41, 49), 27)
    'score 41, opponent 49, turn total 27'
    """
    parts = [f"score {scores[0]:,}", *(f"opponent {score:,}" for score in scores[1:])]
    if turn_total is not None:
        parts.append(f"turn total {turn_total:,}")
    return ", ".join(parts)


def span_of(first: Column, last: Column | None = None) -> Span:
    lows = _filled(first, first.parsed(cells.whole))
    return Span(lows, lows) if last is None else _forwards(first, lows, _filled(last, last.parsed(cells.whole)))


def blocks_of(column: Column) -> tuple[Span, int]:
    """Scores that each stand for a block, as 0, 10, 20 or 0–9, 10–19 do. Returns them in steps, and the step."""

    def end(which: int, text: str) -> float:
        scores = scores_in(text) or (cells.whole(text), None)
        return np.nan if (score := scores[which]) is None else score

    lows = _filled(column, column.parsed(lambda text: end(0, text)))
    highs = column.parsed(lambda text: end(1, text))
    edges = np.concatenate([lows, highs[~np.isnan(highs)] + 1]).astype(np.int64)
    step = max(int(np.gcd.reduce(edges)), 1)
    lasts = np.where(np.isnan(highs), lows, highs).astype(np.int64)
    return _forwards(column, lows // step, lasts // step), step


def positions_of(spans: Sequence[Span], steps: Sequence[int], players: int, column: Column) -> Positions:
    """Refuse a position that is there twice. The `column` is any that can name the rows."""
    shape = tuple(int(span.last.max()) + 1 for span in spans)
    counts = np.prod([span.last - span.first + 1 for span in spans], axis=0, dtype=float)
    if max(math.prod(shape), counts.sum()) > MAX_CELLS:
        sizes = " × ".join(f"{size:,}" for size in shape)
        raise TooLarge(f"The table spans {sizes} positions, and the limit is {MAX_CELLS:,}. Is a number mistyped?")

    rows = np.arange(len(counts))
    places = np.zeros_like(rows)
    for span, size in zip(spans, shape, strict=True):
        places = places * size + span.first[rows]
        lengths = (span.last - span.first + 1)[rows]
        if lengths.max() > 1:  # a row that covers several is repeated for each
            onward = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
            places = np.repeat(places, lengths) + onward
            rows = np.repeat(rows, lengths)

    is_filled = np.zeros(math.prod(shape), dtype=bool)
    is_filled[places] = True
    if np.count_nonzero(is_filled) < len(places):
        twice = int(np.argmax(np.bincount(places) > 1))
        first, second = rows[places == twice][:2]
        where = [int(index) * step for index, step in zip(np.unravel_index(twice, shape), steps, strict=True)]
        position = position_in_words(where[:players], *where[players:])
        raise InvalidInput(f"{column.place(second)} repeats {position}, from {column.place(first).lower()}.")
    return Positions(shape, places, rows)


def _filled(column: Column, numbers: Floats) -> Ints:
    if (is_blank := np.isnan(numbers)).any():
        raise InvalidInput(f"{column.place(int(np.argmax(is_blank)))}: the {column.heading} is missing.")
    return numbers.astype(np.int64)


def _forwards(column: Column, first: Ints, last: Ints) -> Span:
    if (is_backwards := last < first).any():
        row = int(np.argmax(is_backwards))
        raise InvalidInput(f"{column.place(row)}: the range from {quoted(str(column.cells.iloc[row]))} runs backwards.")
    return Span(first, last)
