"""Which words belong to which number: in a sentence, and under the header of a table."""

import re
from typing import NamedTuple

from .vocabulary import LINKS, SUMMARY, UNITS, Label, Role, role_of, words_of

_RUN = re.compile(r"(#(?:[#,;| \t+]*#)?)")
_BREAK = re.compile(r"[,;|.!\t…*/{}\[\]]| - ")
_GIVES = re.compile(r" ?(?:[^\W\d]+ ?)?\)? ?(?::|=|is|was) *")  # as between the numbers of "to 100 points: 12"
_NOUNS = {Role.GAME, Role.TURN, Role.TURNS, Role.SCORE, Role.TURN_SCORE, Role.GAME_SCORE, Role.THROW, Role.COUNT}
_SUMMING_UP = re.compile(rf"^\W*(?:totals?|sum|all|overall|grand)\b(?!.*#[, ]+#[, ]+#[, ]+#)|\b(?:{SUMMARY})\b.*#")
_BARS = ("bar", "bars", "histogram", "chart", "graph", "plot")


class Field(NamedTuple):
    """So many numbers in a row, from the shape's number `start`, under one label."""

    label: Label
    start: int
    width: int
    follows_colon: bool


def is_bare(shape: str) -> bool:
    return not any(map(str.isalpha, set(shape)))


def is_paired(shape: str) -> bool:
    """Whether a row maps its first number to the rest, as in "5: 23" or "5 | *** 23"."""
    return bool(re.match(r"[^#]*# *(?:[:=]|\|? *\*)", shape))


def sums_up(shape: str) -> bool:
    return bool(_SUMMING_UP.search(shape[:300].replace("_", " ")))


def fields_of(shape: str) -> list[Field]:
    """
    >>> [str(field.label) for field in fields_of("game # took # turns, final score #")]
    ['game', 'took … turns', 'final score']
    >>> [str(field.label) for field in fields_of("turns to reach #: #")]
    ['reach', 'turns']
    """
    gaps, widths = _gaps_and_widths(shape)
    fields: list[Field] = []
    start, before, carried = 0, gaps[0], ""
    for place, width in enumerate(widths):
        after = gaps[place + 1]
        is_last = place + 1 == len(widths)
        words, carried = carried or _lead(before), ""
        if not is_last and _GIVES.fullmatch(after):
            if re.search(r"[(\[] *$", before) and role_of(words) in (Role.SHARE, Role.COUNT, Role.GAMES):  # P(20) = 0.1
                carried, words = words, ""
            elif "(" in before or not before.rstrip().endswith((":", "=")):
                carried, words = _split_at_link(words)
        is_named = role_of(words.rpartition(" ")[2]) in _NOUNS or (before.endswith("=") and after.endswith("="))
        unit, rest = _unit(after, is_contested=is_named and not is_last)
        if re.search(r"\bat$", words) and unit != "point":  # "hold at 20 simulations"
            unit, rest = "", after
        if fields and before.strip() in ("/", "of", "out of"):
            words = "out of"
        marks = re.sub(r"[\s*]", "", before)
        previous = f"{fields[-1].label}{marks}" if fields and not words and not unit else ""
        fields.append(Field(Label(words, unit, previous), start, width, bool(re.search("[:=*]", before))))
        start, before = start + width, rest
    return fields


def _gaps_and_widths(shape: str) -> tuple[list[str], list[int]]:
    """Numbers with only commas or spaces between them are one run, except in "game 1 12" and "104, 12 turns"."""
    parts = _RUN.split(shape)
    gaps, widths = [parts[0]], []
    for run, after in zip(parts[1::2], parts[2::2], strict=True):
        width = run.count("#")
        is_numbered = role_of(words_of(gaps[-1][-30:]).rpartition(" ")[2]) in (Role.GAME, Role.TURN, Role.WINNER)
        if width > 1 and ((is_numbered and "[" not in gaps[-1]) or (width == 2 and _unit(after, False)[0])):
            gaps.append(" ")
            widths.append(1)
            width -= 1
        gaps.append(after)
        widths.append(width)
    return gaps, widths


