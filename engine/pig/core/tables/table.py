"""What a table says, before any rules are known."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ....numerics.arrays import Floats


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Somebody's moves, totals to hold at, or chances of winning. Give it wherever a strategy is taken.

    Each array is indexed by the scores of the `players`, the mover's first, and has NaN where the table says nothing.
    """

    players: int
    rolls: Floats | None = None  # [scores, turn total]: the chance of rolling
    holds_at: Floats | None = None  # [scores // steps]: the total to hold at
    steps: tuple[int, ...] = ()
    values: Floats | None = None  # [scores, turn total]: the mover's chance of winning
    rounding: float = 0  # one unit in the last decimal place of the values

    def __repr__(self) -> str:
        return f"<A table of {self.contents} for {self.players} player{'s' if self.players > 1 else ''}>"

    @property
    def contents(self) -> str:
        parts = {"moves": self.rolls, "totals to hold at": self.holds_at, "chances of winning": self.values}
        return " and ".join(name for name, part in parts.items() if part is not None)

    def for_playing(self) -> Table:
        """The same strategy, without the values that only marking needs."""
        if self.values is None:
            return self
        if self.rolls is None and self.holds_at is None:
            return replace(self, values=self.values[..., :1].copy())
        return replace(self, values=None)
