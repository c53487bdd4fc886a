"""A game whose positions are names, as a table gives them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from ..errors import quoted
from ..frames import Frame
from ..game import Chance, Choice, Node, Reward, Solution, Terminal

Values = tuple[Any, ...]
"""A number for each player: fractions where they are known exactly, and otherwise floats."""


@dataclass(frozen=True)
class Later:
    """A position in the next step. To the solver, play gets there with a chance of `discount`, or else stops."""

    discount: Fraction
    next: str


@dataclass(frozen=True)
class _Stopped:
    """Where the rest of that chance leads."""


@dataclass(frozen=True)
class Paid:
    """Where a move or an outcome leads when its row has payoffs. To the solver, it is a reward position."""

    payoffs: Values
    next: str | Later

    def __repr__(self) -> str:
        return f"(the payoff on the way to {quoted(arrow_to(self).next)})"


class Arrow(NamedTuple):
    """One way out of a position: a `move`, an outcome with its `chance`, or a reward's only way on."""

    next: str
    move: str = ""
    chance: Any = Fraction(1)
    payoffs: Values = ()
    discount: Fraction = Fraction(1)

    def worth(self, values: Mapping[str, Values]) -> Values:
        """What it pays, plus the discounted value of where it leads."""
        after = tuple(self.discount * value for value in values[self.next])
        if not self.payoffs:
            return after
        return tuple(paid + value for paid, value in zip(self.payoffs, after, strict=True))


@dataclass(frozen=True)
class TableGame:
    """A game for `solve`. Positions are their names, and the first is the start."""

    players: int
    nodes: Mapping[str, Node]
    discount: Fraction = Fraction(1)  # which the nodes' arrows carry already

    @property
    def start(self) -> str:
        return next(iter(self.nodes))

    @property
    def is_opposed(self) -> bool:
        """Whether there are two players, and whatever one of them gains the other loses."""
        totals = {sum(node.payoffs) for node in self.nodes.values() if isinstance(node, Terminal)}
        if self.discount < 1:
            totals.add(0)  # any other total would shrink with each step
        on_the_way = (sum(arrow.payoffs) for position in self.nodes for arrow in self.arrows(position))
        return self.players == 2 and len(totals) <= 1 and not any(on_the_way)

    def node(self, position: str | Paid | Later | _Stopped) -> Node:
        if isinstance(position, Paid):
            return Reward(position.payoffs, position.next)
        if isinstance(position, Later):
            going_on: Any = position.discount
            return Chance([(going_on, position.next), (1 - going_on, _Stopped())])
        if isinstance(position, _Stopped):
            return Terminal((0,) * self.players)
        return self.nodes[position]

    def arrows(self, position: str) -> list[Arrow]:
        node = self.nodes.get(position)
        if isinstance(node, Choice):
            return [arrow_to(after)._replace(move=move) for move, after in node.moves.items()]
        if isinstance(node, Chance):
            return [arrow_to(after)._replace(chance=chance) for chance, after in node.outcomes if chance]
        if isinstance(node, Reward):
            return [arrow_to(node.next)._replace(payoffs=tuple(node.payoffs))]
        return []

    def at_random(self, position: str) -> dict[str, Fraction]:
        """The policy that gives each move the same chance."""
        moves = [arrow.move for arrow in self.arrows(position)]
        return dict.fromkeys(moves, Fraction(1, len(moves)))

    def reached(self) -> set[str]:
        """The positions to which some play leads from the start."""
        reached = {self.start}
        waiting = [self.start]
        while waiting:
            fresh = {arrow.next for arrow in self.arrows(waiting.pop())} - reached
            reached |= fresh
            waiting += fresh
        return reached

    def unreached(self, solution: Solution) -> list[str]:
        return [position for position in self.nodes if position not in solution]

    def results(self, solution: Solution) -> Frame:
        """The solution in the table's own terms: its order, and players counted from 1."""
        frame = solution.frame().set_index("position").drop(columns=["step", "in_cycle"])
        frame = frame.loc[[position for position in self.nodes if position in solution]].reset_index()
        values = {f"value_{player}": f"value_{player + 1}" for player in range(self.players)}
        is_choice = frame.kind == "choice"
        frame["player"] = (frame.player + 1).astype(str).where(is_choice)
        frame["best"] = frame.best.astype(str).where(is_choice)
        return frame.rename(columns={"best": "best_move", **values})


def arrow_to(after: Hashable) -> Arrow:
    if isinstance(after, Paid):
        return arrow_to(after.next)._replace(payoffs=after.payoffs)
    if isinstance(after, Later):
        return Arrow(after.next, discount=after.discount)
    return Arrow(str(after))


def with_targets(node: Node, target: Callable[[Hashable], Hashable]) -> Node:
    """The node, with each of its arrows leading to the `target` of where it led."""
    if isinstance(node, Choice):
        return Choice(node.player, {move: target(after) for move, after in node.moves.items()})
    if isinstance(node, Chance):
        return Chance([(chance, target(after)) for chance, after in node.outcomes])
    if isinstance(node, Reward):
        return Reward(node.payoffs, target(node.next))
    return node


@dataclass(frozen=True)
class FromAnywhere:
    """The game from any of its positions at random, so that a solution has them all."""

    table: TableGame

    @property
    def start(self) -> str:
        name = "any state"
        while name in self.table.nodes:
            name += "'"
        return name

    @property
    def players(self) -> int:
        return self.table.players

    def node(self, position: Any) -> Node:
        if position != self.start:
            return self.table.node(position)
        chance: Any = Fraction(1, len(self.table.nodes))
        return Chance([(chance, name) for name in self.table.nodes])
