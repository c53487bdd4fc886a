"""A game in progress between two players, whose dice are thrown under a seed, and the judge of its record."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..errors import InvalidInput, TooLarge, require_between
from ..numerics.streams import draw, open_stream, require_seed
from ..review import Judge, Price
from ..runtime.uncompiled import without_waiting
from ..solver.nodes import Chance, Choice
from .advice import Move, Terms
from .nodes import Add, Bank, Bust, Turn
from .phrases import described, labels_of
from .race import RaceSolution
from .rules import Rules, require_rules

MAX_STEPS = 100_000  # through the nodes of its turns, in one game

Event = int | None
"""A move, as its place among those of the Choice in hand. None begins a turn whose start is not a Choice."""


class TurnEnd(NamedTuple):
    """`how` is "bank", "bust" or "wipe". The turn had these `points` at stake."""

    how: str
    points: int


@dataclass(frozen=True)
class Game:
    """It stands at a Choice, or at the start of a turn. An event takes it through every throw up to the next of those.

    Under one `seed`, a game's nth event always gets the same luck. The turn must be one that the solvers accept.
    """

    rules: Rules
    seed: int = 1
    scores: tuple[int, int] = (0, 0)  # by seat
    mover: int = 0
    turn_total: int = 0
    choice: tuple[Hashable, ...] = ()  # the state in hand. It is empty at the start of a turn.
    events: int = 0
    steps: int = 0
    thrown: tuple[Hashable, ...] = ()  # the state to which each Chance of the last event led
    ended: TurnEnd | None = None  # if the last event ended a turn

    def __post_init__(self) -> None:
        require_rules(self.rules)
        require_seed(self.seed)

    @property
    def turn(self) -> Turn:
        return self.rules.turns[self.mover]

    @property
    def state(self) -> Hashable:
        return self.choice[0] if self.choice else self.turn.start

    @property
    def moves(self) -> dict[Any, Hashable]:
        """Those of the Choice in hand, if there is one."""
        node = self.turn.node(self.state)
        return dict(node.moves) if isinstance(node, Choice) and not self.result else {}

    @property
    def labels(self) -> tuple[str, ...]:
        """The moves as text."""
        return labels_of(self.moves)

    @property
    def standing(self) -> str:
        """Where the mover stands at a Choice, in words."""
        return described(self.turn, self.state) if self.moves else ""

    @property
    def throws(self) -> list[str]:
        """What the last event threw, in words."""
        turn = self.rules.turns[1 - self.mover] if self.ended else self.turn
        return [phrase for state in self.thrown if (phrase := described(turn, state))]

    @property
    def is_last_turn(self) -> bool:
        return self.scores[1 - self.mover] >= self.rules.target and not self.result

    @property
    def result(self) -> tuple[float, ...] | None:
        """Each seat's share of the win, once the game is over."""
        last = 1 - self.mover
        has_been_answered = self.scores[self.mover] >= self.rules.target
        has_won = self.scores[last] >= self.rules.target and not self.rules.is_answered(last)
        if not (has_been_answered or has_won):
            return None
        best = max(self.scores)
        return tuple(1 / self.scores.count(best) if score == best else 0.0 for score in self.scores)

    def after(self, event: Event) -> Game:
        state = self._moved_to(event)
        total = self.turn_total
        thrown: list[Hashable] = []
        luck = _luck(self.seed, self.events)
        for steps in range(self.steps + 1, MAX_STEPS):
            match node := self.turn.node(state):
                case Add(points, following):
                    total += int(points)
                    state = following
                case Chance():
                    state = _outcome(node, next(luck))
                    thrown.append(state)
                case _:
                    game = replace(self, events=self.events + 1, steps=steps, thrown=tuple(thrown))
                    if isinstance(node, Choice):
                        return replace(game, turn_total=total, choice=(state,), ended=None)
                    return game._passed(node, total)
        raise TooLarge(f"A game can take at most {MAX_STEPS:,} steps through its turns, and this one goes on.")

    def _moved_to(self, event: Event) -> Hashable:
        if self.result:
            raise InvalidInput("The game is over, so there are no more moves.")
        if following := list(self.moves.values()):
            return following[require_between("The place of a move", event, 0, len(following) - 1)]
        if event is not None:
            raise InvalidInput("This turn has yet to begin, so there is no move to make.")
        return self.state

    def _passed(self, end: Bank | Bust, total: int) -> Game:
        scores = list(self.scores)
        if isinstance(end, Bank):
            how = "bank"
            scores[self.mover] += total
        elif end.wipe:
            how = "wipe"
            scores[self.mover] = 0
        else:
            how = "bust"
        first, second = scores
        ended = TurnEnd(how, total)
        return replace(self, scores=(first, second), mover=1 - self.mover, turn_total=0, choice=(), ended=ended)


class ByTheRace(Judge[Game, Event]):
    """A value is a chance of winning, and a tie counts as half."""

    def __init__(self, race: RaceSolution) -> None:
        self._race = race
        self._latest: tuple[Hashable, Terms] | None = None

    def mover(self, game: Game) -> int:
        return game.mover

    def value(self, game: Game, seat: int) -> float:
        if result := game.result:
            return result[seat]
        chance = self._terms(game).value(game.state, game.turn_total)
        return chance if seat == game.mover else 1 - chance

    def price(self, game: Game, event: Event) -> Price:
        has_luck = bool(game.after(event).thrown)
        if event is None:
            return Price("begin", "begin", self.value(game, game.mover), 0.0, has_luck)
        advice = self.advise(game)
        played = advice[event]
        return Price(game.labels[event], game.labels[next(iter(advice))], played.value, played.cost, has_luck)

    def advise(self, game: Game) -> dict[int, Move]:
        """The moves in hand by their places, best first."""
        places = {name: place for place, name in enumerate(game.moves)}
        return {places[move.name]: move for move in self._terms(game).moves(game.state, game.turn_total)}

    def turn_of(self, game: Game) -> Iterator[Event]:
        """The events of the rest of the mover's turn, under the best play."""
        mover = game.mover
        while game.mover == mover:
            event = next(iter(self.advise(game))) if game.moves else None
            yield event
            game = game.after(event)

    def _terms(self, game: Game) -> Terms:
        """The latest turn stays solved, since a review asks about it again and again."""
        if game.rules != self._race.rules:
            raise InvalidInput("This game has other rules than the race that is to judge it.")
        position = (game.scores[game.mover], game.scores[1 - game.mover]), game.mover
        if not self._latest or self._latest[0] != position:
            self._latest = position, self._race.terms(*position)
        return self._latest[1]


def _luck(seed: int, event: int) -> Iterator[float]:
    """Numbers from 0 to 1. They are drawn in plain Python, so that a first throw never waits for the compiler."""
    stream = without_waiting(open_stream)(seed, event)
    while True:
        stream, number = without_waiting(draw)(np.uint64(stream))
        yield number


def _outcome(chance: Chance, luck: float) -> Hashable:
    outcomes = [(float(weight), state) for weight, state in chance.outcomes if weight > 0]
    bounds = np.cumsum([weight for weight, _ in outcomes])
    return outcomes[int(np.searchsorted(bounds[:-1], luck, side="right"))][1]
