"""A game, one event at a time, and its review."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache
from typing import Literal

import numpy as np

from ...errors import InvalidInput, quoted, require_between
from ...frames import Frame, frame_of_rows
from ...numerics.streams import require_seed, uniforms
from ...record import Record
from ...review import Judge, Price
from ...review import review as review_with
from ..core.solution import Move
from ..core.strategies import Position, StrategyLike, as_strategy, ask
from ..rules import MAX_PLAYERS, STANDARD, Effect, Outcome, Rules, refuse_last_turn
from .quick_race import AnyRace

_NO_COST = 1e-11  # less than this is a tie

Event = int | Literal["hold"]
"""A throw, as the place of its outcome in `die.outcomes`, or a hold."""


@dataclass(frozen=True)
class Game:
    """Each move returns a new game. `scores` are by seat, and seat 0 starts. Give more scores for more players.

    >>> Game().after(5, 4, "hold").scores
    (11, 0)
    """

    rules: Rules = STANDARD
    scores: tuple[int, ...] = (0, 0)
    mover: int = 0
    turn_total: int = 0
    throws: int = 0  # in this turn
    _: KW_ONLY
    forced: bool = False  # the last throw forces another
    moves: int = 0  # throws and holds so far, which decides the luck of the next
    _came_from: tuple[Game, Event] | None = field(default=None, repr=False, compare=False)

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

    @property
    def start(self) -> Game:
        """The game before its first event."""
        history = list(self._history())
        return history[-1][0] if history else self

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened since the `start`."""
        return tuple(event for _, event in self._history())[::-1]

    def corrected(self, scores: Sequence[int], mover: int) -> Game:
        """The same turn, with the scores and the seat on move set by hand. Only a hold can reach the target."""
        require_between("The number of scores", len(scores), len(self.scores), len(self.scores))
        for score, before in zip(scores, self.scores, strict=True):
            if score != before:
                require_between("A corrected score", score, 0, self.rules.target - 1)
        mover = require_between("The seat on move", mover, 0, len(scores) - 1)
        game = replace(self, scores=tuple(scores), mover=mover, _came_from=None)
        if scores[mover] >= self.rules.target and not game.result:
            raise InvalidInput("That player has reached the target, and so has no turn to take.")
        return game

    def after(self, *events: Event) -> Game:
        game = self
        for event in events:
            game = game._after(event)
        return game

    def roll(self, seed: int) -> Game:
        """Throw the die. Under one seed, a game's nth event always gets the same luck."""
        bounds = np.cumsum([float(outcome.weight) for outcome in self.rules.die.outcomes])
        return self._after(int(np.searchsorted(bounds[:-1], self._luck(seed)[0], side="right")))

    def play_turn(self, strategy: StrategyLike, seed: int) -> Game:
        """Let a strategy play out the mover's turn."""
        game, player = self, as_strategy(strategy)
        while game.mover == self.mover:
            rolls = game._luck(seed)[1] < ask(player, game.position, game.rules, game.forced)
            game = game.roll(seed) if rolls else game._after("hold")
        return game

    def _luck(self, seed: int) -> list[float]:
        """Two numbers from 0 to 1 for the next event: one throws the die, and one settles a strategy's toss-up."""
        return list(uniforms(require_seed(seed), self.moves, 2))

    def _history(self) -> Iterator[tuple[Game, Event]]:
        """Each event with the game before it, the latest first."""
        game = self
        while game._came_from:
            yield game._came_from
            game = game._came_from[0]

    def _after(self, event: Event) -> Game:
        if self.result:
            raise InvalidInput("The game is over, so there are no more moves.")
        game = replace(self, moves=self.moves + 1, _came_from=(self, event))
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

    def _passed(self, score: int) -> Game:
        scores = (*self.scores[: self.mover], score, *self.scores[self.mover + 1 :])
        return replace(self, scores=scores, mover=(self.mover + 1) % len(scores), turn_total=0, throws=0, forced=False)


class ByTheRace(Judge[Game, Event]):
    """Values are chances of winning, under the play of the `race`."""

    def __init__(self, race: AnyRace) -> None:
        self._race = race
        self._advice = cache(self._advise)
        self.chances = cache(self._chances)

    def mover(self, game: Game) -> int:
        return game.mover

    def value(self, game: Game, seat: int) -> float:
        return self.chances(game)[seat]

    def _chances(self, game: Game) -> tuple[float, ...]:
        """By seat."""
        if game.result:
            return game.result
        if len(game.scores) == 2:  # advice is far quicker to work out than every player's chance
            own = self._advice(game)[0].value
            return (1 - own, own) if game.mover else (own, 1 - own)
        chances = self._race.chances(game.position.scores, game.turn_total, forced=game.forced)
        return tuple(np.roll(chances, game.mover).tolist())

    def price(self, game: Game, event: Event) -> Price:
        action = "hold" if event == "hold" else "roll"
        moves = self._advice(game)
        chosen = next(move for move in moves if move.action == action)
        cost = chosen.cost if chosen.cost > _NO_COST else 0.0
        return Price(action, moves[0].action, chosen.value, cost, has_luck=action == "roll")

    def _advise(self, game: Game) -> Sequence[Move]:
        if self._race.rules != game.rules or self._race.players != len(game.scores):
            raise InvalidInput(
                f"A review needs the solution for {len(game.scores)} players under the game's own rules."
            )
        return self._race.advise(game.position.scores, game.turn_total, seat=game.mover, forced=game.forced)


def review(game: Game, race: AnyRace) -> Frame:
    """A row for each event of the `game` since its `start`, judged by the play of the `race` from there on.

    `cost` is the chance of winning that the mover's decision gave up, and `luck` what the throw then gave the mover.
    `chance_0`, `chance_1` and so on are each seat's afterwards. `opponent` is the best of the other scores. Between two
    players, luck and costs add up to the result less the starting chance.
    """
    judge = ByTheRace(race)
    rows = []
    for step in review_with(Record(game.start, game.events), judge).steps:
        before = step.before
        score, *others = before.position.scores
        if step.event == "hold":
            points, effect = before.turn_total, "hold"
        else:
            outcome = before.outcome(step.event)
            points, effect = outcome.points, str(outcome.effect)
        position = (step.seat, score, max(others), before.turn_total)
        rows.append((*position, step.played, points, effect, step.cost, step.luck, *judge.chances(step.after)))
    columns = ["seat", "score", "opponent", "turn_total", "move", "points", "effect", "cost", "luck"]
    return frame_of_rows(rows, [*columns, *(f"chance_{seat}" for seat in range(len(game.scores)))])
