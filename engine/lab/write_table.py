"""Write a table as a CSV file."""

from collections.abc import Iterable
from fractions import Fraction

from ..frames import frame_of_rows
from ..reading.spreadsheet import to_csv
from . import cells
from .formats import NEWEST_FORMAT
from .rows import COLUMNS, Row


def write_table(rows: Iterable[Row], discount: Fraction | float = 1) -> str:
    frame = frame_of_rows([row for row in rows if any(row)], list(COLUMNS))
    factor = cells.parse_discount(discount)
    if factor < 1:
        frame["discount"] = cells.written(factor)
    frame["format"] = NEWEST_FORMAT
    return to_csv(frame)
