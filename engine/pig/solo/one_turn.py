"""The most points in one turn. The same code works in floats, and in fractions for a table that is small enough."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import InvalidInput, TooLarge, require_between
from ...frames import Frame, frame_of
from ...numerics.arrays import Bools, Floats, Ints, read_only
from ...numerics.ties import TIE
from ...runtime.progress import tracked
from ..core.odds import odds_of, throw_chances
from ..core.plans import Plans, throw_limited
from ..core.rules_of_thumb import MAX_THROWS
from ..core.strategies import Planner, Position
from ..rules import STANDARD, Effect, Outcome, Rules

Numbers = NDArray[Any]  # of floats, or of Fractions
Kind = Callable[[Any], Any]  # float or Fraction

_MAX_EXACT_TERMS = 200_000
_MAX_EXACT_DIGITS = 1_000

# Fitted estimates: see core/timing.py.
_STEP_SECONDS = 2e-9  # one outcome at one cell
_STEPS_PER_CELL = 4  # besides its outcomes
_STEPS_PER_CALL = 2e3  # to start on an outcome in each row
_CELL_BYTES = 12
_CELL_BYTES_IF_FORCED = 20


class _Table(NamedTuple):
    """Each array is indexed [throws made, points so far]."""

    values: Numbers  # V(n, t)
    rolls: Bools  # whether rolling is best
    rolled: Numbers | None  # the worth of throwing, which is kept only if a throw can be forced


class _LastThrow(NamedTuple):
    """By turn total, for a player who has no throws to spare, and so holds as soon as the rules allow."""

    choosing: Numbers  # the worth of having a choice
    throwing: Numbers  # the worth of throwing once more first


class Term(NamedTuple):
    """One outcome of a throw, its chance, and what the turn is then worth."""

    outcome: Outcome
    chance: float | Fraction
    value: float | Fraction


@dataclass(frozen=True, eq=False, repr=False)
class TurnSolution(Planner):
    """The arrays are indexed [throws made, points so far]. `values` is NaN where no throws lead to a choice."""

    rules: Rules
    values: Floats
    rolls: Bools
    _rolled: Floats | None  # see `_Table`
    reads = frozenset({"throws"})
    stop_at_target = False

    def __repr__(self) -> str:
        return f"<One turn of up to {self._max_throws} throws: {self.expected_score:.4f} points on average>"

    @property
    def expected_score(self) -> float:
        return float(self.values[0, 0])

    @property
    def threshold(self) -> int | None:
        """The lowest total at which to stop with throws to spare, if there is one within reach."""
        if self._max_throws == 1:
            return None
        ever_rolls = self.rolls[1:-1].any(axis=0)  # by total, after the first throw and before the last
        highest_choice = (self._max_throws - 1) * odds_of(self.rules).longest
        stops = np.flatnonzero(~np.asarray(ever_rolls)[: highest_choice + 1])
        return int(stops[0]) if len(stops) else None

    def fraction(self, throws: int = 0, points: int = 0) -> Fraction:
        """A cell's value exactly. By default, that is the expected score.

        >>> solve_turn().fraction()
        Fraction(492303203, 60466176)
        """
        self._require_cell(throws, points, self._max_throws)
        return Fraction(self._exact.values[throws, points])

    def terms(self, throws: int, points: int, *, exact: bool = False) -> tuple[Term, ...]:
        """The arithmetic of one more throw from a cell. Rolling is worth the sum of chance times value."""
        self._require_cell(throws, points, self._max_throws - 1)
        kind: Kind = Fraction if exact else float
        table = self._exact if exact else _Table(self.values, self.rolls, self._rolled)

        def value(outcome: Outcome) -> Any:
            if not outcome.effect.adds:
                return outcome.score_after(0, points)
            if outcome.effect is Effect.FORCE and table.rolled is not None:
                return table.rolled[throws + 1, points + outcome.points]
            return table.values[throws + 1, points + outcome.points]

        return tuple(Term(each, kind(each.weight), kind(value(each))) for each in self.rules.outcomes_at(points))

    def rolling(self, throws: int, points: int, *, exact: bool = False) -> Fraction | float:
        """What one more throw from a cell is worth: the sum of its `terms`.

        >>> solve_turn().rolling(4, 19, exact=True)
        Fraction(115, 6)
        """
        return sum(term.chance * term.value for term in self.terms(throws, points, exact=exact))

    def frame(self) -> Frame:
        """A row for each reachable cell: `throws`, `points`, `move` and `value`."""

        throws, points = np.nonzero(~np.isnan(self.values))
        move = np.where(self.rolls[throws, points], "roll", "hold")
        return frame_of({"throws": throws, "points": points, "move": move, "value": self.values[throws, points]})

    def chance_of_rolling(self, position: Position, rules: Rules) -> float:
        return float(position.throws < self._max_throws and position.turn_total < self._holds_at)

    def plans(self, rules: Rules, scores: Ints, seat: int) -> Plans:
        return throw_limited(rules, self._max_throws, np.full(len(scores), self._holds_at), self._holds_at)

    def reach(self, rules: Rules) -> int:
        return self._holds_at

    @property
    def _max_throws(self) -> int:
        return len(self.rolls) - 1

    @cached_property
    def _holds_at(self) -> int:
        """One more throw pays at the same totals however many are left, so the plan is a threshold with a limit."""
        return int(np.flatnonzero(self.rolls[:-1].any(axis=0)).max()) + 1

    @cached_property
    def _exact(self) -> _Table:
        """The table in fractions. Each throw multiplies their denominators by those of the chances."""
        outcomes = self.rules.die.outcomes
        throws = self._max_throws + self.rules.minimum_bank
        terms = (self.values.size / 2 + self.rules.minimum_bank) * len(outcomes)
        digits = throws * max(len(str(Fraction(outcome.weight).denominator)) for outcome in outcomes)
        if terms > _MAX_EXACT_TERMS or digits > _MAX_EXACT_DIGITS:
            raise TooLarge("This table is too large to work out in fractions. Allow fewer throws.")
        return _table(self.rules, self._max_throws, Fraction, None)

    def _require_cell(self, throws: int, points: int, most_throws: int) -> None:
        require_between("The number of throws", throws, 0, most_throws)
        require_between("The points", points, 0, self.values.shape[1] - 1)
        if np.isnan(self.values[throws, points]):
            raise InvalidInput(f"No {throws} throws leave a choice at {points} points.")


def solve_turn(
    rules: Rules = STANDARD, max_throws: int = 10, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> TurnSolution:
    """Find the play that maximises one turn's expected score. The target is ignored, and a wipe counts as a bust.

    With V(n, t) the best expected score after n throws worth t points, and p an outcome's chance,

        V(max_throws, t) = t
        V(n, t) = max(t, the sum of p * V(n + 1, t + points) over the outcomes that add, plus what the others bank)

    A throw that adds 0 counts as a throw. Where the rules forbid holding, as on a total of 0, the player throws on,
    even past `max_throws`.

    >>> round(solve_turn(Rules(), max_throws=10).expected_score, 2)
    8.14
    """
    max_throws = require_between("max_throws", max_throws, 1, MAX_THROWS)
    job = f"A table for {max_throws:,} throws"
    budget.require_room(job, partial(_cost, rules), max_throws, "At most {:,} throws fit.")
    table = _table(rules, max_throws, float, progress)
    _blank_unreached(rules, table.values)
    return TurnSolution(rules, read_only(table.values), read_only(table.rolls), table.rolled)


def throw_gains(rules: Rules, totals: Ints) -> Floats:
    """What one more throw adds on average to each turn total, if the player then holds as soon as the rules allow."""
    rolled = _last_throw(rules, int(np.max(totals, initial=0)) + 1, float).throwing
    return np.asarray(np.round(rolled[totals] - totals, 10), dtype=float)  # rounded, so that a tie gains exactly 0


def _cost(rules: Rules, throws: int) -> Cost:
    cells = (throws + 1) ** 2 * odds_of(rules).longest
    outcomes = len(rules.die.adding)
    steps = cells * (outcomes + _STEPS_PER_CELL) + throws * outcomes * _STEPS_PER_CALL
    cell_bytes = _CELL_BYTES_IF_FORCED if rules.die.chance(Effect.FORCE) else _CELL_BYTES
    return Cost(cell_bytes * cells, steps * _STEP_SECONDS)


def _table(rules: Rules, max_throws: int, kind: Kind, progress: Progress | None) -> _Table:
    """The recurrence, a row at a time, from the last throw back."""
    longest = odds_of(rules).longest
    all_totals = np.arange(max_throws * longest + 1)
    last = _last_throw(rules, len(all_totals), kind)
    values = np.tile(last.choosing, (max_throws + 1, 1))
    rolled = np.tile(last.throwing, (max_throws + 1, 1)) if rules.die.chance(Effect.FORCE) else None
    rolls = np.zeros(values.shape, dtype=bool)
    rolls[max_throws] = all_totals < rules.lowest_hold

    throwing = last.throwing
    for throws in tracked(range(max_throws - 1, -1, -1), progress):
        totals = all_totals[: throws * longest + 1]  # holding is worth just the total
        outcomes = rules.outcomes_at(0 if throws == 0 else 1)  # only the first throw may be safe
        throwing = _throw(outcomes, totals, values[throws + 1], throwing, kind)
        must_roll = totals < rules.lowest_hold
        rolls[throws, totals] = must_roll | (throwing > totals * (1 + TIE))
        values[throws, totals] = np.where(must_roll, throwing, np.maximum(throwing, totals))
        if rolled is not None:
            rolled[throws, totals] = throwing
    return _Table(values, rolls, rolled)


def _throw(outcomes: tuple[Outcome, ...], totals: Any, choosing: Numbers, throwing: Numbers, kind: Kind) -> Any:
    """The worth of a throw from each of the `totals`, given the worth of having a choice and of throwing after it."""
    from_busts = kind(sum(each.weight * each.points for each in outcomes if each.effect is Effect.BUST))
    worth = 0 * totals + from_busts  # the same at each total, whether there is one or an array of them
    for outcome in outcomes:
        if outcome.effect is Effect.HALVE:
            worth = worth + kind(outcome.weight) * (totals // 2)
        elif outcome.effect.adds:
            after = throwing if outcome.effect is Effect.FORCE else choosing
            worth = worth + kind(outcome.weight) * after[totals + outcome.points]
    return worth


def _last_throw(rules: Rules, size: int, kind: Kind) -> _LastThrow:
    """For the first `size` totals. Forced throws may go on without limit, so this takes a little algebra.

    Above the minimum to bank, a throw is worth slope * t + a constant, which halving makes lower for odd t than for
    even. Putting that into the recurrence gives the slope, and the sum and the difference of the two constants.
    """

    def mean(effect: Effect, amount: Callable[[int], int]) -> Fraction:
        """The sum of p * amount(points) over the outcomes with this effect."""
        return Fraction(sum(each.weight * amount(each.points) for each in rules.die.outcomes if each.effect is effect))

    def chance(effect: Effect) -> Fraction:
        return mean(effect, lambda _: 1)

    def gain(effect: Effect) -> Fraction:
        return mean(effect, lambda points: points)

    force, halve = chance(Effect.FORCE), chance(Effect.HALVE)
    slope = (chance(Effect.ADD) + halve / 2) / (1 - force)
    added = gain(Effect.ADD) + gain(Effect.BUST) + slope * gain(Effect.FORCE)
    even_plus_odd = (2 * added - halve / 2) / (1 - force)
    even_less_odd = halve / 2 / (1 - mean(Effect.FORCE, lambda points: (-1) ** points))

    totals = np.arange(max(size, rules.minimum_bank) + odds_of(rules).longest + 1)
    choosing = totals * kind(1)
    throwing = totals * kind(slope) + kind((even_plus_odd + even_less_odd) / 2)
    throwing[1::2] -= kind(even_less_odd)

    for total in reversed(range(rules.lowest_hold)):  # below the minimum there is no choice
        choosing[total] = kind(0)  # an outcome that adds 0 leads back here, so leave it out and divide instead
        throwing[total] = _throw(rules.outcomes_at(total), total, choosing, throwing, kind) / kind(1 - rules.die.idle)
        choosing[total] = throwing[total]
    return _LastThrow(choosing[:size], throwing[:size])


def _blank_unreached(rules: Rules, values: Floats) -> None:
    """Put NaN in each cell where no throws lead to a choice."""
    adding, forcing = throw_chances(rules, Effect.ADD), throw_chances(rules, Effect.FORCE)
    choosing = np.arange(values.shape[1]) == 0  # the totals that the throws so far can leave with a choice
    reached = choosing  # and those that they can reach at all
    for row in values:
        row[~choosing] = np.nan
        choosing = _one_throw_on(reached, adding)
        reached = choosing | _one_throw_on(reached, forcing)


def _one_throw_on(reached: Bools, chances: Floats) -> Bools:
    after = np.zeros_like(reached)
    for points in np.flatnonzero(chances):
        after[points:] |= reached[: len(reached) - points]
    return after
