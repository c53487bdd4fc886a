"""Tell luck from skill in a game of Yahtzee. engine/review.py keeps the accounts, and the `Coach` gives it the values.

A position's value is the first player's expected final score under the best play for points. A roll counts only once
the player has decided on it, since until then its dice may be half tapped in, or mended. So each decision brings both
the luck of its roll and its own cost, and

    value at the start + all the luck - all the costs + corrections = value now, which on a full card is the score
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import NamedTuple

from .. import review as any_game
from ..errors import InvalidInput, quoted
from ..frames import Frame, frame_of_rows
from ..record import Record
from .dice import Dice, as_digits
from .events import Event
from .moves import Move, Turn
from .play import Decision, Game, decision_at
from .position import Position
from .rules import Rules
from .scorecard import Scorecard
from .solitaire import SolitaireSolution

Accounts = any_game.Review[Position, Event]


class Coach(any_game.Judge[Position, Event]):
    """The judge of the first player. The rules can be corrected in mid-game, so it asks for the solution of each."""

    def __init__(self, solution_for: Callable[[Rules], SolitaireSolution]) -> None:
        self._solution_for = lru_cache(maxsize=2)(solution_for)  # a solution is large, and the rules seldom change
        self._turn = cache(self._solve_turn)
        self._value = cache(self._find_value)

    def value(self, game: Position, seat: int) -> float:
        player = game.players[seat]
        if player.kept is None or player.boxes_filled == len(game.rules.boxes):
            return self._value(game.rules, player.scorecard)
        return self._value(game.rules, player.scorecard, player.kept, player.rerolls + 1)

    def price(self, game: Position, event: Event) -> any_game.Price:
        before_the_roll = self.value(game, 0)
        decision = decision_at(game, event)
        if decision is None:
            return any_game.Price("", "", before_the_roll, cost=0.0, has_luck=False)
        played, best = self.played_and_best(game.rules, decision)
        return any_game.Price(str(played), str(best), before_the_roll - played.cost, played.cost, has_luck=True)

    def turns(self, record: Record[Position, Event]) -> list[int]:
        """As the card counts them. A correction to a full card belongs to the last turn."""
        return [min(game.players[0].boxes_filled + 1, len(game.rules.boxes)) for game in record.games[:-1]]

    def played_and_best(self, rules: Rules, decision: Decision) -> tuple[Move, Move]:
        moves = self._turn(rules, decision.scorecard).advise(decision.dice, decision.rerolls)
        played = next(move for move in moves if move.choice == decision.choice)
        return played, moves[0]

    def _solve_turn(self, rules: Rules, scorecard: Scorecard) -> Turn:
        return Turn(rules, scorecard.card(rules), self._solution_for(rules).expected_score)

    def _find_value(self, rules: Rules, scorecard: Scorecard, keep: Dice | None = None, rerolls: int = 2) -> float:
        """At the start of a turn, or once a `keep` has been made with so many `rerolls` left."""
        if keep is None:
            return self._solution_for(rules).expected_score(scorecard.card(rules))
        any_roll = (*keep, 1, 1, 1, 1, 1)[:5]  # a keep is worth the same, whichever dice it leaves behind
        played, _ = self.played_and_best(rules, Decision(scorecard, any_roll, rerolls, keep))
        return played.value


class Verdict(NamedTuple):
    """One decision: the position, the `luck` of the roll that led to it, the move `played` and the `best` one."""

    scorecard: Scorecard
    dice: Dice
    rerolls: int
    luck: float
    played: Move
    best: Move


@dataclass(frozen=True)
class Review:
    """The expected final score at the `start`, and a verdict on each decision since. All figures are in points.

    The `accounts` are the review as every game has it, with one step for each verdict.
    """

    start: float
    verdicts: tuple[Verdict, ...]
    accounts: Accounts = field(repr=False)

    @property
    def luck(self) -> float:
        return self.accounts.luck(0)

    @property
    def cost(self) -> float:
        """What all the decisions gave away."""
        return self.accounts.cost(0)

    @property
    def mean_cost(self) -> float:
        """The mean loss for each decision, forced ones included."""
        return self.cost / max(len(self.verdicts), 1)

    @property
    def mistakes(self) -> tuple[Verdict, ...]:
        """The decisions that cost anything, the costliest first."""
        return tuple(map(self.verdict_on, self.accounts.mistakes))

    def verdict_on(self, step: any_game.Step[Position, Event]) -> Verdict:
        return self.verdicts[self.accounts.steps.index(step)]

    def frame(self) -> Frame:
        """A row for each decision. Its `value` is the expected final score once it was made."""
        rows = []
        for step, verdict in zip(self.accounts.steps, self.verdicts, strict=True):
            dice = as_digits(verdict.dice)
            rows.append((step.turn, dice, verdict.rerolls, step.played, step.best, step.luck, step.cost, step.value))
        return frame_of_rows(rows, ["turn", "dice", "rerolls", "played", "best", "luck", "cost", "value"])


def review(game: Game, solution: SolitaireSolution) -> Review:
    """Judge each decision of a game by the best play for points."""
    if not isinstance(game, Game) or not isinstance(solution, SolitaireSolution):
        raise InvalidInput(f"Expected a yahtzee.Game and the result of solve, not {quoted((game, solution))}.")
    if game.rules != solution.rules:
        raise InvalidInput("The game was played under other rules than those that were solved.")
    return review_record(game.record, lambda rules: solution)


def review_record(record: Record[Position, Event], solution_for: Callable[[Rules], SolitaireSolution]) -> Review:
    """The same for the first player in any record, which may have corrections and a second player."""
    coach = Coach(solution_for)
    accounts = any_game.review(record, coach)
    steps, verdicts = [], []
    for step in accounts.steps:
        if decision := decision_at(step.before, step.event):
            played, best = coach.played_and_best(step.before.rules, decision)
            steps.append(step)
            verdicts.append(Verdict(decision.scorecard, decision.dice, decision.rerolls, step.luck, played, best))

    # To fill in a card before the first decision is to join a game, and so the review starts from there.
    first = steps[0].place if steps else len(record.events)
    start = coach.value(record.games[first], 0)
    shifts = [shift for shift in accounts.shifts if shift.place > first and _touches_first_player(record, shift.place)]
    accounts = replace(accounts, start=start, steps=tuple(steps), shifts=tuple(shifts))
    return Review(start, tuple(verdicts), accounts)


def _touches_first_player(record: Record[Position, Event], place: int) -> bool:
    before, after = record.games[place], record.games[place + 1]
    return before.rules != after.rules or before.players[0] != after.players[0]
