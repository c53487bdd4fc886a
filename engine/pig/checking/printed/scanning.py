"""Take the numbers out of a text. What is left is its skeleton, in lower case, with a "#" where each number stood."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ....budget import Progress
from ....errors import TooLarge
from ....numerics.arrays import Floats, Ints
from ....runtime.progress import tracked
from .cleaning import cleaner_for

MOST_NUMBERS = 2_000_000
MOST_SHAPES = 5_000
RANGE = -math.inf  # stands for "5-9" or "20+", as nan does for a missing number
_PIECE = 50_000  # characters at a time, which bounds the memory and lets other threads run

_NUMBER = re.compile(
    r"((?=[-\d.<>≥≤in])(?:"
    r"\d++(?:[-–]\d+(?![\d.])|\+(?![ \d+]*[\d+])| or (?:more|less|fewer))|(?:[<>]=|[≥≤]) ?\d+|(?<![-=>])[<>]\d+"
    r"|(?:(?<![\w)-])-)?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?(?: ?%)?"
    r"|\b(?:nan|n/?a|none|null|inf)\b))"
)
_PLAIN = frozenset("0123456789#\n\t ,;[]")  # text of only these needs no care
_DIGITS = re.compile(r"(\d+)")

_TIDYING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r'"(#(?:[, ]+#){1,99})"', r"[\1]"),  # a list in one cell
        (r"[\"'`\u2018-\u201d]", ""),
        (r"[│┃┆║]", "|"),
        (r"[\u2500-\u257f\u00a0\u202f]|--+(?![->])", " "),
        (r"[*×•·∎@\u2580-\u25ff]+|==+(?![=>])|\+\++|\|\|+|\b(?:xx+|oo+)\b|(?<=#)x\b|(?<=[#:|] )[xo]\b", "*"),  # bars
        (r"→|[-=]+>", "="),
        ("%", " percent "),
        (r"(?<=#, #),? and #", ", #"),
    ]
]


@dataclass(frozen=True)
class Scan:
    """A number is known by its position among all the numbers of the text."""

    text: str
    skeleton: str
    values: Floats
    decimals: NDArray[np.int8]  # as printed: 2 for 0.25 and for 25.00%
    is_percent: NDArray[np.bool_]
    line_ends: Ints  # how many numbers there are up to the end of each line

    def line_of(self, position: int | np.integer) -> int:
        return int(np.searchsorted(self.line_ends, position, side="right")) + 1

    def line_at(self, offset: int) -> int:
        """The line of a place in the skeleton."""
        return self.skeleton.count("\n", 0, offset) + 1

    def line_text(self, line: int) -> str:
        """The start of a line as it was printed, or nothing past the last line."""
        for piece in pieces(self.text + "\n", "\n"):
            if line <= piece.count("\n"):
                return piece.split("\n")[line - 1][:200].strip()
            line -= piece.count("\n")
        return ""


def scan(text: str, *, has_winners: bool = False, progress: Progress | None = None) -> Scan:
    """
    >>> found = scan("Game 1: 1,250 turns (2.5%)")
    >>> found.skeleton, found.values.tolist()
    ('game #: # turns (#)', [1.0, 1250.0, 2.5])
    """
    text = text.rstrip().removesuffix("\nNone")  # what print() shows of a function that returns nothing
    clean = cleaner_for(text[:_PIECE], has_winners=has_winners)
    bones, parts, count = [], [], 0
    for piece in tracked(list(pieces(text, "\n", ", ", " ", ",", ";", "\t")), progress):
        if len(piece) > 4 * _PIECE:
            raise TooLarge("There is a very long stretch here with no space or comma in it, so it is not results.")
        piece = clean(piece)
        split = (_DIGITS if _PLAIN.issuperset(piece) else _NUMBER).split(piece)
        if (count := count + len(split) // 2) > MOST_NUMBERS:
            raise TooLarge(f"There are too many numbers here: the limit is {MOST_NUMBERS:,}. Print a table of counts.")
        parts.append(_parsed(split[1::2]))
        bones.append(_tidy("#".join(split[::2])))
    skeleton = "".join(bones)
    kinds, shapes = shapes_of(skeleton)
    line_ends = np.cumsum(np.array([shape.count("#") for shape in shapes], dtype=np.int32)[kinds], dtype=np.int32)
    values, decimals, is_percent = map(np.concatenate, zip(*parts, strict=True))
    return Scan(text, skeleton, values, decimals, is_percent, line_ends)


def shapes_of(skeleton: str) -> tuple[Ints, list[str]]:
    """The distinct lines, and which of them each line is."""
    known: dict[str, int] = {}
    kinds = []
    for piece in pieces(skeleton + "\n", "\n"):
        lines = piece.split("\n")[:-1]
        for line in dict.fromkeys(lines):
            known.setdefault(line, len(known))
        if len(known) > MOST_SHAPES:
            raise TooLarge("There are too many different kinds of line here. Keep only the lines with the results.")
        kinds.append(np.fromiter(map(known.__getitem__, lines), np.int32))
    return np.concatenate(kinds), list(known)


def pieces(text: str, *breaks: str) -> Iterator[str]:
    """The text in parts. Each ends with the first of the `breaks` that comes soon enough, or else with a line."""
    start = 0
    while start < len(text) or not start:
        ends = (text.find(mark, start + _PIECE, start + 2 * _PIECE) for mark in breaks)
        end = next((end + 1 for end in ends if end >= 0), None) or text.find("\n", start + _PIECE) + 1 or len(text)
        yield text[start:end]
        start = end or 1


def _tidy(bone: str) -> str:
    for pattern, replacement in [] if _PLAIN.issuperset(bone) else _TIDYING:
        bone = pattern.sub(replacement, bone)
    return re.sub("   +", "  ", bone) if "   " in bone else bone


def _parsed(words: list[str]) -> tuple[Floats, NDArray[np.int8], NDArray[np.bool_]]:
    if "".join(words).isdecimal():
        return np.fromiter(map(float, words), float), np.zeros(len(words), np.int8), np.zeros(len(words), bool)
    table = np.array([_number(word[:400]) for word in words], dtype=float).reshape(-1, 3)
    return table[:, 0].copy(), table[:, 1].clip(-99, 99).astype(np.int8), table[:, 2].astype(bool)


@lru_cache(maxsize=1024)
def _number(word: str) -> tuple[float, int, bool]:
    """Its value, its decimals, and whether it is a percentage."""
    if word[0] in "in":
        return math.nan, 0, False
    if not (found := re.fullmatch(r"(-?\d*\.?(\d*)(?:e([+-]?\d+))?) ?(%?)", word)):
        return RANGE, 0, False
    return float(found[1]), len(found[2]) - int(found[3] or 0), bool(found[4])
