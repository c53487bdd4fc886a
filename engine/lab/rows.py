"""The table's rows as text, to and from CSV."""

from collections.abc import Iterable
from typing import NamedTuple

from ...errors import InvalidInput, quoted
from ...spreadsheet import located, read_rows, to_csv
from ...text import parse_whole

FORMAT = 1  # a file without the `format` column is format 1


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


def read_table(data: bytes | str) -> dict[str, Row]:
    """The rows of a CSV file, each under its place, such as "Line 4"."""
    optional = [name for column, others in _OTHER_NAMES.items() for name in (column, *others)]
    rows = {}
    for line, cells in read_rows(data, ("position", "kind"), [*optional, "format"]):
        with located(f"Line {line}"):
            if cells["format"] and parse_whole(cells["format"]) != FORMAT:
                raise InvalidInput(f"the file is in format {quoted(cells['format'])}, and only {FORMAT} can be read.")
            rows[f"Line {line}"] = Row(*(_cell(cells, column) for column in COLUMNS))
    if rows and not any(row.next_position or row.payoffs for row in rows.values()):
        raise InvalidInput(f"No row has a next position or payoffs. The header should be {', '.join(COLUMNS)}.")
    return rows


def write_table(rows: Iterable[Row]) -> str:
    import pandas as pd

    frame = pd.DataFrame([row for row in rows if any(row)], columns=list(COLUMNS))
    return to_csv(frame.assign(format=FORMAT))


def _cell(cells: dict[str, str], column: str) -> str:
    filled = [name for name in (column, *_OTHER_NAMES.get(column, ())) if cells[name]]
    if len(filled) > 1:
        raise InvalidInput(f"fill in {filled[0]} or {filled[1]}, not both.")
    return cells[filled[0]] if filled else ""
