"""Tables as spreadsheets save them, and CSV files that are safe to open in one."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ..errors import InvalidInput, TooLarge, quoted
from ..frames import Frame
from . import markdown
from .text import decode, require_size

SEPARATORS = ",;\t|"
OTHERS = "(others)"  # an optional column that gathers those not asked for, one to a line
_HEADER_WITHIN = 30  # lines: titles and notes may come first
_WIDE_LINE = re.compile(r"^[^\n]{30000}", re.MULTILINE)  # a spreadsheet has at most 16,384 columns
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


@dataclass(frozen=True)
class Spreadsheet:
    """A table whose header has been found. `headings` are that line's cells, in lower case."""

    text: str
    separator: str
    header_line: int
    headings: list[str]

    @cached_property
    def header(self) -> list[str]:
        """The columns' names, with underscores between their words."""
        return [_name_of(heading) for heading in self.headings]

    def column(self, name: str, *other_names: str) -> str:
        """What this table calls a column. That is `name`, unless only one of the `other_names` is there."""
        found = [other for other in other_names if other in self.header]
        if name in self.header or not found:
            return name
        if len(found) > 1:
            raise InvalidInput(
                f"Line {self.header_line}: {found[0]} and {found[1]} could each be the {name}. "
                f"Call the one that counts {name}."
            )
        return found[0]

    def rows(self, columns: Sequence[str], optional: Sequence[str] = (), *, most_rows: int) -> list[Row]:
        """The cells of these columns in each row. More than `most_rows` are refused before any row is kept."""
        wanted = [*columns, *optional]
        if missing := [name for name in columns if name not in self.header]:
            raise InvalidInput(
                f"Line {self.header_line}: there is no column {missing[0]}. The header needs {', '.join(columns)}."
            )
        if repeated := [name for name in wanted if self.header.count(name) > 1]:
            raise InvalidInput(f"Line {self.header_line}: there are two columns called {repeated[0]}.")
        if self.text.count("\n") > most_rows and any(islice(self._body(), most_rows, None)):
            raise _too_long(most_rows)
        return [self._row(line, cells, wanted) for line, cells in self._body()]

    def _body(self) -> Iterator[tuple[int, list[str]]]:
        """The lines under the header, without comments or repeats of the header."""
        for line, cells in split_lines(self.text, self.separator):
            is_comment = cells[0].startswith("#") and not any(cells[1:])
            is_header = cells[0].lower() == self.headings[0] and [cell.lower() for cell in cells] == self.headings
            if line > self.header_line and not is_comment and not is_header:
                yield line, cells

    def _row(self, line: int, cells: list[str], wanted: Sequence[str]) -> Row:
        if extra := [cell for cell in cells[len(self.header) :] if cell]:
            raise InvalidInput(
                f"Line {line}: {quoted(extra[0])} is past the last column. "
                f"Put quotes around a cell that contains {self.separator!r}."
            )
        named = list(zip(self.header, cells, strict=False))
        found = dict(named)
        if OTHERS in wanted:
            found[OTHERS] = "\n".join(cell for name, cell in named if name not in wanted)
        return Row(line, {name: _unguard(found.get(name, "")) for name in wanted})


def open_spreadsheet(data: bytes | str, known: Collection[str], *, most_rows: int) -> Spreadsheet:
    """Find the header: the line, near the top, that has the most `known` names of columns.

    A table that is far longer than `most_rows` is refused before it is even decoded.

    >>> sheet = open_spreadsheet("My die\\nPoints; Weight\\n\\n2; 0,5", ["weight", "points"], most_rows=10)
    >>> sheet.rows(["weight", "points"], most_rows=10)
    [Row(line=4, cells={'weight': '0,5', 'points': '2'})]
    """
    require_size(data)
    if _has_more_lines(data, 2 * most_rows + _HEADER_WITHIN):  # the margin is for comments and repeated headers
        raise _too_long(most_rows)
    text = decode(data)
    if wide := _WIDE_LINE.search(text):
        line = text.count("\n", 0, wide.start()) + 1
        raise InvalidInput(f"Line {line}: this line is too long to be a row of a table.")
    opening = "\n".join(text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN])
    candidates = [
        Spreadsheet(text, separator, line, [cell.lower() for cell in cells])
        for separator in SEPARATORS
        for line, cells in split_lines(opening, separator)
    ]
    if not candidates:
        raise InvalidInput("The file is empty.")
    return max(candidates, key=lambda candidate: len(set(candidate.header).intersection(known)))


def split_lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The line number and trimmed cells of each row that is not blank."""
    if separator == "|" and markdown.has_table(text):
        yield from markdown.table_rows(text)
        return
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


def to_csv(frame: Frame) -> str:
    """A table whose text no spreadsheet will run as a formula. `Spreadsheet.rows` takes the guard off again."""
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


def _name_of(heading: str) -> str:
    """A column's name, without a note in brackets as in "Chance (%)". A prime is spelt out, to tell s' from s."""
    without_note = heading.partition("(")[0] or heading
    return column_name(re.sub("(?<=^s)['\u2019\u2032]", "_prime", without_note))


def _guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
