"""The rules of Pig: a target, a die given as a table of outcomes, and a few twists."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from fractions import Fraction
from numbers import Rational, Real
from os import PathLike

from ..dice import sums_of
from ..errors import InvalidInput, quoted, require_between, require_one_of
from ..frames import Frame, frame_of_rows

MAX_TARGET = 10_000
MAX_POINTS = 1_000
MAX_PLAYERS = 10
_RAREST = Fraction(1, 10**12)  # the lowest chance that an outcome may have
_MOST_FORCED = Fraction(99, 100)  # the highest chance that a throw forces another
_MOST_IDLE = Fraction(99, 100)  # the highest chance that a throw adds 0
_MOST_DIGITS = 60  # in the sum of a die's weights, so that exact fractions stay quick


class Effect(StrEnum):
    ADD = "add"
    """Add the points to the turn total. They may be 0."""
    BUST = "bust"
    """End the turn, and bank the outcome's points (usually 0) in place of the turn total."""
    WIPE = "wipe"
    """End the turn, and return the score to 0."""
    HALVE = "halve"
    """End the turn, and bank half the turn total, rounded down."""
    FORCE = "force"
    """Add the points to the turn total. The player must then throw again, even past the target."""

    @property
    def adds(self) -> bool:
        """Whether the turn goes on."""
        return self in (Effect.ADD, Effect.FORCE)


@dataclass(frozen=True)
class Outcome:
    """One thing that a throw can do. Its `weight` is a count or a chance, relative to the die's other outcomes."""

    weight: Fraction | float
    points: int
    effect: Effect = Effect.ADD

    def __post_init__(self) -> None:
        require_one_of("The effect", self.effect, list(Effect))
        effect = Effect(self.effect)
        if effect is Effect.WIPE and self.points != 0:
            raise InvalidInput(f"A wipe scores no points, so its points must be 0, not {quoted(self.points)}.")
        if effect is Effect.HALVE and self.points != 0:
            raise InvalidInput(f"Halving has no points of its own, so its points must be 0, not {quoted(self.points)}.")
        if effect is Effect.FORCE:
            points = require_between("The points of an outcome that forces", self.points, 1, MAX_POINTS)
        else:
            points = require_between("The points", self.points, 0, MAX_POINTS)
        object.__setattr__(self, "points", points)  # this is how a frozen dataclass sets its own fields
        object.__setattr__(self, "weight", _as_fraction(self.weight))
        object.__setattr__(self, "effect", effect)

    def score_after(self, score: int, turn_total: int) -> int:
        """The player's score, once this outcome has ended the turn."""
        if self.effect is Effect.WIPE:
            return 0
        if self.effect is Effect.HALVE:
            return score + turn_total // 2
        return score + self.points


