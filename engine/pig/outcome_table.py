"""A die as a table of outcomes, typed into the app or saved from a spreadsheet as CSV."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice

from ..errors import InvalidInput, quoted, require_one_of
from ..frames import frame_of_rows
from ..reading import doubts
from ..reading.settings import require_version
from ..reading.spreadsheet import OTHERS, Row, located, open_spreadsheet, to_csv
from ..reading.text import parse_number, parse_whole
from .rules import Die, Effect, Outcome

VERSION = 3  # of tables and of rules files. Version 2 brought the twists, and 3 an outcome that adds 0.
COLUMNS = ("weight", "points", "effect")
MAX_ROWS = 5_000
_CHANCES = ("probability", "prob", "chance")
_COUNTS = ("weights", "frequency", "freq", "count", "ways")
_ABOUT_DATES = "A spreadsheet does that to a fraction such as 1/6. Format the column as text, and type it again."
_TOTAL = re.compile(r"^(?:grand |sub-?)?(?:totals?|sum):?$", re.IGNORECASE | re.MULTILINE)


def outcome_from_text(cells: Mapping[str, str]) -> Outcome:
    """A row as typed. A blank effect adds, and blank points are 0, but an outcome that adds 0 must say both."""
    with located("weight"):
        if doubts.is_written_date(cells["weight"].strip()):
            raise InvalidInput(f"{quoted(cells['weight'])} is a date. {_ABOUT_DATES}")
        weight = parse_number(cells["weight"])
    with located("points"):
        points = parse_whole(cells["points"].strip() or "0")
    effect = _effect(cells["effect"])
    require_one_of("The effect", effect, list(Effect))
    if effect == Effect.ADD and points == 0:
        if not cells["points"].strip():
            raise InvalidInput("points: A number is missing.")
        if not cells["effect"].strip():
            raise InvalidInput("Does this outcome of 0 points end the turn? Give it the effect bust, or add.")
    return Outcome(weight, points, Effect(effect))


def die_from_rows(rows: Iterable[tuple[str, Mapping[str, str]]], *, may_hold_dates: bool = True) -> Die:
    """Each row comes with its place, such as "Line 3". Percentages must add up, give or take rounding.

    Rows that cannot have come from a spreadsheet need not be searched for dates.
    """
    listed = list(islice(rows, MAX_ROWS + 1))
    if len(listed) > MAX_ROWS:
        raise InvalidInput(f"A die can have at most {MAX_ROWS:,} rows.")
    outcomes = []
    for place, cells in listed:
        with located(place):
            outcomes.append(outcome_from_text(cells))
    _refuse_unclear_points(listed)
    if may_hold_dates:
        _refuse_dates(listed, [Fraction(outcome.weight) for outcome in outcomes])
    percentages = [place for place, cells in listed if "%" in cells["weight"]]
    total = sum(float(outcome.weight) for outcome in outcomes)
    if percentages and not _is_about_1(total):
        raise InvalidInput(
            f"{percentages[0]}: this weight is a percentage, but the weights add up to {total:.1%}. "
            "Make them 100%, or write them all as counts."
        )
    return Die(outcomes)


def die_from_csv(data: bytes | str) -> Die:
    """The die in an outcome table, which has the columns weight, points and effect."""
    sheet = open_spreadsheet(data, (*COLUMNS, *_CHANCES, *_COUNTS), most_rows=MAX_ROWS)
    weight = sheet.column("weight", *_CHANCES, *_COUNTS)
    rows = sheet.rows([weight, "points", "effect"], optional=["version", OTHERS], most_rows=MAX_ROWS)
    for row in rows:
        row.cells["weight"] = row.cells.pop(weight)
    rows = [row for row in rows if any(row.cells[name] for name in COLUMNS)]  # a note beside the table is no outcome
    rows = [row for row in rows if not _is_called_a_total(row)]
    if rows and _is_sum_of(rows[-1], rows[:-1]):
        rows.pop()
    for row in rows:
        with located(f"Line {row.line}"):
            require_version(parse_whole(row.cells["version"] or "1"), VERSION)
    die = die_from_rows((f"Line {row.line}", row.cells) for row in rows)
    if weight in _CHANCES:
        _require_a_whole(sum(float(parse_number(row.cells["weight"])) for row in rows), weight)
    return die


def table_to_csv(rows: Iterable[Sequence[object]]) -> str:
    """An outcome table of weights, points and effects as they were typed.

    >>> print(table_to_csv([("1/6", 0, "halve"), ("5/6", 4, "add")]))
    weight,points,effect,version
    1/6,0,halve,3
    5/6,4,add,3
    """
    return to_csv(frame_of_rows(rows, COLUMNS).assign(version=VERSION))


def _effect(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower().removesuffix(".") or "add"


def _is_called_a_total(row: Row) -> bool:
    return row.cells["effect"].lower() not in list(Effect) and any(map(_TOTAL.search, row.cells.values()))


def _is_sum_of(row: Row, above: list[Row]) -> bool:
    """Whether a spreadsheet's last row only adds up the others. One that may be an outcome is asked about."""
    if row.cells["effect"].lower() in list(Effect):
        return False
    try:
        adds_up = parse_number(row.cells["weight"]) == sum(parse_number(each.cells["weight"]) for each in above)
    except InvalidInput:
        return False
    if adds_up and not row.cells["points"] and not row.cells["effect"]:
        return True
    if adds_up and len(above) > 1 and all(each.cells["effect"] for each in above):
        raise InvalidInput(
            f"Line {row.line}: this row's weight is the sum of the others. "
            "If it is a total, delete it. If it is an outcome, give it an effect."
        )
    return False


