"""A class's games under the exact histogram.

Pupils hold at different totals, so no one threshold's histogram is theirs. With n(k) of the N games played by pupils
whose threshold is k, the chance that a game picked at random has result r is the mixture

    P(r) = sum of n(k) / N * P(r | hold at k) over the thresholds.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ...budget import DEFAULT_BUDGET, Progress
from ...frames import Frame, frame_of
from ...numerics.arrays import Floats
from ...runtime.progress import tracked
from ..core.rules_of_thumb import HoldAt
from ..solo.turns_to_target import advance, solitaire_table
from .lesson import MAX_RESULT, Lesson
from .rounds import score_chances

_MOST_BARS = 45
_MARGIN = 3  # or the bar of the first game to end would fill the whole chart
_LEFT_OUT = 0.002  # of the exact histogram, at each end
# One reckless threshold gives a long thin tail, which would squeeze every other bar. So the bars end by so many times
# the upper quartile.
_FURTHEST = 2.5


def exact_results(lesson: Lesson, thresholds: Sequence[int], progress: Progress | None = None) -> Floats:
    """P(r) for r from 0 to `MAX_RESULT`, given the threshold of each game.

    >>> round(float(exact_results(Lesson(), [20]) @ np.arange(MAX_RESULT + 1)), 4)
    12.6368
    """
    mixture = np.zeros(MAX_RESULT + 1)
    for threshold, games in tracked(sorted(Counter(thresholds).items()), progress):
        chances = _holding_at(lesson, threshold)
        mixture[: len(chances)] += games / len(thresholds) * chances
    return mixture


def bars(results: Sequence[int], exact: Floats | None = None) -> Frame:
    """A row for each bar, from `first` to `last`: the class's `games`, and how many are `expected` by `exact` chances.

    >>> bars([9, 11, 11]).games.tolist()
    [0, 0, 0, 1, 0, 2, 0, 0, 0]
    """
    ends = list(results)
    if exact is None:
        ends += [max(min(results) - _MARGIN, 0), max(results) + _MARGIN]
    else:
        low, quartile, high = np.searchsorted(np.cumsum(exact), [_LEFT_OUT, 0.75, 1 - _LEFT_OUT])
        ends += [min(low, MAX_RESULT), min(high, int(_FURTHEST * quartile), MAX_RESULT)]
    width = _round_width(max(ends) - min(ends) + 1)
    firsts = np.arange(min(ends) // width * width, max(ends) + 1, width)
    edges = np.append(firsts, firsts[-1] + width) - 0.5
    columns = {"first": firsts, "last": firsts + width - 1, "games": np.histogram(results, edges)[0]}
    if exact is not None:
        columns["expected"] = len(results) * np.histogram(np.arange(len(exact)), edges, weights=exact)[0]
    return frame_of(columns)


def _round_width(span: int) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that covers the span in few enough bars."""
    widths: list[int] = [digit * 10**power for power in range(len(str(span))) for digit in (1, 2, 5)]
    return next(width for width in widths if span <= width * _MOST_BARS)


@lru_cache(maxsize=128)
def _holding_at(lesson: Lesson, threshold: int) -> Floats:
    """P(r | hold at the threshold), for r from 0."""
    if lesson.rounds:
        return score_chances(lesson.rules, lesson.rounds, threshold, MAX_RESULT)
    table = solitaire_table(HoldAt(threshold), lesson.rules, DEFAULT_BUDGET, None)
    mass, spare = np.zeros((2, lesson.rules.target + 1))
    mass[0] = 1
    chances = np.zeros(MAX_RESULT + 1)
    turns, _ = advance(table, mass, spare, chances[1:])
    return chances[: turns + 1].copy()
