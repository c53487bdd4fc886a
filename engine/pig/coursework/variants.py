"""Rules of their own for each student, drawn from a seed and the student's name.

A variant is plain Pig with three constants changed: the die's sides, the faces that bust, and the target. Each name has
its own random stream, and takes the first variant from it that is worth setting. Variants get handed out, so the
family, the order of the draws and the test are the same in every release.
"""

from __future__ import annotations

import hashlib
import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, count
from typing import NamedTuple

from ...budget import Progress
from ...errors import require_between
from ...numerics.streams import require_seed, uniforms
from ...runtime.progress import tracked
from ...thresholds import ThresholdAverages
from ..core.rules_of_thumb import HoldAt
from ..race.solver import solve_race
from ..rules import STANDARD, Die, Rules
from ..solo.solitaire import solve_solitaire
from ..solo.threshold_averages import threshold_averages
from ..solo.turns_to_target import turns_to_target
from .names import MAX_NAMES, identity

_SIDES = range(6, 21)
_BUSTS = range(1, 5)  # how many faces bust
_TARGETS = range(60, 101)
_KINDS_OF_DIE = [(sides, busts) for sides in _SIDES for busts in _BUSTS]
_DICE_SO_FAR = list(accumulate(math.comb(sides, busts) for sides, busts in _KINDS_OF_DIE))
_DRAWS = 2 + max(_BUSTS)  # for one variant: the kind of die, the target, and each face that busts

_MOST_OF_TARGET = 0.4  # in a shorter game the best threshold is just the target, or half of it
_LEAST_COST = 0.10  # of holding at half or at twice the best threshold
_LEAST_DIFFERENCE = 0.02  # from plain Pig's turns
WORTH_SETTING = (
    f"One threshold is best. It is at most {_MOST_OF_TARGET:.0%} of the target, and half or twice it takes at least "
    f"{_LEAST_COST:.0%} more turns. It is not plain Pig's, and its turns differ from those by {_LEAST_DIFFERENCE:.0%} "
    "or more."
)


@dataclass(frozen=True)
class Variant:
    """Pig with one fair die."""

    sides: int
    busts: tuple[int, ...]
    target: int

    @property
    def rules(self) -> Rules:
        return Rules(self.target, Die.fair(self.sides, bust=self.busts))

    def in_words(self) -> str:
        *others, last = map(str, self.busts)
        busts = f"{', '.join(others)} or {last}" if others else last
        return (
            f"Roll a die of {self.sides} sides as often as you dare, or hold to bank the turn's points. "
            f"A throw of {busts} loses them and ends the turn. Any other adds its number. "
            f"Play to {self.target}."
        )

    def link(self, app: str) -> str:
        """A solo game under these rules, in the app at that address.

        >>> Variant(8, (2, 7), 90).link("https://pig.example")
        'https://pig.example/play?mode=solo&reveal=0&sides=8&bust=2,7&target=90'
        """
        busts = ",".join(map(str, self.busts))
        return f"{app}/play?mode=solo&reveal=0&sides={self.sides}&bust={busts}&target={self.target}"


class Answers(NamedTuple):
    """All are exact. The turns are one player's, and `first_player` is a chance between two optimal players."""

    best_threshold: int
    threshold_turns: float
    optimal_turns: float
    first_player: float


class Assignment(NamedTuple):
    name: str
    variant: Variant
    answers: Answers


def assign(names: Sequence[str], seed: int, progress: Progress | None = None) -> list[Assignment]:
    """Each name's variant, which does not depend on the other names. So two may, by rare chance, get the same."""
    require_between("The number of names", len(names), 1, MAX_NAMES)
    require_seed(seed)
    turns_to_target(HoldAt(3), Rules(1_000))  # this loads a kernel, without which each short game runs as plain Python
    return [_assignment(name, seed) for name in tracked(names, progress)]


def is_worth_setting(averages: ThresholdAverages) -> bool:
    """The test that `WORTH_SETTING` states. There is an average for each threshold up to the target."""
    best = averages.best
    turns = averages.expected_turns
    fewest = turns.min()
    if averages.flat_zones(within=0) != ((best, best),) or best > _MOST_OF_TARGET * len(turns):
        return False

    timid = math.ceil(best / 2)
    bold = 2 * best
    matters = min(turns[timid - 1], turns[bold - 1]) >= fewest * (1 + _LEAST_COST)

    plain = _plain_pig()
    is_new = best != plain.best and abs(fewest / plain.expected_turns.min() - 1) >= _LEAST_DIFFERENCE
    return bool(matters and is_new)


def _assignment(name: str, seed: int) -> Assignment:
    variants = _variants_for(name, seed)
    while True:
        variant = next(variants)
        rules = variant.rules
        averages = threshold_averages(rules)
        if is_worth_setting(averages):
            break
    answers = Answers(
        best_threshold=averages.best,
        threshold_turns=float(averages.expected_turns.min()),
        optimal_turns=solve_solitaire(rules).expected_turns,
        first_player=float(solve_race(rules).chances()[0]),
    )
    return Assignment(name, variant, answers)


def _variants_for(name: str, seed: int) -> Iterator[Variant]:
    """Every variant of the family is as likely as any other, which makes it least likely that two names share one."""
    digest = hashlib.sha256(identity(name).encode()).digest()
    stream = int.from_bytes(digest[:7], "big")
    for tries in count(1):
        for_die, for_target, *for_faces = uniforms(seed, stream, tries * _DRAWS)[-_DRAWS:]
        sides, busts = _KINDS_OF_DIE[bisect_right(_DICE_SO_FAR, int(for_die * _DICE_SO_FAR[-1]))]
        faces = list(range(1, sides + 1))
        chosen = [faces.pop(int(number * len(faces))) for number in for_faces[:busts]]
        yield Variant(sides, tuple(sorted(chosen)), _TARGETS[int(for_target * len(_TARGETS))])


@cache
def _plain_pig() -> ThresholdAverages:
    return threshold_averages(STANDARD)
