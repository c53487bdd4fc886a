"""From a table's columns to its arrays."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations, count, takewhile

import numpy as np

from ....errors import InvalidInput
from ....numerics.arrays import Floats, read_only
from ....reading.long_spreadsheet import Column
from . import cells
from .headings import NEEDS_A_HEADER
from .positions import Span, blocks_of, positions_of, span_of
from .table import Table

Columns = Mapping[str, Column]


def table_of(columns: Columns) -> Table:
    """The `columns` are by their roles: see headings.py."""
    if "score" not in columns:
        raise InvalidInput(NEEDS_A_HEADER)
    further = (f"opponent_{place}" for place in count(2))
    names = ["score"]
    if "opponent" in columns:
        names += ["opponent", *takewhile(columns.__contains__, further)]
    scores = [columns[name] for name in names]
    if "hold_at" in columns and "turn_total" not in columns:
        return _of_totals(scores, columns)
    return _of_positions(scores, columns)


def _of_totals(scores: list[Column], columns: Columns) -> Table:
    spans, steps = zip(*map(blocks_of, scores), strict=True)
    positions = positions_of(spans, steps, len(scores), scores[0])
    holds_at = read_only(positions.array_of(columns["hold_at"].parsed(cells.total_to_hold_at)))
    if "value" not in columns or steps != (1, 1):
        return Table(len(scores), holds_at=holds_at, steps=steps)
    values = cells.chances_of_winning(columns["value"])
    at_the_start = read_only(positions.array_of(values)[..., None])
    return Table(2, holds_at=holds_at, steps=steps, values=at_the_start, rounding=cells.last_place(values))


def _of_positions(scores: list[Column], columns: Columns) -> Table:
    players = len(scores)
    both_moves = _values_of_both_moves(columns)
    rolls = _rolls(columns, has_values=both_moves is not None)
    values = None
    if players == 2 and "value" in columns:
        values = cells.chances_of_winning(columns["value"])
    elif players == 2 and both_moves is not None:
        values = np.fmax(*both_moves)
    if rolls is None and values is None:
        raise InvalidInput(
            "The table needs a column move, which says roll or hold, or hold_at in place of turn_total. "
            "For two players it may have a column value instead, with the chance of winning."
        )
    if rolls is not None and "turn_total" not in columns:
        raise InvalidInput("A table of moves needs a column turn_total.")

    spans = [span_of(column) for column in scores]
    if "turn_total" in columns:
        spans.append(span_of(columns["turn_total"], columns.get("to_turn_total")))
    else:
        spans.append(Span(*np.zeros((2, len(spans[0].first)), dtype=np.int64)))
    positions = positions_of(spans, [1] * len(spans), players, scores[0])

    def array_of_rolls(chances: Floats) -> Floats:
        is_mixed = ((chances > 0) & (chances < 1)).any()
        return read_only(positions.array_of(chances, np.float64 if is_mixed else np.float16))  # a quarter of the size

    return Table(
        players,
        rolls=None if rolls is None else array_of_rolls(rolls),
        values=None if values is None else read_only(positions.array_of(values)),
        rounding=0 if values is None else cells.last_place(values),
    )


def _values_of_both_moves(columns: Columns) -> tuple[Floats, Floats] | None:
    """The columns roll and hold, if they have what each move is worth, and do not say which to make."""
    if "roll" not in columns or "hold" not in columns or not cells.are_chances(columns["roll"]):
        return None
    return cells.chances_of_winning(columns["roll"]), cells.chances_of_winning(columns["hold"])


def _rolls(columns: Columns, *, has_values: bool) -> Floats | None:
    """The chance of rolling in each row. Where several columns give it, they must agree."""
    parsers = {"roll_probability": cells.chance_of_rolling, "move": cells.move}
    if not has_values:
        parsers |= {"roll": cells.rolling, "hold": cells.holding}
    said = {role: columns[role].parsed(parse) for role, parse in parsers.items() if role in columns}
    for one, other in combinations(said, 2):
        if (disagree := np.abs(said[one] - said[other]) > 0.5).any():
            raise InvalidInput(
                f"{columns[one].place(int(np.argmax(disagree)))}: the columns {columns[one].heading} and "
                f"{columns[other].heading} disagree. Delete the one that you do not mean."
            )
    return next(iter(said.values()), None)
