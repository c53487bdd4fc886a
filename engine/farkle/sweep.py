"""Fill a race's table, from the highest sum of scores down. Scores are in steps of 50 points.

The table is `after[opponent, score]`: the chance of winning for a player whose turn has just ended on that score.
Banking raises the sum of the scores, so the anchors with one sum (a level) need only higher levels and their own
cycles, and can be solved side by side.
"""

from collections.abc import Iterator

import numpy as np

from ..budget import Cost, Progress
from ..numerics.arrays import Floats, Ints
from ..numerics.lanes import LANES
from .cycle import settle
from .ending import Ending
from .scoring import DICE
from .side_by_side import SideBySide, Turns

# The table is smooth, so an entry is close to what its neighbours suggest. These weights on the entries up to two
# steps ahead, of either score, make the second difference in both directions 0.
_AHEAD_OPPONENT, _AHEAD_SCORE = np.indices((3, 3)).reshape(2, -1)[:, 1:]
_WEIGHTS = -np.outer([1, -2, 1], [1, -2, 1]).ravel()[1:]


def sweep(ending: Ending, progress: Progress | None) -> Floats:
    """The table, when both players play their best."""
    player = BestPlayer(ending)
    for scores in levels(ending.target, progress):
        busts, successes = player.begin_level(scores)
        settle(player.gains, busts, successes)
        player.end_level(busts, successes)
    return player.after


def levels(target: int, progress: Progress | None) -> Iterator[Ints]:
    """The mover's scores on each level, rising. The opponent's are the same scores, falling."""
    highest = 2 * (target - 1)
    for level in range(highest, -1, -1):
        yield np.arange(max(level - target + 1, 0), min(level + 1, target))
        if progress:
            progress(1 - level / (highest + 1))


def new_table(ending: Ending) -> Floats:
    """A table in which only the scores from the target on are filled in. Its last column stands for all beyond."""
    past_target = ending.target + np.arange(ending.longest_lead + 1)
    after = np.full((ending.target, past_target[-1] + 1), 0.5)
    for opponent in range(ending.target):
        after[opponent, ending.target :] = ending.holding_off(opponent, past_target)
    return after


class BestPlayer:
    """A player who takes the best turn, with that player's table."""

    def __init__(self, ending: Ending) -> None:
        self.after = new_table(ending)
        self._ending = ending
        self._passes = SideBySide(ending.menus, self.after, ending.highest_top())
        self._successes = np.zeros(ending.target)  # by score: the chance of banking, on the level before

    def begin_level(self, scores: Ints) -> tuple[Floats, Floats]:
        """Guess what a bust is worth at each anchor, and the chance of banking."""
        self._scores = scores
        self._opponents = scores[::-1]
        last = self._ending.target - 1
        opponents = np.minimum(self._opponents[:, None] + _AHEAD_OPPONENT, last)
        neighbours = self.after[opponents, np.minimum(scores[:, None] + _AHEAD_SCORE, last)]
        return (neighbours * _WEIGHTS).sum(axis=1), self._successes[scores]

    def gains(self, anchors: Ints, busts: Floats) -> Floats:
        scores = self._scores[anchors]
        opponents = self._opponents[anchors]
        least = self._ending.least(scores)
        top = self._ending.top(scores, opponents, busts)
        return self._passes.gains(Turns(scores, opponents, least, top, busts))

    def end_level(self, busts: Floats, successes: Floats) -> None:
        self.after[self._opponents, self._scores] = busts
        self._successes[self._scores] = successes


def sweep_cost(ending: Ending, target: int) -> Cost:
    """An estimate for these rules, played to a `target` in steps."""
    overshoot = ending.longest_lead / 20  # a turn typically runs about this far past the target
    totals = max(target / 2 + LANES / 2, float(ending.least(1))) + overshoot
    passes = 3.5 * target * (target + 2 * LANES)
    seconds = passes * (totals * len(ending.menus.points) * 8e-11 + ending.menus.longest * 2e-9) + target * 5e-4
    table = target * (target + ending.longest_lead + 1)
    lanes = (ending.highest_top() + ending.menus.longest) * (DICE + 1) * LANES
    return Cost(8 * (table + lanes) + 1e6, seconds)
