"""The four kinds of position, and what a game must tell the solver. `engine.game` offers them to users."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ..errors import InvalidInput, require_between

MAX_PLAYERS = 100


@dataclass(frozen=True, slots=True)
class Terminal:
    """The game is over, with one payoff for each player."""

    payoffs: Sequence[float]


@dataclass(frozen=True, slots=True)
class Chance:
    """Luck decides. Each outcome is (probability, next position); a position may be listed more than once."""

    outcomes: Iterable[tuple[float, Hashable]]


@dataclass(frozen=True, slots=True)
class Choice:
    """A `player`, counted from 0, decides. `moves` maps each move's name to its next position."""

    player: int
    moves: Mapping[Any, Hashable]


@dataclass(frozen=True, slots=True)
class Reward:
    """Each player gets a payoff on the way to the `next` position. A cost is a negative payoff."""

    payoffs: Sequence[float]
    next: Hashable


Node = Terminal | Chance | Choice | Reward


class Game(Protocol):
    """What `solve` needs. Positions may be anything hashable."""

    @property
    def players(self) -> int: ...

    @property
    def start(self) -> Hashable: ...

    def node(self, position: Any, /) -> Node: ...


def checked_players(game: Game) -> int:
    """The number of players, if this is a game at all."""
    for name in ("players", "start", "node"):
        if not hasattr(game, name):
            raise InvalidInput(f"A game needs players, start and node(position), and this has no {name}.")
    return require_between("players", game.players, 1, MAX_PLAYERS)
