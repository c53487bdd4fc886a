"""A game for one player, decision by decision: a front on its record. And the dice that a seed throws."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import InvalidInput, quoted, require_between
from ..numerics.streams import require_seed, uniforms
from ..record import Record
from .dice import Dice, read_dice, read_faces
from .events import Event, Keep, Score, SetDice, SetRerolls
from .position import Player, Position
from .rules import OFFICIAL, Rules
from .scorecard import Scorecard


class Decision(NamedTuple):
    """With this `scorecard`, these `dice` and so many `rerolls` left, the player's `choice` was a box or a keep."""

    scorecard: Scorecard
    dice: Dice
    rerolls: int
    choice: str | Dice


def decision_at(before: Position, event: object) -> Decision | None:
    """What the first player decided by this event, if it was a decision of theirs."""
    if not isinstance(event, Keep | Score):
        return None
    player = before.players[0]
    choice = event.box if isinstance(event, Score) else tuple(sorted(event.dice))
    return Decision(player.scorecard, tuple(sorted(player.dice)), player.rerolls, choice)


@dataclass(frozen=True, init=False)
class Game:
    """The `decisions` made so far, and the `scorecard` as they leave it. A game may start from any scorecard.

    >>> game = Game().after("66421", 2, [6, 6]).after("66632", 1, "sixes")
    >>> str(game.scorecard), len(game.decisions)
    ('sixes:18', 2)
    """

    record: Record[Position, Event]

    def __init__(self, rules: Rules = OFFICIAL, scorecard: Scorecard | None = None) -> None:
        if not isinstance(scorecard, Scorecard | None):
            raise InvalidInput(f"Expected a yahtzee.Scorecard, not {quoted(scorecard)}.")
        scorecard = scorecard or Scorecard()
        scorecard.card(rules)  # refuses one from another sheet
        start = Position(rules).with_player(0, Player(scorecard))
        object.__setattr__(self, "record", Record(start))

    @property
    def rules(self) -> Rules:
        return self.record.now.rules

    @property
    def scorecard(self) -> Scorecard:
        return self.record.now.players[0].scorecard

    @property
    def decisions(self) -> tuple[Decision, ...]:
        found = (decision_at(before, event) for before, event, _ in self.record.steps())
        return tuple(decision for decision in found if decision)

    def after(self, dice: Iterable[int] | str, rerolls: int, choice: str | Iterable[int]) -> Game:
        """The game once the dice, with so many rerolls left, are scored in a box or some of them are kept.

        A turn may be joined at any of its rolls, but must then go on in order.
        """
        events: list[Event] = [SetDice(read_dice(dice))]
        if require_between("The number of rerolls", rerolls, 0, 2) != self.record.now.players[0].rerolls:
            events.append(SetRerolls(rerolls))
        events.append(_read_choice(choice))
        game = object.__new__(Game)
        object.__setattr__(game, "record", self.record.after(*events))
        return game


def throw(seed: int, turn: int, rerolls: int) -> Dice:
    """Five fair dice for one roll. A player who needs fewer takes the first, so a keep changes no later throw."""
    numbers = uniforms(require_seed(seed), turn, 15)[5 * rerolls : 5 * rerolls + 5]
    return tuple(1 + int(6 * number) for number in numbers)


def _read_choice(choice: str | Iterable[int]) -> Keep | Score:
    if isinstance(choice, str):
        first_mark = choice.strip()[:1]
        if first_mark and not first_mark.isdigit():
            return Score(choice)
        return Keep(tuple(sorted(read_faces(choice))))
    if not isinstance(choice, Iterable):
        raise InvalidInput(f"A choice is a box or the dice to keep, not {quoted(choice)}.")
    return Keep(tuple(sorted(require_between("A die", face, 1, 6) for face in choice)))