@dataclass(frozen=True, init=False)
class Die:
    """What one throw can do. Like outcomes are merged, and the weights become chances that sum to 1.

    >>> Die([Outcome(3, 1), Outcome(3, 0, Effect.BUST)]) == Die([Outcome(0.5, 0, Effect.BUST), Outcome(0.5, 1)])
    True
    """

    outcomes: tuple[Outcome, ...]

    def __init__(self, outcomes: Iterable[Outcome]) -> None:
        listed = list(outcomes) if isinstance(outcomes, Iterable) else [outcomes]
        weights: dict[tuple[Effect, int], Fraction] = defaultdict(Fraction)
        total = Fraction(0)
        for outcome in listed:
            if not isinstance(outcome, Outcome):
                raise InvalidInput(f"A die is a list of Outcome(weight, points, effect), not {quoted(outcome)}.")
            weights[outcome.effect, outcome.points] += Fraction(outcome.weight)
            total += Fraction(outcome.weight)
            if total.denominator > 10**_MOST_DIGITS:
                raise InvalidInput("The weights have too many digits between them. Round them, or use counts.")
        if total == 0:
            raise InvalidInput("A die needs an outcome with a weight above 0.")
        merged = [Outcome(weight / total, points, effect) for (effect, points), weight in weights.items() if weight]
        if min(outcome.weight for outcome in merged) < _RAREST or total.numerator > 10**_MOST_DIGITS:
            raise InvalidInput("The weights are too far apart or too large: each needs a chance of 1e-12 or more.")
        _require_an_end(merged)
        # Those that end the turn come first. Seeded games and stored links depend on this order.
        merged.sort(key=lambda outcome: (outcome.effect.adds, outcome.effect, outcome.points))
        object.__setattr__(self, "outcomes", tuple(merged))

    def __hash__(self) -> int:
        """Solvers look their arrays up by the rules on every call, and fractions are slow to hash."""
        return hash(tuple((outcome.weight.as_integer_ratio(), outcome.points) for outcome in self.outcomes))

    @classmethod
    def fair(cls, sides: int = 6, *, bust: Iterable[int] = (1,)) -> Die:
        """A die whose faces count their pips, except the `bust` faces."""
        sides = require_between("The number of sides", sides, 1, MAX_POINTS)
        faces = bust if isinstance(bust, Iterable) else [bust]
        busts = {require_between("A bust face", face, 1, sides) for face in faces}
        return cls(Outcome(1, 0, Effect.BUST) if face in busts else Outcome(1, face) for face in range(1, sides + 1))

    @classmethod
    def of_dice(
        cls,
        dice: int = 2,
        sides: int = 6,
        *,
        any_one: Effect | None = Effect.BUST,
        all_ones: Effect | None = None,
        doubles: Effect | None = None,
        sums: Mapping[int, Effect] | None = None,
    ) -> Die:
        """Several fair dice, which add their sum unless one of the given effects applies.

        Where several apply, the first of these counts: all 1s, a sum, any 1, and doubles (all the dice alike).

        >>> Die.of_dice(2, 6, any_one=None, sums={7: Effect.HALVE}).outcomes[0].weight
        Fraction(1, 6)
        """
        dice = require_between("The number of dice", dice, 1, 10)
        sides = require_between("The number of sides", sides, 2, MAX_POINTS // dice)
        if Fraction(1, sides**dice) < _RAREST:
            raise InvalidInput(f"{dice} dice of {sides} sides have too many throws. Use fewer dice or fewer sides.")
        sums = sums or {}
        for total in sums:
            require_between("A sum", total, dice, dice * sides)
        if dice == 1:
            doubles = None
        ways = sums_of(dice, range(1, sides + 1))
        ways_without_a_one = sums_of(dice, range(2, sides + 1))

        outcomes = [_throws_of(dice, ways=1, effect=all_ones or sums.get(dice) or any_one or doubles)]
        for total in range(dice + 1, dice * sides + 1):
            with_a_one = ways[total] - ways_without_a_one[total]
            all_alike = 1 if total % dice == 0 else 0
            others = ways[total] - with_a_one - all_alike
            outcomes.append(_throws_of(total, with_a_one, sums.get(total) or any_one))
            outcomes.append(_throws_of(total, all_alike, sums.get(total) or doubles))
            outcomes.append(_throws_of(total, others, sums.get(total)))
        return cls(outcomes)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Die:
        """Read a CSV file with the columns weight, points and effect."""
        from .files import load_die

        return load_die(path)

    @property
    def can_fail(self) -> bool:
        """Whether any throw ends the turn."""
        return bool(self.failing)

    @property
    def adding(self) -> tuple[Outcome, ...]:
        """The outcomes after which the turn goes on."""
        return tuple(outcome for outcome in self.outcomes if outcome.effect.adds)

    @property
    def failing(self) -> tuple[Outcome, ...]:
        """The outcomes that end the turn."""
        return tuple(outcome for outcome in self.outcomes if not outcome.effect.adds)

    @property
    def idle(self) -> Fraction:
        """The chance that a throw adds 0, and so leaves the turn total as it was."""
        return Fraction(sum(outcome.weight for outcome in self.adding if outcome.points == 0))

    def chance(self, effect: Effect) -> float:
        """The chance that a throw has this effect."""
        return float(sum(outcome.weight for outcome in self.outcomes if outcome.effect is effect))

    def frame(self) -> Frame:
        """The outcome table, with the weights as whole counts."""

        ways = math.lcm(*(Fraction(outcome.weight).denominator for outcome in self.outcomes))
        rows = [(int(outcome.weight * ways), outcome.points, str(outcome.effect)) for outcome in self.outcomes]
        return frame_of_rows(rows, ["weight", "points", "effect"])


def _throws_of(total: int, ways: int, effect: Effect | None) -> Outcome:
    """So many `ways` to throw a `total`. They add it, unless their effect ends the turn."""
    if effect in (None, Effect.ADD, Effect.FORCE):
        return Outcome(ways, total, effect or Effect.ADD)
    return Outcome(ways, 0, effect)


def _require_an_end(outcomes: list[Outcome]) -> None:
    """Refuse a die with which a turn, or the game, would go on for ever."""
    forcing = sum(outcome.weight for outcome in outcomes if outcome.effect is Effect.FORCE)
    if forcing > _MOST_FORCED:
        raise InvalidInput("At most 99% of throws may force another, or a turn would hardly ever end.")
    can_bank_unforced = any(outcome.points > 0 for outcome in outcomes if outcome.effect is not Effect.FORCE)
    can_bank_forced = forcing > 0 and any(outcome.effect in (Effect.HALVE, Effect.ADD) for outcome in outcomes)
    if not can_bank_unforced and not can_bank_forced:
        raise InvalidInput("This die cannot score, so the game would never end. Give it an outcome that adds points.")
    if any(outcome.effect.adds and not outcome.points and outcome.weight > _MOST_IDLE for outcome in outcomes):
        raise InvalidInput("At most 99% of throws may add 0, or a turn would hardly ever end.")


def _as_fraction(weight: object) -> Fraction:
    if isinstance(weight, bool) or not isinstance(weight, Real) or not 0 <= weight < math.inf:  # type: ignore[operator]
        shown = str(weight) if isinstance(weight, Fraction) else quoted(weight)
        raise InvalidInput(f"A weight must be a number, 0 or more, not {shown}.")
    if isinstance(weight, Rational):
        return Fraction(int(weight.numerator), int(weight.denominator))
    simple = Fraction(float(weight)).limit_denominator(10_000)  # so that 1 / 6 is a sixth
    return simple if float(simple) == weight else Fraction(repr(float(weight)))


_SIX_SIDED = Die.fair(6)


@dataclass(frozen=True)
class Rules:
    """The first to bank `target` wins.

    With `last_turn`, the second of two players gets a turn to answer. Nobody may hold on a turn total below
    `minimum_bank`, even to win, or on a total of 0. With `safe_first_throw`, a first throw that would end the turn is
    thrown again.
    """

    target: int = 100
    die: Die = _SIX_SIDED
    _: KW_ONLY
    last_turn: bool = False
    minimum_bank: int = 0
    safe_first_throw: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "target", require_between("The target", self.target, 1, MAX_TARGET))
        if not isinstance(self.die, Die):
            raise InvalidInput(f"The die must be a Die, such as Die.fair(6), not {quoted(self.die)}.")
        minimum = require_between("The minimum to bank", self.minimum_bank, 0, MAX_TARGET)
        object.__setattr__(self, "minimum_bank", minimum)
        for name in ("last_turn", "safe_first_throw"):
            if getattr(self, name) not in (True, False):
                raise InvalidInput(f"{name} must be true or false, not {quoted(getattr(self, name))}.")
            object.__setattr__(self, name, bool(getattr(self, name)))
        if self.safe_first_throw and not self.die.adding:
            raise InvalidInput("Every throw of this die ends the turn, so a safe first throw would go on for ever.")
        if self.safe_first_throw and self.die.idle:  # the solvers know the first throw by its turn total of 0
            raise InvalidInput(
                "A safe first throw cannot be solved with an outcome that adds 0. "
                "Turn the safe first throw off, or take that outcome out of the die."
            )

    @property
    def has_twists(self) -> bool:
        """Whether there is a minimum to bank, a safe first throw, or an outcome that forces, halves or adds 0."""
        is_twisted = any(outcome.effect in (Effect.FORCE, Effect.HALVE) for outcome in self.die.outcomes)
        return bool(is_twisted or self.die.idle or self.minimum_bank or self.safe_first_throw)

    @property
    def lowest_hold(self) -> int:
        """The lowest turn total on which a player may hold."""
        return max(self.minimum_bank, 1)

    def may_hold(self, turn_total: int, forced: bool = False) -> bool:
        """Whether the player has a choice. `forced` says that the last throw forces another."""
        return turn_total >= self.lowest_hold and not forced

    def is_thrown_again(self, outcome: Outcome, turn_total: int) -> bool:
        """Whether a safe first throw cancels this outcome."""
        return self.safe_first_throw and turn_total == 0 and not outcome.effect.adds

    def outcomes_at(self, turn_total: int) -> tuple[Outcome, ...]:
        """The outcomes that count for a throw from this turn total. Their weights are chances."""
        if turn_total > 0 or not self.safe_first_throw:
            return self.die.outcomes
        adding = self.die.adding
        chance = sum(outcome.weight for outcome in adding)
        return tuple(Outcome(outcome.weight / chance, outcome.points, outcome.effect) for outcome in adding)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Rules:
        """Read a TOML file, as `save` writes it."""
        from .files import load_rules

        return load_rules(path)

    def save(self, path: str | PathLike[str]) -> None:
        from .files import save_rules

        save_rules(self, path)


STANDARD = Rules()


def refuse_last_turn(rules: Rules, solver: str) -> None:
    if rules.last_turn:
        raise InvalidInput(
            f"{solver} cannot honour the last-turn rule, which is solved only for two optimal players in a game "
            "without a turn limit. Turn that rule off."
        )
