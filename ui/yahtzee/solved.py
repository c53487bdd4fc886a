"""The solves that the views share. A long one waits for a click, and its opening turns then serve every visitor."""

import os
import threading

from cachetools import LRUCache

from engine import Budget, TooLarge, yahtzee
from engine.budget import Progress
from engine.yahtzee import Card, Rules, Turn
from ui.hosting import cached
from ui.state import visit

from .latest import latest

Aim = int | Card
"""A score to reach, or the card of an opponent who plays for points."""

_QUICK_BOXES, _QUICK_SECONDS = 11, 20  # past either of these, a solve waits for a click

_openings: LRUCache[tuple[Rules, Aim], Card] = LRUCache(50)  # the card from which each long solve was made
_lock = threading.Lock()


class NeedsClick(Exception):
    """A solve of about so many `seconds` that the visitor has not asked for."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


def solitaire(rules: Rules) -> yahtzee.SolitaireSolution:
    return cached.solve(f"Solving {yahtzee.sheet_of(rules).title}", yahtzee.solve, rules)


def turn_for_points(rules: Rules, card: Card) -> Turn:
    return latest("turn for points", (rules, card), lambda: Turn(rules, card, solitaire(rules).expected_score))


def reasons(rules: Rules) -> yahtzee.Reasons:
    return cached.solve("Weighing the bonuses", yahtzee.explain, solitaire(rules))


def distribution(rules: Rules, card: Card) -> yahtzee.ScoreDistribution:
    return cached.solve("Following every game to its end", yahtzee.score_distribution, rules, card)


def ask_for_long_solve() -> None:
    _requests().append(True)


def to_win(rules: Rules, card: Card, aim: Aim) -> yahtzee.WinSolution:
    """A solution that can advise on this turn. It raises `NeedsClick` or `TooLarge` if the card is too early."""
    is_asked_for = bool(_requests())
    _requests().clear()
    if opening := _ready_opening(rules, card, aim):
        return opening
    seconds = _seconds(rules, card, aim)
    if isinstance(seconds, str):
        raise TooLarge(seconds)
    if len(card.open) > _QUICK_BOXES or seconds > _QUICK_SECONDS:
        start = _long_start(rules, card, aim)
        if not is_asked_for:
            raise NeedsClick(float(_seconds(rules, start, aim)))
        opening = _solve(rules, start, aim)
        with _lock:
            _openings[rules, aim] = start
        if yahtzee.has_turn(opening, card):
            return opening
    return _solve(rules, card, aim)


def duel(rules: Rules, card: Card, opponent: Card) -> yahtzee.DuelSolution | str:
    """The exact solution, or why there is none."""
    return cached.solve("Solving the two-player game", _duel_or_why_not, rules, card, opponent)


def _solve(rules: Rules, card: Card, aim: Aim) -> yahtzee.WinSolution:
    return cached.solve("Solving for the best chance", yahtzee.solve_opening, rules, card, aim)


def _ready_opening(rules: Rules, card: Card, aim: Aim) -> yahtzee.WinSolution | None:
    """A long solve that covers this turn, from the disk or from memory."""
    start = _start_of_long_solve(rules, aim)
    if start is None or len(start.open) - len(card.open) >= yahtzee.OPENING_TURNS:
        return None
    opening = _solve(rules, start, aim)
    return opening if yahtzee.has_turn(opening, card) else None


def _start_of_long_solve(rules: Rules, aim: Aim) -> Card | None:
    """The card from which this aim has been solved, if that solution is still at hand."""
    if aim == rules.new_card() and os.path.isfile(yahtzee.opening_path(rules)):  # noqa: PTH113 (never raises)
        return rules.new_card()
    with _lock:
        start = _openings.get((rules, aim))
    if start is not None and cached.is_ready(yahtzee.solve_opening, rules, start, aim):
        return start
    return None


def _long_start(rules: Rules, card: Card, aim: Aim) -> Card:
    """Against a new card, the whole opening is solved if it fits, since every visitor's game can then use it."""
    new_card = rules.new_card()
    is_opening = aim == new_card and len(new_card.open) - len(card.open) < yahtzee.OPENING_TURNS
    if not is_opening:
        return card
    is_refused = isinstance(_seconds(rules, new_card, aim), str)
    return card if is_refused else new_card


def _requests() -> list[bool]:
    return visit.kept("yahtzee's long solve", list)


def _seconds(rules: Rules, card: Card, aim: Aim) -> float | str:
    """How long a solve would take, or why there can be none."""
    target = aim if isinstance(aim, int) else None
    return cached.solve("Sizing up the game", _seconds_or_why_not, rules, card, target)


# These return a refusal, so that it is remembered like an answer.
def _seconds_or_why_not(
    rules: Rules, card: Card, target: int | None, *, budget: Budget, progress: Progress
) -> float | str:
    try:
        return yahtzee.seconds_to_win(rules, card, target, budget=budget, progress=progress)
    except TooLarge as error:
        return error.plain


def _duel_or_why_not(
    rules: Rules, card: Card, opponent: Card, *, budget: Budget, progress: Progress
) -> yahtzee.DuelSolution | str:
    try:
        return yahtzee.solve_duel(rules, card, opponent, budget=budget, progress=progress)
    except TooLarge as error:
        return error.plain