def _refuse_unclear_points(rows: list[tuple[str, Mapping[str, str]]]) -> None:
    """Beside 612 or 1.279,5 the weight 1.279 may be a count of thousands. Beside 0.612 or 2.5 it is a decimal."""
    weights = [(place, cells["weight"].strip()) for place, cells in rows]
    unclear = [(place, weight) for place, weight in weights if doubts.may_mark_thousands(weight)]
    pointed = [weight for _, weight in weights if weight.count(".") == 1 and "," not in weight.partition(".")[2]]
    if unclear and len(unclear) == len(pointed) < len(weights):
        place, weight = unclear[0]
        raise InvalidInput(f"{place}: weight: {doubts.question_about(weight)}")


def _refuse_dates(rows: list[tuple[str, Mapping[str, str]]], weights: list[Fraction]) -> None:
    """A spreadsheet turns 1/6 into a date, and may save that as a count of days, such as 46028.

    Such a weight is suspect if all the others are below 1, or if every weight is one and their fractions make 1.
    """
    behind = [doubts.fractions_behind(cells["weight"].strip()) for _, cells in rows]
    suspects = [row for row, fractions in zip(rows, behind, strict=True) if fractions]
    others = [weight for weight, fractions in zip(weights, behind, strict=True) if weight and not fractions]
    if others:
        are_dates = max(others) < 1
    else:
        readings = zip(*(fractions for fractions in behind if fractions), strict=True)  # day first, and month first
        totals = [sum(fractions) for fractions in readings]
        are_dates = 1 in totals and len(set(weights)) > 1  # equal weights make the same die either way
    if suspects and are_dates:
        place, cells = suspects[0]
        weight = cells["weight"].strip()
        raise InvalidInput(
            f"{place}: the weight {weight} looks like a date. {_ABOUT_DATES} If it is a count, write {weight}.0."
        )


def _require_a_whole(total: float, column: str) -> None:
    """Scaling chances up would hide a row that is missing."""
    if not _is_about_1(total) and not _is_about_1(total / 100):
        raise InvalidInput(
            f"The column {column} adds up to {total:.6g}. Make that 1 or 100%, or call the column weight."
        )


def _is_about_1(total: float) -> bool:
    """Chances that were rounded, such as 17% six times, need not add up exactly."""
    return 0.97 <= round(total, 9) <= 1.03
