"""Advice: every move in a position, ranked by any measure of the card that the turn leaves."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from ..errors import InvalidInput, require_between
from ..numerics.lanes import new_table
from ..numerics.ties import beats
from .anchors import BOX, layout_of, mask_of
from .dice import Dice, read_dice
from .keeps import FIRST_ROLL, KEEP_COUNT, KEEPS, PLACE, ROLLS, keeps_of
from .rules import Card, Rules, require_cards, sheet_of
from .turn import PLAN_ROWS, WORTHLESS, plan_turn


@dataclass(frozen=True)
class Move:
    """Either `keep` some dice and reroll the rest, or write `points` in a `box`. The other fields are None.

    `value` is the expected final score or the chance of winning, and `cost` is how far it falls short of the best.
    """

    keep: Dice | None
    box: str | None
    points: int | None
    value: float
    cost: float = 0.0
    _title: str = field(default="", repr=False, compare=False)  # of the box, as its sheet prints it

    @property
    def choice(self) -> str | Dice:
        """The box or the keep, whichever it has."""
        return self.box or self.keep or ()

    def __str__(self) -> str:
        if self.box:
            title = self._title or self.box.replace("_", " ").title().replace("Of A", "of a")
            return f"Score {self.points} in {title}"
        return f"Keep {' '.join(map(str, self.keep))}" if self.keep else "Reroll all five"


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
        exit_values, plan = new_table(len(layout.exits)), new_table(PLAN_ROWS)
        examples = {way: roll for roll, ways in zip(ROLLS, layout.exit_of.tolist(), strict=True) for way in ways}
        for way, roll in examples.items():
            box = rules.boxes[layout.exits[way, BOX]]
            is_allowed = box in card.open and box in card.options(roll, rules)
            exit_values[way] = value_of(card.after(box, roll, rules)) + extra_for(roll) if is_allowed else WORTHLESS
        plan_turn(layout.exit_of, exit_values, mask_of(rules, card), plan)
        self._rules, self._card = rules, card
        self._exit_values = exit_values[:, 0].tolist()
        self._plan = plan[:, 0].tolist()

    def moves(self, roll: Dice, rerolls: int) -> list[Move]:
        """All moves in the order that breaks ties: boxes as on the card, then the most and highest dice kept."""
        boxes = sheet_of(self._rules).boxes
        ways = dict(zip(boxes, layout_of(self._rules).exit_of[PLACE[roll] - FIRST_ROLL], strict=True))
        moves = [
            Move(None, box, points, self._exit_values[ways[box]], _title=boxes[box].title)
            for box, points in self._card.options(roll, self._rules).items()
        ]
        keeps = keeps_of(roll) if rerolls else []
        return moves + [Move(KEEPS[keep], None, None, self._plan[rerolls * KEEP_COUNT + keep]) for keep in keeps]

    def advise(self, dice: Iterable[int] | str, rerolls: int) -> tuple[Move, ...]:
        """All moves, best first, each with its cost."""
        moves = self.moves(read_dice(dice), require_between("The number of rerolls", rerolls, 0, 2))
        best = max(move.value for move in moves)
        ranked = []
        while moves:
            move = moves.pop(first_best(moves))
            ranked.append(replace(move, cost=best - move.value if beats(best, move.value) else 0.0))
        return tuple(ranked)


def first_best(moves: Sequence[Move]) -> int:
    """The place of the first move that ties with the best."""
    highest = max(move.value for move in moves)
    return next(place for place, move in enumerate(moves) if not beats(highest, move.value))
