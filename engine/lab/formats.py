"""The formats that a saved table can be in, as a file or in a link. All are read, and only the newest is written.

Format 2 adds payoffs on a move's or an outcome's row. Format 3 adds a discount, and asks about a payoff such as 1.500
where the earlier ones take it for a decimal.
"""

from collections.abc import Iterable

from ..reading import doubts
from .rows import Row, has_unclear_points, with_points

FORMATS = (1, 2, 3)
NEWEST_FORMAT = FORMATS[-1]


def from_format(rows: Iterable[Row], version: int) -> tuple[Row, ...]:
    """Rows that were saved in this format, written so that they mean the same in the newest."""
    table = tuple(rows)
    if version < 3 and has_unclear_points(table):
        return with_points(table, doubts.as_decimal)
    return table
