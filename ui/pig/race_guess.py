"""Guess first, at a position in a race: the question, and then what the guess costs."""

from collections.abc import Hashable

from engine import pig
from engine.numerics.ties import TIE
from ui import guess, words
from ui.views.derived import drawn_from

from .position import Position

_MOVES = {"roll": "Roll", "hold": "Hold"}


def move(here: Position, about: Hashable, clue: str = "") -> guess.Pick:
    return guess.Pick(f"{here.in_words} {clue} **Would you roll or hold?**", _MOVES, about=about)


def threshold(here: Position, rules: pig.Rules, about: Hashable, clue: str = "") -> guess.Number:
    text = f"{here.in_words} {clue} **Which turn total would you hold at?**"
    return guess.Number(text, "Hold at", low=1, high=max(rules.target, rules.minimum_bank), about=about)


def chance_of_winning(here: Position, about: Hashable) -> guess.Number:
    return guess.of_a_chance(f"{here.in_words} If both play best, **what is your chance of winning?**", about=about)


def judged(question: guess.Pick | guess.Number, solution: pig.Solution, here: Position, seat: int = 0) -> str:
    """A sentence on the guess, or nothing if none was made."""
    guessed = question.made()
    if guessed is None:
        return ""
    moves = solution.advise(here.scores, here.total, seat=seat)
    best = moves[0].value
    if isinstance(guessed, str):
        chosen = f"You chose **{_MOVES[guessed]}**"
        chance = next(each.value for each in moves if each.action == guessed)
    elif isinstance(question, guess.Number) and not question.is_whole:  # a chance, since a threshold is whole
        return guess.beside_a_chance(guessed, best)
    else:
        chosen = f"You chose to hold at **{guessed:,}**"
        chance = drawn_from(solution, pig.chance_holding_at, guessed, here.scores, here.total)
    if best - chance <= TIE * best:
        return f"{chosen}, which costs nothing."
    return f"{chosen}, which costs {words.percentage_points(best - chance)} of your chance."
