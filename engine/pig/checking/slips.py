"""The usual slips in a student's Pig program, and the exact distribution of what each such program reports."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ...distribution import Distribution
from ...errors import TooLarge
from ...numerics.arrays import Ints
from ..core.turn_table import TurnTable, threshold_table
from ..matches.independent_race import independent_race
from ..rules import MAX_POINTS, MAX_TARGET, Die, Effect, Rules
from ..solo.turn_scores import first_turn
from ..solo.turns_to_target import game_length
from .misplays import MISPLAYS, misplayed_table
from .throws import throws_in_a_game

Statistic = Literal["turns", "turn_score", "win_rate"]

SLIPS = {
    "threshold": "holds only above the threshold (> for >=)",
    "target": "finishes only above the target (> for >=)",
    "no_stop": "keeps rolling past the target",
    "count": "counts one turn too few",
    "top_face": "has a die that never shows its highest face",
    "keeps_points": "keeps the points on a bust",
    "extra_throw": "makes one more throw before holding",
    "extra_points": "makes one more throw before holding, and adds it",
    "throws": "counts throws as turns",
    "throws_no_stop": "counts throws as turns, and keeps rolling past the target",
    "no_reset": "does not reset the score between games",
}
COUNTS_THROWS = ("throws", "throws_no_stop")
_ROLLS_ON = ("no_stop", "throws_no_stop")


@dataclass(frozen=True)
class Program:
    """A simulation of holding at `thresholds` (one for each player), correct or with one slip."""

    rules: Rules
    thresholds: tuple[int, ...]
    stop_at_target: bool = True
    slip: str | None = None

    def is_possible(self, statistic: Statistic) -> bool:
        """Whether the slip can be made under these rules, by a program that measures this."""
        if self.slip == "top_face":
            return _without_top_face(self.rules.die) is not None
        if self.slip == "target":
            return self.rules.target < MAX_TARGET
        if self.slip in _ROLLS_ON and not self.stop_at_target:
            return False
        return statistic == "turns" or self.slip not in COUNTS_THROWS

    def reports(self, statistic: Statistic) -> Distribution:
        """What one game adds to the statistic."""
        if self.slip in COUNTS_THROWS:
            return throws_in_a_game(self.rules, self._holds_at(self.thresholds[0], self.rules.target))
        if statistic == "turn_score":
            return first_turn(self._table(self.thresholds[0]))
        lengths = [game_length(self._table(threshold)) for threshold in self.thresholds]
        if max(length.tail for length in lengths) > 1e-12:
            raise TooLarge("These games are too long to check. Lower the threshold or the target.")
        if statistic == "win_rate":
            return Distribution(independent_race(lengths)[::-1])
        [turns] = lengths
        missed = 1 if self.slip == "count" else 0
        return Distribution(
            turns.probabilities, start=1 - missed, tail=turns.tail, mean=turns.mean - missed, sd=turns.sd
        )

    def _table(self, threshold: int) -> TurnTable:
        rules = self.rules
        if self.slip == "target":
            rules = replace(rules, target=rules.target + 1)
        if self.slip == "top_face" and (smaller_die := _without_top_face(rules.die)):
            rules = replace(rules, die=smaller_die)
        holds_at = self._holds_at(threshold, rules.target)
        if self.slip in MISPLAYS:
            return misplayed_table(rules, holds_at, self.slip)
        return threshold_table(rules, holds_at)

    def _holds_at(self, threshold: int, target: int) -> Ints:
        """The turn total at which it holds, from each score."""
        if self.slip == "threshold":
            threshold += 1
        holds_at: Ints = np.full(target, threshold)
        if self.stop_at_target and self.slip not in _ROLLS_ON:
            holds_at = np.minimum(holds_at, np.arange(target, 0, -1))
        return holds_at


def _without_top_face(die: Die) -> Die | None:
    """For an ordinary die, one with a side fewer. For any other, the die without its best outcome."""
    adding = [outcome for outcome in die.outcomes if outcome.effect is Effect.ADD and outcome.points]
    if len(adding) < 2:
        return None
    sides = round(1 / adding[0].weight)
    faces = {outcome.points for outcome in adding}
    if max(faces) <= sides <= MAX_POINTS and die == Die.fair(sides, bust=set(range(1, sides + 1)) - faces):
        return Die.fair(sides - 1, bust=set(range(1, sides)) - faces)
    return Die(outcome for outcome in die.outcomes if outcome != adding[-1])
