"""One cell of the one-turn table: which the visitor has picked, and the arithmetic that decided it."""

from fractions import Fraction
from typing import NamedTuple

import pandas as pd

from engine import pig
from engine.reading.text import parse_whole
from ui import words
from ui.state.parameters import Parsed

MADE = Parsed[int | None]("made", None, read=parse_whole)
POINTS = Parsed[int | None]("points", None, read=parse_whole)

_TERMS_SHOWN = 12
_NO_SUCH_CELL = "No throws lead to the cell that the link names"


class Cell(NamedTuple):
    throws: int
    points: int


def picked(cells: pd.DataFrame) -> Cell | None:
    """The cell that the link names. If the table does not have it, that is the nearest that it has."""
    made, points = MADE.get(), POINTS.get()
    if made is None and points is None:
        return None
    if made is None or points is None:
        lone = POINTS if made is None else MADE
        lone.repair(None, f"{_NO_SUCH_CELL}.")
        return None
    throws = _nearest(MADE, made, cells.throws)
    return Cell(throws, _nearest(POINTS, points, cells.points[cells.throws == throws]))


def pick(mark: dict[str, int]) -> None:
    """Answer a click on the chart."""
    MADE.set(int(mark["throws"]))
    POINTS.set(int(mark["points"]))


def arithmetic(solution: pig.TurnSolution, cells: pd.DataFrame, cell: Cell, *, wants_fractions: bool) -> str:
    """The cell's two moves, in Markdown: what stopping keeps, and what one more throw leads to."""
    throws, points = cell
    title = f"**After {words.count(throws, 'throw')}, with {words.count(points, 'point')}**"
    may_stop = solution.rules.may_hold(points)
    if throws == len(solution.rolls) - 1:
        when = f"with {points:,}" if may_stop else "as soon as the rules allow"
        return f"{title}\n\nNo throws are left, so **stop** {when}."

    terms = solution.terms(throws, points, exact="fraction" in cells)
    total = sum(term.chance * term.value for term in terms)
    outcomes = [_name(term.outcome) for term in terms]
    chances = _written([term.chance for term in terms], wants_fractions=wants_fractions)
    *values, rolling = _written([*(term.value for term in terms), total], wants_fractions=wants_fractions)

    stopping = f"Stopping keeps **{points:,}**." if may_stop else "Stopping is not allowed here."
    move = cells[(cells.throws == throws) & (cells.points == points)].move.item()
    decision = "continue" if move == "roll" else "stop"
    conclusion = f"Chance times worth adds up to **{rolling}**. {stopping} So **{decision}**."
    return "\n\n".join([title, _table(outcomes, chances, values), conclusion])


def _nearest(parameter: Parsed[int | None], wanted: int, possible: "pd.Series[int]") -> int:
    nearest: int = min(possible.unique().tolist(), key=lambda each: abs(each - wanted))
    if nearest != wanted:
        why = f"{_NO_SUCH_CELL}, so its “{parameter.name}” is {nearest:,} instead of {parameter.text}."
        parameter.repair(nearest, why)
    return nearest


def _table(outcomes: list[str], chances: list[str], values: list[str]) -> str:
    rows = [f"| {name} | {chance} | {value} |" for name, chance, value in zip(outcomes, chances, values, strict=True)]
    if len(rows) > _TERMS_SHOWN:
        rows = [*rows[:_TERMS_SHOWN], f"| {len(rows) - _TERMS_SHOWN} more | | |"]
    return "\n".join(["| Throw | Chance | Is worth |", "|---|--:|--:|", *rows])


def _written(numbers: list[Fraction | float], *, wants_fractions: bool) -> list[str]:
    """All as fractions if they can be, and are short or wanted. Otherwise, all as decimals."""
    if all(isinstance(number, Fraction) and (wants_fractions or words.is_short(number)) for number in numbers):
        return [str(number).replace("/", "/\u200b") for number in numbers]  # a long one may break at its stroke
    return [words.number(float(number), 4) for number in numbers]


def _name(outcome: pig.Outcome) -> str:
    if outcome.effect is pig.Effect.ADD:
        return f"+{outcome.points}"
    return f"{outcome.effect.title()} {outcome.points or ''}"
