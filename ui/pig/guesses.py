"""Guesses at a threshold and at the best of several, and how far out each is."""

from engine import pig
from ui import words


def beside_a_threshold(guessed: int, best: int) -> str:
    """
    >>> beside_a_threshold(21, 20)
    'You guessed **21**, which is 1 point too high.'
    """
    if guessed == best:
        return f"You guessed **{guessed:,}**, which is right."
    gap = words.count(abs(guessed - best), "point")
    return f"You guessed **{guessed:,}**, which is {gap} too {'low' if guessed < best else 'high'}."


def beside_the_best(picked: str, chance: float, best: float) -> str:
    """A pick among strategies or seats, which is Markdown, and the chance of winning that it gives up.

    >>> beside_the_best("seat 2", 0.25, 0.3)
    'You guessed **seat 2**, which wins 25.00%, or 5.00 percentage points less.'
    """
    if best - chance <= pig.SAME_CHANCE:
        return f"You guessed **{picked}**, which gives up nothing."
    gap = words.percentage_points(best - chance)
    return f"You guessed **{picked}**, which wins {words.percent(chance)}, or {gap} less."
