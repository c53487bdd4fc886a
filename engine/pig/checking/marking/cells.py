"""Set each cell of a table beside the exact answer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ....budget import Progress
from ....frames import Frame, frame_of
from ....numerics.arrays import Bools, Floats, Ints
from ....runtime.progress import tracked
from ...core.solution import Options, Solution, options_of
from ...core.strategies import Planner
from ...core.tables.fitting import choices
from ...rules import Rules

_SCORES = ("score", "opponent")


class Marked(NamedTuple):
    """How many cells were `checked`. The `wrong` ones have a row each, with its `error`."""

    checked: int
    wrong: Frame


def wrong_moves(
    player: Planner, best: Solution, players: int, tolerance: float, *, to_first_hold: bool, progress: Progress | None
) -> Marked:
    """A move is wrong if it gives up more than the `tolerance`, so a tie is right either way.

    A total to hold at cannot roll again at higher totals. So it is marked only `to_first_hold`, its own or the best.
    """
    rules = best.rules
    has_choice = choices(rules)
    checked = 0
    parts = []
    for scores, exact in _by_score(best, players, progress):
        rolls = player.plans(rules, scores, seat=0).dense(rules.target)
        is_checked = np.broadcast_to(has_choice[scores[0, 0]], rolls.shape)
        if to_first_hold:
            is_checked = is_checked & (
                _to_first(is_checked & (rolls == 0)) | _to_first(is_checked & (exact.rolls == 0))
            )
        errors = np.abs(rolls - exact.rolls) * np.abs(exact.rolled - exact.held)
        is_wrong = is_checked & (errors > tolerance)
        checked += int(is_checked.sum())
        parts.append(_rows(scores, is_wrong, given=1 - exact.rolls, right=exact.rolls, error=errors))
    wrong = _joined(parts)
    for column in ("given", "right"):
        wrong[column] = (wrong[column] > 0.5).astype("category").cat.rename_categories({True: "roll", False: "hold"})
    return Marked(checked, wrong)


def wrong_values(
    values: Floats, race: Solution, rounding: float, tolerance: float, progress: Progress | None
) -> Marked:
    """A value is wrong if its rounding and the `tolerance` cannot explain it. Digits may also be cut off."""
    width = values.shape[-1]
    is_checked = _is_valued(race.rules)[:, None, :width]
    truth = np.empty_like(values)
    for scores, exact in _by_score(race, 2, progress):
        truth[scores[0, 0]] = np.where(exact.rolls == 1, exact.rolled, exact.held)[:, :width]
    errors = np.where(is_checked, values - truth, 0)

    is_cut_off = errors.max() <= tolerance and errors.min() >= -rounding - tolerance
    is_wrong = np.abs(errors) > (rounding if is_cut_off else rounding / 2) + tolerance
    scores = np.indices(values.shape[:2]).reshape(2, -1).T
    wrong = _rows(scores, is_wrong, given=values, right=truth, error=errors)
    return Marked(int(is_checked.sum()) * race.rules.target, frame_of(wrong))


def _to_first(marks: Bools) -> Bools:
    """Each row up to and including its first mark."""
    return np.asarray(marks.cumsum(axis=1) - marks == 0)


def _is_valued(rules: Rules) -> Bools:
    """[score, turn total]: the starts of turns, and the positions with a choice."""
    return np.asarray(choices(rules) | (np.arange(rules.target) == 0))


def _by_score(best: Solution, players: int, progress: Progress | None) -> Iterator[tuple[Ints, Options]]:
    """For each of the mover's scores, the scores against every opponent, and what each move is worth there."""
    target = best.rules.target
    for score in tracked(range(target), progress):
        scores = np.column_stack([np.full(target, score), np.arange(target)]) if players == 2 else np.array([[score]])
        yield scores, options_of(best, scores, target)


def _rows(scores: Ints, is_wrong: Bools, **columns: Floats) -> dict[str, Floats | Ints]:
    """The arrays have the turn total last, and before it a turn for each row of `scores`."""
    turn, total = np.nonzero(is_wrong.reshape(len(scores), -1))
    position = {name: column[turn].astype(np.int16) for name, column in zip(_SCORES, scores.T, strict=False)}
    return position | {"turn_total": total.astype(np.int16)} | {name: it[is_wrong] for name, it in columns.items()}


def _joined(parts: list[dict[str, Floats | Ints]]) -> Frame:
    return frame_of({name: np.concatenate([part[name] for part in parts]) for name in parts[0]})
