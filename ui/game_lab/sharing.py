"""The Lab's tables: the examples, their size limit, and the form in which one travels in a link."""

import base64
import json
import zlib
from collections.abc import Iterable
from pathlib import Path

from engine import lab
from engine.errors import InvalidInput, TooLarge
from engine.lab import COLUMNS, FORMATS, NEWEST_FORMAT, Row

Rows = tuple[Row, ...]

EXAMPLES = {
    "one_player": "One player: throw again?",
    "two_players": "Two players: bold or safe",
    "piglet": "Piglet to 2: a cycle",
    "three_players": "Three players: a growing pot",
}
MAX_ROWS, MAX_CELL = 2_000, 200
_FORMATS = tuple(map(str, FORMATS))
_MAX_UNPACKED = 1_000_000
_NO_LIMIT = 0  # as zlib has it


def example(name: str) -> Rows:
    file = Path(__file__).with_name("examples") / f"{name}.csv"
    return tuple(lab.read_table(file.read_bytes()).values())


def within_limits(rows: Iterable[Row]) -> Rows:
    table = tuple(rows)
    if len(table) > MAX_ROWS:
        raise TooLarge(f"The Lab takes at most {MAX_ROWS:,} rows, and this has {len(table):,}.")
    for number, row in enumerate(table, start=1):
        if max(map(len, row)) > MAX_CELL:
            raise TooLarge(f"Row {number} has a cell of more than {MAX_CELL} characters.")
    return table


def pack(rows: Rows) -> str:
    """The format's number, a dot, and the rows as JSON, deflated, in URL-safe base64."""
    packed = zlib.compress(json.dumps(rows, separators=(",", ":")).encode(), level=9)
    return f"{NEWEST_FORMAT}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def unpack(text: str, *, is_our_own: bool = False) -> Rows:
    """Text from outside may inflate only so far."""
    version, dot, packed = text.strip().partition(".")
    if dot and version.isdecimal() and version not in _FORMATS:
        raise InvalidInput("Its table is in a newer format than this app reads.")
    rows = _inflated(packed, most=_NO_LIMIT if is_our_own else _MAX_UNPACKED)
    if version not in _FORMATS or not isinstance(rows, list) or not all(map(_is_row, rows)):
        raise InvalidInput("Its table is damaged. Was the link cut short?")
    table = within_limits(Row(*map(_valid_unicode, row)) for row in rows)
    return lab.from_format(table, int(version))


def _inflated(packed: str, most: int) -> object:
    """The JSON that was packed, or None if it is damaged or has more than `most` bytes."""
    inflater = zlib.decompressobj()
    try:
        found = json.loads(inflater.decompress(base64.urlsafe_b64decode(packed + "=="), most))
    except (ValueError, zlib.error, RecursionError):
        return None
    return found if inflater.eof else None


def _valid_unicode(cell: str) -> str:
    return cell.encode(errors="replace").decode()


def _is_row(row: object) -> bool:
    return isinstance(row, list) and len(row) == len(COLUMNS) and all(isinstance(cell, str) for cell in row)
