"""Five dice, as people write them."""

import re
import unicodedata
from collections.abc import Iterable

from ..errors import InvalidInput, quoted, require_between

Dice = tuple[int, ...]

_LONGEST_TEXT = 200


def read_faces(text: str) -> Dice:
    """Up to five dice, in the order typed.

    >>> read_faces("66421") == read_faces("6 6 4 2 1") == read_faces("[6, 6, 4, 2, 1]")
    True
    """
    if len(text) > _LONGEST_TEXT:
        raise InvalidInput(f"{quoted(text)} is too long for five dice. Write them like 66421.")
    visible = (mark for mark in unicodedata.normalize("NFKC", text) if unicodedata.category(mark) != "Cf")
    marks = re.sub(r"[\s,;.\-–/|()\[\]'\"]", "", "".join(visible)).translate(str.maketrans("⚀⚁⚂⚃⚄⚅", "123456"))
    if wrong := re.search("[^1-6]", marks):
        raise InvalidInput(f"A die shows 1 to 6, not {quoted(wrong.group())}. Write the dice like 66421.")
    if len(marks) > 5:
        raise InvalidInput(f"Yahtzee has five dice, not {len(marks)}.")
    return tuple(map(int, marks))


def read_dice(dice: Iterable[int] | str) -> Dice:
    """Exactly five dice, sorted, from numbers or text."""
    if not isinstance(dice, Iterable):
        raise InvalidInput(f'The dice must be five numbers, or text like "66421", not {quoted(dice)}.')
    faces = read_faces(dice) if isinstance(dice, str) else [require_between("A die", die, 1, 6) for die in dice]
    if len(faces) != 5:
        raise InvalidInput(f"Yahtzee has five dice, not {len(faces)}.")
    return tuple(sorted(faces))


def is_five_alike(dice: Dice) -> bool:
    return len(dice) == 5 and len(set(dice)) == 1


def as_digits(dice: Iterable[int]) -> str:
    return "".join(map(str, dice))
