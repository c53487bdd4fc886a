"""Guess first on the Optimal Strategy page: which total would you hold at, and what would that cost?"""

from collections.abc import Callable

from engine import TooLarge, pig
from ui import guess, words
from ui.views.derived import drawn_from

from .scenarios import Scenario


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


def judged(
    solution: pig.Solution | pig.TurnSolution, guessed: int, amount: Callable[[float], str], score: int = 0
) -> str:
    """What it costs to hold at the guess for the whole of this turn. `amount` puts a cost in the aim's own units."""
    quoted = f"You guessed **{guessed:,}**"
    if isinstance(solution, pig.TurnSolution):
        best, when = solution.threshold, "a turn"
    else:
        best, when = solution.hold_at(score), "if later turns are played best"
    if guessed == best:
        return f"{quoted}, which is right."
    try:
        cost = drawn_from(solution, pig.cost_of_holding_at, guessed, score)
    except TooLarge:
        return f"{quoted}, which makes too long a turn to follow."
    if not cost:
        return f"{quoted}, which is just as good."
    return f"{quoted}, which costs {amount(cost)} {when}."


def points(cost: float) -> str:
    return f"{words.cost(cost)} points"


def turns(cost: float) -> str:
    return f"{words.cost(cost)} turns"
