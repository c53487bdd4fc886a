"""What a turn is made of, besides the `Chance` and `Choice` of the general solver."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Protocol

from ..solver.nodes import Chance, Choice


@dataclass(frozen=True, slots=True)
class Add:
    """Put whole `points`, 0 or more, at stake, and go on to the `next` state."""

    points: int
    next: Hashable


@dataclass(frozen=True, slots=True)
class Bank:
    """The turn ends, and the points at stake join the score."""


@dataclass(frozen=True, slots=True)
class Bust:
    """The turn ends, and the points at stake are lost. A `wipe` loses the score too."""

    wipe: bool = False


Node = Chance | Choice | Add | Bank | Bust


class Turn(Protocol):
    """One turn, from its `start`. A state is anything hashable, and holds neither the scores nor the turn total."""

    @property
    def start(self) -> Hashable: ...

    def node(self, state: Any, /) -> Node: ...
