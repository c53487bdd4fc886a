"""Guesses at a chance and at a threshold, and how far out each is."""

from collections.abc import Hashable

from ui import guess, words


def of_a_chance(question: str, *, about: Hashable) -> guess.Number:
    return guess.Number(question, "Percent", low=0, high=100, is_whole=False, about=about)


def beside_a_chance(guessed_percent: float, chance: float) -> str:
    """
    >>> beside_a_chance(50, 0.53059)
    'You guessed **50**, which is 3.06 percentage points too low.'
    """
    return guess.beside(guessed_percent, 100 * chance, "percentage points")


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
    gap = words.number(100 * (best - chance))
    if gap == words.number(0):
        return f"You guessed **{picked}**, which gives up nothing."
    return f"You guessed **{picked}**, which wins {words.percent(chance)}, or {gap} percentage points less."
