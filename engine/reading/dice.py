"""Dice, as people write them in any game."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

from ..errors import InvalidInput, quoted, require_between

Dice = tuple[int, ...]
WrittenDice = str | Iterable[int]

_LONGEST = 200
_PICTURES = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")
_BETWEEN_DICE = re.compile(r"[\s,;:.+\-–/|(){}\[\]'\"`]")


def read_faces(dice: WrittenDice, sides: int = 6) -> Dice:
    """The faces of any number of dice, in the order given. In text, each digit or picture is one die.

    >>> {read_faces(dice) for dice in ("4123", "4 1 2 3", "4|1|2|3", "(4, 1, 2, 3)", "⚃⚀⚁⚂", [4, 1, 2, 3])}
    {(4, 1, 2, 3)}
    """
    if not isinstance(dice, Iterable):
        raise InvalidInput(f'The dice must be numbers, or text such as "1 3 4", not {quoted(dice)}.')
    parts = list(islice(dice, _LONGEST + 1))
    if len(parts) > _LONGEST:
        raise InvalidInput(f"{quoted(dice)} is too long for a throw of dice.")
    if isinstance(dice, str):
        return _faces_in(dice, sides)
    return tuple(require_between("A die", face, 1, sides) for face in parts)


def read_throw(dice: WrittenDice, count: int, sides: int = 6) -> Dice:
    """Exactly so many dice, lowest first.

    >>> read_throw("6-5", count=2)
    (5, 6)
    """
    faces = read_faces(dice, sides)
    if len(faces) != count:
        raise InvalidInput(f"A throw has {_in_words(count)} dice, not {len(faces)}.")
    return tuple(sorted(faces))


def spelled(dice: Iterable[int]) -> str:
    """
    >>> spelled((1, 5, 5))
    '1 5 5'
    """
    return " ".join(map(str, dice))


def _faces_in(text: str, sides: int) -> Dice:
    plain = unicodedata.normalize("NFKC", text).translate(_PICTURES)  # which also narrows wide digits
    visible = "".join(mark for mark in plain if unicodedata.category(mark) != "Cf")
    digits = _BETWEEN_DICE.sub("", visible)
    if stray := re.search(f"[^1-{sides}]", digits):
        raise InvalidInput(f"A die shows 1 to {sides}, not {quoted(stray[0])}.")
    return tuple(map(int, digits))


def _in_words(count: int) -> str:
    return {2: "two", 3: "three", 4: "four", 5: "five", 6: "six"}.get(count, str(count))
