"""A game whose positions are names, as a table gives them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import quoted
from ..game import Chance, Choice, Node, Reward, Solution, Terminal

if TYPE_CHECKING:
    import pandas as pd

Values = tuple[Any, ...]
"""A number for each player: fractions where they are known exactly, and otherwise floats."""


@dataclass(frozen=True)
class Paid:
    """Where a move or an outcome leads when its row has payoffs. To the solver, it is a reward position."""

    payoffs: Values
    next: str

    def __repr__(self) -> str:
        return f"(the payoff on the way to {quoted(self.next)})"


class Arrow(NamedTuple):
    """One way out of a position: a `move`, an outcome with its `chance`, or a reward's only way on."""

    next: str
    move: str = ""
    chance: Any = Fraction(1)
    payoffs: Values = ()

    def worth(self, values: Mapping[str, Values]) -> Values:
        """What it pays, plus the value of where it leads."""
        after = values[self.next]
        return tuple(paid + value for paid, value in zip(self.payoffs, after, strict=True)) if self.payoffs else after


@dataclass(frozen=True)
class TableGame:
    """A game for `solve`. Positions are their names, and the first is the start."""

    players: int
    nodes: Mapping[str, Node]

    @property
    def start(self) -> str:
        return next(iter(self.nodes))

    @property
    def is_opposed(self) -> bool:
        """Whether there are two players, and whatever one of them gains the other loses."""
        totals = {sum(node.payoffs) for node in self.nodes.values() if isinstance(node, Terminal)}
        on_the_way = (sum(arrow.payoffs) for position in self.nodes for arrow in self.arrows(position))
        return self.players == 2 and len(totals) <= 1 and not any(on_the_way)

    def node(self, position: str | Paid) -> Node:
        return Reward(position.payoffs, position.next) if isinstance(position, Paid) else self.nodes[position]

    def arrows(self, position: str) -> list[Arrow]:
        node = self.nodes.get(position)
        if isinstance(node, Choice):
            return [arrow_to(after)._replace(move=move) for move, after in node.moves.items()]
        if isinstance(node, Chance):
            return [arrow_to(after)._replace(chance=chance) for chance, after in node.outcomes if chance]
        return [Arrow(str(node.next), payoffs=tuple(node.payoffs))] if isinstance(node, Reward) else []

    def at_random(self, position: str) -> dict[str, Fraction]:
        """The policy that gives each move the same chance."""
        moves = [arrow.move for arrow in self.arrows(position)]
        return dict.fromkeys(moves, Fraction(1, len(moves)))

    def unreached(self, solution: Solution) -> list[str]:
        return [position for position in self.nodes if position not in solution]

    def results(self, solution: Solution) -> pd.DataFrame:
        """The solution in the table's own terms: its order, and players counted from 1."""
        frame = solution.frame().set_index("position").drop(columns=["step", "in_cycle"])
        frame = frame.loc[[position for position in self.nodes if position in solution]].reset_index()
        values = {f"value_{player}": f"value_{player + 1}" for player in range(self.players)}
        is_choice = frame.kind == "choice"
        frame["player"] = (frame.player + 1).astype(str).where(is_choice)
        frame["best"] = frame.best.astype(str).where(is_choice)
        return frame.rename(columns={"best": "best_move", **values})


def arrow_to(after: Hashable) -> Arrow:
    return Arrow(after.next, payoffs=after.payoffs) if isinstance(after, Paid) else Arrow(str(after))
