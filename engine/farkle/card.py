"""A strategy that fits on a card, and exactly what it loses against the best play."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, replace

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..frames import Frame, frame_of
from ..numerics.arrays import Bools, Floats, Ints
from ..push_luck.best_player import BestPlayer, new_table
from ..push_luck.ending import Ending
from ..push_luck.levels import fill
from ..push_luck.turn import NO_TABLE, Choices, Plan, pass_cost
from .alone import solve_turn
from .by_dice import Rows, explored
from .race import ending_of, require_room
from .rules import SIMPLE, Rules
from .scoring import DICE, STEP

_CARDS_TRIED = 200  # about so many, in the search for the bonuses
_USUAL_STEPS = 5  # of that search
_WINNING = 1e7  # the appeal of a keep that wins, beyond that of any points


@dataclass(frozen=True)
class Card:
    """Two numbers for each count of dice left, from one to six. The card takes no notice of the opponent.

    Bank once the turn total reaches `bank_at` and the rules allow it, or as soon as banking wins outright. Take the
    keep with the most points, but to a keep after which you would roll on, first add the `bonus` for its dice left.
    """

    rules: Rules
    bank_at: tuple[int, ...]
    bonus: tuple[int, ...]

    @property
    def expected_score(self) -> float:
        """The card's points in one turn, to compare with `solve_turn`."""
        banked = self.plan().outcome().banked
        return float(STEP * np.arange(len(banked)) @ banked)

    def frame(self) -> Frame:
        """Columns `dice_left`, `bank_at` and `bonus`."""
        return frame_of({"dice_left": range(1, DICE + 1), "bank_at": self.bank_at, "bonus": self.bonus})

    def plan(self, score: int | None = None) -> Plan:
        """The card's turn from a `score`, or with none a turn that has no target and no entry."""
        turn = explored(self.rules.scoring)
        menus = turn.menus
        least = self.rules.least_bank(STEP if score is None else score)
        totals = STEP * np.arange(max(least, *self.bank_at) // STEP + menus.longest)[:, None]
        to_win = np.inf if score is None or self.rules.final_round else self.rules.target - score
        wins = totals >= max(to_win, least)
        banks = wins | (totals >= np.maximum((0, *self.bank_at), least))
        of_keep = np.where(banks, totals, totals + np.array([0, *self.bonus])) + np.where(wins, _WINNING, 0.0)

        rows = Rows.of(turn)
        appeal = np.zeros((len(totals), menus.rows))  # banking has an appeal of 0
        appeal[:, rows.choose] = of_keep
        appeal[:, rows.throw] = np.where(banks, -1, 1)
        return Plan(menus, None, Choices(appeal, NO_TABLE, turn.tails.safest.chosen), turn.tails.safest)


def strategy_card(rules: Rules = SIMPLE, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None) -> Card:
    """A card that banks where `solve_turn` does. Each bonus is moved by 50 at a time, while that scores more.

    >>> card = strategy_card()
    >>> card.bank_at[:4], round(card.expected_score)
    ((250, 250, 400, 1000), 446)
    """
    bank_at = tuple(solve_turn(rules, budget=budget).bank_at().values())
    card = Card(rules, bank_at, (0,) * DICE)
    memory, seconds = pass_cost(explored(rules.scoring), card.plan().top)
    cost = Cost(memory, _CARDS_TRIED * seconds)
    budget.require("A card for Farkle", cost, lambda: "Sets that are worth fewer points take less.")
    score = card.expected_score
    for steps in itertools.count(1):
        rivals = {rival: rival.expected_score for rival in _neighbours(card)}
        best = max(rivals, key=rivals.__getitem__)
        if rivals[best] <= score * (1 + 1e-9):
            break
        card = best
        score = rivals[best]
        if progress:
            progress(steps / (steps + _USUAL_STEPS))  # how many it will take is not known
    if progress:
        progress(1.0)
    return card


def _neighbours(card: Card) -> list[Card]:
    """The cards with one bonus a little higher or lower. A single step often changes no decision."""
    changes = [STEP * steps * row for steps in (1, 2, 4, 8, -1, -2) for row in np.eye(DICE, dtype=int)]
    bonuses = [card.bonus + change for change in changes]
    return [replace(card, bonus=tuple(bonus.tolist())) for bonus in bonuses if bonus.min() >= 0]


def card_chances(
    card: Card, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> tuple[float, float]:
    """The card's chances of winning, going first and going second, against the best reply to it.

    Optimal play averages 1/2 over the two seats against any opponent. The card says nothing of a last turn, which is
    taken to be played perfectly. This is the sweep of `solve_race`, with the turns of one player fixed.
    """
    ending = ending_of(card.rules)
    require_room(ending, budget, tables=4)
    opponent = BestPlayer(ending)
    holder = _CardPlayer(card, ending)
    fill([opponent, holder], progress)
    return 1 - float(opponent.after[0, 0]), float(holder.after[0, 0])


class _CardPlayer:
    """Like `BestPlayer`, for a player whose turn depends only on their own score."""

    def __init__(self, card: Card, ending: Ending) -> None:
        self.ending = ending
        self.after = new_table(ending)
        width = self.after.shape[1]
        self._reaching = np.zeros((ending.target, width))  # [score, score after banking]: its chance
        for score in range(ending.target):
            banked = card.plan(STEP * score).outcome().banked
            np.add.at(self._reaching[score], np.minimum(score + np.arange(len(banked)), width - 1), banked)
        self._banking = self._reaching.sum(axis=1)

    def begin_level(self, scores: Ints) -> tuple[Floats, Floats]:
        opponents = scores[::-1]
        self._anchors = opponents, scores
        self._successes: Floats = self._banking[scores]
        self._banked_worth: Floats = (self._reaching[scores] * self.after[opponents]).sum(axis=1)
        return self.after[opponents, scores + 1], self._successes

    def improve_plan(self, wanted: Bools, busts: Floats, gains: Floats) -> None:
        gains[wanted] = (self._banked_worth - self._successes * busts)[wanted]

    def end_level(self, busts: Floats, successes: Floats) -> None:
        self.after[self._anchors] = busts
