"""The answer key as a table: what `pig variants` writes, and `pig mark` reads."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...errors import InvalidInput, require_between
from ...frames import Frame, frame_of_rows
from ...reading.settings import require_version
from ...reading.spreadsheet import Row, located, open_spreadsheet
from ...reading.text import parse_whole
from ..rules import MAX_TARGET
from .names import MAX_NAMES, checked_names
from .task import Task
from .variants import Answers, Assignment, Variant

VERSION = 1
_NEEDED = ("name", "sides", "bust", "target", "best_threshold")
HANDOUT = ["name", "rules", "link"]
"""The columns that give no answer away."""


def key_frame(assignments: Sequence[Assignment], app: str) -> Frame:
    """A row for each student. `app` is the address that the links lead to."""
    rows = []
    for name, variant, answers in assignments:
        busts = " or ".join(map(str, variant.busts))  # a spreadsheet would take 1,6 for a number, and 1-6 for a date
        constants = (variant.sides, busts, variant.target)
        rows.append((name, *constants, *answers, variant.in_words(), variant.link(app), VERSION))
    return frame_of_rows(rows, ["name", "sides", "bust", "target", *Answers._fields, "rules", "link", "version"])


def read_key(data: bytes | str) -> dict[str, Task]:
    """Each student's task. It reads only names and whole numbers, which a spreadsheet does not round."""
    sheet = open_spreadsheet(data, _NEEDED, most_rows=MAX_NAMES)
    if len(set(_NEEDED).intersection(sheet.header)) < 2:
        raise InvalidInput("This is not a key. Make one with `rollorhold pig variants NAMES_FILE --csv`.")
    if "version" in sheet.header:  # first, since a later version may have other columns
        for row in sheet.rows(["version"], most_rows=MAX_NAMES):
            with located(f"Line {row.line}, version"):
                require_version(parse_whole(row.cells["version"] or "1"), VERSION)
    rows = sheet.rows(_NEEDED, most_rows=MAX_NAMES)
    names = checked_names((row.line, row.cells["name"]) for row in rows)
    return {name: _task(row) for name, row in zip(names, rows, strict=True)}


def _task(row: Row) -> Task:
    def whole(column: str, text: str) -> int:
        with located(f"Line {row.line}, {column}"):
            return require_between("It", parse_whole(text), 1, MAX_TARGET)

    sides, target, threshold = (whole(column, row.cells[column]) for column in ("sides", "target", "best_threshold"))
    busts = tuple(whole("bust", face) for face in re.split("(?i)or", row.cells["bust"]))
    with located(f"Line {row.line}"):
        return Task(Variant(sides, busts, target).rules, threshold)
