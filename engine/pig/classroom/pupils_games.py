"""One pupil's games, as they follow from the dice and from the moves that the pupil chose. No score is ever stored."""

from __future__ import annotations

import hmac
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from ...errors import InvalidInput, TooLarge, quoted
from ..matches.play import Event
from ..matches.solo_game import SoloGame
from ..rules import Die
from .lesson import Lesson
from .theory import Theory

ROLL, HOLD, NEXT_GAME = "r", "h", "n"
MAX_MOVES = 2_000  # in all of a pupil's games
_LUCK_BYTES = 8


class Dice:
    """Throws that nobody can foresee without the `key`.

    Each depends only on its game, its turn and its place in that turn. So all who share a key meet the same throws in
    a turn, however long they stayed in the turns before it.
    """

    def __init__(self, die: Die, key: bytes) -> None:
        self._key = key
        self._bounds = list(accumulate(float(outcome.weight) for outcome in die.outcomes[:-1]))

    def throw(self, game: int, turn: int, place: int) -> int:
        """An outcome, by its place in the die's."""
        digest = hmac.digest(self._key, f"{game} {turn} {place}".encode(), "sha256")
        luck = int.from_bytes(digest[:_LUCK_BYTES]) / 256**_LUCK_BYTES
        return bisect_right(self._bounds, luck)


class Finished(NamedTuple):
    """A game's result, and its events. A game that was played with real dice has none."""

    result: int
    events: tuple[Event, ...] = ()


@dataclass(frozen=True)
class PupilsGames:
    """`moves` has a letter for each roll, hold and next game. `now` is the latest game, which may be over.

    >>> lesson = Lesson(rounds=1, games=2)
    >>> PupilsGames.start(lesson, Dice(lesson.rules.die, b"key")).after("rh").finished
    (Finished(result=5, events=(4, 'hold')),)
    """

    lesson: Lesson
    dice: Dice = field(compare=False)
    now: SoloGame
    moves: str = ""
    events: tuple[Event, ...] = ()  # of the latest game
    turn: tuple[tuple[SoloGame, Event], ...] = ()  # the latest turn's events, each after the game as it then stood
    finished: tuple[Finished, ...] = ()

    @classmethod
    def start(cls, lesson: Lesson, dice: Dice) -> PupilsGames:
        return cls(lesson, dice, lesson.new_game())

    @property
    def number(self) -> int:
        """Of the latest game, from 1."""
        return len(self.finished) if self.now.result else len(self.finished) + 1

    @property
    def is_done(self) -> bool:
        return len(self.finished) == self.lesson.games

    def allows(self, move: str) -> bool:
        if self.now.result:
            return move == NEXT_GAME and not self.is_done
        return move == ROLL or (move == HOLD and self.now.may_hold)

    def after(self, moves: str) -> PupilsGames:
        if len(self.moves) + len(moves) > MAX_MOVES:
            raise TooLarge(f"A pupil may make {MAX_MOVES:,} moves in a lesson, and no more. Your finished games stand.")
        games = self
        for move in moves:
            games = games._after(move)
        return games

    def _after(self, move: str) -> PupilsGames:
        if not self.allows(move):
            raise InvalidInput(f"Move {len(self.moves) + 1:,}, {quoted(move)}, is not allowed there.")
        if move == NEXT_GAME:
            return replace(self, now=self.lesson.new_game(), moves=self.moves + move, events=(), turn=())

        turn = self._turn_in_hand()
        event: Event = "hold" if move == HOLD else self.dice.throw(self.number, self.now.turns, len(turn))
        now, events, finished = self.now.after(event), (*self.events, event), self.finished
        if now.result:
            finished += (Finished(self.lesson.result_of(now), events),)
        turn += ((self.now, event),)
        return replace(self, now=now, moves=self.moves + move, events=events, turn=turn, finished=finished)

    def _turn_in_hand(self) -> tuple[tuple[SoloGame, Event], ...]:
        """The latest turn, unless it is over."""
        if self.turn:
            before, last = self.turn[-1]
            if before.ends_turn(last):
                return ()
        return self.turn


def require_time_for(theory: Theory) -> None:
    """Refuse a lesson unless good play needs under half of `MAX_MOVES`, which leaves room for bad luck and bad play."""
    lesson = theory.lesson
    die = lesson.rules.die
    throws_to_fail = 1 / float(sum(outcome.weight for outcome in die.failing))
    if lesson.rounds:
        moves_in_a_game = lesson.rounds * (throws_to_fail + 1)
    else:
        throws_in_a_turn = min(throws_to_fail, lesson.highest_threshold)
        moves_in_a_game = theory.best_play * (throws_in_a_turn + 1)
    games_that_fit = int(MAX_MOVES / 2 / moves_in_a_game)
    if games_that_fit < lesson.games:
        shorter = "Play fewer rounds" if lesson.rounds else "Lower the target"
        fewer = f", or ask for no more than {games_that_fit} of them" if games_that_fit else ""
        raise TooLarge(f"These games would take a pupil too many taps for one lesson. {shorter}{fewer}.")
