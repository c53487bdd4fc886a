"""How a race ends: at the target, or with the last turn of a final round. Scores are in steps of 50 points.

Let C(g) be the chance of winning for a player who has a last turn and is g behind. Whoever banks to a score x at or
past the target, against a score y, wins with chance 1 - C(x - y). So in a final round it can pay to roll on past the
target, but not for ever. A throw busts with chance q or more, and a bust is worth b, so rolling loses the game with
chance q (1 - b) or more. Once C is below that, banking is best, and the turn's table can end with no error at all.
It also ends where C falls below 1e-13.
"""

from functools import lru_cache

import numpy as np

from ..numerics.arrays import Floats, Ints, read_only
from .menus import menus_of
from .rules import Rules
from .scoring import DICE, STEP, Scoring
from .turn import SolvedTurn, best_plan

_NEGLIGIBLE = 1e-13


class Ending:
    """What the rules make of the scores at and past the target."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.target = rules.target // STEP
        # Just short of the target can be better than just past it, but only if there is a final round.
        self.menus = menus_of(rules.scoring, more_is_better=not rules.final_round)
        self._catching = _chances_of_catching(rules.scoring) if rules.final_round else np.zeros(1)
        self._least = np.array([rules.least_bank(0), rules.least_bank(STEP)]) // STEP
        self._reaching_least = [_reaching(rules.scoring, int(least), 1.0)[0] for least in self._least]

    @property
    def longest_lead(self) -> int:
        """A lead that is as good as won."""
        return len(self._catching) - 1

    def least(self, scores: Ints | int) -> Ints:
        return np.asarray(self._least[np.minimum(scores, 1)])

    def holding_off(self, opponent: int, scores: Ints) -> Floats:
        """The chance of winning on banking to `scores`, which are at or past the target."""
        if not self.rules.final_round:
            return np.ones(len(scores))
        leads = scores - opponent
        catching = self._catching[np.clip(leads, 0, self.longest_lead)]
        return 1 - np.where(leads < self.least(opponent), self._reaching_least[min(opponent, 1)], catching)

    def top(self, scores: Ints, opponents: Ints, busts: Floats) -> Ints:
        """For each turn, a total from which banking is best."""
        top = np.maximum(self.target - scores, self.least(scores))
        if self.rules.final_round:
            risk = np.maximum(self.menus.bust[1:].min() * (1 - busts), _NEGLIGIBLE)
            safe_lead = np.maximum(np.searchsorted(-self._catching, -risk), self.least(opponents))
            top = np.maximum(top, opponents + safe_lead - scores)
        return np.asarray(top)

    def highest_top(self) -> int:
        return self.target + self.longest_lead + int(self._least.max())

    def last_turn(self, score: int, leader: int, waiting: list[int], reach: int) -> SolvedTurn:
        """A last turn, solved up to the total `reach` at least. Those who are `waiting` have theirs afterwards."""
        least = int(self.least(score))
        top = max(leader - score + 1, least, reach) + (self.longest_lead if waiting else 0)
        scores = score + np.arange(top + self.menus.longest)
        bank = np.select([scores > leader, scores == leader], [1.0, 0.5], default=0.0)
        for opponent in waiting:
            bank *= self.holding_off(opponent, scores)
        return best_plan(self.menus, bank, 0.0, least)


@lru_cache(maxsize=8)
def _chances_of_catching(scoring: Scoring) -> Floats:
    """C(0), C(1) and so on, until it is negligible, for a player who may bank any total."""
    furthest = 1024
    while (chances := _reaching(scoring, furthest, 0.5)[::-1])[-1] > _NEGLIGIBLE:
        furthest *= 2
    chances = np.minimum.accumulate(chances)  # rounding must not unsort them
    return read_only(chances[: np.argmax(chances <= _NEGLIGIBLE) + 1])


def _reaching(scoring: Scoring, goal: int, on_the_dot: float) -> Floats:
    """What six dice are worth at each total up to `goal`, if passing it is worth 1 and banking it is `on_the_dot`."""
    menus = menus_of(scoring, more_is_better=True)
    bank = np.ones(goal + 1 + menus.longest)
    bank[goal] = on_the_dot
    return best_plan(menus, bank, 0.0, goal).roll[: goal + 1, DICE]
