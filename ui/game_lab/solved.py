"""A table's solution, in the terms in which it is drawn and explained."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from engine import game, lab
from engine.budget import Budget, Progress
from engine.errors import NotConverged, TooLarge
from engine.lab import TableGame, Values

from . import sharing
from .sharing import Rows

_FRACTION_SECONDS = 3


@dataclass(frozen=True)
class Scene:
    """A game with the `values` found so far, and at each solved choice its `best` moves, the one taken first.

    With `one_number`, only the first player's value is shown: the second player wants it to be low.
    """

    table: TableGame
    values: Mapping[str, Values]
    best: Mapping[str, Sequence[str]]
    one_number: bool = False

    def knowing(self, positions: Collection[str]) -> "Scene":
        return replace(self, values={position: self.values[position] for position in positions})


class Solved(NamedTuple):
    """The scene's values are in the order of solving. `cycles` gives each position on a cycle all of that cycle."""

    scene: Scene
    solution: game.Solution
    cycles: dict[str, tuple[str, ...]]
    is_exact: bool

    @property
    def reached(self) -> list[str]:
        """The positions that play can reach, in the table's order."""
        return [position for position in self.scene.table.nodes if position in self.solution]


def build(rows: Rows, discount: Fraction) -> TableGame:
    numbered = {f"Row {number}": row for number, row in enumerate(sharing.within_limits(rows), start=1)}
    return lab.build_game(numbered, discount)


def solve(rows: Rows, discount: Fraction = Fraction(1), *, budget: Budget, progress: Progress | None) -> Solved:
    table = build(rows, discount)
    solution, is_exact = evaluate(table, {}, budget, progress)
    frame = solution.frame()
    frame = frame[[position in table.nodes for position in frame.position]]
    values = dict(zip(frame.position, map(tuple, frame.filter(like="value_").to_numpy().tolist()), strict=True))
    best = {
        position: [move.name for move in solution.advise(position) if move.is_best]
        for position in frame.position[frame.kind == "choice"]
    }
    cycles = [tuple(part.position) for _, part in frame[frame.in_cycle].groupby("step")]
    cycle_of = {position: cycle for cycle in cycles for position in cycle}
    return Solved(Scene(table, values, best), solution, cycle_of, is_exact)


def evaluate(
    table: TableGame, policies: Mapping[int, game.Policy], budget: Budget, progress: Progress | None
) -> tuple[game.Solution, bool]:
    """A solution, in fractions if they come soon enough, and whether they did."""
    with suppress(TooLarge, NotConverged):
        brief = replace(budget, seconds=_FRACTION_SECONDS)
        return game.evaluate(table, policies, exact=True, budget=brief, progress=progress), True
    return game.evaluate(table, policies, budget=budget, progress=progress), False
