"""Files of settings in TOML, bounded before they are parsed, with the line of each setting for messages."""

import json
import re
import tomllib
from dataclasses import dataclass
from typing import Any

from ..errors import InvalidInput, TooLarge, quoted, require_one_of
from .doubts import may_mark_thousands
from .spreadsheet import located
from .text import decode

MAX_TOML_BYTES = 1_000_000
_MOST_PARTS = 40_000  # keys, tables and lists: the parser spends about a kilobyte on each
_TYPOGRAPHY = str.maketrans({"\u201c": '"', "\u201d": '"', "\u2018": "'", "\u2019": "'", "\u00a0": " "})
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'  # a closing quote is optional, so that nothing is scanned twice
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*'?"
    r"|#[^\n]*",
    re.DOTALL,
)
_BARE_VALUE = (
    re.compile(  # what follows an equals sign without quotes or brackets, up to a comma that is not in a number
        _STRING_OR_COMMENT.pattern + r"""|=[ \t]*+(?P<bare>(?:[^"'\[\]{}#,=\n]|(?<=\d)[,'](?=\d))++)""", re.DOTALL
    )
)
_PLAIN_VALUE = re.compile(r"true|false|[+-]?(?:0|[1-9](?:_?\d)*)(?:\.\d+)?(?:[eE][+-]?\d+)?|0[xob]\w+", re.ASCII)
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_OVERLONG = re.compile(r"(?<!\w)\w{200}|(?:\.[^.=,\n]*+){8}")  # a number, or a dotted key: both cost their square


@dataclass(frozen=True)
class Settings:
    """The `values` in a TOML file, with every key in lower case, and the `text` that they came from."""

    values: dict[str, Any]
    text: str

    def place(self, key: str) -> str:
        """Where a key is first set, such as "Line 3", for `located`."""
        return next(iter(self.lines_with(rf"(?<!\w){re.escape(key)}['\"]?\s*[=\].]")), "Line 1")

    def lines_with(self, pattern: str) -> list[str]:
        """The place of each match outside the comments."""
        lines = enumerate((line.partition("#")[0] for line in self.text.split("\n")), start=1)
        found = re.compile(pattern, re.IGNORECASE).finditer
        return [f"Line {number}" for number, line in lines for _ in found(line)]

    def rows(self, key: str, noun: str, columns: tuple[str, ...], setting: str) -> list[tuple[str, dict[str, str]]]:
        """The list of tables under a `key`: the place of each, and its cells as text. A missing cell is blank.

        A message calls a table by the `noun`, and one of its keys a `setting`.
        """
        tables = self.values[key]
        lines = self.lines_with(r"\{|\[\[")  # where each table starts
        place = self.place(key)
        rows = []
        for number, table in enumerate(tables):
            line = lines[number] if len(lines) == len(tables) else f"{place}, {noun} {number + 1}"
            with located(line):
                for name in table:
                    require_one_of(setting, name, columns)
            rows.append((line, {name: str(table.get(name, "")) for name in columns}))
        return rows

    def require(self, *, newest: int, known: tuple[str, ...]) -> None:
        """Refuse a file with no version, a version past the `newest`, or a key that is not `known`."""
        with located(self.place("version")):
            if "version" not in self.values:
                raise InvalidInput("A rules file starts with: version = 1")
            require_version(self.values["version"], newest)
        for key in self.values:
            with located(self.place(key)):
                require_one_of("A setting", key, ("version", *known))


def read_settings(data: bytes | str) -> Settings:
    """A value that TOML would refuse or misread, such as True, 10,000 or 1.000, is kept as text for the caller.

    >>> settings = read_settings("version = 1\\nTarget = 10,000")
    >>> settings.values, settings.place("target")
    ({'version': 1, 'target': '10,000'}, 'Line 2')
    """
    text = decode(data, MAX_TOML_BYTES).translate(_TYPOGRAPHY)
    bare = _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    if overlong := _OVERLONG.search(bare):
        line = bare.count("\n", 0, overlong.start()) + 1
        raise InvalidInput(f"Line {line}: a name or a number here is far too long.")
    if sum(map(bare.count, "=[{.,")) > _MOST_PARTS:
        raise TooLarge("The file has too many settings to be a set of rules.")
    try:
        return Settings(_lowered(tomllib.loads(_BARE_VALUE.sub(_as_toml, text))), text)
    except tomllib.TOMLDecodeError as error:
        cause = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
        line = int(cause[2]) if cause else text.rstrip().count("\n") + 1
        advice = _advice(text.split("\n")[line - 1]) or f"{cause[1] if cause else str(error)[:80]}."
        raise InvalidInput(f"Line {line}: this is not valid TOML. {advice}") from None
    except RecursionError:
        raise InvalidInput("The file's lists are nested too deeply.") from None


def require_version(version: object, newest: int) -> int:
    """A file's version as a number, if it is from 1 to the `newest`."""
    known = range(1, newest + 1)
    if isinstance(version, bool) or version not in (*known, *map(str, known)):
        readable = "version 1" if newest == 1 else f"versions 1 to {newest}"
        raise InvalidInput(f"This file is in format version {quoted(version)}, but this release reads {readable}.")
    return int(float(str(version)))


def as_switch(value: object) -> object:
    """True or False for a word that means one, in any case. Anything else is left for the rules to refuse by name."""
    return _SWITCHES.get(str(value).strip().lower(), value)


def _as_toml(found: re.Match[str]) -> str:
    """Put quotes around a bare value, unless TOML reads it as it was meant."""
    value = (found["bare"] or "").strip()
    if not value or (_PLAIN_VALUE.fullmatch(value) and not may_mark_thousands(value)):
        return found[0]
    return f"= {json.dumps(value, ensure_ascii=False)}"


def _advice(line: str) -> str:
    """What to do about a line that the parser refused, if it has one of the usual mistakes."""
    code = line.partition("#")[0].strip()
    if grouped := re.search(r"\d{1,3}[, ]0\d\d\b", code):
        return f"In a list, write {quoted(grouped[0])} as {re.sub('[, ]', '', grouped[0])}."
    if code.endswith("="):
        return "The value is missing."
    if "=" not in code and code[:1].isalpha():
        return "Write a setting as name = value, and start a note with #."
    return ""


def _lowered(value: Any) -> Any:
    if isinstance(value, list):
        return [_lowered(item) for item in value]
    if not isinstance(value, dict):
        return value
    lowered: dict[str, Any] = {}
    for key, item in value.items():
        if key.lower() in lowered:
            raise InvalidInput(f"The setting {quoted(key.lower())} is given twice.")
        lowered[key.lower()] = _lowered(item)
    return lowered
