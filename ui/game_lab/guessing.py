"""Guess first, in the Lab: the best first move if there are a few to choose from, or else what the game is worth."""

from fractions import Fraction

from engine import game
from ui import guess, words

from .open_table import OpenTable
from .solved import Solved
from .wording import named, number

_MOST_BUTTONS = 8
_LARGEST_GUESS = 10**12


def question(solved: Solved, table: OpenTable) -> guess.Pick | guess.Number:
    start = solved.scene.table.start
    node = solved.scene.table.node(start)
    about = table.rows, table.discount
    if isinstance(node, game.Choice) and 1 < len(node.moves) <= _MOST_BUTTONS:
        moves = {str(place): words.plain(move) for place, move in enumerate(node.moves, start=1)}
        return guess.Pick(f"At {named(start)}, **which move is best?**", moves, about=about)
    whose = "" if solved.scene.table.players == 1 else " to player 1"
    asked = f"With best play, **what is {named(start)} worth{whose}?**"
    return guess.Number(asked, "Its worth", -_LARGEST_GUESS, _LARGEST_GUESS, is_whole=False, about=about)


def verdict(solved: Solved, table: OpenTable) -> str:
    """The visitor's guess and how far out it is, if they made one."""
    guessed = question(solved, table).made()
    if guessed is None:
        return ""
    return _on_a_move(solved, int(guessed)) if isinstance(guessed, str) else _on_the_worth(solved, guessed)


def _on_a_move(solved: Solved, place: int) -> str:
    table = solved.scene.table
    name = table.arrows(table.start)[place - 1].move
    move = next(move for move in solved.solution.advise(table.start) if move.name == name)
    judged = "is right" if move.is_best else f"costs **{number(move.cost)}**"
    return f"You guessed **{words.plain(name)}**, which {judged}."


def _on_the_worth(solved: Solved, guessed: float) -> str:
    as_typed = Fraction(str(guessed))
    worth = solved.scene.values[solved.scene.table.start][0]
    judged = "right"
    if guessed != float(worth):
        judged = f"{number(abs(as_typed - worth))} too {'low' if guessed < worth else 'high'}"
    return f"You guessed **{guessed:,.12g}**, which is {judged}."
