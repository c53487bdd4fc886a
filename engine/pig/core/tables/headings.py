"""What the columns of a table may be called, and which line is its header."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from ....errors import InvalidInput, quoted
from ....reading.long_spreadsheet import SPACES
from ....reading.spreadsheet import SEPARATORS, Spreadsheet, split_lines

# Neller and Presser write a position as (i, j, k), and our own textbook as (x, y, t).
_NAMES = {
    "score": "score i x my me own your player mover my_score own_score your_score player_score current_score",
    "opponent": "opponent j y opp other their opponent_score opponents_score opp_score other_score their_score",
    "turn_total": "turn_total k t turn total turn_score turn_points turn_sum round_score from_turn_total",
    "to_turn_total": "to_turn_total",
    "move": "move action decision choice policy best_move best_action optimal_move optimal_action",
    "roll_probability": "roll_probability",
    "roll": "roll should_roll p_roll q_roll roll_value",
    "hold": "hold should_hold p_hold q_hold hold_value",
    "hold_at": "hold_at threshold hold_threshold roll_until",
    "value": "value v p chance probability prob win p_win win_probability win_prob win_chance chance_of_winning",
}
_ROLES = {name.replace("_", ""): role for role, names in _NAMES.items() for name in names.split()}
_OPPONENT = re.compile(r"opponent([1-9])")  # at a larger table
_SCORES = re.compile(r"(\d{1,5})(?:\.0)?(?: ?(?:-|–|to|\.\.) ?(\d{1,5}))?", re.ASCII)
_HEADER_WITHIN = 30  # lines: titles and notes may come first
_OPENING = 200_000  # characters

NEEDS_A_HEADER = (
    "A table needs a header. Call its columns score, opponent and turn_total, and then move or value. "
    "Or give a grid, with the header score, 0, 1, 2 and so on, and each of your own scores at the start of a row."
)


def role_of(heading: str) -> str | None:
    """What a column holds, if it is anything that is known.

    >>> [role_of(heading) for heading in ("Turn Total", "P(roll)", "Chance (%)", "opponent_2", "notes")]
    ['turn_total', 'roll', 'value', 'opponent_2', None]
    """
    for spelling in (heading, heading.partition("(")[0]):
        letters = re.sub(r"[\W_]", "", spelling.lower())
        if numbered := _OPPONENT.fullmatch(letters):
            return "opponent" if numbered[1] == "1" else f"opponent_{numbered[1]}"
        if letters in _ROLES:
            return _ROLES[letters]
    return None


def places_of(headings: Sequence[str]) -> dict[str, int]:
    """The place of the column that has each role."""
    places: dict[str, int] = {}
    for place, heading in enumerate(headings):
        role = role_of(heading)
        if role in places:
            raise InvalidInput(
                f"The columns {quoted(headings[places[role]])} and {quoted(heading)} could each be the {role}. "
                "Rename or delete the one that is not."
            )
        if role:
            places[role] = place
    return places


def scores_in(label: str) -> tuple[int, int | None] | None:
    """The first and any last score of a label such as 20, or 20–29."""
    found = _SCORES.fullmatch(label.strip())
    if not found:
        return None
    return int(found[1]), int(found[2]) if found[2] else None


def is_grid(headings: Sequence[str]) -> bool:
    """Whether there is a corner, and then a score above each column."""
    labels = [heading for heading in headings[1:] if heading]
    return bool(labels) and all(map(scores_in, labels)) and not re.fullmatch(r"[\d\s.,;|–-]+", headings[0])


def find_header(text: str) -> Spreadsheet | None:
    """The line near the top that names the most columns, or else the first that heads a grid."""
    opening = "\n".join(text[:_OPENING].split("\n")[:_HEADER_WITHIN])
    named = []
    grids = []
    for separator in (*SEPARATORS, SPACES):
        for (line, cells), (_, below) in pairwise([*split_lines(opening, separator), (0, [])]):
            headings = [cell.lower() for cell in cells]
            if separator == SPACES:
                headings = _above_spaced_columns(headings, below)
            sheet = Spreadsheet(text, separator, line, headings)
            if len(_roles(sheet)) > 1 and "score" in _roles(sheet):
                named.append(sheet)
            elif is_grid(headings) and len(below) == len(headings) and scores_in(below[0]):
                grids.append(sheet)
    if named:
        return max(named, key=lambda sheet: len(_roles(sheet)))
    return max(grids, key=lambda sheet: len(sheet.headings), default=None)


def _roles(sheet: Spreadsheet) -> set[str]:
    return set(filter(None, map(role_of, sheet.headings)))


def _above_spaced_columns(words: list[str], below: list[str]) -> list[str]:
    """R and pandas print no heading above the rows' own labels, and numpy starts a header with #.

    Words that do not match the columns below them are a sentence, and head nothing.
    """
    headings = [word for word in words if word not in ("", "#")]
    cells = [cell for cell in below if cell]
    if not cells or not re.match(r"\d", cells[0]):
        return []
    if len(cells) == len(headings) + 1:
        return ["", *headings]
    return headings if len(cells) == len(headings) else []
