"""What one view shows of the game: the card and the dice of the player who moves there."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine import yahtzee
from engine.record import Record
from engine.yahtzee import Card, Dice, Event, Move, Player, Position, Rules

from . import solved
from .latest import latest

OWNERS = ("Your", "Their")  # by seat


class View(NamedTuple):
    has_dice: bool = True
    has_opponent: bool = False
    hides_advice: bool = False


@dataclass(frozen=True)
class Scene:
    view: View
    record: Record[Position, Event]
    seed: int | None  # of the app's dice, and None with real ones
    complaint: str  # about a card or dice that cannot be used

    @property
    def position(self) -> Position:
        return self.record.now

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def seat(self) -> int:
        return self.position.mover if self.view.has_opponent else 0

    @property
    def player(self) -> Player:
        return self.position.players[self.seat]

    @property
    def dice(self) -> Dice:
        """An example roll has no place in a game against oneself."""
        is_own_game = self.view.hides_advice or self.seed is not None
        if not self.view.has_dice or (self.player.is_example and is_own_game):
            return ()
        return self.player.dice

    @property
    def rerolls(self) -> int:
        return self.player.rerolls

    @cached_property
    def cards(self) -> list[Card]:
        """By seat."""
        return [player.scorecard.card(self.rules) for player in self.position.players]

    @property
    def card(self) -> Card:
        return self.cards[self.seat]

    @property
    def other_card(self) -> Card:
        return self.cards[1 - self.seat]

    @property
    def review(self) -> yahtzee.Review:
        return latest("review", self.record, lambda: yahtzee.review_record(self.record, solved.solitaire))

    @property
    def shows_example(self) -> bool:
        """Whether the dice on the table are a roll that nobody threw."""
        return self.player.is_example and bool(self.dice)

    @property
    def awaits_move(self) -> bool:
        return len(self.dice) == 5 and bool(self.card.open) and not self.complaint

    def lifted(self, advice: Sequence[Move]) -> tuple[int, ...]:
        """The places of the dice to keep: the player's own choice, or else the advice, or else what was kept before."""
        if self.awaits_move and not self.rerolls:
            return ()
        if self.awaits_move and self.player.lifted is not None:
            return self.player.lifted
        if not advice:
            return self._places(self.player.kept or ())
        best = advice[0]
        return self._places(self.dice if best.box else best.keep or ())

    def keep(self, advice: Sequence[Move]) -> Dice:
        return tuple(self.dice[place] for place in self.lifted(advice))

    def can_reroll(self, advice: Sequence[Move]) -> bool:
        return self.awaits_move and self.rerolls > 0 and len(self.lifted(advice)) < 5

    def chosen(self, advice: Sequence[Move]) -> Move:
        """The move that the lifted dice stand for. With all five, it is the best box."""
        if self.can_reroll(advice):
            keep = tuple(sorted(self.keep(advice)))
            return next(move for move in advice if move.keep == keep)
        return next(move for move in advice if move.box)

    def _places(self, keep: Dice) -> tuple[int, ...]:
        """Of dice that show the same face, the first are the ones kept."""
        return tuple(place for place, face in enumerate(self.dice) if self.dice[:place].count(face) < keep.count(face))
