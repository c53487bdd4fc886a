"""Gather the lines of one form into a group, and the numbers in each of its places into a column."""

from __future__ import annotations

import re
from array import array
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np

from ....errors import InvalidInput
from ....numerics.arrays import Floats, Ints
from .scanning import Printout
from .shapes import Form, Place, examine, one_item_to_a_line
from .vocabulary import WORD, Role, role_of

_MOST_SHAPES = 20_000
_MOST_FORMS = 1_000
_MOST_COLUMNS = 5_000
_MOST_DIVIDERS = 20  # a form of line that comes more often than this is part of a log
_WIDEST_TABLE = 9  # wider rows of bare numbers are a wrapped list
_ALIKE_LINES = re.compile(r"(.*\n)\1*+")  # a line, and all its repeats
_TOO_VARIED = "These lines are too varied to be a program's results. Give only the results."


@dataclass(frozen=True, eq=False)
class Column:
    """The numbers in one place of `rows` lines. It `is_a_part` if more lines of that form stand elsewhere."""

    printout: Printout
    positions: Ints
    place: Place
    rows: int
    title: str
    is_a_part: bool

    def __len__(self) -> int:
        return len(self.positions)

    @cached_property
    def values(self) -> Floats:
        return self.printout.values[self.positions]

    @cached_property
    def lines(self) -> Ints:
        return self.printout.lines[self.positions]

    @property
    def role(self) -> Role:
        """Its own label says what it is, or else the title above it. A title such as "games" names no one column."""
        if self.place.role is Role.UNNAMED and role_of(self.title) not in (Role.NUMBERING, Role.COUNT, Role.SHARE):
            return role_of(self.title)
        return self.place.role

    @property
    def is_constant(self) -> bool:
        return bool((self.values == self.values[0]).all())

    @property
    def counts_up(self) -> bool:
        """Whether it is 1, 2, 3 and so on, or starts from 0."""
        return self.values[0] in (0, 1) and bool((np.diff(self.values) == 1).all())

    def is_among(self, other: Column) -> bool:
        return bool(self.lines[0] <= other.lines[-1] and other.lines[0] <= self.lines[-1])

    def only(self, chosen: np.ndarray | slice) -> Column:
        positions = self.positions[chosen]
        return replace(self, positions=positions, rows=min(self.rows, len(positions)))


Group = list[Column]


@dataclass(eq=False)
class _Lines:
    """The lines of one form: the position at which each starts, and how many numbers it has in each place."""

    form: Form
    starts: array[int] = field(default_factory=lambda: array("i"))
    sizes: array[int] = field(default_factory=lambda: array("i"))


def groups_of(printout: Printout) -> list[Group]:
    """In the order of the text."""
    every_form = _lines_by_form(printout.shapes)
    groups = []
    columns = 0
    for lines in every_form:
        if not any(lines.sizes):
            continue
        starts = np.asarray(lines.starts)
        sizes = np.asarray(lines.sizes).reshape(len(starts), -1)
        cuts = _cuts(lines, int(sizes.sum(axis=0).max()), every_form)
        for part in zip(np.split(starts, cuts), np.split(sizes, cuts), strict=True):
            groups.append(_group(printout, lines.form, *part, is_a_part=len(cuts) > 0))
            columns += len(groups[-1])
            if columns > _MOST_COLUMNS:
                raise InvalidInput(_TOO_VARIED)
    return sorted(filter(None, groups), key=lambda group: group[0].positions[0])


def _lines_by_form(shapes: str) -> list[_Lines]:
    by_key: dict[object, _Lines] = {}
    examined = cache(examine)
    position = 0
    heading = ""
    for alike in _ALIKE_LINES.finditer(one_item_to_a_line(shapes) + "\n"):
        shape = alike[1][:-1]
        repeats = len(alike[0]) // len(alike[1])
        if "#" not in shape and not WORD.search(shape):
            continue
        form, heading = examined(shape, heading)
        if form.key not in by_key:
            by_key[form.key] = _Lines(form)
        if len(by_key) > _MOST_FORMS or examined.cache_info().currsize > _MOST_SHAPES:
            raise InvalidInput(_TOO_VARIED)
        lines = by_key[form.key]
        width = shape.count("#")
        lines.starts.extend(range(position, position + width * repeats, width) if width else [position] * repeats)
        lines.sizes.extend(form.sizes * repeats)
        position += width * repeats
    return list(by_key.values())


def _cuts(lines: _Lines, results: int, every_form: list[_Lines]) -> Ints:
    """The rows before which something else starts, such as "Exercise 2". A log's own lines come far more often."""
    most = min(results / 2, _MOST_DIVIDERS)
    dividers = [other.starts for other in every_form if other is not lines and len(other.starts) <= most]
    cuts = np.unique(np.searchsorted(lines.starts, np.concatenate([[0], *dividers])))
    return cuts[(cuts > 0) & (cuts < len(lines.starts))]


def _group(printout: Printout, form: Form, starts: Ints, sizes: Ints, *, is_a_part: bool) -> Group:
    """`sizes` has a row for each line, and a column for each place."""
    columns = []
    for place, widths in zip(form.places or [Place("", Role.UNNAMED)], sizes.T, strict=True):
        earlier = np.cumsum(widths, dtype=np.int32) - widths  # how many numbers this place has had before each line
        positions = np.repeat(starts - earlier, widths) + np.arange(widths.sum(), dtype=np.int32)
        if len(positions):
            columns.append(Column(printout, positions, place, len(starts), form.title, is_a_part))
        starts = starts + widths
    return columns if form.places else _bare_columns(columns[0], sizes[:, 0])


def _bare_columns(whole: Column, widths: Ints) -> Group:
    """Rows of nothing but numbers are one list, a table's columns, or rows of results above rows of their counts."""
    if len(widths) == 1 or widths.max() == 1:
        return [whole]
    together = replace(whole, place=Place("all the numbers", Role.UNKNOWN))  # it is read only on request
    are_wins = set(whole.values[:2]) <= {0, 1, 2}
    if (widths[0] > 3 or are_wins) and np.array_equal(widths[::2], widths[1::2]):
        is_above = np.repeat(np.arange(len(widths)) % 2 == 0, widths)
        above, below = whole.only(is_above), whole.only(~is_above)
        if len(widths) == 2 or (np.diff(above.values) > 0).all():  # as R's table() prints
            return [above, below, together]
    if widths[:-1].min() > _WIDEST_TABLE:
        return [whole]
    if (widths != widths[0]).any():
        return [together]
    return [*(whole.only(slice(first, None, widths[0])) for first in range(widths[0])), together]
