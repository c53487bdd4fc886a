"""The one-sided bear-off: the exact rolls that each side needs, and from those an approximate answer to any race.

rolls.py states the equation. Each side has two distributions, of the rolls to finish and to bear off a first checker,
and a race compares them. The answer is approximate because each side plays for its own mean, whereas the best play can
depend on the other side: a player who is behind should gamble.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..distribution import Distribution
from ..errors import InvalidInput, TooLarge, require_between
from ..frames import Frame, frame_of
from ..numerics.arrays import Floats
from ..reading.dice import WrittenDice
from .advice import Advice, rank_plays
from .board import CHECKERS, HOME, ROLLS, Checkers, Owner, Side, as_home_side, dice_of, pips
from .cube import ApproximateCubeDecision, CubeDecision, require_decision
from .reduced import Stage, course, rolling_equities
from .rolls import RollsNeeded, RollTable, count_rolls, rolls_needed
from .rules import Position, as_position
from .sides import Sides, count_sides

PIPS_PER_ROLL = sum(chance * sum(dice_of(roll)) for roll, chance in ROLLS.items())  # 49/6
NEGLIGIBLE = 1e-6  # a chance of a gammon below this is far smaller than the error of the approximation

_remembered_rolls = lru_cache(maxsize=32)(rolls_needed)  # the same opponent is often asked about for many rolls


@dataclass(frozen=True, eq=False)
class BearoffSolution:
    """The rolls needed from each way to place up to `checkers` checkers. A side is its counts on points 1 to 6."""

    checkers: int
    _sides: Sides = field(repr=False)
    _to_finish: RollTable = field(repr=False)
    _to_save: RollTable = field(repr=False)

    def rolls(self, side: Checkers) -> Distribution:
        """The number of rolls that bear off every checker."""
        return Distribution(np.trim_zeros(self._to_finish.chances[self._index(side)], "b"))

    def rolls_to_save_gammon(self, side: Checkers) -> Distribution:
        """The number of rolls that bear off a first checker, when that is the only aim. It is 0 if one is off."""
        return Distribution(np.trim_zeros(self._to_save.chances[self._index(side)], "b"))

    def effective_pips(self, side: Checkers) -> float:
        """The mean number of rolls times the 49/6 pips of an average roll."""
        return PIPS_PER_ROLL * float(self._to_finish.means[self._index(side)])

    def wastage(self, side: Checkers) -> float:
        """The effective pip count less the pip count."""
        counts = as_home_side(side, "The player", self.checkers)
        return self.effective_pips(counts) - pips(counts)

    def approximate_win_probability(self, mover: Checkers, opponent: Checkers) -> float:
        """The chance that the mover needs no more rolls than the opponent."""
        own, other = self._index(mover, "The mover"), self._index(opponent, "The opponent")
        if own == other == 0:
            raise InvalidInput("There are no checkers on the board.")
        chances = self._to_finish.chances
        return _fewer(chances[own, 1:], chances[other]) if own else 1.0

    def approximate_cube_decision(
        self, mover: Checkers, opponent: Checkers, *, cube: Owner = "centre", jacoby: bool = False
    ) -> CubeDecision:
        """Whether to double and whether to take, by the reduced game of reduced.py."""
        own = as_home_side(mover, "The mover", self.checkers)
        other = as_home_side(opponent, "The opponent", self.checkers)
        require_decision(cube, is_over=not (any(own) and any(other)))
        outlook = _outlook(_needed(self, own), _needed(self, other))
        # A player who is likelier to lose a gammon than to win the game plays to save the gammon.
        own_course = self._course(own, saves_gammon=outlook.gammon_lost > outlook.win)
        other_course = self._course(other, saves_gammon=outlook.gammon_won > 1 - outlook.win)
        rolling = rolling_equities(own_course, other_course, jacoby=jacoby)
        return ApproximateCubeDecision.between(rolling[cube].item(), 2 * rolling["opponent"].item(), cube)

    def advise(self, position: Position, roll: WrittenDice) -> list[Advice]:
        """The plays by approximate equity: by the chance of beating this opponent, and by gammons if there can be any.

        Against too many checkers outside the home board to count, they are by rolls, and their `unit` says so.
        """
        self._require_mover(position)
        with suppress(TooLarge):
            is_known = position.opponent in self._sides
            opponent = _needed(self, position.opponent) if is_known else _remembered_rolls(position.opponent)
            return ApproximateRace(self, opponent).advise(position, roll)
        return self.advise_by_rolls(position, roll)

    def advise_by_rolls(self, position: Position, roll: WrittenDice) -> list[Advice]:
        """The plays by the mean number of rolls that they leave, fewest first, whatever the opponent has."""
        self._require_mover(position)

        def rolls_left(result: Position) -> float:
            return float(self._to_finish.means[self._index(result.opponent)])

        return rank_plays(position.legal_plays(roll), rolls_left, "rolls")

    def frame(self) -> Frame:
        """A row for each side: `point_1` to `point_6`, `pips`, `mean_rolls`, `effective_pips` and `wastage`."""
        counts = self._sides.counts.astype(int)
        points = {f"point_{point}": counts[:, point - 1] for point in range(1, HOME + 1)}
        means = self._to_finish.means
        plain = self._sides.pips.astype(int)
        effective = PIPS_PER_ROLL * means
        figures = {"pips": plain, "mean_rolls": means, "effective_pips": effective, "wastage": effective - plain}
        return frame_of(points | figures)

    def _course(self, side: Side, *, saves_gammon: bool) -> list[Stage]:
        checkers = self._sides.counts.sum(axis=1)
        chosen = self._to_finish.chosen
        if saves_gammon:
            chosen = np.where(checkers[:, None] == CHECKERS, self._to_save.chosen, chosen)
        return course(self._index(side), chosen, self._to_finish.means, checkers)

    def _require_mover(self, position: Position) -> None:
        self._index(as_position(position).mover, "The mover")
        if position.has_contact:
            raise InvalidInput("The mover can still be hit or blocked, so a bear-off table does not apply.")

    def _index(self, side: Checkers, who: str = "The player") -> int:
        return self._sides.index(as_home_side(side, who, self.checkers))


class Outlook(NamedTuple):
    """A player's approximate chances to `win`, and that the game ends in a gammon won or lost."""

    win: float
    gammon_won: float
    gammon_lost: float

    @property
    def equity(self) -> float:
        """Without a cube. A backgammon counts as a gammon."""
        return 2 * self.win - 1 + self.gammon_won - self.gammon_lost

    @property
    def can_gammon(self) -> bool:
        return self.gammon_won + self.gammon_lost >= NEGLIGIBLE


