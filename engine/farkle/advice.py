"""Rank the moves of a position, for any aim."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..errors import InvalidInput, require_between
from ..ranking import rank
from .by_dice import ByDice
from .rules import MAX_TURN_TOTAL
from .scoring import DICE, STEP, Dice, Scoring, dice_after, read_dice, require_points

Action = Literal["roll", "bank", "bust"]


@dataclass(frozen=True)
class Move:
    """Set `keep` aside, which leaves `dice_left` and makes `turn_total`, and then take the `action`.

    `value` is in the solution's own terms: points, turns or a chance. `cost` is how far it falls short of the best
    move's. A throw that cannot score has the one move "bust". Only advice for three or more players is not `exact`.
    """

    keep: Dice
    action: Action
    turn_total: int
    dice_left: int
    value: float
    cost: float
    exact: bool = True


class Position(NamedTuple):
    """Part of the way through a turn: about to throw `dice_left` dice, or, given a `throw`, just after it."""

    turn_total: int
    dice_left: int
    throw: Dice | None

    @classmethod
    def checked(cls, turn_total: int, dice: str | Sequence[int] | None, dice_left: int | None) -> "Position":
        turn_total = require_points("The turn total", turn_total, 0, MAX_TURN_TOTAL)
        throw = None if dice is None else read_dice(dice)
        if dice_left is None:
            dice_left = len(throw) if throw else DICE
        dice_left = require_between("The number of dice left", dice_left, 1, DICE)
        if throw and len(throw) != dice_left:
            raise InvalidInput(f"The throw has {len(throw)} dice, but the number left is {dice_left}.")
        if dice_left < DICE and not turn_total:
            raise InvalidInput(
                f"A turn starts with {DICE} dice, not {dice_left}. If some are set aside, give the turn total too."
            )
        return cls(turn_total, dice_left, throw)

    def reach(self, scoring: Scoring) -> int:
        """A turn that is solved for the totals below this, in steps, can answer for the position."""
        most_points = max(scoring.keeps(self.throw).values(), default=0) if self.throw else 0
        return (self.turn_total + most_points) // STEP + 1


def ranked(turn: ByDice, scoring: Scoring, position: Position, *, exact: bool = True) -> list[Move]:
    """Every legal move, best first. Of tied moves, banking comes first, and then the most points."""
    if position.throw is None:
        stops: dict[Dice, tuple[int, int]] = {(): (position.turn_total, position.dice_left)}
    else:
        stops = {
            keep: (position.turn_total + points, dice_after(position.dice_left, len(keep)))
            for keep, points in scoring.keeps(position.throw).items()
        }
    if not stops:
        return [Move((), "bust", 0, 0, turn.bust, 0.0, exact)]

    gains: dict[tuple[Dice, Action], float] = {}
    most_points_first = sorted(stops, key=stops.__getitem__, reverse=True)
    for keep in most_points_first:
        if (stake := float(turn.stake[stops[keep][0] // STEP])) > -math.inf:
            gains[keep, "bank"] = stake
    for keep in most_points_first:
        total, dice_left = stops[keep]
        gains[keep, "roll"] = float(turn.roll[total // STEP, dice_left])

    moves = []
    for (keep, action), gain, cost in rank(gains):
        total, dice_left = stops[keep]
        moves.append(Move(keep, action, total, dice_left, turn.bust + gain, cost, exact))
    return moves
