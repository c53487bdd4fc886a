"""The recurrence for the starts of turns, as it should be and as students miswrite it.

With P(x, y) the chance of the player on move, the right one is

    P(x, y) = the highest mean, over all plans for the turn, of 1 - P(y, the score that the turn ends on).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....errors import InvalidInput
from ....numerics.arrays import Floats
from ...core.stakes import Stakes, turn_values
from ...rules import Die, Effect, Outcome, Rules

Ending = Callable[[Floats, int], Floats]
"""From the table P and the opponent's score y: the worth of ending a turn on each score x."""


def _passes_the_die(P: Floats, y: int) -> Floats:
    return 1 - P[y, :]


def _without_one_minus(P: Floats, y: int) -> Floats:
    return P[y, :]


def _unswapped(P: Floats, y: int) -> Floats:
    return 1 - P[:, y]


def _keeps_the_die(P: Floats, y: int) -> Floats:
    return P[:, y]


def _loses(P: Floats, y: int) -> Floats:
    return np.zeros(len(P))


class Recurrence(NamedTuple):
    after_bust: Ending = _passes_the_die
    after_hold: Ending = _passes_the_die
    may_pass: bool = False  # hold before the first throw. Most programs allow it, and if they are right it never pays.

    def residuals(self, P: Floats, rules: Rules, opponents: Iterable[int]) -> Floats:
        """[score, opponent]: how far one more use of the recurrence would move each value. A solution's are all 0."""
        return np.column_stack([self._turns(P, rules, y) - P[:, y] for y in opponents])

    def _turns(self, P: Floats, rules: Rules, y: int) -> Floats:
        scores = np.arange(rules.target)
        endings = np.ones((rules.target, rules.target + 1))  # [the score that the turn starts on, and ends on]
        endings[:, :-1] = self.after_hold(P, y)
        endings[scores, scores] = self.after_bust(P, y)
        starts = scores * (rules.target + 1) + scores
        best = turn_values(rules, Stakes.in_rows(endings.ravel(), starts, scores, rules.target - scores))
        return np.maximum(best, self.after_hold(P, y)) if self.may_pass else best


RIGHT = Recurrence()
_BANKS_ANYWAY = "a bust banks the turn total"  # with nothing at risk, rolling on is as good as holding and going on


def _miswritten() -> list[tuple[str, Recurrence]]:
    slips = {
        "the 1 − is missing": _without_one_minus,
        "the two scores are not swapped": _unswapped,
        "the same player goes on": _keeps_the_die,
    }
    found = {"a bust loses the game": Recurrence(after_bust=_loses)}
    for slip, ending in slips.items():
        found[f"{slip} when a turn ends"] = Recurrence(ending, ending)
        found[f"{slip} after a bust"] = Recurrence(after_bust=ending)
        found[f"{slip} after a hold"] = Recurrence(after_hold=ending)
    found[_BANKS_ANYWAY] = Recurrence(after_hold=_keeps_the_die)
    return [(slip, each._replace(may_pass=passes)) for slip, each in found.items() for passes in (False, True)]


MISWRITTEN = _miswritten()


def other_games(rules: Rules) -> dict[str, Rules]:
    """The games that a program may solve by mistake, each under what its table would show."""
    outcomes = rules.die.outcomes
    highest = max(rules.die.adding, key=lambda outcome: outcome.points, default=None)

    def with_busts(points: int, effect: Effect) -> list[Outcome]:
        return [Outcome(each.weight, points, effect) if each.effect is Effect.BUST else each for each in outcomes]

    changes: dict[str, Callable[[], Rules]] = {
        "a player must pass the target to win, as with > for >=": lambda: replace(rules, target=rules.target + 1),
        "the highest throw never comes up": lambda: replace(rules, die=Die(it for it in outcomes if it != highest)),
        "a bust scores 1": lambda: replace(rules, die=Die(with_busts(1, Effect.BUST))),
        "a bust loses the whole score": lambda: replace(rules, die=Die(with_busts(0, Effect.WIPE))),
        "there is no minimum to bank": lambda: replace(rules, minimum_bank=0),
        "the first throw is not safe": lambda: replace(rules, safe_first_throw=False),
        "the die is that of plain Pig": lambda: replace(rules, die=Die.fair(6)),
        "the rules are those of plain Pig": lambda: Rules(rules.target),
    }
    games = {}
    for description, change in changes.items():
        with suppress(InvalidInput):  # no such game exists
            games[description] = change()
    return {description: game for description, game in games.items() if game != rules}
