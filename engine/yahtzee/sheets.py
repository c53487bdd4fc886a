"""Scorecards as data: the boxes of each sheet, what five dice score in them, and the bonus for the upper section.

The solvers know no sheet by name. They read all that they need from here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from ..errors import InvalidInput, require_one_of
from .dice import Dice
from .keeps import ROLLS

UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")
UPPER_GOAL = 63  # on every sheet, the total of the upper boxes that earns their bonus
FIVE_ALIKE_POINTS = 50

Scoring = Callable[[Dice], int]


class Box(NamedTuple):
    """A box has the same `name` on every sheet, and the `title` that this sheet prints. `points` takes sorted dice."""

    name: str
    title: str
    points: Scoring
    joker_points: int = 0  # what a joker scores here, if five alike would otherwise score nothing


@cache
def possible_entries(box: Box) -> tuple[int, ...]:
    """Every number that a box can hold, from the lowest to the highest."""
    return tuple(sorted(set(map(box.points, ROLLS))))


@dataclass(frozen=True)
class Sheet:
    """The six upper boxes, then the `lower` ones in their printed order.

    `jokers` are the rules that it takes for a further five alike, its published one first, and `extra_bonus` is the
    published bonus for that. If they are `optional`, the sheet is played without both unless they are asked for.
    """

    title: str
    edition: str  # tells it from other games of the same name
    lower: tuple[Box, ...]
    upper_bonus: int
    jokers: tuple[str, ...] = ()
    extra_bonus: int = 0
    optional: bool = False

    @property
    def full_title(self) -> str:
        return f"{self.title} ({self.edition})"

    @cached_property
    def boxes(self) -> dict[str, Box]:
        upper = [Box(name, name.title(), _total_of(face)) for face, name in enumerate(UPPER, start=1)]
        return {box.name: box._replace(points=cache(box.points)) for box in (*upper, *self.lower)}

    def box(self, name: str) -> Box:
        """The box of that name. One that belongs to another sheet is refused by its title."""
        if name in ALL_BOXES and name not in self.boxes:
            owners = [sheet for sheet in SHEETS.values() if name in sheet.boxes]
            title = owners[0].boxes[name].title
            found_on = ", ".join(sheet.title for sheet in owners)
            raise InvalidInput(f"The {self.title} sheet has no {title} box ({name}). That is on: {found_on}.")
        require_one_of("A box", name, self.boxes)
        return self.boxes[name]


def _total_of(face: int) -> Scoring:
    return lambda dice: face * dice.count(face)


def _sets_of(size: int, sets: int = 1) -> Scoring:
    """The dice of the highest sets of `size` alike, each of a different face."""

    def points(dice: Dice) -> int:
        faces = sorted({face for face in dice if dice.count(face) >= size})
        return size * sum(faces[-sets:]) if len(faces) >= sets else 0

    return points


def _when(qualifies: Callable[[Dice], bool], points: int | None = None) -> Scoring:
    """Fixed `points`, or else the sum of all five dice, for dice that qualify."""
    return lambda dice: (points or sum(dice)) if qualifies(dice) else 0


def _has_alike(count: int) -> Callable[[Dice], bool]:
    return lambda dice: max(map(dice.count, dice)) >= count


def _has_run(length: int) -> Callable[[Dice], bool]:
    return lambda dice: any(set(range(low, low + length)) <= set(dice) for low in dice)


def _is_full_house(dice: Dice) -> bool:
    return sorted(map(dice.count, set(dice))) == [2, 3]


def _five_alike(title: str) -> Box:
    return Box("yahtzee", title, _when(_has_alike(5), FIVE_ALIKE_POINTS))


def _as_in_yahtzee(title: str) -> tuple[Box, ...]:
    return (
        Box("three_of_a_kind", "Three of a Kind", _when(_has_alike(3))),
        Box("four_of_a_kind", "Four of a Kind", _when(_has_alike(4))),
        Box("full_house", "Full House", _when(_is_full_house, 25), joker_points=25),
        Box("small_straight", "Small Straight", _when(_has_run(4), 30), joker_points=30),
        Box("large_straight", "Large Straight", _when(_has_run(5), 40), joker_points=40),
        _five_alike(title),
        Box("chance", "Chance", sum),
    )


_YATZY = (
    Box("one_pair", "One Pair", _sets_of(2)),
    Box("two_pairs", "Two Pairs", _sets_of(2, sets=2)),
    Box("three_of_a_kind", "Three of a Kind", _sets_of(3)),
    Box("four_of_a_kind", "Four of a Kind", _sets_of(4)),
    Box("small_straight", "Small Straight", _when(lambda dice: dice == (1, 2, 3, 4, 5))),
    Box("large_straight", "Large Straight", _when(lambda dice: dice == (2, 3, 4, 5, 6))),
    Box("full_house", "Full House", _when(_is_full_house)),
    Box("chance", "Chance", sum),
    _five_alike("Yatzy"),
)
_YACHT = (
    Box("chance", "Choice", sum),
    Box("four_of_a_kind", "Four of a Kind", _when(_has_alike(4))),
    Box("full_house", "Full House", _when(lambda dice: _is_full_house(dice) or len(set(dice)) == 1)),
    Box("small_straight", "Small Straight", _when(_has_run(4), 15)),
    Box("large_straight", "Large Straight", _when(_has_run(5), 30)),
    _five_alike("Yacht"),
)
_TRADITIONAL_YACHT = (
    Box("full_house", "Full House", _when(_is_full_house)),
    Box("four_of_a_kind", "Four of a Kind", _sets_of(4)),
    Box("small_straight", "Little Straight", _when(lambda dice: dice == (1, 2, 3, 4, 5), 30)),
    Box("large_straight", "Big Straight", _when(lambda dice: dice == (2, 3, 4, 5, 6), 30)),
    Box("chance", "Choice", sum),
    _five_alike("Yacht"),
)
SHEETS = {
    "yahtzee": Sheet(
        "Yahtzee",
        "Hasbro",
        _as_in_yahtzee("Yahtzee"),
        upper_bonus=35,
        jokers=("forced", "free", "none"),
        extra_bonus=100,
    ),
    "kniffel": Sheet(
        "Kniffel",
        "Schmidt Spiele",
        _as_in_yahtzee("Kniffel"),
        upper_bonus=35,
        jokers=("highest", "travel", "forced", "free", "none"),
        extra_bonus=50,
        optional=True,
    ),
    "yatzy": Sheet("Yatzy", "Scandinavian", _YATZY, upper_bonus=50),
    "yacht": Sheet("Yacht", "51 Worldwide Games", _YACHT, upper_bonus=35),
    "traditional_yacht": Sheet("Yacht", "traditional", _TRADITIONAL_YACHT, upper_bonus=0),
}
BOXES = tuple(SHEETS["yahtzee"].boxes)
ALL_BOXES = tuple(dict.fromkeys(name for sheet in SHEETS.values() for name in sheet.boxes))
