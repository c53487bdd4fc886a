"""Take the numbers out of a text. What is left of a line is its shape, such as "game # took # turns"."""

import re
from array import array
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ....errors import InvalidInput
from ....numerics.arrays import Floats, Ints
from .cleaning import cleaned, with_winners_numbered

_NUMBER = re.compile(r"(?<![\w.])(-?(?:\d++\.?\d*+|\.\d++)(?:e[+-]?\d+)?|nan\b)")  # but not the 64 of int64
# A long text is scanned in small pieces, to spare memory and so that other visitors' threads can run between them.
_PIECE = re.compile(r".{1,2000}[^\s,]*", re.DOTALL)
# How numpy, pandas, polars and R show that they left results out.
_ELLIPSIS = re.compile(r"#,? +\.\.\.,?\s+#,? +#|#[ │]*\n[ .│]*+(?:(?<=\.\.)|[⋮…])|omitted #|# more rows")


@dataclass(frozen=True, eq=False)
class Printout:
    """The numbers of a text, in order. A number's place among them is its position."""

    text: str
    cleaned: str
    shapes: str
    values: Floats
    lines: Ints  # on which each number stands, counted from 1
    line_starts: Ints

    def line_text(self, line: int) -> str:
        start = int(self.line_starts[line - 1])
        return " ".join(self.text[start : start + 100].partition("\n")[0].split())

    def digits(self, positions: Ints) -> list[str]:
        """These numbers as they were printed."""
        wanted = set(positions.tolist())
        numbers = islice(_NUMBER.finditer(self.cleaned), max(wanted) + 1)
        return [number[0] for position, number in enumerate(numbers) if position in wanted]


def scan(text: str, *, has_winners: bool = False) -> Printout:
    """
    >>> printout = scan("Game 1 took 12 turns")
    >>> printout.shapes, printout.values.tolist()
    ('game # took # turns', [1.0, 12.0])
    """
    clean = with_winners_numbered(cleaned(text)) if has_winners else cleaned(text)
    values = array("d")
    pieces = []
    for piece in _PIECE.findall(clean):
        parts = _NUMBER.split(piece)  # text, number, text, and so on
        values.extend(map(float, parts[1::2]))
        pieces.append("#".join(parts[::2]))
    shapes = "".join(pieces)
    _require_whole(shapes)
    lines = np.searchsorted(_places_of("\n", shapes), _places_of("#", shapes)).astype(np.int32) + 1
    line_starts = np.append(0, _places_of("\n", text) + 1).astype(np.int32)
    return Printout(text, clean, shapes, np.frombuffer(values), lines, line_starts)


def _places_of(mark: str, text: str) -> Ints:
    return np.flatnonzero(np.frombuffer(text.encode("ascii", "replace"), np.uint8) == ord(mark))


def _require_whole(shapes: str) -> None:
    has_a_mark = any(mark in shapes for mark in ("..", "⋮", "…", "omitted", "more rows"))  # a quick test comes first
    if has_a_mark and (gap := _ELLIPSIS.search(shapes)):
        line = shapes.count("\n", 0, gap.end()) + 1
        raise InvalidInput(f"Line {line:,}: the output is cut short. Print every result, or a table of counts.")
    for opening, closing in ("[]", "{}"):
        if shapes.count(opening) > shapes.count(closing):
            line = shapes.count("\n", 0, shapes.rfind(opening)) + 1
            raise InvalidInput(f"Line {line:,}: the list is cut short, because a {opening} is never closed.")
