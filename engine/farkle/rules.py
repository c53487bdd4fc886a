"""The rules of a game of Farkle."""

from __future__ import annotations

from dataclasses import dataclass, field
from os import PathLike

from ..errors import InvalidInput, quoted
from ..reading.rules_file import save_toml
from ..reading.text import read_file
from .scoring import STEP, Scoring, require_points

MAX_TARGET = 50_000
MAX_MINIMUM = 10_000
MAX_TURN_TOTAL = 500_000
MAX_PLAYERS = 8


@dataclass(frozen=True)
class Rules:
    """The first to bank `target` wins, unless there is a `final_round`: then each other player has one turn to pass.

    Nobody may bank a turn total under `minimum_bank`, and a player with no score may not bank one under `entry`.
    Both hold even when less would win. A tie is shared.

    >>> Rules(entry=500, minimum_bank=350).least_bank(0)
    500
    """

    target: int = 10_000
    scoring: Scoring = field(default_factory=Scoring)
    entry: int = 0
    minimum_bank: int = 0
    final_round: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "target", require_points("The target", self.target, STEP, MAX_TARGET))
        object.__setattr__(self, "entry", require_points("The entry", self.entry, 0, MAX_MINIMUM))
        minimum = require_points("The minimum to bank", self.minimum_bank, 0, MAX_MINIMUM)
        object.__setattr__(self, "minimum_bank", minimum)
        if not isinstance(self.scoring, Scoring):
            raise InvalidInput(f"scoring must be a farkle.Scoring, not {quoted(self.scoring)}.")
        if not isinstance(self.final_round, bool):
            raise InvalidInput(f"final_round must be true or false, not {quoted(self.final_round)}.")

    def least_bank(self, score: int) -> int:
        """The lowest turn total that a player with this score may bank."""
        return max(STEP, self.minimum_bank, 0 if score else self.entry)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Rules:
        """Read the TOML file that `save` or the app wrote."""
        from .files import rules_from_toml

        return rules_from_toml(read_file(path))

    def save(self, path: str | PathLike[str]) -> None:
        """Write these rules as a TOML file."""
        from .files import rules_to_toml

        save_toml(path, rules_to_toml(self))


SIMPLE = Rules()


def require_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise InvalidInput(f"The rules must be a farkle.Rules, not {quoted(rules)}.")
