"""Dice for a player who has none at hand."""

from ..numerics.streams import require_seed, uniforms
from .rules import DICE, Rules


def throw(rules: Rules, seed: int, earlier_throws: int) -> tuple[int, ...]:
    """Four fair dice, lowest first. Under one seed, the throw that follows so many others is always the same."""
    numbers = uniforms(require_seed(seed), earlier_throws, DICE)
    return tuple(sorted(1 + int(rules.sides * number) for number in numbers))
