"""Rows of numbers under one label. They are one long list that was wrapped, or a table without a header."""

from dataclasses import dataclass, field

import numpy as np

from ....numerics.arrays import Floats, Ints
from .scanning import Scan
from .vocabulary import Label, Role

_WIDEST_TABLE = 4  # a few rows that are wider than this are a wrapped list


@dataclass
class Block:
    label: Label
    header: str = ""  # the shape of the header, if the label is a name in one
    context: str = ""  # the words of the title and of the footer
    in_sentence: bool = False
    follows_colon: bool = False
    is_fact: bool = False  # on a line of its own kind that sums up, such as "Longest game: 30 turns"
    parts: list[tuple[Ints, int]] = field(default_factory=list)  # where some rows start, and their width


@dataclass(eq=False)
class Column:
    """The numbers at some `positions` of a scan. If the block has several columns, `place` names this one."""

    block: Block
    positions: Ints
    values: Floats
    place: str = ""
    gap: int | None = None  # a number of the first row that lacks this column
    known_role: Role | None = None  # where the numbers themselves show it

    @property
    def label(self) -> Label:
        return self.block.label

    @property
    def role(self) -> Role:
        return self.known_role or self.label.role

    @property
    def is_unnamed(self) -> bool:
        return bool(self.place) or self.label.is_blank

    @property
    def is_whole(self) -> bool:
        return bool((self.values == np.floor(self.values)).all())

    @property
    def is_rising(self) -> bool:
        return bool((self.values[1:] > self.values[:-1]).all())

    @property
    def is_falling(self) -> bool:
        """Whether it never rises, like counts that are sorted with the most common first."""
        return bool((self.values[1:] <= self.values[:-1]).all())

    @property
    def is_distinct(self) -> bool:
        return len(np.unique(self.values)) == len(self.values)

    @property
    def is_counter(self) -> bool:
        """Whether it counts 1, 2, 3 or 0, 1, 2. It may linger on a number, and may start again."""
        first, earlier, later = self.values[0], self.values[:-1], self.values[1:]
        if first not in (0, 1) or not len(later):
            return False
        steps_up = later == earlier + 1
        may_wander = self.values.max() >= first + 2 and self.role is not Role.TURNS
        return bool(steps_up.all() or (may_wander and (steps_up | (later == earlier) | (later == first)).all()))


Table = list[Column]


def tables_in(block: Block, scan: Scan) -> list[Table]:
    """The block as a table. Where that is one column of several rows' numbers, it is a wrapped list."""
    starts = np.concatenate([starts for starts, _ in block.parts])
    widths = np.concatenate([np.full(len(starts), width, np.int32) for starts, width in block.parts])
    if len(block.parts) > 1:
        order = np.argsort(starts)
        starts, widths = starts[order], widths[order]

    def column(positions: Ints, place: str = "") -> Column:
        return Column(block, positions, scan.values[positions], place)

    has_pairs = block.follows_colon and not block.in_sentence
    if widths.max() == 1 or (len(widths) == 1 and not has_pairs):
        return [[column(_positions(starts, widths))]]
    if len(widths) > 2 and widths[0] + 1 == widths[1] == widths[-1]:
        names = scan.values[starts[0] : starts[0] + widths[0]]
        if (names == np.arange(len(names))).all() and scan.values[starts[1]] == 0:  # pandas names columns 0, 1, 2
            starts, widths = starts[1:], widths[1:]
    everything = column(_positions(starts, widths))
    if sideways := _sideways(starts, widths, scan):
        return [[column(sideways[0], "the upper rows"), column(sideways[1], "the lower rows")]]
    if _is_log_of_throws(everything, widths):
        ends = starts + widths - 1
        throws = column(np.setdiff1d(everything.positions, ends), "all but the last number of each line")
        scores = column(ends, "the last number of each line")
        throws.known_role, scores.known_role = Role.THROW, Role.SCORE
        return [[throws], [scores]]
    usual = int(np.bincount(widths).argmax())
    is_usual = widths == usual
    if len(widths) < 5 and widths.min() > _WIDEST_TABLE and not has_pairs:
        rows = [column(np.arange(start, start + width)) for start, width in zip(starts, widths, strict=True)]
        for number, row in enumerate(rows, start=1):
            row.place = f"row {number}"
        is_sorted = everything.is_falling or (np.diff(everything.values) >= 0).all()
        return [[everything]] if is_sorted or _are_alike(rows) else [[row] for row in rows]
    if not has_pairs and (is_usual.mean() < 0.7 or usual > 50):
        return [[everything]]
    if usual == 1:  # a few lines of a column have more numbers than one
        everything.gap = int(starts[~is_usual][0])
        return [[everything]]
    table = [column(starts[is_usual] + place, f"column {place + 1}") for place in range(min(usual, 50))]
    is_wide = usual > _WIDEST_TABLE or (usual > 2 and len(widths) >= 5)
    if is_wide and not has_pairs and not table[0].is_counter and _are_alike(table):
        return [[everything]]
    for each in table:
        each.gap = None if is_usual.all() else int(starts[~is_usual][0])
    everything.place, everything.known_role = "all the numbers", Role.OTHER  # for the reader to pick
    return [table] if has_pairs else [table, [everything]]


def _positions(starts: Ints, widths: Ints) -> Ints:
    if widths.max() == 1:
        return starts
    before = np.cumsum(widths, dtype=np.int32) - widths
    return np.asarray(np.repeat(starts - before, widths) + np.arange(widths.sum(), dtype=np.int32))


def _sideways(starts: Ints, widths: Ints, scan: Scan) -> tuple[Ints, Ints] | None:
    """R's table() and numpy's unique() print a row of rising values, and a row of counts under it."""
    if len(widths) % 2 or (widths[::2] != widths[1::2]).any():
        return None
    upper, lower = _positions(starts[::2], widths[::2]), _positions(starts[1::2], widths[1::2])
    values, counts = scan.values[upper], scan.values[lower]
    are_wins = values.tolist() in ([0, 1], [1, 2]) and counts[0] not in (0, 1, 2)
    return (upper, lower) if (values[1:] > values[:-1]).all() and (widths[0] > 2 or are_wins) else None


def _is_log_of_throws(everything: Column, widths: Ints) -> bool:
    """Whether lines of many lengths each hold the faces of a die, and then something that is not one."""
    is_face = (everything.values >= 1) & (everything.values <= 6)
    ends = np.cumsum(widths) - 1
    return len(np.unique(widths[:-1])) > 1 and bool(np.delete(is_face, ends).all() and is_face[ends].mean() < 0.5)


def _are_alike(columns: list[Column]) -> bool:
    """Whether they could be samples of one quantity: an analysis of variance, which errs about once in 10,000."""
    sizes = np.array([len(column.values) for column in columns])
    samples = [np.nan_to_num(column.values, posinf=0, neginf=0).clip(-1e12, 1e12) for column in columns]
    means = np.array([sample.mean() for sample in samples])
    between = sizes @ (means - sizes @ means / sizes.sum()) ** 2 / (len(sizes) - 1)
    within = sum(sample.var() * len(sample) for sample in samples) / max(sizes.sum() - len(sizes), 1)
    return bool(between <= within * (4 + 24 / len(sizes)) * (1 + 20 / sizes.sum()))
