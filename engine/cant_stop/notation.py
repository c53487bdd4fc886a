"""Positions as text, for links and the command line."""

import re
import unicodedata
from collections.abc import Iterable

from ..errors import InvalidInput, quoted
from ..reading.text import decode

_MAX_LENGTH = 500
_PUNCTUATION = r"[\s,;/|+(){}\[\]'\"]+"


def read_heights(text: str) -> list[tuple[int, int]]:
    """(column, height) pairs.

    >>> read_heights("6:11, 7 = 4")
    [(6, 11), (7, 4)]
    """
    pairs = []
    for word in re.sub(r" ?[:=] ?", ":", _plain(text)).split():
        if not (pair := re.fullmatch(r"([0-9]+):([0-9]+)", word)):
            raise InvalidInput(f"{quoted(word)} is not a column and its height. Write them as in 6:11 7:4.")
        pairs.append((int(pair[1]), int(pair[2])))
    return pairs


def write_heights(heights: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{column}:{height}" for column, height in heights)


def _plain(text: str) -> str:
    if not isinstance(text, str) or len(text) > _MAX_LENGTH:
        raise InvalidInput(f"Expected a short line of text, not {quoted(text)}.")
    return re.sub(_PUNCTUATION, " ", unicodedata.normalize("NFKC", decode(text)))