def _lead(gap: str) -> str:
    """The last phrase before a number."""
    phrases = re.split(f"{_BREAK.pattern}|[:=?]", gap[-200:].replace("(", " for "))
    worded = [words for phrase in phrases if (words := re.sub(r"^(?:for ?)+\b| for$", "", words_of(phrase)).strip())]
    return worded[-1] if worded else ""


def _split_at_link(phrase: str) -> tuple[str, str]:
    """In "turns for game 3: 12", the words before the link name the 12, and those after it name the 3."""
    words = phrase.split()
    links = [place for place, word in enumerate(words) if word in LINKS]
    role = role_of(" ".join(words[: links[-1]])) if links else Role.UNKNOWN
    is_its_value = phrase.endswith(" of") and role not in (Role.SHARE, Role.COUNT, Role.GAMES)  # "a score of 20: 95"
    if is_its_value or role in (Role.UNKNOWN, Role.GAME, Role.SETTING, Role.WON):
        return "", phrase
    name = re.sub(r" (?:to|for|hold|holding|hold at)$", "", " ".join(words[: links[-1]]))
    return name, " ".join(words[links[-1] + 1 :]) or words[links[-1]]


def _unit(gap: str, is_contested: bool) -> tuple[str, str]:
    """The unit that follows a number, and the rest of the gap. In "game 1 turns 12", it belongs to the next."""
    found = re.match(r" {0,2}(?:(?:total|simulated|more) )?([^\W\d]+)(?:\(s\))?", gap)
    unit = found[1].removesuffix("s") or "s" if found else ""
    if not found or unit not in UNITS:
        return "", gap
    rest = gap[found.end() :]
    is_closed = _BREAK.search(rest.rstrip(" [")) or rest.split()[:1] in ([link] for link in LINKS - {"is", "was"})
    names_the_next = re.match(r" (?:total|score|count|number)\b", rest) and found[1] == unit
    return ("", gap) if names_the_next or (is_contested and not is_closed) else (unit, rest)


def separator_of(header: str) -> str:
    return next((mark for mark in "\t;|," if mark in header.strip()), "")


def cells_under(header: str, row: str, *, is_numbered: bool) -> list[tuple[str, str]]:
    """Each cell of a row with the name above it, or nothing if the line above is no header for it.

    pandas and R print no name above the numbers of the rows, so a row that `is_numbered` may have a cell more.

    >>> cells_under("   game  final score", "#  #  #", is_numbered=True)
    [('', '#'), ('game', '#'), ('final score', '#')]
    """
    separator = separator_of(header)
    if row.lstrip()[:1] != "[":
        row = re.sub(r"\[[#, ]{1,300}\]", lambda listed: "#" * listed[0].count("#"), row)  # a list is one cell
    if separator and separator in row:
        names, cells = [words_of(name) for name in header.split(separator)], row.split(separator, 200)
        is_prose = ", " in header and all(role_of(name) is Role.UNKNOWN for name in names)
        if not is_prose and "#" not in "".join(cells[len(names) :]) and len(cells) >= len(names) - 1:
            return list(zip(names, [*cells, ""], strict=False))
    if row.count("#") > 50 or header.rstrip().endswith(":"):
        return []
    cells = re.findall("#+", row) if is_bare(row) else row.split()
    if not is_bare(row) and (":" in row or "  " not in header + row):
        return []
    for names in _ways_to_split(header, is_numbered and len(cells) > 2, is_paired(row)):
        if len(names) == len(cells) > 1:
            return list(zip(names, cells, strict=True))
        if len(names) + 1 == len(cells) > 2 and is_numbered:
            return list(zip(["", *names], cells, strict=True))
    return []


def _ways_to_split(header: str, is_numbered: bool, has_pairs: bool) -> list[list[str]]:
    """At wide gaps, or else at every space, unless that would take a title such as "Turn scores" for two names."""
    wide = [name for part in re.split(r"  |[\t;|,:]", header) if (name := words_of(part)) and name not in _BARS]
    narrow = [name for part in header.split() if (name := words_of(part))]
    is_title = has_pairs or not narrow or (role_of(narrow[0]) in (Role.GAME, Role.TURN) and not is_numbered)
    is_known = any(role_of(word) is not Role.UNKNOWN for word in narrow)
    return [wide] if is_title or not is_known or LINKS & set(narrow) else [wide, narrow]
