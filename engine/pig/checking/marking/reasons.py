"""The sentences of a mark."""

from __future__ import annotations

import math

from ....frames import Frame
from ...core.tables.positions import position_in_words
from ...core.tables.table import Table
from .cells import Marked


def moves(cells: Marked, table: Table) -> str:
    aim = "winning" if table.players == 2 else "the fewest turns alone, since the table has no opponent"
    if cells.wrong.empty:
        if table.holds_at is not None:
            return f"Every total is the first at which to hold, for {aim}."
        return f"Every move is a best one for {aim}."
    position, row = _worst(cells.wrong)
    given, right = cells.wrong.given.iloc[row], cells.wrong.right.iloc[row]
    aside = "" if table.players == 2 else f" for {aim}"
    return f"{_share(cells, 'moves')} wrong{aside}. The worst is at {position}: it says {given}, and {right} is better."


def values(cells: Marked, rounding: float, tolerance: float) -> str:
    if cells.wrong.empty:
        if rounding > tolerance:
            decimals = round(-math.log10(rounding))
            return f"Every value is right to its {decimals} decimal place{'s' if decimals > 1 else ''}."
        return f"Every value is right, to within {tolerance:g}."
    position, row = _worst(cells.wrong)
    given, right = cells.wrong.given.iloc[row], cells.wrong.right.iloc[row]
    digits = max(4, 2 - math.floor(math.log10(abs(given - right))))
    return f"{_share(cells, 'values')} wrong. The worst is at {position}: {given:.{digits}g} for {right:.{digits}g}."


def cost(lost: float, table: Table) -> str:
    """Even a right table may lose a little: by its rounding, or as a grid cannot roll again past its total."""
    if table.players == 1 and lost:
        return f"It takes {lost:.{_decimals(lost)}f} turns more than the fewest (exact)."
    if table.players == 1:
        return "It takes the fewest turns (exact)."
    playing = "Playing by these values" if table.contents == "chances of winning" else "Playing by it"
    if not lost:
        return f"{playing} loses nothing against optimal play (exact)."
    decimals = _decimals(100 * lost)
    return (
        f"{playing} wins {0.5 - lost:.{decimals}%} of games against optimal play, "
        f"which gives up {100 * lost:.{decimals}f} percentage points (exact)."
    )


def _decimals(amount: float) -> int:
    """Two decimals, or as many as show two digits."""
    return max(2, 1 - math.floor(math.log10(amount)))


def _share(cells: Marked, kind: str) -> str:
    wrong = len(cells.wrong)
    return f"{wrong:,} of {cells.checked:,} {kind} {'is' if wrong == 1 else 'are'}"


def _worst(wrong: Frame) -> tuple[str, int]:
    row = int(wrong.error.abs().argmax())
    scores = [int(wrong[name].iloc[row]) for name in ("score", "opponent") if name in wrong]
    return position_in_words(scores, int(wrong.turn_total.iloc[row])), row
