"""A class's results from a pasted sheet: a name, a threshold and one result or more on each line."""

import re

from ...errors import InvalidInput, quoted, require_between
from ...reading.spreadsheet import SEPARATORS, Row, Spreadsheet, located, open_spreadsheet, split_lines
from ...reading.text import decode, parse_whole
from .board import Entry
from .lesson import MAX_RESULT, Lesson
from .pupils_games import Finished

MAX_ROWS = 1_000
_LONGEST_NAME = 60
_NAMES = ("name", "names", "nickname", "pupil", "student", "player")
_THRESHOLDS = ("threshold", "thresholds", "hold_at", "holds_at", "held_at", "hold", "guess")
_RESULTS = {"turn": ("turns", "turns_taken", "number_of_turns"), "point": ("points", "score", "final_score")}
_ANY_RESULT = ("result", "results")
_KNOWN = (*_NAMES, *_THRESHOLDS, *_RESULTS["turn"], *_RESULTS["point"], *_ANY_RESULT)


def read_sheet(data: bytes | str, lesson: Lesson) -> list[Entry]:
    """Lines with the same name and threshold make one entry. With no header, the columns are in the usual order.

    >>> with_a_header = read_sheet("Turns;Name;Hold at\\n11;Ann;20\\n9;Ann;20", Lesson())
    >>> with_a_header == read_sheet("Ann 20 11\\nAnn 20 9", Lesson())
    True
    """
    sheet = open_spreadsheet(_with_separators(decode(data)), _KNOWN, most_rows=MAX_ROWS)
    if not set(sheet.header) & set(_KNOWN):
        sheet = _without_header(sheet.text, lesson)
    name, threshold = sheet.column(*_NAMES), sheet.column(*_THRESHOLDS)
    results = _result_columns(sheet, lesson)

    entries: dict[tuple[str, int], Entry] = {}
    for row in sheet.rows([name, threshold, *results], most_rows=MAX_ROWS):
        new = Entry(_name(row, name), _threshold(row, threshold, lesson), _games(row, results, lesson))
        key = new.name.casefold(), new.threshold
        known = entries.get(key)
        entries[key] = known._replace(games=known.games + new.games) if known else new
    if not entries:
        raise InvalidInput("The sheet has a header, but no line for any pupil.")
    return list(entries.values())


def _with_separators(text: str) -> str:
    """Where only spaces part the columns, put tabs. A space between two words of a pupil's name stays."""
    if any(separator in text for separator in SEPARATORS):
        return text
    lines = []
    for line in text.split("\n"):
        cells = re.sub(r"(?i)\b(h[oe]lds?) +at\b", r"\1_at", line).split()
        if any(cell.lower() in _THRESHOLDS for cell in cells):
            lines.append(re.sub(r"\t(?=\d)", "_", "\t".join(cells)))  # a header, where "Game 1" is one column
        else:
            lines.append(re.sub(r"(?<=\d) | (?=[-+]?\d)", "\t", " ".join(cells)))
    return "\n".join(lines)


def _without_header(text: str, lesson: Lesson) -> Spreadsheet:
    """Three columns are taken in the usual order, under a header that stands on no line. More could mean anything."""
    separator, results = max(SEPARATORS, key=text.count), f"{lesson.unit}s"
    if max(len(cells) for _, cells in split_lines(text, separator)) != 3:
        raise InvalidInput(
            f"Give each line a name, a threshold and the {results}, as in “Ann, 8, 17”. For other columns, "
            "begin with a header, such as “Name, Threshold, Game 1, Game 2”."
        )
    return Spreadsheet(text, separator, header_line=0, headings=["name", "threshold", results])


def _result_columns(sheet: Spreadsheet, lesson: Lesson) -> list[str]:
    """One column, or several that are numbered, such as "Game 1" and "Game 2"."""
    words = (*_RESULTS[lesson.unit], *_ANY_RESULT)
    numbered = re.compile(rf"({'|'.join(words)}|game)_?\d+")
    if several := [column for column in sheet.header if numbered.fullmatch(column)]:
        return several
    column = sheet.column(*words)
    other_unit = "turn" if lesson.rounds else "point"
    if column not in sheet.header and set(sheet.header) & set(_RESULTS[other_unit]):
        raise InvalidInput(
            f"Line {sheet.header_line}: the sheet has {other_unit}s, but these games count {lesson.unit}s. "
            "Change the aim in the settings, or the header."
        )
    return [column]


def _name(row: Row, column: str) -> str:
    name = " ".join(row.cells[column].split())
    if not name:
        raise InvalidInput(f"Line {row.line}: the name is missing.")
    if len(name) > _LONGEST_NAME:
        raise InvalidInput(f"Line {row.line}: {quoted(name)} is longer than {_LONGEST_NAME} letters.")
    return name


def _threshold(row: Row, column: str, lesson: Lesson) -> int:
    with located(f"Line {row.line}, threshold"):
        return require_between("It", parse_whole(row.cells[column]), 1, lesson.highest_threshold)


def _games(row: Row, columns: list[str], lesson: Lesson) -> tuple[Finished, ...]:
    """A blank is a game that was not finished."""
    least = 0 if lesson.rounds else 1
    games = []
    for column in columns:
        if cell := row.cells[column]:
            with located(f"Line {row.line}, {column.replace('_', ' ')}"):
                games.append(Finished(require_between("It", parse_whole(cell), least, MAX_RESULT)))
    return tuple(games)