@dataclass(frozen=True, eq=False)
class ApproximateRace:
    """The race of any side of a `bearoff` table against one `opponent`, judged by the rolls that each needs."""

    bearoff: BearoffSolution
    opponent: RollsNeeded

    @classmethod
    def in_the_home_boards(cls, bearoff: BearoffSolution, opponent: Side) -> ApproximateRace:
        return cls(bearoff, _needed(bearoff, opponent))

    def before_the_roll(self, side: Side) -> Outlook:
        """The outlook of the player with this side, who is on roll."""
        return _outlook(_needed(self.bearoff, side), self.opponent)

    def after_the_play(self, side: Side) -> Outlook:
        """The outlook of the player who has just left this side."""
        own = _needed(self.bearoff, side)
        theirs = _outlook(self.opponent, own)
        return Outlook(_fewer(own.to_finish, self.opponent.to_finish), theirs.gammon_lost, theirs.gammon_won)

    def advise(self, position: Position, roll: WrittenDice) -> list[Advice]:
        """The plays by approximate equity. Of those that tie, the one that leaves the fewest rolls comes first."""
        plays = [item.play for item in self.bearoff.advise_by_rolls(position, roll)]
        return rank_plays(plays, lambda result: self.after_the_play(result.opponent).equity)


def solve_bearoff(
    checkers: int = CHECKERS, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> BearoffSolution:
    """Find the rolls needed by every side of up to `checkers` checkers in the home board.

    Of plays with the same mean, the first in the order of `legal_plays` is taken.

    >>> round(solve_bearoff(checkers=2).rolls((0, 0, 0, 0, 0, 1)).mean, 4)
    1.25
    """
    checkers = require_between("checkers", checkers, 1, CHECKERS)
    budget.require_room(f"A bear-off of {checkers} checkers", _cost, checkers)
    sides = Sides.of(checkers, HOME)
    steps = sides.steps()
    on_the_board = sides.counts.sum(axis=1)
    to_save = count_rolls(steps, on_the_board < CHECKERS)
    to_finish = count_rolls(steps, on_the_board == 0)
    if progress:
        progress(1.0)
    return BearoffSolution(checkers, sides, to_finish, to_save)


def _cost(checkers: int) -> Cost:
    sides = count_sides((checkers,) * HOME)
    return Cost(memory=sides * (24 * checkers + 430), seconds=sides * 2e-6)


def _needed(bearoff: BearoffSolution, side: Side) -> RollsNeeded:
    return RollsNeeded(bearoff.rolls(side).probabilities, bearoff.rolls_to_save_gammon(side).probabilities)


def _outlook(mover: RollsNeeded, opponent: RollsNeeded) -> Outlook:
    """A mover who finishes on roll n has given the opponent only n - 1, which dropping the first chance allows for."""
    return Outlook(
        win=_fewer(mover.to_finish[1:], opponent.to_finish),
        gammon_won=_fewer(mover.to_finish[1:], opponent.to_save),
        gammon_lost=_fewer(opponent.to_finish, mover.to_save),
    )


def _fewer(one: Floats, other: Floats) -> float:
    """The chance that one count is below another, given the chances that each is 0, 1, 2 and so on."""
    at_least = np.cumsum(other[::-1])[::-1]
    shared = min(len(one), len(other) - 1)
    return min(float(one[:shared] @ at_least[1 : shared + 1]), 1.0)
