"""A solitaire game at a real table, one event at a time."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from ..errors import InvalidInput, quoted
from ..reading.dice import read_faces, spelled
from .rules import DICE, REAL_BOARD, START, Needs, Position, Rules, is_won, legal_plays, needs_of


@dataclass(frozen=True)
class Throw:
    """Dice fall: all four at once, or a few at a time until there are four."""

    dice: tuple[int, ...]
    by_the_app: bool = False


@dataclass(frozen=True)
class Play:
    """A step up in each of `columns`, lowest first. The only play of a bust has no columns, and ends the turn.

    A play `is_implied` if the player went straight on, and left the choice to the advice.
    """

    columns: tuple[int, ...]
    is_implied: bool = False


@dataclass(frozen=True)
class Stop:
    """Keep the turn's steps."""


Event = Throw | Play | Stop


@dataclass(frozen=True)
class Game:
    """Each event returns a new game. `dice` have fallen and await a play, and `turns_taken` are those that have ended.

    >>> game = Game().after(Throw((1, 3, 4, 6)))
    >>> game.plays
    ((4, 10), (5, 9), (7, 7))
    >>> game.after(Play((7, 7))).after(Stop()).position
    Position.parse('7:2', '')
    """

    rules: Rules = REAL_BOARD
    position: Position = START
    dice: tuple[int, ...] = ()
    turns_taken: int = 0

    def __post_init__(self) -> None:
        _ = self.needs  # a position that cannot stand on the board is refused at once
        faces = read_faces(self.dice, self.rules.sides)
        if len(faces) > DICE:
            raise InvalidInput(f"A throw has four dice, not {len(faces)}.")
        object.__setattr__(self, "dice", faces)

    @cached_property
    def needs(self) -> tuple[Needs, Needs]:
        """The steps that each column needed when this turn began, and those that it has left."""
        return needs_of(self.rules, self.position)

    @property
    def is_over(self) -> bool:
        anchor, _ = self.needs
        return is_won(anchor)

    @property
    def has_whole_throw(self) -> bool:
        return len(self.dice) == DICE

    @property
    def plays(self) -> tuple[tuple[int, ...], ...]:
        """The columns of each play that a whole throw allows. A bust has none."""
        if not self.has_whole_throw:
            return ()
        anchor, left = self.needs
        return tuple(legal_plays(anchor, left, self.dice))

    @property
    def is_bust(self) -> bool:
        return self.has_whole_throw and not self.plays

    def after(self, event: Event) -> Game:
        if self.is_over:
            raise InvalidInput("The game is over, so there are no more moves.")
        match event:
            case Throw(dice):
                return self._throw(dice)
            case Play(columns):
                return self._play(columns)
            case Stop():
                return self._stop()
        raise InvalidInput(f"An event must be a Throw, a Play or a Stop, not {quoted(event)}.")

    def _throw(self, dice: tuple[int, ...]) -> Game:
        if self.has_whole_throw:
            raise InvalidInput("The dice on the table must be played before the next throw.")
        if not dice:
            raise InvalidInput("A throw needs at least one die.")
        return replace(self, dice=self.dice + read_faces(dice, self.rules.sides))

    def _play(self, columns: tuple[int, ...]) -> Game:
        if not self.has_whole_throw:
            raise InvalidInput("Four dice must be thrown before a play.")
        if self.is_bust and not columns:
            return self._next_turn(self.position.busted())
        if columns not in self.plays:
            raise InvalidInput(f"A throw of {spelled(self.dice)} does not allow the play {quoted(columns)}.")
        return replace(self, position=self.position.after(columns), dice=())

    def _stop(self) -> Game:
        """Fewer than four dice are not yet a throw, so the player may still stop."""
        if self.has_whole_throw:
            raise InvalidInput("The dice on the table must be played before stopping.")
        if not self.position.markers:
            raise InvalidInput("A turn starts with a throw, so there is no stopping without a marker.")
        return self._next_turn(self.position.stopped())

    def _next_turn(self, anchor: Position) -> Game:
        return Game(self.rules, anchor, turns_taken=self.turns_taken + 1)
