"""The table's rows as text, to and from CSV."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ..errors import InvalidInput, quoted
from ..reading.spreadsheet import located, read_rows, to_csv
from ..reading.text import parse_whole
from .cells import BLANKS, kind, name

FORMATS = (1, 2)  # Format 2 adds payoffs on a move's or an outcome's row.
MAX_ROWS = 400_000  # about as many as the largest file can hold


class Row(NamedTuple):
    """The cells as typed."""

    position: str = ""
    kind: str = ""
    player: str = ""
    move_or_probability: str = ""
    next_position: str = ""
    payoffs: str = ""


COLUMNS = Row._fields
_OTHER_NAMES = {
    "player": ("mover",),
    "move_or_probability": ("move/probability", "move_/_probability", "move", "probability"),
    "next_position": ("next",),
    "payoffs": ("payoffs_or_rewards", "payoff", "rewards", "reward"),
}


def read_table(data: bytes | str, most_rows: int = MAX_ROWS) -> dict[str, Row]:
    """The rows of a CSV file, each under its place, such as "Line 4"."""
    optional = [each for column, others in _OTHER_NAMES.items() for each in (column, *others)]
    rows = {}
    for line, cells in read_rows(data, ("position", "kind"), [*optional, "format"], most_rows=most_rows):
        with located(f"Line {line}"):
            if cells["format"] and parse_whole(cells["format"]) not in FORMATS:
                raise InvalidInput(f"the file is in format {quoted(cells['format'])}, and only 1 and 2 can be read.")
            rows[f"Line {line}"] = Row(*(_cell(cells, column) for column in COLUMNS))
    if rows and not any(row.next_position or row.payoffs for row in rows.values()):
        raise InvalidInput(f"No row has a next position or payoffs. The header should be {', '.join(COLUMNS)}.")
    return rows


def write_table(rows: Iterable[Row]) -> str:
    import pandas as pd

    filled = [row for row in rows if any(row)]
    return to_csv(pd.DataFrame(filled, columns=list(COLUMNS)).assign(format=format_of(filled)))


def format_of(rows: Iterable[Row]) -> int:
    """The lowest format that can hold the table, so that an older release reads all that it can understand."""
    kinds: dict[str, str] = {}
    position = ""
    for row in rows:
        position = name(row.position) or position
        kinds[position] = with_plain_kind(row).kind or kinds.get(position, "")
        if kinds[position] in ("choice", "chance") and row.payoffs.strip().lower() not in BLANKS:
            return 2
    return 1


def with_plain_kind(row: Row) -> Row:
    """The row with its kind in the usual spelling, if it has a kind that can be understood."""
    with suppress(InvalidInput):
        return row._replace(kind=kind(name(row.kind)))
    return row


def _cell(cells: dict[str, str], column: str) -> str:
    filled = [each for each in (column, *_OTHER_NAMES.get(column, ())) if cells[each]]
    if len(filled) > 1:
        raise InvalidInput(f"fill in {filled[0]} or {filled[1]}, not both.")
    return cells[filled[0]] if filled else ""
