"""CSV files as spreadsheets save them, and CSV files that are safe to open in one."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InvalidInput, TooLarge, quoted
from .text import decode, require_size

if TYPE_CHECKING:
    import pandas as pd

SEPARATORS = ",;\t|"
OTHERS = "(others)"  # an optional column that gathers those not asked for, one to a line
_HEADER_WITHIN = 30  # lines: titles and notes may come first
_WIDE_LINE = re.compile(r"^[^\n]{30000}", re.MULTILINE)  # a spreadsheet has at most 16,384 columns
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def read_rows(
    data: bytes | str, columns: Sequence[str], optional: Sequence[str] = (), *, most_rows: int = 200_000
) -> list[Row]:
    """The rows under the header that names `columns`, in any order or case. Other columns are ignored.

    A table that is far longer than `most_rows` is refused before any of it is parsed.

    >>> read_rows("My die\\nPoints; Weight\\n\\n2; 0,5", ["weight", "points"])
    [Row(line=4, cells={'weight': '0,5', 'points': '2'})]
    """
    require_size(data)
    if _has_more_lines(data, 2 * most_rows + _HEADER_WITHIN):  # the margin is for comments and repeated headers
        raise _too_long(most_rows)
    text = decode(data)
    if wide := _WIDE_LINE.search(text):
        line = text.count("\n", 0, wide.start()) + 1
        raise InvalidInput(f"Line {line}: this line is too long to be a row of a table.")
    separator, header_line, header = _find_header(text, columns)
    wanted = [*columns, *optional]
    if repeated := [name for name in wanted if header.count(name) > 1]:
        raise InvalidInput(f"Line {header_line}: there are two columns called {repeated[0]}.")
    rows: list[Row] = []
    for line, cells in split_lines(text, separator):
        if line <= header_line or _is_header(cells, header):
            continue
        if cells[0].startswith("#") and not any(cells[1:]):
            continue
        if extra := [cell for cell in cells[len(header) :] if cell]:
            raise InvalidInput(
                f"Line {line}: {quoted(extra[0])} is past the last column. "
                f"Put quotes around a cell that contains {separator!r}."
            )
        if len(rows) == most_rows:
            raise _too_long(most_rows)
        found = dict(zip(header, cells, strict=False))
        found[OTHERS] = "\n".join(cell for name, cell in zip(header, cells, strict=False) if name not in wanted)
        rows.append(Row(line, {name: _unguard(found.get(name, "")) for name in wanted}))
    return rows


def split_lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The line number and trimmed cells of each row that is not blank."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(trimmed := [cell.strip() for cell in cells]):
                yield line, trimmed
            line = reader.line_num + 1
    except csv.Error:
        raise InvalidInput(f"Line {line}: a cell is too long. Is a closing quote missing?") from None


def column_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip(" #:'\"").lower())


@contextmanager
def located(place: str) -> Iterator[None]:
    """Start any complaint with where it arose, such as "Line 4, weight"."""
    try:
        yield
    except InvalidInput as error:
        raise InvalidInput(f"{place}: {error}") from None


def to_csv(frame: pd.DataFrame) -> str:
    """A table whose text no spreadsheet will run as a formula. `read_rows` takes the guard off again."""
    guarded = frame.rename(columns=_guard)
    for place, dtype in enumerate(guarded.dtypes):
        if dtype.kind not in "biuf":
            guarded.isetitem(place, guarded.iloc[:, place].astype(object).map(_guard).to_numpy())
    return guarded.to_csv(index=False, lineterminator="\n")


def _has_more_lines(data: bytes | str, most: int) -> bool:
    """Whether more than `most` lines have a letter or a digit. It looks no further than it must."""
    lines = re.finditer(r"\w[^\r\n]*", data) if isinstance(data, str) else re.finditer(rb"\w[^\r\n]*", data)
    return any(islice(lines, most, None))


def _too_long(most_rows: int) -> TooLarge:
    return TooLarge(f"The table is too long: it can have at most {most_rows:,} rows.")


def _is_header(cells: list[str], header: list[str]) -> bool:
    return len(cells) == len(header) and all(
        column_name(cell) == name for cell, name in zip(cells, header, strict=True)
    )


def _find_header(text: str, columns: Sequence[str]) -> tuple[str, int, list[str]]:
    opening = "\n".join(text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN])
    candidates = [
        (separator, line, [cell and column_name(cell) for cell in cells])
        for separator in SEPARATORS
        for line, cells in split_lines(opening, separator)
    ]
    if not candidates:
        raise InvalidInput("The file is empty.")
    separator, line, header = max(candidates, key=lambda candidate: len(set(columns) & set(candidate[2])))
    if missing := [name for name in columns if name not in header]:
        raise InvalidInput(f"Line {line}: there is no column {missing[0]}. The header needs {', '.join(columns)}.")
    return separator, line, header


def _guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
