"""A game made from a turn: a target, and how the race to it ends."""

from __future__ import annotations

from dataclasses import dataclass

from ..errors import InvalidInput, quoted, require_between, require_one_of
from .nodes import Turn

ENDINGS = ("first", "equal_turns", "final_round")
MAX_TARGET = 1_000_000


@dataclass(frozen=True)
class Rules:
    """Both players play the `turn`, unless the second has a `second_turn` of their own. A tie is shared.

    first          The first to bank the `target` wins.
    equal_turns    If the first player banks it, the second has one turn to pass them.
    final_round    Whoever banks it, the other has one turn to pass them.
    """

    turn: Turn
    target: int = 100
    ending: str = "first"
    second_turn: Turn | None = None

    def __post_init__(self) -> None:
        for turn in self.turns:
            _require_turn(turn)
        object.__setattr__(self, "target", require_between("The target", self.target, 1, MAX_TARGET))
        require_one_of("The ending", self.ending, ENDINGS)

    @property
    def turns(self) -> tuple[Turn, Turn]:
        """The turn of each seat."""
        return self.turn, self.turn if self.second_turn is None else self.second_turn

    def is_answered(self, seat: int) -> bool:
        """Whether the other player has a last turn, once the player in this seat has banked the target."""
        return self.ending == "final_round" or (self.ending == "equal_turns" and seat == 0)


def require_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise InvalidInput(f"The rules must be a push_luck.Rules, such as Rules(turn, 100), not {quoted(rules)}.")


def _require_turn(turn: object) -> None:
    if isinstance(turn, type):
        raise InvalidInput(f"A turn is an object, not its class: write {turn.__name__}().")
    for name in ("start", "node"):
        if not hasattr(turn, name):
            raise InvalidInput(f"A turn needs start and node(state), and {quoted(turn)} has no {name}.")
