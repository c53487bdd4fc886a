"""A die as a short text, for a link or the command line."""

import re

from ..errors import InvalidInput, quoted
from .outcome_table import MAX_ROWS, die_from_rows
from .presets import PRESETS
from .rules import Die, Effect


def die_to_link(die: Die) -> str:
    """
    >>> die_to_link(Die.fair(3))
    '1b0_1a2_1a3'
    """
    return "_".join(f"{weight}{effect[0]}{points}" for weight, points, effect in die.frame().itertuples(index=False))


def die_from_link(text: str) -> Die:
    """A preset's name, or outcomes joined by "_": each a weight, a letter for the effect, and points."""
    if (text := text.strip().lower()) in PRESETS:
        return PRESETS[text].rules.die
    effects = {effect[0]: str(effect) for effect in Effect}  # by their first letters
    rows = []
    for number, part in enumerate(text.split("_", MAX_ROWS), start=1):
        if not (found := re.fullmatch(r"(.+)([abwhf])(\d+)", part)):
            raise InvalidInput(
                f"Outcome {number}: {quoted(part)} is neither a preset's name nor an outcome such as 1a5."
            )
        weight, letter, points = found.groups()
        rows.append((f"Outcome {number}", {"weight": weight, "effect": effects[letter], "points": points}))
    return die_from_rows(rows, may_hold_dates=False)
