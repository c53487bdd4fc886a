"""The turn total at which one more throw risks as much as it gains."""

from fractions import Fraction
from typing import NamedTuple

from ..rules import STANDARD, Effect, Rules


class BreakEven(NamedTuple):
    """A throw adds with this `chance`, and then adds `points` on average. Otherwise it loses the turn total."""

    chance: Fraction
    points: Fraction

    @property
    def total(self) -> Fraction:
        """The t at which chance * points = (1 - chance) * t."""
        return self.chance * self.points / (1 - self.chance)


def break_even(rules: Rules = STANDARD) -> BreakEven | None:
    """None unless every throw either adds and leaves a choice, or loses the whole turn total, and some do each.

    A wipe counts as a bust, which it is for a player who has banked nothing.

    >>> break_even().total
    Fraction(20, 1)
    """
    die = rules.die
    if die.chance(Effect.FORCE) or not die.can_fail or not loses_everything(rules):
        return None
    chance = Fraction(sum(outcome.weight for outcome in die.adding))
    gain = Fraction(sum(outcome.weight * outcome.points for outcome in die.adding))
    return BreakEven(chance, gain / chance)


def loses_everything(rules: Rules) -> bool:
    """Whether a turn that fails always scores nothing."""
    return not any(outcome.points or outcome.effect is Effect.HALVE for outcome in rules.die.failing)
