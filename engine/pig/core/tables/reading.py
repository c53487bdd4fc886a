"""From a file or a frame to a table's columns, each under the name of its role. A grid is first unstacked into rows."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from ....budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ....errors import REFUSALS, InvalidInput, TooLarge, quoted
from ....frames import Frame, is_frame
from ....reading.long_spreadsheet import Column, body_of
from ....reading.text import decode, require_size
from . import cells
from .columns import table_of
from .headings import NEEDS_A_HEADER, find_header, is_grid, places_of, role_of, scores_in
from .positions import MAX_CELLS
from .table import Table

MAX_TABLE_BYTES = 50_000_000  # the whole policy to 100, with every digit of its values, takes 31 MB
MAX_ROWS = 1_200_000  # in a file. Every score, opponent and turn total from 0 to 100 make 1,030,301.
_MAX_FILE_CELLS = 12_000_000
_FIRST_BYTES = 100_000

# Fitted estimates: see core/timing.py.
_BYTES_PER_BYTE = 1.5
_BYTES_PER_LINE = 100
_SECONDS_PER_BYTE = 4e-8


def read_table(
    data: bytes | str | Frame, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> Table:
    """Read moves, totals to hold at or chances of winning, from a file's contents or from a frame.

    >>> read_table("score,0,50\\n0,21,30\\n50,18,win")
    <A table of totals to hold at for 2 players>
    """
    if is_frame(data):
        headings, body = _from_frame(data)
    elif isinstance(data, bytes | str):
        headings, body = _from_file(data, budget)
    else:
        raise InvalidInput(f"{quoted(data)} is not a table. Give a frame, or the contents of a file.")
    if body.empty:
        raise InvalidInput("The table has no rows.")
    if is_grid(headings):
        table = table_of(_unstacked(headings, body))
    else:
        table = table_of({role: Column(headings[place], body[place]) for role, place in places_of(headings).items()})
    if progress:
        progress(1.0)
    return table


def looks_like_a_table(data: bytes) -> bool:
    """Whether a file's first lines are those of a table of positions, and not of a program's results."""
    try:
        sheet = find_header(decode(data[:_FIRST_BYTES]))
    except REFUSALS:
        return False
    if sheet is None:
        return False
    roles = set(map(role_of, sheet.headings))
    if is_grid(sheet.headings):
        return any(label[0] == 0 for label in map(scores_in, sheet.headings) if label) and len(sheet.headings) > 2
    if "opponent" in roles:
        return bool(roles & {"hold_at", "move", "roll_probability", "roll", "hold", "value"})
    return "hold_at" in roles or ("turn_total" in roles and bool(roles & {"move", "roll_probability"}))


def _from_file(data: bytes | str, budget: Budget) -> tuple[list[str], Frame]:
    require_size(data, MAX_TABLE_BYTES)
    lines = _lines_in(data)
    if lines > MAX_ROWS:
        raise TooLarge(f"The table is too long: it can have at most {MAX_ROWS:,} lines.")
    cost = Cost(_BYTES_PER_BYTE * len(data) + _BYTES_PER_LINE * lines, _SECONDS_PER_BYTE * len(data))
    budget.require("Reading this table", cost, lambda: "Leave out columns or digits, or lower the target.")
    text = decode(data, MAX_TABLE_BYTES)
    if not text or text.isspace():
        raise InvalidInput("The file is empty.")
    sheet = find_header(text)
    if sheet is None:
        raise InvalidInput(NEEDS_A_HEADER)
    if lines * len(sheet.headings) > _MAX_FILE_CELLS:
        raise TooLarge(f"The table is too large: it can have at most {_MAX_FILE_CELLS:,} cells.")
    places = {} if is_grid(sheet.headings) else places_of(sheet.headings)
    with_decimals = ["value", "roll", "hold"] if {"roll", "hold"} <= places.keys() else ["value"]
    unread = [place for place, heading in enumerate(sheet.headings) if places and not role_of(heading)]
    return sheet.headings, body_of(sheet, [*(places[role] for role in with_decimals if role in places), *unread])


def _lines_in(data: bytes | str) -> int:
    if isinstance(data, str):
        return max(data.count("\n"), data.count("\r"))
    return max(data.count(b"\n"), data.count(b"\r"))


def _from_frame(frame: Frame) -> tuple[list[str], Frame]:
    """Its index counts as columns, if it has a name or labels the rows of a grid."""
    if len(frame) > MAX_CELLS:
        raise TooLarge(f"The table is too long: it can have at most {MAX_CELLS:,} rows.")
    headings = [str(label) for label in frame.columns]
    if is_grid(["", *headings]):
        is_turned = frame.index.name is None and role_of(str(frame.columns.name)) == "score"
        frame = frame.rename_axis("opponent" if is_turned else str(frame.index.name or "score")).reset_index()
        _refuse_other_axes(str(frame.columns.name or ""))
    elif named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(named)
    body = frame.set_axis(range(frame.shape[1]), axis=1).reset_index(drop=True).rename_axis("Row")
    return [str(label) for label in frame.columns], body


def _unstacked(headings: Sequence[str], body: Frame) -> dict[str, Column]:
    """The rows are the mover's scores, unless the corner starts with the opponent's."""
    import pandas as pd

    corner = re.split(r"[\\/|]| vs?\.? ", headings[0])
    for part in corner:
        _refuse_other_axes(part)
    down, across = ("opponent", "score") if role_of(corner[0]) == "opponent" else ("score", "opponent")
    places = [place for place, heading in enumerate(headings) if place and heading]
    lines = body.index.repeat(len(places))
    columns = {
        down: Column(down, pd.Series(body[0].to_numpy().repeat(len(places)), lines)),
        across: Column(across, pd.Series(np.tile([headings[place] for place in places], len(body)), lines)),
    }
    inside = Column("a cell", pd.Series(body[places].to_numpy(dtype=object).ravel(), lines))
    if cells.are_chances(inside):
        return columns | {"value": inside}
    totals = inside.parsed(cells.total_to_hold_at)
    if np.nanmax(totals, initial=0) <= 1 and (totals == 0).any():
        raise InvalidInput("This grid has only 0s and 1s. A grid has totals to hold at, and moves need a row each.")
    return columns | {"hold_at": inside}


def _refuse_other_axes(name: str) -> None:
    if role_of(name) == "turn_total":
        raise InvalidInput("A grid must be by your score and the opponent's. For turn totals, give a row to each.")
