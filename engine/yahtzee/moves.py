"""Advice: every move in a position, ranked by any measure of the card that the turn leaves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from ..errors import InvalidInput, require_between
from ..numerics.lanes import new_table
from ..numerics.ties import beats
from ..ranking import rank
from ..reading.dice import spelled
from .anchors import BOX, layout_of, mask_of
from .dice import Dice, read_dice
from .keeps import FIRST_ROLL, KEEP_COUNT, KEEPS, PLACE, ROLLS, keeps_of
from .rules import Card, Rules, require_cards, sheet_of
from .turn import PLAN_ROWS, WORTHLESS, plan_turn


@dataclass(frozen=True)
class Move:
    """Either `keep` some dice and reroll the rest, or write `points` in a `box`. The other fields are None.
    `title` is the box as its sheet prints it.

    `value` is the expected final score or the chance of winning, and `cost` is how far it falls short of the best.
    """

    keep: Dice | None
    box: str | None
    points: int | None
    value: float
    cost: float
    title: str | None = field(repr=False)

    @property
    def choice(self) -> str | Dice:
        """The box or the keep, whichever it has."""
        return self.box or self.keep or ()

    def __str__(self) -> str:
        if self.box:
            return f"Score {self.points} in {self.title}"
        if self.keep:
            return f"Keep {spelled(self.keep)}"
        return "Reroll all five"


class Turn:
    """A card's next turn, solved for every roll.

    `value_of` measures the card that the turn leaves, and `extra_for` adds anything that depends on its last roll.
    """

    def __init__(
        self,
        rules: Rules,
        card: Card,
        value_of: Callable[[Card], float],
        extra_for: Callable[[Dice], float] = lambda roll: 0.0,
    ) -> None:
        require_cards(rules, card)
        if not card.open:
            raise InvalidInput("The card is full, so there is no move to make.")
        layout = layout_of(rules)
        exit_values = new_table(len(layout.exits))
        plan = new_table(PLAN_ROWS)
        exit_values[:] = WORTHLESS
        for way, roll, following in _open_exits(rules, card):
            exit_values[way] = value_of(following) + extra_for(roll)
        plan_turn(layout.exit_of, exit_values, mask_of(rules, card), plan)
        self._rules = rules
        self._card = card
        self._exit_values = exit_values[:, 0].tolist()
        self._plan = plan[:, 0].tolist()

    def moves(self, roll: Dice, rerolls: int) -> list[Move]:
        """All moves in the order that breaks ties: boxes as on the card, then the most and highest dice kept."""
        boxes = sheet_of(self._rules).boxes
        ways = dict(zip(boxes, layout_of(self._rules).exit_of[PLACE[roll] - FIRST_ROLL], strict=True))
        moves = []
        for box, points in self._card.options(roll, self._rules).items():
            value = self._exit_values[ways[box]]
            moves.append(Move(None, box, points, value, cost=0.0, title=boxes[box].title))
        if rerolls:
            for keep in keeps_of(roll):
                value = self._plan[rerolls * KEEP_COUNT + keep]
                moves.append(Move(KEEPS[keep], None, None, value, cost=0.0, title=None))
        return moves

    def advise(self, dice: Iterable[int] | str, rerolls: int) -> tuple[Move, ...]:
        """All moves, best first, each with its cost."""
        moves = self.moves(read_dice(dice), require_between("The number of rerolls", rerolls, 0, 2))
        ranked = rank({move: move.value for move in moves})
        return tuple(replace(move, cost=cost) for move, _, cost in ranked)


@lru_cache(maxsize=32)  # one turn is solved for several measures
def _open_exits(rules: Rules, card: Card) -> tuple[tuple[int, Dice, Card], ...]:
    """Each way in which this card can end a turn, with one roll that takes it, and the card that it leaves."""
    exits = [
        (way, roll, card.after_checked(box, roll, rules)) for way, box, roll in _exits(rules.sheet) if box in card.open
    ]
    return tuple((way, roll, following) for way, roll, following in exits if following is not None)


@cache
def _exits(sheet: str) -> tuple[tuple[int, str, Dice], ...]:
    """Each way to end a turn on this sheet, with its box and one roll that can take it."""
    rules = Rules(sheet=sheet)
    layout = layout_of(rules)
    examples = {}
    for roll, ways in zip(ROLLS, layout.exit_of.tolist(), strict=True):
        examples.update(dict.fromkeys(ways, roll))
    return tuple((way, rules.boxes[layout.exits[way, BOX]], roll) for way, roll in examples.items())


def first_best(moves: Sequence[Move]) -> int:
    """The place of the first move that ties with the best."""
    highest = max(move.value for move in moves)
    return next(place for place, move in enumerate(moves) if not beats(highest, move.value))
