"""What a lesson's results are measured against: the best play, and the mean of each threshold.

    result = the mean of the best play + luck + skill

All four are in the lesson's own unit. Skill is what a pupil's decisions changed, so it is 0 at best: it adds turns, or
takes points away. Luck is what the dice changed, and averages 0 for any pupil.
"""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Progress
from ...errors import InvalidInput
from ...frames import Frame, frame_of
from ...numerics.arrays import Floats
from ...numerics.ties import TIE
from ...record import Record
from ...review import Judge, review
from ..matches.play import Event
from ..matches.solo_game import ByTheTurns, SoloGame
from ..solo.fixed_turns import FixedTurnsSolution, solve_fixed_turns
from ..solo.solitaire import SolitaireSolution, solve_solitaire
from ..solo.threshold_averages import threshold_averages
from .lesson import Lesson
from .rounds import ByTheScore, mean_scores


class Split(NamedTuple):
    luck: float
    skill: float


@dataclass(frozen=True)
class Theory:
    """`best_play` is the mean result of optimal play, and `means[k - 1]` that of holding at k."""

    lesson: Lesson
    best_play: float = field(compare=False)
    means: Floats = field(compare=False)
    solution: SolitaireSolution | FixedTurnsSolution = field(compare=False)

    @property
    def sign(self) -> int:
        """1 where a greater result is better, and -1 where a smaller one is."""
        return 1 if self.lesson.rounds else -1

    @property
    def best_threshold(self) -> int:
        """Of several, the lowest that may be banked."""
        lowest = self.lesson.rules.lowest_hold
        worths = self.sign * self.means[lowest - 1 :]
        is_best = worths >= worths.max() - TIE * abs(worths.max())
        return lowest + int(np.argmax(is_best))

    def mean_of(self, threshold: int) -> float:
        return float(self.means[threshold - 1])

    def curve(self) -> Frame:
        """The `exact` mean for each `threshold`."""
        return frame_of({"threshold": range(1, len(self.means) + 1), "exact": self.means})

    def split(self, threshold: int, result: int, events: tuple[Event, ...]) -> Split:
        """A game is judged move by move. One without `events` is taken to have kept to its threshold."""
        if events:
            return _reviewed(self, events)
        mean = self.mean_of(threshold)
        if math.isinf(mean):
            raise InvalidInput(f"Holding at {threshold:,} all but never ends a game under these rules.")
        return Split(luck=result - mean, skill=mean - self.best_play)


def theory_of(lesson: Lesson, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None) -> Theory:
    """
    >>> theory = theory_of(Lesson())
    >>> round(theory.best_play, 3), theory.best_threshold, round(theory.mean_of(20), 3)
    (12.545, 20, 12.637)
    """
    rules, highest = lesson.rules, lesson.highest_threshold
    if lesson.rounds:
        for_points = solve_fixed_turns(rules, lesson.rounds, budget=budget, progress=progress)
        return Theory(lesson, for_points.expected_score, mean_scores(rules, lesson.rounds, highest), for_points)
    fewest = solve_solitaire(rules, budget=budget)
    averages = threshold_averages(rules, highest=highest, budget=budget, progress=progress)
    return Theory(lesson, fewest.expected_turns, averages.expected_turns, fewest)


@lru_cache(maxsize=1024)  # a board is drawn again whenever anyone finishes a game
def _reviewed(theory: Theory, events: tuple[Event, ...]) -> Split:
    """A review counts more as better, so its turns are negated, and here they are turned back."""
    judge: Judge[SoloGame, Event]
    if isinstance(theory.solution, FixedTurnsSolution):
        judge = ByTheScore(theory.solution)
    else:
        judge = ByTheTurns(theory.solution)
    judged = review(Record(theory.lesson.new_game(), events), judge)
    return Split(luck=theory.sign * judged.luck(0), skill=0 - theory.sign * judged.cost(0))
