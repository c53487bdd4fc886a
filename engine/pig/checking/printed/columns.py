"""Gather the numbers that have the same label into columns, and the columns into tables."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

import numpy as np

from ....errors import InvalidInput, TooLarge, quoted
from ....numerics.arrays import Ints
from .blocks import Block, Column, Table, tables_in
from .labels import Field, cells_under, fields_of, is_bare, is_paired, separator_of, sums_up
from .scanning import Scan, shapes_of
from .vocabulary import Label, Role, role_of, words_of

_MOST_LABELS = 300
_MOST_WORDS = 300_000  # characters in all the distinct shapes, without their runs of numbers
_HEADING = re.compile(r"[:=?]\W*$|\b(?:histogram|distribution|table|results?|summary|counter|data|values)\b")
_PROMPT = r"^(?:(?:how many|enter|number of (?:games|trials)).{0,60}|(?:target|threshold|hold at|seed)\w*)[?:]"
_ENDS_IN_A_LIST = re.compile(r"#[, ]+#[, ]+#[, ]*$|#, *$")

# A record is usually a line. But a list in brackets is one record, and each item of a dict or a list of rows is one.
_RECORDS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"\[[# ,…]*+\n[#\s,…]*+\]", lambda found: found[0].replace("\n", " ")),
        (r"(?<=[\[(])\s{0,9}(?=[\[({]{1,9} *#)", ":\n"),
        (r"\][ ,]{0,3}\[", "]\n["),
        (r"\)(?:, {0,2}\(| ?\((?=#, ?#))", ")\n("),
        (r"(# ?\(#\))[,; ]++(?=# ?\(#\))", "\\1\n"),
        (r"(#\}|#\)\])[, ]++(?=[a-z])", "\\1\n"),
        (r"\}[ ,]{0,3}\{", "}\n{"),
        (r"[{\[](?= *# ?[:=] ?#)", ":\n"),
        (r"(# ?([:=]) {0,2}#(?: \(#\))?)[,;| \t]++(?=# ?\2 {0,2}#)", "\\1\n"),
        (r"(?<=# #); (?=# #)", "\n"),
        (rf"({_PROMPT} *)\n(?=# *$)", r"\1"),
    ]
]


@dataclass
class _Gathering:
    scan: Scan
    blocks: dict[Hashable, Block] = field(default_factory=dict)
    gaps: dict[Hashable, int] = field(default_factory=dict)  # the first row in which a table's column has no number

    def add(self, key: Hashable, starts: Ints, width: int, block: Block) -> None:
        self.blocks.setdefault(key, block).parts.append((starts, width))
        if len(self.blocks) > _MOST_LABELS:
            raise TooLarge("There are too many different labels here. Keep only the lines with the results.")

    def add_gap(self, key: Hashable, position: int) -> None:
        self.gaps[key] = min(self.gaps.get(key, position), position)


def tables_of(scan: Scan) -> list[Table]:
    """Columns under one header are a table, and so are any others of one length."""
    gathering = _gather(scan)
    tables: dict[Hashable, Table] = defaultdict(list)
    for key, block in gathering.blocks.items():
        for place, table in enumerate(tables_in(block, scan)):
            length = len(table[0].positions)
            for column in table:
                column.gap = gathering.gaps.get(key, column.gap)
            is_alone = len(table) > 1 or length == 1 or table[0].known_role is Role.OTHER
            tables[(block.header, length) if block.header else (key, place) if is_alone else length] += table
    ordered = [sorted(table, key=_start) for table in tables.values()]
    return sorted(ordered, key=lambda table: _start(table[0]))


def _start(column: Column) -> int:
    return int(column.positions[0])


def _gather(scan: Scan) -> _Gathering:
    kinds, shapes, starts = _records(scan)
    repeats = np.bincount(kinds, minlength=len(shapes))
    titles = _titles(scan, kinds, shapes, starts)
    groups = list(_groups(titles, kinds))
    paired = {(title, shapes[kind].count("#")) for title, kind, _ in groups if _is_marked(shapes[kind])}
    gathering, headers, first_rows = _Gathering(scan), dict[int, bool | None](), dict[int, str]()
    for title, kind, records in groups:
        shape, above = shapes[kind], shapes[title] if title >= 0 else ""
        width, rows = shape.count("#"), starts[records]
        if not width:
            continue
        if title not in headers and kind != title:
            headers[title] = _numbering_under(above, shape, scan, starts[records[0] : records[0] + 3])
            first_rows[title] = shape
        is_numbered = headers.get(title)
        following = shapes[kinds[min(records[-1] + 1, len(kinds) - 1)]]
        is_fact = repeats[kind] == 1 and sums_up(shape)
        is_remark = is_fact or (is_bare(first_rows.get(title, "")) and re.search(r"[a-z] +\S", shape))
        cells = [] if is_numbered is None or is_remark else cells_under(above, shape, is_numbered=is_numbered)
        if cells and kind != title:
            _add_cells(gathering, title, above, cells, rows)
        elif is_bare(shape) and is_numbered is not None and (width > 1 or following == first_rows[title]):
            for place in range(above.count(separator_of(above) or " ") + 2):
                gathering.add_gap((title, place), int(rows[0]))
        elif is_bare(shape):
            style = "pairs" if (title, width) in paired else "brackets" if re.match(r"[ :]*[\[({]", shape) else ""
            _add_bare(gathering, above, shape, following if following.startswith("name:") else "", style, rows)
        else:
            _add_sentence(gathering, shape, is_fact, rows)
    return gathering


def _is_marked(shape: str) -> bool:
    return is_bare(shape) and (is_paired(shape) or "=" in shape)


def _records(scan: Scan) -> tuple[Ints, list[str], Ints]:
    """The kind of each record that is not blank, the shape of each kind, and where each record's numbers start."""
    skeleton = scan.skeleton
    if not set(skeleton) <= set("#\n\t ,"):
        for pattern, replacement in _RECORDS:
            skeleton = pattern.sub(replacement, skeleton)  # type: ignore[call-overload]
    kinds, shapes = shapes_of(skeleton)
    if sum(len(shape) - sum(map(shape.count, "#,; \t")) for shape in shapes) > _MOST_WORDS:
        raise TooLarge("There is too much text here that is not results. Keep only the lines with the results.")
    kinds = kinds[np.array(["#" in shape or not is_bare(shape) for shape in shapes])[kinds]]
    widths = np.array([shape.count("#") for shape in shapes], dtype=np.int32)[kinds]
    return kinds, shapes, np.cumsum(widths, dtype=np.int32) - widths


