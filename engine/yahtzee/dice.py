"""Five dice, as people write them."""

from collections.abc import Iterable

from ..errors import InvalidInput
from ..reading import dice as written

Dice = tuple[int, ...]

DICE = 5


def read_faces(text: str) -> Dice:
    """Up to five dice, in the order typed.

    >>> read_faces("66421") == read_faces("6 6 4 2 1") == read_faces("[6, 6, 4, 2, 1]")
    True
    """
    faces = written.read_faces(text)
    if len(faces) > DICE:
        raise InvalidInput(f"A throw has five dice, not {len(faces)}.")
    return faces


def read_dice(dice: Iterable[int] | str) -> Dice:
    """Exactly five dice, sorted, from numbers or text."""
    return written.read_throw(dice, DICE)


def is_five_alike(dice: Dice) -> bool:
    return len(dice) == DICE and len(set(dice)) == 1


def as_digits(dice: Iterable[int]) -> str:
    return "".join(map(str, dice))
