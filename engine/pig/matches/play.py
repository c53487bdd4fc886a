"""A game of Pig, one event at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from typing import Literal, Self

import numpy as np

from ...errors import InvalidInput, quoted, require_between
from ...numerics.streams import draw, open_stream, require_seed
from ...record import Correction, Record, require_correction
from ...runtime.uncompiled import without_waiting
from ..core.as_strategy import StrategyLike, as_strategy, ask
from ..core.strategies import Position
from ..rules import MAX_PLAYERS, STANDARD, Effect, Outcome, Rules, refuse_last_turn

Event = int | Literal["hold"]
"""A throw, as the place of its outcome in `die.outcomes`, or a hold."""


@dataclass(frozen=True)
class GameState:
    """A game as it stands, with no memory of how. `scores` are by seat, and seat 0 starts."""

    rules: Rules = STANDARD
    scores: tuple[int, ...] = (0, 0)
    mover: int = 0
    turn_total: int = 0
    throws: int = 0  # in this turn
    _: KW_ONLY
    forced: bool = False  # the last throw forces another
    moves: int = 0  # throws and holds so far, which decides the luck of the next

    def __post_init__(self) -> None:
        if require_between("The number of players", len(self.scores), 2, MAX_PLAYERS) > 2:
            refuse_last_turn(self.rules, f"A game for {len(self.scores)} players")

    @property
    def result(self) -> tuple[float, ...] | None:
        """Each seat's share of the win, once the game is over."""
        best = max(self.scores)
        if best < self.rules.target or (self.rules.last_turn and self.mover == 1):
            return None
        return tuple((score == best) / self.scores.count(best) for score in self.scores)

    @property
    def position(self) -> Position:
        scores = self.scores[self.mover :] + self.scores[: self.mover]
        return Position(scores, self.turn_total, self.throws, None, self.mover)

    @property
    def may_hold(self) -> bool:
        """Whether the mover has a choice."""
        return self.rules.may_hold(self.turn_total, self.forced)

    def corrected(self, scores: Sequence[int], mover: int) -> Self:
        """The same turn, with the scores and the seat on move set by hand. Only a hold can reach the target."""
        require_correction(self.scores, self.mover, scores, mover, self.rules.target)
        return replace(self, scores=tuple(scores), mover=mover)

    def after(self, *events: Event) -> Self:
        game = self
        for event in events:
            game = game._after(event)
        return game

    def next_throw(self, seed: int) -> int:
        """What the die would show. Under one seed, a game's nth move always gets the same luck."""
        bounds = np.cumsum([float(outcome.weight) for outcome in self.rules.die.outcomes])
        luck, _ = self._luck(seed)
        return int(np.searchsorted(bounds[:-1], luck, side="right"))

    def turn_of(self, strategy: StrategyLike, seed: int) -> list[Event]:
        """The events of the rest of the mover's turn, if a strategy plays it."""
        self._require_unfinished()
        player = as_strategy(strategy)
        game = self
        events: list[Event] = []
        while True:
            _, toss_up = game._luck(seed)
            rolls = toss_up < ask(player, game.position, game.rules, game.forced)
            event: Event = game.next_throw(seed) if rolls else "hold"
            events.append(event)
            if game.ends_turn(event):
                return events
            game = game.after(event)

    def ends_turn(self, event: Event) -> bool:
        if event == "hold":
            return True
        outcome = self.outcome(event)
        return not outcome.effect.adds and not self.rules.is_thrown_again(outcome, self.turn_total)

    def _luck(self, seed: int) -> tuple[float, float]:
        """Two numbers from 0 to 1 for the next event: one throws the die, and one settles a strategy's toss-up.

        They are drawn in plain Python, so that a first throw never waits for the compiler.
        """
        stream = without_waiting(open_stream)(require_seed(seed), self.moves)
        stream, for_the_die = without_waiting(draw)(np.uint64(stream))
        _, for_a_toss_up = without_waiting(draw)(np.uint64(stream))
        return for_the_die, for_a_toss_up

    def _require_unfinished(self) -> None:
        if self.result:
            raise InvalidInput("The game is over, so there are no more moves.")

    def _after(self, event: Event) -> Self:
        self._require_unfinished()
        game = replace(self, moves=self.moves + 1)
        score = self.scores[self.mover]
        if event == "hold":
            if not self.throws:
                raise InvalidInput("A turn starts with a throw, so there is nothing to hold yet.")
            if not self.turn_total:
                raise InvalidInput("The turn has no points, so there is nothing to hold yet.")
            if self.forced:
                raise InvalidInput("That throw forces another, so the player may not hold.")
            if not self.may_hold:
                raise InvalidInput(f"Nobody may hold on less than {self.rules.minimum_bank:,} points.")
            return game._passed(score + self.turn_total)
        outcome = self.outcome(event)
        if self.rules.is_thrown_again(outcome, self.turn_total):
            return game
        if outcome.effect.adds:
            total = self.turn_total + outcome.points
            return replace(game, turn_total=total, throws=self.throws + 1, forced=outcome.effect is Effect.FORCE)
        return game._passed(outcome.score_after(score, self.turn_total))

    def outcome(self, event: Event) -> Outcome:
        outcomes = self.rules.die.outcomes
        if not isinstance(event, int) or not 0 <= event < len(outcomes):
            raise InvalidInput(f'An event is "hold" or an outcome from 0 to {len(outcomes) - 1}, not {quoted(event)}.')
        return outcomes[event]

    def _passed(self, score: int) -> Self:
        scores = (*self.scores[: self.mover], score, *self.scores[self.mover + 1 :])
        return replace(self, scores=scores, mover=(self.mover + 1) % len(scores), turn_total=0, throws=0, forced=False)


@dataclass(frozen=True)
class Game(GameState):
    """A state that remembers how it came about. Each move returns a new game. Give more `scores` for more players.

    >>> game = Game().after(5, 4, "hold")
    >>> game.scores, game.events
    ((11, 0), (5, 4, 'hold'))
    """

    _: KW_ONLY
    events: tuple[Event | Correction[GameState], ...] = ()
    _start: Game | None = field(default=None, repr=False, compare=False)

    @property
    def start(self) -> Game:
        """The game before its first event."""
        return self._start or self

    def roll(self, seed: int) -> Game:
        """Throw the die."""
        return self.after(self.next_throw(seed))

    def play_turn(self, strategy: StrategyLike, seed: int) -> Game:
        """Let a strategy play out the mover's turn."""
        return self.after(*self.turn_of(strategy, seed))

    def corrected(self, scores: Sequence[int], mover: int) -> Game:
        game = super().corrected(scores, mover)
        return replace(game, events=(*self.events, Correction(game._state())), _start=self.start)

    def record(self) -> Record[GameState, Event]:
        record: Record[GameState, Event] = Record(self.start._state(), self.events)
        if record.now != self._state():
            raise InvalidInput("This game's events do not lead to its position. Make its moves with Game.after.")
        return record

    def _after(self, event: Event) -> Game:
        return replace(super()._after(event), events=(*self.events, event), _start=self.start)

    def _state(self) -> GameState:
        return GameState(**{part.name: getattr(self, part.name) for part in fields(GameState)})