def _titles(scan: Scan, kinds: Ints, shapes: list[str], starts: Ints) -> Ints:
    """For each record, the kind of the last title at or before it, or -1.

    A line that merely interrupts a column of numbers is no title. One that may be a damaged result is refused.
    """
    bare = np.array([is_bare(shape) for shape in shapes])[kinds]
    is_title = np.array([_may_be_title(shape) for shape in shapes])[kinds] & ~bare
    between = 1 + np.flatnonzero(bare[:-2] & ~bare[1:-1] & (kinds[:-2] == kinds[2:]))
    for kind, first in zip(*np.unique(kinds[between], return_index=True), strict=True):
        shape, record = shapes[kind], between[first]
        words = words_of(shape)
        if _HEADING.search(shape) or role_of(words) not in (Role.UNKNOWN, Role.TURNS, Role.SCORE):
            continue
        if " " not in words and ("#" in shape or role_of(words) is Role.UNKNOWN):
            line = scan.line_of(starts[record]) if "#" in shape else _line_with(scan, shape, starts[record])
            raise InvalidInput(f"Line {line}: {quoted(scan.line_text(line))} is not like the results around it.")
        if role_of(words) is Role.UNKNOWN:
            is_title[between[kinds[between] == kind]] = False
    latest = np.maximum.accumulate(np.where(is_title, np.arange(len(kinds), dtype=np.int32), -1))
    return np.where(latest >= 0, kinds[latest], -1)


def _line_with(scan: Scan, shape: str, next_number: int) -> int:
    lines = range(scan.line_of(next_number - 1), scan.line_of(next_number))[-20:]
    return next((line for line in lines if words_of(shape) in scan.line_text(line).lower()), scan.line_of(next_number))


