"""Take out of a text the digits that are not numbers, and the commas that are inside one. Lines keep their places."""

import re
from collections.abc import Callable

from ....errors import InvalidInput
from .winners import numbering_winners

# What surrounds results without being part of them. A rule runs only on text that has one of its first characters.
_NOISE = [
    (needs, re.compile(pattern, re.MULTILINE), replacement)
    for needs, pattern, replacement in [
        ("\x1b", r"\x1b\[[\d;]*[a-z]", ""),  # a terminal's colours
        ("\u2212", "\u2212", "-"),
        ("\uff0e", "\uff0e", "."),  # the point among full-width digits
        ("-/.", r"\b(?:\d{4}[-/]\d\d[-/]\d\dt?|\d\d?[/.]\d\d?[/.](?:19|20)\d\d\b)", "date "),
        (":", r"\b\d\d?:\d\d:\d\d(?:\.\d+|,\d{3}(?=[ \]]))?", "clock"),
        ("#", r"^(?:#> ?|## (?=[ \[]*\d))", ""),  # R Markdown
        ("#", r"#(?:n/a|[a-z/0]+[!?])", "nan"),  # a spreadsheet's errors
        ("#", r"^# (?=\d)", "note "),
        ("#", r"(?<!#)#(?=\d)", " "),
        ("#", r"# ?of\b|#(?=[a-z])", "number of "),
        ("#", "#", "*"),
        ("[", r"^(?:in ?|out)\[\d+\]:|\[,\d+\]|^\[\[\d+\]\]$|^\[\d+ rows x \d+ col.*", ""),
        ("(", r"\bnp\.\w+\(([^()\n]{0,40})\)", r"\1"),
        ("(", r"\b(?:array|tensor|c|list|dict_\w+|defaultdict)(?=\()|\bshape[=:] ?\([\d, ]*\)", ""),
        ("<=:", r"<class '\w+'>|<(?:int|dbl|lgl|chr|fct)>|\bdtype[=:] ?[\w.]+", ""),
        ("iuf", r"\b(?:u?int|float|[iuf])(?:8|16|32|64)\b", ""),
        ("m", r"^ *columns? \d+(?: through \d+| and \d+)?:? *$|^\d+-element .*", ""),  # MATLAB and Julia
        ("t", r"\b(?:np\.)?true_?\b", "1"),
        ("f", r"\b(?:np\.)?false_?\b", "0"),
        ("tdl", r"\b\d+(?:st|nd|rd|th)\b|(?<=\d)l\b", ""),
        ("%", r"^(?:25|50|75)%(?= +\d+\.\d+$)", "quartile"),  # pandas' describe()
        ("%", r"^.{0,40}\d%\|.*\|.*", ""),  # a progress bar
        ("x", r"\bx(?=\d)", "* "),
        ("abcdefghijklmnopqrstuvwxyz", r"([a-z](?<![\d.]e)_?)\d+", r"\1"),  # a name such as var1
        ("_'’\u00a0\u202f", r"(?<=\d)[_'’\u00a0\u202f](?=\d{3}(?!\d))", ""),
        ("-?", r"^ *[-?] *$", "nan"),
        (".", r"\.{4,}", "*"),
        (".⋮", r"\.{2,3}|⋮", "…"),
    ]
]
# Between digits, a comma separates two numbers in a row of CSV or in brackets. Anywhere else it is part of one.
_COMMA_IN_NUMBER = re.compile(
    r"(^ *[\d,.]+ *$(?:\n *[\d,.]+ *$)*+|\(\d+,(?!0\d\d)\d+\))"
    r"|(?<![\w.,\[{])(?:([1-9]\d{0,2}(?:,\d{3})+)|\d+,\d+)(?![\d\]}]|,[^\s\"]|[:=]\d|(?(2)\.\d+,|\.\d))",
    re.MULTILINE,
)
_R_INDEX = re.compile(r"^ *\[\d+,?\](?= +[^\s\[])", re.MULTILINE)  # R starts each line with its place in the vector
_R_INDEX_ONE = re.compile(r"^[#> ]*\[1,?\] ", re.MULTILINE)
_THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3})+"
_CAMEL_HUMP = re.compile(r"([A-Z])(?<=[a-z]{2}[A-Z])(?=[a-z])")
_CSV_HEADER = re.compile(r"^[^\d\n]*[a-zA-Z]\"?,\"?[a-zA-Z].*\n.*(?:\d\"?,|,\"?\d)", re.MULTILINE)
_OUTSIDE_THE_ROWS = re.compile(r'"[^"\n]*"|^[^"\n:=]*[:=] .*', re.MULTILINE)  # of CSV: a quoted cell, or a remark


def cleaner_for(opening: str, *, has_winners: bool) -> Callable[[str], str]:
    """The function that cleans each part of a text and puts it in lower case, given how the text opens."""
    number_winners = numbering_winners(opening.lower()) if has_winners else str
    is_grouped = _is_a_column_of_thousands(opening)
    is_from_r = _R_INDEX_ONE.search(opening) and not re.search(r"^ *\[2\] ", opening, re.MULTILINE)
    is_csv = _CSV_HEADER.search(opening[:2_000])
    for line, row in enumerate(opening.split("\n")[:-1] if is_csv else [], start=1):
        if row.count('"') % 2:
            raise InvalidInput(f"Line {line}: a quoted cell runs on to the next line. Keep each row on one line.")

    def clean(piece: str) -> str:
        if piece != piece.lower():
            piece = _CAMEL_HUMP.sub(r"_\1", piece).lower()
        piece = _without_noise(number_winners(piece))
        if is_from_r:
            piece = _R_INDEX.sub("", piece)
        if not re.search(r",\d", piece):
            return piece
        if is_grouped:
            return re.sub(r"(?<=\d),(?=\d)", "", piece)
        if is_csv:
            return _OUTSIDE_THE_ROWS.sub(lambda found: _COMMA_IN_NUMBER.sub(_joined, found[0]), piece)
        return _COMMA_IN_NUMBER.sub(_joined, piece)

    return clean


def _without_noise(piece: str) -> str:
    present = set(piece)
    for needs, pattern, replacement in _NOISE:
        if not present.isdisjoint(needs):
            piece = pattern.sub(replacement, piece)
    return piece


def _joined(found: re.Match[str]) -> str:
    return found[1] or found[0].replace(",", "" if found[2] else ".")


def _is_a_column_of_thousands(opening: str) -> bool:
    """Alone, 1,234 could be a row of CSV. It is not if a line like it has 1,034, or has no comma."""
    rows = re.findall(r"^ *([\d,]+) *$", opening, re.MULTILINE)
    with_commas = [row for row in rows[:-1] or rows if "," in row]
    is_possible = bool(with_commas) and all(re.fullmatch(_THOUSANDS, row) for row in with_commas)
    return is_possible and any("," not in row or re.search(r",0\d\d", row) for row in rows)
