"""The disk cache of the opening turns against the optimal solitaire player. Later cards are quick to solve afresh."""

from pathlib import Path

from ..runtime.storage import load_tables, save_tables, table_path
from .bands import Bands
from .reach import Reach
from .rules import Rules

_VERSION = 2


def opening_path(rules: Rules) -> Path:
    return table_path(_name(rules), _VERSION)


def save_opening(rules: Rules, reach: Reach, bands: Bands) -> None:
    save_tables(_name(rules), _VERSION, reach._asdict() | bands._asdict())


def load_opening(rules: Rules) -> tuple[Reach, Bands] | None:
    """None if it is missing, or fails a checksum."""
    if (stored := load_tables(_name(rules), _VERSION)) is None:
        return None
    reach = Reach(*(stored[name] for name in Reach._fields))
    bands = Bands(*(stored[name] for name in Bands._fields))
    return reach, bands


def _name(rules: Rules) -> str:
    return f"{rules.sheet}-beat-{rules.joker}-{rules.yahtzee_bonus}"
