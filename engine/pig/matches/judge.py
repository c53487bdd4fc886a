"""What the review of a game needs to know about Pig."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ...errors import InvalidInput
from ...frames import Frame, frame_of_rows
from ...review import Judge, Price
from ...review import review as review_with
from ..core.solution import Move
from .chances import NO_COST
from .play import Event, Game, GameState
from .quick_race import AnyRace


def price_of(event: Event, moves: Sequence[Move], sign: int = 1) -> Price:
    """The best of the `moves` is first. A `sign` of -1 is for values of which less is better."""
    action = "hold" if event == "hold" else "roll"
    chosen = next(move for move in moves if move.action == action)
    cost = chosen.cost if chosen.cost > NO_COST else 0.0
    return Price(action, moves[0].action, sign * chosen.value, cost, has_luck=action == "roll")


class ByTheRace(Judge[GameState, Event]):
    """Values are chances of winning, under the play of the `race`."""

    def __init__(self, race: AnyRace) -> None:
        self._race = race
        self._advice = cache(self._advise)
        self.chances = cache(self._chances)

    def mover(self, game: GameState) -> int:
        return game.mover

    def value(self, game: GameState, seat: int) -> float:
        return self.chances(game)[seat]

    def _chances(self, game: GameState) -> tuple[float, ...]:
        """By seat."""
        if game.result:
            return game.result
        if len(game.scores) == 2:  # advice is far quicker to work out than every player's chance
            own = self._advice(game)[0].value
            return (1 - own, own) if game.mover else (own, 1 - own)
        chances = self._race.chances(game.position.scores, game.turn_total, forced=game.forced)
        return tuple(np.roll(chances, game.mover).tolist())

    def price(self, game: GameState, event: Event) -> Price:
        return price_of(event, self._advice(game))

    def _advise(self, game: GameState) -> Sequence[Move]:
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
    for step in review_with(game.record(), judge).steps:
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