def _may_be_title(shape: str) -> bool:
    if "#" not in shape or shape.rstrip().endswith(":") or _ENDS_IN_A_LIST.search(shape[-20:]):
        return not (separator_of(shape) and _ENDS_IN_A_LIST.search(shape[-20:]) and not re.search("[:=]", shape))
    separator = separator_of(shape)
    is_tight = bool(separator) and not re.search(r"[:=]|[,;] ", shape)
    return is_tight and not any(is_bare(cell) and "#" in cell for cell in shape.split(separator, 200))


def _groups(titles: Ints, kinds: Ints) -> Iterator[tuple[int, int, Ints]]:
    """The records of each kind under each title, in the order in which they first appear."""
    pairs = (titles + 1) * np.int32(kinds.max(initial=0) + 1) + kinds
    order = np.argsort(pairs, kind="stable").astype(np.int32)
    cuts = np.flatnonzero(np.diff(pairs[order])) + 1
    if len(cuts) > 10_000:
        raise TooLarge("There are too many different kinds of line here. Keep only the lines with the results.")
    for records in sorted(np.split(order, cuts) if len(order) else [], key=lambda records: records[0]):
        yield int(titles[records[0]]), int(kinds[records[0]]), records


def _numbering_under(title: str, first_row: str, scan: Scan, starts: Ints) -> bool | None:
    """None if the title is no header. Otherwise, whether the rows under it start with their own numbers."""
    width = first_row.count("#")
    firsts = scan.values[starts[starts < len(scan.values)]][:2]
    ends_in_percent = scan.is_percent[starts[0] + width - 1]
    is_numbered = bool(firsts[0] in (0, 1) and firsts[-1] in (firsts[0], firsts[0] + 1) and not ends_in_percent)
    return is_numbered if cells_under(title, first_row, is_numbered=is_numbered) else None


def _add_cells(gathering: _Gathering, title: int, header: str, cells: list[tuple[str, str]], rows: Ints) -> None:
    before = 0
    for place, (name, cell) in enumerate(cells):
        if width := cell.count("#"):
            gathering.add((title, place), rows + before, width, Block(Label(name), header=header))
        else:
            is_a_count = role_of(name) in (Role.GAMES, Role.COUNT, Role.SHARE)  # without which no column makes sense
            for spoilt in range(len(cells)) if is_a_count else [place]:
                gathering.add_gap((title, spoilt), int(rows[0]))
        before += width


def _add_sentence(gathering: _Gathering, shape: str, is_fact: bool, rows: Ints) -> None:
    """The "12 turns" of a numbered game, of a row of a histogram and of a summary belong to different columns."""
    fields = fields_of(shape)
    kind = shape if is_fact else _company(fields)
    for each in fields:
        block = Block(each.label, in_sentence=True, follows_colon=each.follows_colon, is_fact=is_fact)
        gathering.add((each.label, kind), rows + each.start, each.width, block)


def _company(fields: list[Field]) -> frozenset[Role]:
    return frozenset(each.label.role for each in fields) & {Role.GAME, Role.GAMES, Role.COUNT, Role.SHARE}


def _add_bare(gathering: _Gathering, title: str, shape: str, footer: str, style: str, rows: Ints) -> None:
    """A row without words takes its label from the title, or carries on the list with which the title ends."""
    if _ENDS_IN_A_LIST.search(title[-20:]):
        fields = fields_of(title)
        gathering.add((fields[-1].label, _company(fields)), rows, shape.count("#"), Block(fields[-1].label))
        return
    words = words_of(re.sub(r"# \w+", "", title[-200:]))
    is_prose = "#" in title or len(words.split()) > 3
    names_results = role_of(words) in (Role.TURNS, Role.TURN_SCORE, Role.WON, Role.WINNER)
    is_summary = len(re.findall(r"\b(?:min|max|mean|median|sd|std)\b", words)) > 1
    label = Label(words if names_results or is_summary or not is_prose else "")
    block = Block(label, follows_colon=style == "pairs")
    gathering.add((title, style), rows, shape.count("#"), block)
    if shape.count("#") > 6 and sum(map(shape.strip("[]() ,").count, "([:=/*")) > 3:  # more than a list, but not pairs
        gathering.add_gap((title, style), int(rows[0]))
    gathering.blocks[title, style].context += f" {words} {footer}" + " slash" * ("#/#" in shape)
