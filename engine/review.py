"""Tell luck from skill in the record of any game.

Every position has a value for each player: what they can expect if all play their best from there. An event changes it:

    cost = V(the best move) - V(the move that was made)        which is never negative
    luck = V(after the dice fell) - V(the move that was made)  which averages 0, whatever the player does

A correction is neither. So for one player, or for two who share one prize,

    the value at the start + luck - costs + corrections = the value now, which at the end is the result
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, NamedTuple

from .budget import Progress
from .record import Correction, Event, Game, Record
from .runtime.progress import tracked


class Price(NamedTuple):
    """The move behind an event, as it stood before any dice fell. `played` and `best` are in words."""

    played: str
    best: str
    value: float
    cost: float
    has_luck: bool  # dice then fell


class Judge(ABC, Generic[Game, Event]):
    """What a review must know of a game. A greater value is better, so a judge that counts turns negates them."""

    @abstractmethod
    def value(self, game: Game, seat: int) -> float:
        """What the player in this seat can expect."""

    @abstractmethod
    def price(self, game: Game, event: Event) -> Price: ...

    def outcome(self, before: Game, after: Game) -> float:
        """What the mover can expect once an event is over."""
        return self.value(after, self.mover(before))

    def mover(self, game: Game) -> int:
        """The seat on move. A game for one player has only seat 0."""
        return 0

    def turns(self, record: Record[Game, Event]) -> list[int]:
        """The number of the turn to which each event belongs. As given here, a move that passes the dice ends one."""
        numbers = []
        turn = last_played = 1
        for before, event, after in record.steps():
            numbers.append(turn)
            if not isinstance(event, Correction):
                last_played = turn
                if self.mover(after) != self.mover(before):
                    turn += 1
        return [min(number, last_played) for number in numbers]  # a correction may follow the last move


@dataclass(frozen=True)
class Step(Generic[Game, Event]):
    """One event that was played, with so many events before it as its `place`. The figures are the mover's."""

    place: int
    turn: int
    seat: int
    before: Game
    event: Event
    after: Game
    played: str
    best: str
    cost: float
    luck: float
    value: float  # afterwards


class Shift(NamedTuple):
    """A correction, and the `change` that it made to the value of the seat under review."""

    place: int
    turn: int
    change: float


@dataclass(frozen=True)
class Review(Generic[Game, Event]):
    """A record as one `seat` sees it, from that player's value at the `start` to their value `now`."""

    record: Record[Game, Event]
    seat: int
    start: float
    now: float
    steps: tuple[Step[Game, Event], ...]
    shifts: tuple[Shift, ...]

    def luck(self, seat: int) -> float:
        """What a player's own throws gave them."""
        return sum(step.luck for step in self.steps if step.seat == seat)

    def cost(self, seat: int) -> float:
        """What a player's decisions gave away."""
        return sum(step.cost for step in self.steps if step.seat == seat)

    @property
    def corrections(self) -> float:
        return sum(shift.change for shift in self.shifts)

    @property
    def mistakes(self) -> list[Step[Game, Event]]:
        """The steps that cost anything, the costliest first."""
        return sorted((step for step in self.steps if step.cost), key=lambda step: step.cost, reverse=True)

    @property
    def turns(self) -> list[int]:
        """The turns that the review covers: those in which a move was recorded."""
        return sorted({step.turn for step in self.steps})


def review(
    record: Record[Game, Event], judge: Judge[Game, Event], seat: int = 0, *, progress: Progress | None = None
) -> Review[Game, Event]:
    """Judge each event of a record by the best play from there on."""
    turns = judge.turns(record)
    steps, shifts = [], []
    for place, event in enumerate(tracked(record.events, progress)):
        before, after = record.games[place : place + 2]
        if isinstance(event, Correction):
            change = judge.value(after, seat) - judge.value(before, seat)
            shifts.append(Shift(place, turns[place], change))
            continue
        mover = judge.mover(before)
        price = judge.price(before, event)
        value = judge.outcome(before, after)
        luck = value - price.value if price.has_luck else 0.0
        steps.append(
            Step(place, turns[place], mover, before, event, after, price.played, price.best, price.cost, luck, value)
        )
    start, now = judge.value(record.start, seat), judge.value(record.now, seat)
    return Review(record, seat, start, now, tuple(steps), tuple(shifts))
