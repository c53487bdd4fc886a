"""The settings of a game that no solution covers, or that an answer ignores."""

from __future__ import annotations

from .board import CHECKERS, Owner
from .ids import Pasted
from .notation import write_roll
from .race import RaceSolution
from .rules import Position, most_checkers
from .solutions import Solution
from .stakes import JACOBY, Stakes, limit_phrase, match_phrase, phrases

_DOUBLINGS_AHEAD = 3  # a limit that leaves room for a double and two redoubles is named, and otherwise ignored


def unsolved_setting(position: Position, solution: Solution | None, cube: Owner | None, stakes: Stakes) -> str | None:
    """What makes this another game than the one that the solution's equities are for, as a phrase."""
    if stakes.match_length:
        return match_phrase(stakes)
    if not isinstance(solution, RaceSolution) or cube is None:
        return None
    if stakes.jacoby and cube == "centre" and most_checkers(position) == CHECKERS:  # a gammon may not count
        return JACOBY
    if stakes.limit - stakes.doublings < _DOUBLINGS_AHEAD:
        return limit_phrase(stakes)
    return None


def ignored_settings(pasted: Pasted, *, uses_cube: bool, uses_roll: bool) -> list[str]:
    """Whatever an ID sets that an answer takes no account of, each as a phrase."""
    ignored = [*phrases(pasted.stakes), *pasted.offers]
    if pasted.cube and not uses_cube:
        ignored.append("the cube")
    if pasted.roll and not uses_roll:
        ignored.append(f"the roll of {write_roll(pasted.roll)}")
    return ignored
