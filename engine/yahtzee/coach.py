"""Tell luck from skill in a game that was played.

Every position has an exact value: the expected final score under the best play from there. A roll changes it by luck,
which averages 0 whatever the player does. A decision lowers it by its cost, which is 0 for the best move. So

    value at the start + all the luck - all the costs = value now, which on a full card is the final score
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InvalidInput, quoted
from .dice import Dice, as_digits
from .moves import Move, Turn
from .play import Game
from .scorecard import Scorecard
from .solitaire import SolitaireSolution

if TYPE_CHECKING:
    import pandas as pd


class Verdict(NamedTuple):
    """One decision: the position, the `luck` of the roll that led to it, the move `played` and the `best` one."""

    scorecard: Scorecard
    dice: Dice
    rerolls: int
    luck: float
    played: Move
    best: Move


@dataclass(frozen=True)
class Review:
    """The expected final score at the `start`, and a verdict on each decision since. All figures are in points."""

    start: float
    verdicts: tuple[Verdict, ...]

    @property
    def luck(self) -> float:
        return sum(verdict.luck for verdict in self.verdicts)

    @property
    def cost(self) -> float:
        """What all the decisions gave away."""
        return sum(verdict.played.cost for verdict in self.verdicts)

    @property
    def mean_cost(self) -> float:
        """The mean loss for each decision, forced ones included."""
        return self.cost / max(len(self.verdicts), 1)

    @property
    def mistakes(self) -> tuple[Verdict, ...]:
        """The decisions that cost anything, the costliest first."""
        return tuple(sorted((each for each in self.verdicts if each.played.cost), key=lambda each: -each.played.cost))

    def frame(self) -> pd.DataFrame:
        """A row for each decision. Its `value` is the expected final score once it was made."""
        import pandas as pd

        rows = [
            (len(paper.entries) + 1, as_digits(dice), rerolls, str(played), str(best), luck, played.cost, played.value)
            for paper, dice, rerolls, luck, played, best in self.verdicts
        ]
        return pd.DataFrame(rows, columns=["turn", "dice", "rerolls", "played", "best", "luck", "cost", "value"])


def review(game: Game, solution: SolitaireSolution) -> Review:
    """Judge each decision of a game by the best play for points."""
    if not isinstance(game, Game) or not isinstance(solution, SolitaireSolution):
        raise InvalidInput(f"Expected a yahtzee.Game and the result of solve, not {quoted((game, solution))}.")
    if game.rules != solution.rules:
        raise InvalidInput("The game was played under other rules than those that were solved.")

    @cache
    def turn_at(scorecard: Scorecard) -> Turn:
        return Turn(game.rules, scorecard.card(game.rules), solution.expected_score)

    first_scorecard = game.decisions[0].scorecard if game.decisions else game.scorecard
    start = value = solution.expected_score(first_scorecard.card(game.rules))
    verdicts = []
    for scorecard, dice, rerolls, choice in game.decisions:
        moves = turn_at(scorecard).advise(dice, rerolls)
        played = next(move for move in moves if move.choice == choice)
        verdicts.append(Verdict(scorecard, dice, rerolls, moves[0].value - value, played, moves[0]))
        value = played.value
    return Review(start, tuple(verdicts))
