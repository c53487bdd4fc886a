"""One cell of the one-turn table: which the visitor has picked, and the arithmetic that decided it."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import streamlit as st

from engine import pig
from engine.reading.text import parse_whole
from ui import words
from ui.state.parameters import Parsed, Whole

MADE = Parsed[int | None]("made", None, read=parse_whole)
POINTS = Parsed[int | None]("points", None, read=parse_whole)

_TERMS_IN_A_LINE, _TERMS_IN_A_TABLE = 8, 12
_NO_SUCH_CELL = "No throws lead to the cell that the link names"


class Cell(NamedTuple):
    throws: int
    points: int


class Throw(NamedTuple):
    """One more throw from a cell."""

    terms: tuple[pig.Term, ...]
    worth: Fraction | float


Reached = dict[int, list[int]]
"""For each turn total that can occur, the numbers of throws that lead to it. Both are in rising order."""


def picked(reached: Reached, usual: int) -> Cell:
    """Draw the slider for the turn total, which starts near the `usual` one.

    The cell is the one that was tapped, or else the first with that total. If the table does not have the cell that
    the link names, it is the nearest that the table has.
    """
    made, points = MADE.get(), POINTS.get()
    if made is not None and points is None:
        MADE.repair(None, f"{_NO_SUCH_CELL}.")
        made = None
    totals = list(reached)
    if made is not None:
        made = _repaired(MADE, made, set().union(*reached.values()))
    if points is not None:
        _repaired(POINTS, points, [total for total in totals if made is None or made in reached[total]])

    slider = Whole(POINTS.name, _nearest(usual, totals), low=0, high=totals[-1])
    total = slider.get()
    if len(totals) > 1:  # a slider cannot show a single value
        key = slider.key(total, options=totals, on_change=lambda _: MADE.clear())
        st.select_slider("Turn total", totals, total, "{:,}".format, key=key)
    return Cell(reached[total][0] if made is None else made, total)


def is_tapped() -> bool:
    return MADE.get() is not None


def pick(mark: dict[str, int]) -> None:
    """Answer a tap on the chart."""
    MADE.set(int(mark["throws"]))
    POINTS.set(int(mark["points"]))


def throw_from(solution: pig.TurnSolution, cell: Cell, *, exact: bool) -> Throw:
    return Throw(solution.terms(*cell, exact=exact), solution.rolling(*cell, exact=exact))


def verdict(solution: pig.TurnSolution, cell: Cell, throw: Throw | None, *, wants_fractions: bool) -> str:
    """The better move, and what both are worth. A tapped cell shows its sum. After the last throw, no `throw`."""
    throws, points = cell
    where = f"With {points:,} after {words.count(throws, 'throw')}"
    may_hold = solution.rules.may_hold(points)
    if throw is None:
        return f"{where}, no throws are left: **hold**{'' if may_hold else ' as soon as the rules allow'}."

    rolling = _sum(throw, wants_fractions=wants_fractions) if is_tapped() else words.number(float(throw.worth))
    if not may_hold:
        return f"{where}, you must **roll**: worth {rolling}."
    if solution.rolls[throws, points]:
        return f"{where}, **roll**: worth {rolling}, against {points:,} for holding."
    return f"{where}, **hold**: worth {points:,}, against {rolling} for rolling."


def arithmetic(throw: Throw, *, wants_fractions: bool) -> str:
    """What one more throw leads to, as a table in Markdown."""
    terms, worth = throw
    chances = _written([term.chance for term in terms], wants_fractions=wants_fractions)
    *values, rolling = _written([*(term.value for term in terms), worth], wants_fractions=wants_fractions)
    names = [_name(term.outcome) for term in terms]
    rows = [f"| {name} | {chance} | {value} |" for name, chance, value in zip(names, chances, values, strict=True)]
    if len(rows) > _TERMS_IN_A_TABLE:
        rows = [*rows[:_TERMS_IN_A_TABLE], f"| {len(rows) - _TERMS_IN_A_TABLE} more | | |"]
    table = "\n".join(["| Throw | Chance | Is worth |", "|---|--:|--:|", *rows])
    return f"{table}\n\nChance times worth adds up to **{rolling}**."


def _sum(throw: Throw, *, wants_fractions: bool) -> str:
    """Such as "1/6 × (0 + 21 + 22 + 23 + 24 + 25) = 115/6 (19.17)". A long one leaves out its middle."""
    terms, worth = throw
    chances = _written([term.chance for term in terms], wants_fractions=wants_fractions)
    *values, rolling = _written([*(term.value for term in terms), worth], wants_fractions=wants_fractions)
    if "/" in rolling:  # it is to be compared with the total in hand
        rolling += f" ({words.number(float(worth))})"
    are_equally_likely = len({term.chance for term in terms}) == 1
    parts = values
    if not are_equally_likely:
        parts = [f"{chance} × {value}" for chance, value in zip(chances, values, strict=True)]
    if len(parts) > _TERMS_IN_A_LINE:
        parts = [*parts[:3], "…", parts[-1]]
    added = " + ".join(parts)
    return f"{chances[0]} × ({added}) = {rolling}" if are_equally_likely else f"{added} = {rolling}"


def _nearest(wanted: int, possible: Iterable[int]) -> int:
    return min(sorted(possible), key=lambda each: abs(each - wanted))


def _repaired(parameter: Parsed[int | None], wanted: int, possible: Iterable[int]) -> int:
    nearest = _nearest(wanted, possible)
    if nearest != wanted:
        why = f"{_NO_SUCH_CELL}, so its “{parameter.name}” is {nearest:,} instead of {parameter.text}."
        parameter.repair(nearest, why)
    return nearest


def _written(numbers: list[Fraction | float], *, wants_fractions: bool) -> list[str]:
    """All as fractions if they can be, and are short or wanted. Otherwise, all as decimals."""
    if all(isinstance(number, Fraction) and (wants_fractions or words.is_short(number)) for number in numbers):
        return [str(number).replace("/", "/\u200b") for number in numbers]  # a long one may break at its stroke
    return [words.number(float(number), 4).removesuffix(".0000") for number in numbers]


def _name(outcome: pig.Outcome) -> str:
    if outcome.effect is pig.Effect.ADD:
        return f"+{outcome.points}"
    return f"{outcome.effect.title()} {outcome.points or ''}"
