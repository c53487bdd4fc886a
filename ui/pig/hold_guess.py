"""Guess first on the Optimal Strategy page: which total would you hold at, and what would that cost?"""

from collections.abc import Callable
from dataclasses import dataclass

from engine import TooLarge, pig
from engine.numerics.ties import TIE
from ui import guess, words
from ui.hosting import cached

from .scenarios import Scenario

_SMALLEST_SHOWN = 0.005  # in two decimals


@dataclass(frozen=True)
class _HoldAtOrAfter(pig.Strategy):
    total: int
    throws: int
    stop_at_target = False

    def chance_of_rolling(self, position: pig.Position, rules: pig.Rules) -> float:
        return float(position.turn_total < self.total and position.throws < self.throws)


def question(aim: str, current: Scenario, score: int = 0) -> guess.Number:
    """The `aim` begins the sentence, as in "To reach 100 in the fewest turns". The turn starts on this `score`."""
    rules = current.rules
    has_a_target = current.kind in ("fewest", "deadline")
    highest = max(rules.target - score, rules.lowest_hold) if has_a_target else pig.MAX_TARGET
    when = " on this turn" if score else " on the first turn"
    if current.kind == "turn":
        when = ""
    asked = f"{aim}, **which total would you hold at{when}?**"
    return guess.Number(asked, "Hold at", low=rules.lowest_hold, high=highest, about=current)


def in_one_turn(solution: pig.TurnSolution, max_throws: int, guessed: int) -> str:
    """What it costs over a whole turn to hold at the guess, with the same limit on throws."""
    try:
        worth = cached.call(pig.turn_scores, _HoldAtOrAfter(guessed, max_throws), solution.rules).mean
    except TooLarge:
        return f"You guessed **{guessed:,}**, which makes too long a turn to follow."
    cost = solution.expected_score - worth
    if cost <= TIE * solution.expected_score:
        return _costs_nothing(guessed, solution.threshold)
    return f"You guessed **{guessed:,}**, which costs {points(cost)} a turn."


def in_a_game(solution: pig.Solution, guessed: int, amount: Callable[[float], str], score: int = 0) -> str:
    """What the guess costs at a total where it makes the wrong move. `amount` puts a cost in the aim's own units."""
    best = solution.hold_at(score)
    if guessed <= best:
        action, totals = "hold", [guessed]
    else:
        action, totals = "roll", [guessed - 1, best]  # the first may lie where rolling is best again
    for total in totals:
        cost = next(move.cost for move in solution.advise(score, total) if move.action == action)
        if cost:
            return f"You guessed **{guessed:,}**, but to {action} with {total:,} costs {amount(cost)}."
    return _costs_nothing(guessed, best)


def points(cost: float) -> str:
    """
    >>> points(0.25), points(0.00012)
    ('0.25 points', '0.00012 points')
    """
    return f"{_small(cost)} points"


def turns(cost: float) -> str:
    return f"{_small(cost)} turns"


def chance(cost: float) -> str:
    return f"{_small(100 * cost)} percentage points"


def _small(cost: float) -> str:
    """A cost that never rounds to nothing."""
    return words.number(cost) if cost >= _SMALLEST_SHOWN else f"{cost:.2g}"


def _costs_nothing(guessed: int, best: int | None) -> str:
    return f"You guessed **{guessed:,}**, which is {'right' if guessed == best else 'just as good'}."
