"""The board and the dice. Each player numbers the points from their own side, and moves from 24 down to 1."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from ..dice import throws
from ..errors import InvalidInput, quoted, require_between
from ..reading.dice import WrittenDice, read_throw

OFF, HOME, BAR = 0, 6, 25  # the home board is points 1 to 6
CHECKERS = 15

Side = tuple[int, ...]
"""One player's checkers on points 1 to 24, and then on the bar."""
Checkers = Iterable[int] | Mapping[int, int]
"""A side as a caller gives it: counts from the 1-point up, or a mapping from point to count."""
Roll = tuple[int, int]
Owner = Literal["centre", "mover", "opponent"]
OWNERS: tuple[Owner, ...] = ("mover", "centre", "opponent")

ROLLS: dict[Roll, float] = {(high, low): ways / 36 for (low, high), ways in throws(2).items()}
"""The 21 rolls, larger die first, with their chances."""


class Move(NamedTuple):
    """One checker moved by one die. The bar is point 25, and off is 0."""

    start: int
    end: int
    hits: bool = False


def dice_of(roll: Roll) -> tuple[int, ...]:
    """The dice to be played: a double is played twice over."""
    return roll * 2 if roll[0] == roll[1] else roll


def as_roll(roll: WrittenDice) -> Roll:
    low, high = read_throw(roll, count=2)
    return high, low


def as_side(checkers: Checkers, who: str) -> Side:
    if isinstance(checkers, str | bytes) or not isinstance(checkers, Iterable):
        raise InvalidInput(f"{who}'s checkers must be counts from the 1-point up, not {quoted(checkers)}.")
    side = [0] * BAR
    for point, count in checkers.items() if isinstance(checkers, Mapping) else enumerate(checkers, 1):
        if type(point) is type(count) is int and 1 <= point <= BAR and 0 <= count <= CHECKERS:
            side[point - 1] = count  # the usual case, without wording two refusals first
            continue
        place = require_between(f"{who}'s point (the bar is {BAR})", point, 1, BAR)
        side[place - 1] = require_between(f"{who}'s checkers on {name_of(place)}", count, 0, CHECKERS)
    if sum(side) > CHECKERS:
        raise InvalidInput(f"{who} has {sum(side)} checkers, and a player has only {CHECKERS}.")
    return tuple(side)


def as_home_side(checkers: Checkers, who: str, at_most: int) -> Side:
    """A side that a bear-off table for `at_most` checkers covers."""
    side = as_side(checkers, who)
    if rearmost(side) > HOME:
        raise InvalidInput(f"{who} has a checker on {name_of(rearmost(side))}. A bear-off has them all on 1 to 6.")
    require_at_most(side, who, at_most)
    return side


def require_at_most(side: Side, who: str, checkers: int) -> None:
    if sum(side) > checkers:
        raise InvalidInput(f"{who} has {sum(side)} checkers, and the limit here is {checkers} a side.")


def name_of(point: int) -> str:
    return "the bar" if point == BAR else f"the {point}-point"


def rearmost(side: Side) -> int:
    return next((point for point in range(BAR, OFF, -1) if side[point - 1]), OFF)


def pips(side: Side) -> int:
    return sum(point * count for point, count in enumerate(side, 1))


def points_lost(loser: Side, checkers: int) -> int:
    """1; or 2, a gammon, with none borne off; or 3, a backgammon, if one is also on the bar or in the winner's home."""
    if sum(loser) < checkers:
        return 1
    return 3 if rearmost(loser) >= BAR - HOME else 2
