"""A class's names: reading a list of them, and telling whose name a file bears."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from ...errors import InvalidInput, quoted
from ...reading.spreadsheet import SEPARATORS, Spreadsheet, open_spreadsheet

MAX_NAMES = 2_000
_LONGEST = 200
_WHOLE_NAME = ("name", "names", "full_name", "student_name", "student", "students", "pupil", "pupils")
_FIRST_NAME = ("first_name", "firstname", "given_name", "forename")
_LAST_NAME = ("last_name", "lastname", "family_name", "surname")
_SURNAME_FIRST = re.compile(r"[^,;\t|\d]+(?:, [^,;\t|@\d]+){1,2}")  # Lee, Ann
_IN_QUOTES = re.compile(r'"(?:[^"]|"")*"')


def read_names(data: bytes | str) -> list[str]:
    """Names, one to a line, or from a spreadsheet's column of them, or its columns of first and last names.

    >>> read_names("Lee, Ann\\nBo"), read_names("Surname;First name;Group\\nLee;Ann;2")
    (['Lee, Ann', 'Bo'], ['Ann Lee'])
    """
    sheet = open_spreadsheet(data, (*_WHOLE_NAME, *_FIRST_NAME, *_LAST_NAME), most_rows=MAX_NAMES)
    columns = _columns_of(sheet)
    if columns and len(list(filter(None, sheet.header))) > 1:
        names = [(row.line, " ".join(row.cells.values())) for row in sheet.rows(columns, most_rows=MAX_NAMES)]
        return checked_names((line, name) for line, name in names if identity(name) != "total")  # a sheet's last row
    return checked_names(_one_to_a_line(sheet.text, below=sheet.header_line if columns else 0))


def checked_names(on_lines: Iterable[tuple[int, str]]) -> list[str]:
    """The names, with single spaces. One that is missing or repeated is refused by its line."""
    lines: dict[str, int] = {}
    names = []
    for line, written in on_lines:
        name = printable(" ".join(written.split()))
        if not name:
            raise InvalidInput(f"Line {line}: the name is missing.")
        if len(name) > _LONGEST:
            raise InvalidInput(f"Line {line}: {quoted(name)} is too long to be a name. Give one name to a line.")
        if identity(name) in lines:
            raise InvalidInput(
                f"Line {line}: {quoted(name)} is on line {lines[identity(name)]} too. "
                "If they are two people, add an initial or a number to tell them apart."
            )
        lines[identity(name)] = line
        names.append(name)
    if not names:
        raise InvalidInput("There are no names in it.")
    return names


def identity(name: str) -> str:
    """What is the same however a name is spaced, capitalised or encoded."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def printable(text: str) -> str:
    r"""Somebody's text on one line, with nothing in it that a terminal would obey.

    >>> print(printable("Zoë\x1b[2J\n"))
    Zoë\x1b[2J\n
    """
    return "".join(ascii(letter)[1:-1] if _is_unprintable(letter) else letter for letter in text)


class Roster:
    """Finds names in the names of files, which often lack their accents and spaces, or have the surname first.

    >>> roster = Roster(["Ann", "Ann Lee", "José Núñez"])
    >>> roster.called("nunezjose"), roster.within("pig/ann_lee_v2"), roster.within("Annette")
    (['José Núñez'], ['Ann Lee'], [])
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._by_identity: dict[str, str] = {}
        self._by_spelling: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self._by_identity[identity(name)] = name
            words = _words(name)
            for spelling in {"".join(words[first:] + words[:first]) for first in range(len(words))}:
                self._by_spelling[spelling].append(name)

    def called(self, text: str) -> list[str]:
        """The names that the whole of this text could be."""
        if identity(text) in self._by_identity:
            return [self._by_identity[identity(text)]]
        return self._by_spelling.get("".join(_words(text)), [])

    def within(self, text: str) -> list[str]:
        """The names among this text's words, except any that is only a part of a longer one there."""
        words = _words(text)
        names = []
        covered = 0  # the words before this one are part of a name that has been found
        for start in range(len(words)):
            for stop in range(len(words), max(start, covered), -1):
                if found := self._by_spelling.get("".join(words[start:stop])):
                    names += found
                    covered = stop
                    break
        return list(dict.fromkeys(names))


def _is_unprintable(letter: str) -> bool:
    """Wide spaces are at home in names, and so are the joiners of Persian and of Indian scripts."""
    return not letter.isprintable() and unicodedata.category(letter) != "Zs" and letter not in "\u200c\u200d"


def _words(text: str) -> list[str]:
    """Runs of letters without their accents, and numbers without the leading zeros that a spreadsheet drops.

    A number is put in brackets, so that 1 and 2 do not join into 12.
    """
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = re.findall(r"[^\W\d_]+|\d+", plain)
    return [f"({int(word)})" if word.isdecimal() else word for word in words]


def _columns_of(sheet: Spreadsheet) -> list[str]:
    """The column of whole names, or those of first and last names, or none. Beside a surname, "name" is the first."""
    whole, first, last = (
        [name for name in kind if name in sheet.header][:1] for kind in (_WHOLE_NAME, _FIRST_NAME, _LAST_NAME)
    )
    if first and last:
        return first + last
    if whole == ["name"]:
        return first + whole + last
    return whole or first or last


def _one_to_a_line(text: str, below: int) -> list[tuple[int, str]]:
    """A spreadsheet with one column may have put a name in quotes, or separators around it."""
    lines = [(line, written.strip(f"{SEPARATORS} ")) for line, written in enumerate(text.split("\n"), start=1)]
    lines = [(line, name) for line, name in lines[below:] if name.strip() and not name.startswith("#")]
    split = [(line, name) for line, name in lines if _has_several_cells(name)]
    if 2 * len(split) > len(lines):
        line, name = split[0]
        raise InvalidInput(
            f"Line {line}: {quoted(name)} has several cells. Give one name to a line, "
            "or a header with a column called name."
        )
    return [(line, name[1:-1].replace('""', '"') if _IN_QUOTES.fullmatch(name) else name) for line, name in lines]


def _has_several_cells(line: str) -> bool:
    is_one_name = _IN_QUOTES.fullmatch(line) or _SURNAME_FIRST.fullmatch(line)
    return not is_one_name and any(separator in line for separator in SEPARATORS)
