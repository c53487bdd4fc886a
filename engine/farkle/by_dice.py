"""The tables of `push_luck`, in Farkle's terms: by turn total and dice left. Its unit is a step of 50 points."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Floats, Ints
from ..numerics.ties import TIE
from ..push_luck.ending import Minimum
from ..push_luck.explored import Explored, explore
from ..push_luck.graph import BUST, HOLD
from ..push_luck.tail import FORBIDDEN
from ..push_luck.turn import SolvedTurn
from .rules import Rules
from .scoring import DICE, STEP, Scoring
from .throws import Turn


@lru_cache(maxsize=16)
def explored(scoring: Scoring, *, more_is_better: bool = True) -> Explored:
    return explore(Turn(scoring, more_is_better))


def minimum_of(rules: Rules) -> Minimum:
    return Minimum(rules.least_bank(0) // STEP, rules.least_bank(STEP) // STEP)


class Rows(NamedTuple):
    """By the number of dice left: the row from which they are thrown, and the one that chooses whether to."""

    throw: Ints
    choose: Ints

    @classmethod
    def of(cls, turn: Explored) -> "Rows":
        throw = [turn.row(("throw", dice)) for dice in range(1, DICE + 1)]
        choose = [turn.row(("choose", dice)) for dice in range(1, DICE + 1)]
        return cls(np.array([BUST, *throw]), np.array([BUST, *choose]))


class ByDice(NamedTuple):
    """Counted from a `bust`: what banking is worth, `stake[total]`, and what throwing is, `roll[total, dice left]`.

    Where banking is not allowed, the stake is minus infinity.
    """

    bust: float
    stake: Floats
    roll: Floats

    @classmethod
    def of(cls, solved: SolvedTurn, rows: Rows) -> "ByDice":
        stake = solved.gain[:, HOLD]
        return cls(solved.bust, np.where(stake == FORBIDDEN, -np.inf, stake), solved.gain.take(rows.throw, axis=1))

    @property
    def value(self) -> float:
        return self.bust + float(self.roll[0, DICE])

    def bank_at(self) -> dict[int, int]:
        """For each number of dice left, the first turn total at which to bank, in points."""
        banks = self.stake[:, None] >= self.roll - TIE * np.abs(self.roll)  # of tied moves, bank
        firsts = banks.argmax(axis=0)
        return {dice: STEP * int(firsts[dice]) for dice in range(1, DICE + 1)}
