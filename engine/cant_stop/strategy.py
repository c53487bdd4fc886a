"""What every way of playing has in common: at each anchor it makes a plan for the turn."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..errors import InvalidInput
from ..numerics.arrays import Ints
from ..reading.dice import WrittenDice
from .rules import Needs, Position, Rules, legal_plays, needs_in_play, require_dice

Play = tuple[int, ...]


class Plan(ABC):
    """How to play one turn. A position in it is given by the steps `left` in each column."""

    anchor: Needs

    @abstractmethod
    def choose(self, left: Needs, plays: Mapping[Play, Needs]) -> Play:
        """The best of `plays`; of equals, the first."""

    @abstractmethod
    def rolls(self, left: Needs) -> bool:
        """Whether to throw again."""

    @abstractmethod
    def play(self, left: Needs, dice: Ints) -> Needs:
        """Throw at least once, and return the anchor that the turn ends at.

        This follows `choose` and `rolls` in a kernel, so that simulations leave the interpreter to other threads.
        """

    def luck(self, left: Needs, roll: bool, end: Needs) -> float:
        """How many turns better than expected it is to end at the anchor `end`, having chosen `roll` at `left`.

        Its mean is 0. A plan that puts no values on anchors knows of no luck.
        """
        return 0.0


class Strategy(ABC):
    """A way to play. As in every game, `str` gives its name."""

    if TYPE_CHECKING:  # a field in some strategies, and a property in others

        @property
        def rules(self) -> Rules: ...

    @abstractmethod
    def plan(self, anchor: Needs) -> Plan:
        """How to play the turn from an anchor, which is given by the steps that each column still needs."""

    def plan_size(self, anchor: Needs) -> int:
        """How many positions that plan works through, for an estimate of a simulation's cost."""
        return 0

    def should_roll(self, position: Position) -> bool:
        """Whether to throw again. A turn always starts with a throw, and a tie stops."""
        anchor, left = needs_in_play(self.rules, position)
        return self.plan(anchor).rolls(left)

    def choose(self, position: Position, dice: WrittenDice) -> tuple[int, ...]:
        """The columns to go up a step in."""
        anchor, left = needs_in_play(self.rules, position)
        if not (plays := legal_plays(anchor, left, require_dice(self.rules, dice))):
            raise InvalidInput("This throw is a bust, so there is nothing to choose.")
        return self.plan(anchor).choose(left, plays)
