"""A two-player game, one event at a time, and its review."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from ..errors import InvalidInput, quoted
from ..streams import require_seed, uniforms
from .race import RaceSolution
from .rules import STANDARD, Effect, Outcome, Rules
from .strategies import Position, Strategy, StrategyLike, as_strategy, checked_chance

if TYPE_CHECKING:
    import pandas as pd

Event = int | Literal["hold"]
"""A throw, as the place of its outcome in `die.outcomes`, or a hold."""


@dataclass(frozen=True)
class Game:
    """Each move returns a new game. `scores` are by seat, and seat 0 starts.

    >>> Game().after(5, 4, "hold").scores
    (11, 0)
    """

    rules: Rules = STANDARD
    events: tuple[Event, ...] = ()
    scores: tuple[int, int] = (0, 0)
    mover: int = 0
    turn_total: int = 0
    throws: int = 0

    @property
    def result(self) -> tuple[float, float] | None:
        """Each seat's share of the win, once the game is over."""
        first, second = self.scores
        if max(self.scores) < self.rules.target or (self.rules.last_turn and self.mover == 1):
            return None
        return (0.5, 0.5) if first == second else (float(first > second), float(second > first))

    @property
    def position(self) -> Position:
        scores = (self.scores[self.mover], self.scores[1 - self.mover])
        return Position(scores, self.turn_total, self.throws, None, self.mover)

    def after(self, *events: Event) -> Game:
        game = self
        for event in events:
            game = game._after(event)
        return game

    def roll(self, seed: int) -> Game:
        """Throw the die. Under one seed, a game's nth event always gets the same luck, so undoing gains nothing."""
        bounds = np.cumsum([float(outcome.weight) for outcome in self.rules.die.outcomes])
        return self._after(int(np.searchsorted(bounds[:-1], self._luck(seed)[0], side="right")))

    def play_turn(self, strategy: StrategyLike, seed: int) -> Game:
        """Let a strategy play out the mover's turn."""
        game, player = self, as_strategy(strategy)
        while game.mover == self.mover:
            rolls = game._luck(seed)[1] < game._chance_of_rolling(player)
            game = game.roll(seed) if rolls else game._after("hold")
        return game

    def _chance_of_rolling(self, player: Strategy) -> float:
        """Under the last-turn rule, a strategy that does not know of it plays the answer by going for the lead."""
        (own, other), knows_rule = self.position.scores, getattr(player, "rules", None) == self.rules
        if other >= self.rules.target and not (knows_rule and isinstance(player, RaceSolution)):
            return float(own + self.turn_total <= other)
        return checked_chance(player, self.position, self.rules)

    def _luck(self, seed: int) -> list[float]:
        return list(uniforms(require_seed(seed), len(self.events), 2))

    def _after(self, event: Event) -> Game:
        if self.result:
            raise InvalidInput("The game is over, so there are no more moves.")
        game, score = replace(self, events=(*self.events, event)), self.scores[self.mover]
        if event == "hold":
            if not self.throws:
                raise InvalidInput("A turn starts with a throw, so there is nothing to hold yet.")
            return game._passed(score + self.turn_total)
        outcome = self.outcome(event)
        if outcome.effect is Effect.ADD:
            return replace(game, turn_total=self.turn_total + outcome.points, throws=self.throws + 1)
        return game._passed(0 if outcome.effect is Effect.WIPE else score + outcome.points)

    def outcome(self, event: Event) -> Outcome:
        outcomes = self.rules.die.outcomes
        if not isinstance(event, int) or not 0 <= event < len(outcomes):
            raise InvalidInput(f'An event is "hold" or an outcome from 0 to {len(outcomes) - 1}, not {quoted(event)}.')
        return outcomes[event]

    def _passed(self, score: int) -> Game:
        scores = (self.scores[0], score) if self.mover else (score, self.scores[1])
        return replace(self, scores=scores, mover=1 - self.mover, turn_total=0, throws=0)


def review(game: Game, race: RaceSolution) -> pd.DataFrame:
    """A row for each event, judged by optimal play from there on.

    `cost` is the chance of winning that the mover's decision gave up, `luck` what the throw then gave the mover,
    and `chance` seat 0's afterwards. Over a whole game, luck and costs add up to the result less the starting chance.
    """
    import pandas as pd

    if race.rules != game.rules or race.players != 2:
        raise InvalidInput("A review needs the two-player solution of the game's own rules.")
    rows, now = [], Game(game.rules)
    for event in game.events:
        position, seat = now.position, now.mover
        values = {move.action: move.value for move in race.advise(position.scores, now.turn_total, seat=seat)}
        action: Literal["roll", "hold"] = "hold" if event == "hold" else "roll"
        outcome = None if event == "hold" else now.outcome(event)
        now = now.after(event)
        chances = now.result or chances_by_seat(now, race)
        cost = max(values.values()) - values[action]
        luck = chances[seat] - values[action] if outcome else 0.0
        thrown = (outcome.points, str(outcome.effect)) if outcome else (position.turn_total, "hold")
        rows.append(
            (seat, *position.scores, position.turn_total, action, *thrown, cost * (cost > 1e-11), luck, chances[0])
        )
    columns = ["seat", "score", "opponent", "turn_total", "move", "points", "effect", "cost", "luck", "chance"]
    return pd.DataFrame(rows, columns=columns)


def chances_by_seat(game: Game, race: RaceSolution) -> tuple[float, float]:
    own = race.advise(game.position.scores, game.turn_total, seat=game.mover)[0].value
    return (1 - own, own) if game.mover else (own, 1 - own)
