"""Hold a table to the rules: it must be for their target, and have every position in which there is a choice."""

from __future__ import annotations

import math

import numpy as np

from ....errors import InvalidInput, TooLarge
from ....numerics.arrays import Bools, Floats, Ints
from ...rules import Rules, refuse_last_turn
from ..odds import odds_of
from .positions import MAX_CELLS, position_in_words


def choices(rules: Rules) -> Bools:
    """[score, turn total]: whether a turn can get there and have a choice, short of the target."""
    totals = np.arange(rules.target)
    is_reached = odds_of(rules, rules.target).passing[: rules.target] > 0
    return np.asarray(is_reached & (totals >= rules.lowest_hold) & (totals[:, None] + totals < rules.target))


def fitted_rolls(rolls: Floats, rules: Rules) -> Floats:
    """[scores, turn total]: the chance of rolling. What the table says where there is no choice is ignored."""
    fitted = _fitted(rolls, rules, np.asarray(choices(rules).any(axis=0)))
    past_the_target = (turns[..., rules.target - score :] for score, turns in enumerate(rolls[: rules.target]))
    if rules.last_turn and any((chances > 0).any() for chances in past_the_target):
        refuse_last_turn(rules, "A table that rolls past the target")
    return np.nan_to_num(fitted, copy=False, nan=1)


def fitted_values(values: Floats, rules: Rules) -> Floats:
    """[scores, turn total]: the chance of winning. A table may have just the starts of turns."""
    totals = np.arange(rules.target) == 0
    if values.shape[-1] == 1:
        return _fitted(values, rules, totals[:1])
    return _fitted(values, rules, totals | choices(rules).any(axis=0))


def fitted_totals(holds_at: Floats, steps: tuple[int, ...], rules: Rules) -> Ints:
    """[scores // steps]: the total to hold at."""
    for blocks, step in zip(holds_at.shape, steps, strict=True):
        _require_the_target((blocks - 1) * step, blocks * step - 1, rules)
    fitted = holds_at[tuple(slice(math.ceil(rules.target / step)) for step in steps)]
    if len(missing := np.argwhere(np.isnan(fitted))):
        raise _missing(position_in_words((missing[0] * steps).tolist()), len(missing))
    return fitted.astype(np.int64)


def _fitted(array: Floats, rules: Rules, is_needed: Bools) -> Floats:
    """The array, cut or padded to the target. `is_needed` is by turn total.

    A total that is not needed may be left out, but only everywhere: a gap in it shows that rows have been lost.
    """
    *sides, given = array.shape
    without_choices = int(np.argmax(is_needed)) if is_needed.any() else rules.target  # the mover's last few scores
    _require_the_target(sides[0] - 1, sides[0] - 1, rules, may_lack=without_choices)
    for side in sides[1:]:
        _require_the_target(side - 1, side - 1, rules)
    width = len(is_needed)
    if rules.target ** len(sides) * width > 2 * MAX_CELLS:
        raise TooLarge(
            f"A table of positions cannot be played to a target of {rules.target:,}. Give totals to hold at."
        )
    shared = (*(slice(min(side, rules.target)) for side in sides), slice(min(given, width)))
    fitted: Floats = np.full((rules.target,) * len(sides) + (width,), np.nan, array.dtype)
    fitted[shared] = array[shared]

    is_blank = np.isnan(fitted)
    is_listed = ~is_blank.reshape(-1, width).all(axis=0)
    own = np.arange(rules.target).reshape(-1, *[1] * len(sides))
    is_missing = is_blank & (is_needed | is_listed) & (own + np.arange(width) < rules.target)
    if is_missing.any():
        *scores, total = map(int, np.unravel_index(np.argmax(is_missing), is_missing.shape))
        raise _missing(position_in_words(scores, total if width > 1 else None), int(is_missing.sum()))
    return fitted


def _require_the_target(last_starts: int, last_ends: int, rules: Rules, may_lack: int = 0) -> None:
    """A table's last score, or block of scores, must be the last before the target, or the target itself."""
    if last_starts > rules.target:
        raise InvalidInput(
            f"The table has scores up to {last_ends:,}, but the target is {rules.target:,}. "
            "Set the target that it was made for, or leave out the scores past it."
        )
    if last_ends < rules.target - 1 - may_lack:
        raise InvalidInput(
            f"The table's scores stop at {last_ends:,}, so those from {last_ends + 1:,} to {rules.target - 1:,} are "
            f"missing. Is it cut short, or made for a lower target than {rules.target:,}?"
        )


def _missing(position: str, count: int) -> InvalidInput:
    others = f", and {count - 1:,} more" if count > 1 else ""
    return InvalidInput(f"The table is missing a position: {position}{others}.")
