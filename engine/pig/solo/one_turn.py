"""The most points in one turn. The same code works in floats, and in fractions for a table that is small enough."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import InvalidInput, TooLarge, require_between
from ...numerics.arrays import Bools, Floats, Ints, read_only
from ...numerics.ties import TIE
from ...runtime.progress import tracked
from ..core.odds import odds_of, throw_chances
from ..core.plans import Plans, throw_limited
from ..core.rules_of_thumb import MAX_THROWS
from ..core.strategies import Planner, Position
from ..rules import STANDARD, Effect, Outcome, Rules

if TYPE_CHECKING:
    import pandas as pd

Numbers = NDArray[Any]  # of floats, or of Fractions
Kind = Callable[[Any], Any]  # float or Fraction

_MAX_EXACT_TERMS = 200_000
_MAX_EXACT_DIGITS = 1_000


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
    _rolled: Floats | None = field(default=None)  # the worth of throwing, which is kept if a throw can be forced
    reads = frozenset({"throws"})
    stop_at_target = False

    def __repr__(self) -> str:
        return f"<One turn of up to {len(self.rolls) - 1} throws: {self.expected_score:.4f} points on average>"

    @property
    def expected_score(self) -> float:
        return float(self.values[0, 0])

    @property
    def threshold(self) -> int | None:
        """The lowest total at which to stop with throws to spare, if there is one within reach."""
        highest_choice = (len(self.rolls) - 2) * odds_of(self.rules).longest
        stops = np.asarray(~self.rolls[1:-1].any(axis=0))
        return int(stops.argmax()) if len(self.rolls) > 2 and stops[: highest_choice + 1].any() else None

    def fraction(self, throws: int = 0, points: int = 0) -> Fraction:
        """A cell's value exactly. By default, that is the expected score.

        >>> solve_turn().fraction()
        Fraction(492303203, 60466176)
        """
        self._require_cell(throws, points, len(self.rolls) - 1)
        return Fraction(self._exact[0][throws, points])

    def terms(self, throws: int, points: int, *, exact: bool = False) -> tuple[Term, ...]:
        """The arithmetic of one more throw from a cell. Rolling is worth the sum of chance times value."""
        self._require_cell(throws, points, len(self.rolls) - 2)
        kind: Kind = Fraction if exact else float
        values, rolled = self._exact if exact else (self.values, self._rolled)

        def value(outcome: Outcome) -> Any:
            if not outcome.effect.adds:
                return outcome.score_after(0, points)
            table = rolled if outcome.effect is Effect.FORCE and rolled is not None else values
            return table[throws + 1, points + outcome.points]

        return tuple(Term(each, kind(each.weight), kind(value(each))) for each in self.rules.outcomes_at(points))

    def frame(self) -> pd.DataFrame:
        """A row for each reachable cell: `throws`, `points`, `move` and `value`."""
        import pandas as pd

        throws, points = np.nonzero(~np.isnan(self.values))
        move = np.where(self.rolls[throws, points], "roll", "hold")
        return pd.DataFrame({"throws": throws, "points": points, "move": move, "value": self.values[throws, points]})

    def chance_of_rolling(self, position: Position, rules: Rules) -> float:
        return float(position.throws < len(self.rolls) - 1 and position.turn_total < self._holds_at)

    def plans(self, rules: Rules, scores: Ints, seat: int) -> Plans:
        return throw_limited(rules, len(self.rolls) - 1, np.full(len(scores), self._holds_at), self._holds_at)

    def reach(self, rules: Rules) -> int:
        return self._holds_at

    @cached_property
    def _holds_at(self) -> int:
        """One more throw pays at the same totals however many are left, so the plan is a threshold with a limit."""
        return int(np.flatnonzero(self.rolls[:-1].any(axis=0)).max()) + 1

    @cached_property
    def _exact(self) -> tuple[Numbers, Numbers | None]:
        outcomes, throws = self.rules.die.outcomes, len(self.rolls) - 1 + self.rules.minimum_bank
        terms = (self.values.size / 2 + self.rules.minimum_bank) * len(outcomes)
        digits = throws * max(len(str(Fraction(outcome.weight).denominator)) for outcome in outcomes)
        if terms > _MAX_EXACT_TERMS or digits > _MAX_EXACT_DIGITS:
            raise TooLarge("This table is too large to work out in fractions. Allow fewer throws.")
        values, _, rolled = _table(self.rules, len(self.rolls) - 1, Fraction, None)
        return values, rolled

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
    max_throws, longest = require_between("max_throws", max_throws, 1, MAX_THROWS), odds_of(rules).longest
    adding, forcing = throw_chances(rules, Effect.ADD), throw_chances(rules, Effect.FORCE)

    def cost(throws: int) -> Cost:
        cells, outcomes = (throws + 1) ** 2 * longest, np.count_nonzero(adding) + np.count_nonzero(forcing)
        return Cost((20 if forcing.any() else 12) * cells, (cells * (outcomes + 4) + throws * outcomes * 2e3) * 2e-9)

    job = f"A table for {max_throws:,} throws"
    budget.require(job, cost(max_throws), lambda: f"At most {budget.largest(cost, max_throws):,} throws fit.")
    values, rolls, rolled = _table(rules, max_throws, float, progress)
    reached = choosing = np.arange(values.shape[1]) == 0
    for row in values:
        row[~choosing] = np.nan
        choosing = _one_throw_on(reached, adding)
        reached = choosing | _one_throw_on(reached, forcing)
    return TurnSolution(rules, read_only(values), read_only(rolls), rolled)


def throw_gains(rules: Rules, totals: Ints) -> Floats:
    """What one more throw adds on average to each turn total, if the player then holds as soon as the rules allow."""
    rolled = _last_throw(rules, int(np.max(totals, initial=0)) + 1, float)[1]
    return np.asarray(np.round(rolled[totals] - totals, 10), dtype=float)


def _table(
    rules: Rules, max_throws: int, kind: Kind, progress: Progress | None
) -> tuple[Numbers, Bools, Numbers | None]:
    """V(n, t); whether rolling is best there; and, if a throw can be forced, the worth of throwing."""
    longest, minimum = odds_of(rules).longest, max(rules.minimum_bank, 1)
    totals = np.arange(max_throws * longest + 1)
    stopping, throwing = _last_throw(rules, len(totals), kind)
    values = np.tile(stopping, (max_throws + 1, 1))
    rolled = np.tile(throwing, (max_throws + 1, 1)) if rules.die.chance(Effect.FORCE) else None
    rolls = np.zeros(values.shape, dtype=bool)
    rolls[-1] = totals < minimum
    for throws in tracked(range(max_throws - 1, -1, -1), progress):
        held = totals[: throws * longest + 1]
        worth = _throw(rules.outcomes_at(min(throws, 1)), held, values[throws + 1], throwing, kind)
        rolls[throws, held] = (worth > held * (1 + TIE)) | (held < minimum)
        values[throws, held] = np.where(held < minimum, worth, np.maximum(worth, held))
        throwing = worth
        if rolled is not None:
            rolled[throws, held] = worth
    return values, rolls, rolled


def _throw(outcomes: tuple[Outcome, ...], totals: Any, choosing: Numbers, throwing: Numbers, kind: Kind) -> Any:
    """The worth of a throw from each of the `totals`, given the worth of having a choice and of throwing after it."""
    worth = 0 * totals + kind(sum(each.weight * each.points for each in outcomes if each.effect is Effect.BUST))
    for outcome in outcomes:
        if outcome.effect is Effect.HALVE:
            worth = worth + kind(outcome.weight) * (totals // 2)
        elif outcome.effect.adds:
            after = throwing if outcome.effect is Effect.FORCE else choosing
            worth = worth + kind(outcome.weight) * after[totals + outcome.points]
    return worth


def _last_throw(rules: Rules, size: int, kind: Kind) -> tuple[Numbers, Numbers]:
    """For the first `size` totals: the worth of holding as soon as the rules allow, and of throwing once more first.

    Above the minimum to bank, a throw is worth slope * t + a constant, which halving makes lower for odd t than for
    even. Putting that into the recurrence gives the slope, and the sum and the difference of the two constants.
    """

    def total_of(effect: Effect, amount: Callable[[int], int] = lambda _: 1) -> Fraction:
        return Fraction(sum(each.weight * amount(each.points) for each in rules.die.outcomes if each.effect is effect))

    force, halve = total_of(Effect.FORCE), total_of(Effect.HALVE)
    slope = (total_of(Effect.ADD) + halve / 2) / (1 - force)
    added = total_of(Effect.ADD, int) + total_of(Effect.BUST, int) + slope * total_of(Effect.FORCE, int)
    both = (2 * added - halve / 2) / (1 - force)
    apart = halve / 2 / (1 - total_of(Effect.FORCE, lambda points: (-1) ** points))
    totals = np.arange(max(size, rules.minimum_bank) + odds_of(rules).longest + 1)
    choosing = totals * kind(1)
    throwing = totals * kind(slope) + kind((both + apart) / 2) - totals % 2 * kind(apart)
    for total in range(max(rules.minimum_bank, 1) - 1, -1, -1):
        choosing[total] = kind(0)  # an outcome that adds 0 leads back here, so leave it out and divide instead
        throwing[total] = _throw(rules.outcomes_at(total), total, choosing, throwing, kind) / kind(1 - rules.die.idle)
        choosing[total] = throwing[total]
    return choosing[:size], throwing[:size]


def _one_throw_on(reached: Bools, chances: Floats) -> Bools:
    after = np.zeros_like(reached)
    for points in np.flatnonzero(chances):
        after[points:] |= reached[: len(reached) - points]
    return after
