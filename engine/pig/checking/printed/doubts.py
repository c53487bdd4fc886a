"""Reasons not to trust a candidate, however well its label fits. Each is a sentence that names a line, or ""."""

import re

import numpy as np

from ....numerics.arrays import Ints
from .blocks import Column
from .candidates import Candidate
from .scanning import Scan
from .vocabulary import Role

_ELLIPSIS = re.compile(
    r"^(?:[^\w\n…]*+|[^\w\n]*# *)…[^\w\n#]*$|#[, ]{1,3}#[, ]{0,3}…|…[, ]{0,3}#[, ]{1,3}#|, ?…"
    r"|# more (?:items|rows|lines|elements|entries)|\b(?:omitted|truncated)\b",
    re.MULTILINE,
)
_BUST = re.compile(r"\b(?:bust\w*|pig(?:ged)? out|oink|no points|nothing|lost|loses?)\b|^\W*pig\W*$", re.MULTILINE)


def cut_short(candidate: Candidate, scan: Scan) -> str:
    """Whether part of the candidate is plainly missing. Not even the reader's pick overrules this."""
    first = scan.line_of(min(column.positions[0] for column in candidate.columns))
    last = scan.line_of(max(column.positions[-1] for column in candidate.columns))
    if any(mark in scan.skeleton for mark in ("…", "more", "omitted", "truncated")):
        line, offset = 1, 0
        for found in _ELLIPSIS.finditer(scan.skeleton):
            line, offset = line + scan.skeleton.count("\n", offset, found.start()), found.start()
            if first - 1 <= line <= last + 2:
                return (
                    f"Line {line}: the output is cut short here, so some results are missing. "
                    "Print them all, one to a line, or print a table of counts."
                )
    for opening, closing in ("[]", "{}"):
        unclosed = scan.skeleton.count(opening) - scan.skeleton.count(closing)
        if unclosed:
            line, end = (last, "end") if unclosed > 0 else (first, "start")
            return f"Line {line}: the list is cut short, for it has no bracket at its {end}. Paste all of it."
    for column in candidate.columns:
        if column.gap is not None:
            return f"Line {scan.line_of(column.gap)}: this row is unlike the others, or a result is missing from it."
    if candidate.weights:
        return _stray_row(candidate, scan, first, last)
    if candidate.size > 3 and candidate.columns[0].is_rising and re.search(r"#[^#\n]{0,20}\*[^#\n]*\n", scan.skeleton):
        return f"Line {first}: a bar does not say how many games it stands for. Print the count beside it."
    return ""


def _stray_row(tally: Candidate, scan: Scan, first: int, last: int) -> str:
    """A row of a tally that was not understood, such as "over 30: 12", would leave the rest lopsided."""
    used = np.concatenate([column.positions for column in tally.table])
    lines = np.unique(np.searchsorted(scan.line_ends, used, side="right")) + 1
    inside = np.arange(first, last + 1)
    has_numbers = scan.line_ends[inside - 1] > np.where(inside > 1, scan.line_ends[inside - 2], 0)
    stray = np.setdiff1d(inside[has_numbers], lines).tolist() if len(lines) > 2 else []
    if re.match(r"\W*(?:others?|more|over|above|rest|longer)\b.*\d", scan.line_text(last + 1), re.IGNORECASE):
        stray.append(last + 1)
    return f"Line {stray[0]}: this row of the table does not give one result and its count." if stray else ""


def is_running_total(candidate: Candidate, statistic: str) -> bool:
    """Results fall as often as they rise. A total that is printed as it grows does not."""
    column = candidate.columns[0]
    if candidate.weights or statistic == "win_rate" or not (column.block.in_sentence or len(candidate.table) > 1):
        return False
    earlier, later = column.values[:-1], column.values[1:]
    rises, falls = int((later > earlier).sum()), int((later < earlier).sum())
    is_lopsided = rises > 1.5 * falls + (2 if statistic == "turn_score" else 6) and rises >= len(later) * (
        0.25 if statistic == "turn_score" else 0.8
    )
    return is_lopsided and bool(column.values.max() > 2 * column.values[column.values > 0].min(initial=np.inf))


def like_throws(candidate: Candidate, scan: Scan) -> str:
    """Numbers that nothing names, and that are spread over the faces of a die, are most likely its throws."""
    values = candidate.columns[0].values
    if candidate.weights or candidate.rank > 1 or len(values) < 12 or (values.min(), values.max()) != (1, 6):
        return ""
    line = scan.line_of(candidate.columns[0].positions[0])
    return f"Line {line}: these numbers look like the throws of a die." if (values == 6).mean() > 0.07 else ""


def steps_of(columns: list[Column], statistic: str) -> list[Ints]:
    """For each numbering of the games (or of the turns, for a turn's score), where each new one starts."""
    steps = []
    for column in columns:
        is_of_turns = column.role is Role.TURN or (column.role is Role.GAME and "game" not in column.label.words)
        is_wanted = is_of_turns if statistic == "turn_score" else column.role is Role.GAME
        if is_wanted and column.block.in_sentence and column.is_counter:
            steps.append(column.positions[np.diff(column.values, prepend=-1) != 0])
    return steps


def miscounted(candidate: Candidate, numberings: list[Ints], scan: Scan) -> str:
    """Where the games are numbered, each has one result."""
    positions = candidate.columns[0].positions
    around = [steps for steps in numberings if steps[0] < positions[-1] and positions[0] < steps[-1]]
    if candidate.weights or not around or any(len(steps) == len(positions) for steps in around):
        return ""
    steps = max(around, key=len)
    are_batches = min(width for _, width in candidate.columns[0].block.parts) > 6
    if len(positions) > len(steps) and (candidate.rank == 3 or are_batches):
        return ""
    each = np.diff(np.searchsorted(positions, steps), append=len(positions))
    odd = int(np.argmax(each != 1))
    amount = "no result" if each[odd] == 0 else "several results"
    return f"Line {scan.line_of(steps[odd])}: what starts here has {amount} labelled like the others."


def unprinted_busts(candidate: Candidate, columns: list[Column], scan: Scan) -> str:
    """Turn scores without a 0, in a text that tells of busts, are only the turns that went well."""
    if not candidate.results or not candidate.results.values.min() > 1:
        return ""
    lines = [scan.line_at(found.start())] if (found := _BUST.search(scan.skeleton)) else []
    for throws in columns:
        if throws.role is Role.THROW and (throws.values == 1).any() and candidate.results.values.min() > 6:
            lines.append(scan.line_of(throws.positions[np.argmax(throws.values == 1)]))
    return f"Line {lines[0]}: this turn seems to bust, but no turn is given a score of 0." if lines else ""


def mixed_settings(candidate: Candidate, columns: list[Column], scan: Scan, statistic: str) -> str:
    """Results for several thresholds or targets are not one sample."""
    positions = candidate.columns[0].positions
    for column in columns:
        if column.role is not Role.SETTING or column.place or column.positions[0] in positions:
            continue
        changes = column.positions[1:][column.values[1:] != column.values[:-1]]
        is_in_table = column in candidate.table and "hold" not in column.label.words
        in_turn = len(changes) < len(np.unique(column.values)) and not (statistic == "turn_score" and len(changes) > 5)
        changes = changes[(changes > positions[0]) & (changes < positions[-1])]
        if len(changes) and (is_in_table or in_turn):
            return f"Line {scan.line_of(changes[0])}: “{column.label}” changes here. Check one setting at a time."
    return ""
