"""Read a table from a CSV file."""

from fractions import Fraction

from ..errors import InvalidInput, quoted
from ..reading import spreadsheet
from ..reading.spreadsheet import Spreadsheet, located, open_spreadsheet
from ..reading.text import parse_whole
from . import cells, textbook
from .cells import BLANKS
from .formats import FORMATS, NEWEST_FORMAT, from_format
from .rows import COLUMNS, FileRows, Row

MAX_ROWS = 400_000  # about as many as the largest file can hold
_OTHER_NAMES = {
    "player": ("mover",),
    "move_or_probability": ("move/probability", "move_/_probability", "move_or_chance", "move", "probability"),
    "next_position": ("next",),
    "payoffs": ("payoffs_or_rewards", "payoff", "rewards", "reward"),
}
_OPTIONAL = [each for column, others in _OTHER_NAMES.items() for each in (column, *others)]


def read_table(data: bytes | str, most_rows: int = MAX_ROWS) -> FileRows:
    """The rows of a CSV file, each under its place, such as "Line 4". A textbook's table is turned into such rows."""
    sheet = open_spreadsheet(data, {"position", "kind", *_OPTIONAL, *textbook.NAMES}, most_rows=most_rows)
    discount = "discount" if "kind" in sheet.header else sheet.column("discount", "gamma", "\u03b3")
    if textbook.is_header(sheet.header):
        lines = textbook.read_lines(sheet, [discount], most_rows)
        rows = textbook.as_rows(lines, has_semicolons=sheet.separator == ";")
    else:
        lines = sheet.rows(("position", "kind"), [*_OPTIONAL, "format", discount], most_rows=most_rows)
        rows = _as_rows(sheet, lines)
    rows.discount = _discount(lines, discount)
    return rows


def _as_rows(sheet: Spreadsheet, lines: list[spreadsheet.Row]) -> FileRows:
    rows = FileRows()
    versions = set()
    for line, found in lines:
        with located(f"Line {line}"):
            if found["format"]:
                versions.add(_version(found["format"]))
            rows[f"Line {line}"] = Row(*(_cell(found, column) for column in COLUMNS))
    if rows and not any(row.next_position or row.payoffs for row in rows.values()):
        raise InvalidInput(f"No row has a next position or payoffs. The header should be {', '.join(COLUMNS)}.")
    rows.has_semicolons = sheet.separator == ";"
    rows.has_format = bool(versions)
    if versions and sheet.separator == ",":  # with any other separator, a spreadsheet has saved it since
        places = list(rows)
        brought_up_to_date = from_format(rows.values(), max(versions))
        rows.update(zip(places, brought_up_to_date, strict=True))
    return rows


def _version(text: str) -> int:
    if (version := parse_whole(text)) not in FORMATS:
        raise InvalidInput(f"the file is in format {quoted(text)}, and only 1 to {NEWEST_FORMAT} can be read.")
    return version


def _cell(found: dict[str, str], column: str) -> str:
    filled = [each for each in (column, *_OTHER_NAMES.get(column, ())) if found[each]]
    if len(filled) > 1:
        raise InvalidInput(f"fill in {filled[0]} or {filled[1]}, not both.")
    return found[filled[0]] if filled else ""


def _discount(lines: list[spreadsheet.Row], column: str) -> Fraction | None:
    """A table has one discount. It may be on one row, or on all."""
    discount = None
    for line, found in lines:
        if found[column].lower() not in BLANKS:
            with located(f"Line {line}"):
                here = cells.parse_discount(found[column])
                if discount not in (None, here):
                    raise InvalidInput(f"a table has one discount, and {quoted(found[column])} is a second.")
                discount = here
    return discount
