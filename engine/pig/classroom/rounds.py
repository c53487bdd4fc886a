"""Solo Pig for points over so many rounds, as SKUNK is played: the game, its judge, and what a threshold scores.

A round is one turn. Holding at a fixed threshold, it wipes the score with some chance w, and otherwise adds points
that do not depend on the score. With m their mean, counting a wipe as 0, the mean score after n rounds is

    S(0) = 0,  S(n) = (1 - w) S(n - 1) + m.
"""

from dataclasses import dataclass, field

import numpy as np

from ...numerics.arrays import Floats
from ...review import Judge, Price
from ..core.solution import Move
from ..core.turn_table import threshold_table
from ..matches.judge import price_of
from ..matches.play import Event
from ..matches.solo_game import SoloGame
from ..rules import Rules
from ..solo.fixed_turns import FixedTurnsSolution
from ..solo.turn_scores import first_turn


@dataclass(frozen=True)
class RoundsGame(SoloGame):
    """It ends after its `rounds`, whatever the score.

    >>> game = RoundsGame(rounds=2).after(5, 4, "hold", 0)
    >>> game.scores, game.result
    ((11,), (1.0,))
    """

    rounds: int = field(default=5, kw_only=True)

    @property
    def result(self) -> tuple[float, ...] | None:
        return (1.0,) if self.turns >= self.rounds else None


class ByTheScore(Judge[SoloGame, Event]):
    """A value is the final score that can be expected."""

    def __init__(self, solution: FixedTurnsSolution) -> None:
        self._solution = solution

    def value(self, game: SoloGame, seat: int = 0) -> float:
        return game.scores[0] if game.result else self._moves(game)[0].value

    def price(self, game: SoloGame, event: Event) -> Price:
        return price_of(event, self._moves(game))

    def _moves(self, game: SoloGame) -> tuple[Move, ...]:
        turns_left = self._solution.turns - game.turns
        return self._solution.advise(game.scores, game.turn_total, turns_left=turns_left, forced=game.forced)


def mean_scores(rules: Rules, rounds: int, highest: int) -> Floats:
    """S(rounds), for each threshold from 1 to `highest`."""
    table = threshold_table(rules, np.arange(1, highest + 1))
    mean_points = np.bincount(table.row_of_each_entry(), table.points * table.chances, minlength=highest)
    scores = np.zeros(highest)
    for _ in range(rounds):
        scores = (1 - table.wipes) * scores + mean_points
    return scores


def score_chances(rules: Rules, rounds: int, threshold: int, most: int) -> Floats:
    """The chance of each final score from 0, up to `most` at the highest."""
    table = threshold_table(rules, np.array([threshold]))
    unwiped = first_turn(table).probabilities[: most + 1].copy()
    unwiped[0] = table.busts[0]
    chances = np.ones(1)
    for _ in range(rounds):
        chances = np.convolve(chances, unwiped)[: most + 1]
        chances[0] += table.wipes[0]
    return chances
