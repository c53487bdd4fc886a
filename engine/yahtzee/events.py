"""All that a player can do at the table. Each is one event in a game's record, so Undo takes back one at a time.

Only `Keep` and `Score` are decisions. The others say what lies on the table.
"""

from dataclasses import dataclass

from .dice import Dice


@dataclass(frozen=True)
class Throw:
    """These faces join the dice on the table. They are real dice, unless they were thrown `by_app`."""

    faces: Dice
    by_app: bool = False


@dataclass(frozen=True)
class SetDice:
    """The dice on the table are these, and no others."""

    dice: Dice


@dataclass(frozen=True)
class SetRerolls:
    """A turn is joined at the roll that leaves so many rerolls."""

    rerolls: int


@dataclass(frozen=True)
class Lift:
    """The player means to keep the dice at these places, which count from 0."""

    places: tuple[int, ...]


@dataclass(frozen=True)
class Keep:
    """These dice stay, and a reroll is spent. The same tap may `then` throw some of the others."""

    dice: Dice
    then: Throw | None = None


@dataclass(frozen=True)
class Score:
    box: str


Action = Throw | SetDice | SetRerolls | Lift | Keep | Score


@dataclass(frozen=True)
class ByOpponent:
    """An action of the second player. A bare action is the first player's."""

    action: Action


Event = Action | ByOpponent
