"""Solve a plan again in fractions, and prove that nobody can improve on it.

Floating point finds the plan. Here its equations are solved without rounding, one part at a time from the ends:

    V(s) = payoff(s) + the sum of chance * V(next), over the edges that the plan follows from s

The plan is proved best when two things hold for every player. No single move leads to a higher V. And wherever V is
below 0, the player cannot instead keep play going for ever with nothing paid, which would be worth 0. A move that was
better by too little for floating point to see is adopted, and its part is solved again.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from fractions import Fraction

from ..errors import NotConverged, TooLarge, quoted
from ..numerics.arrays import Floats, Ints
from .graph import Graph
from .meter import Meter
from .rational import Vector, plus_share, solve_equations

MAX_DIGITS = 4_000  # Python declines to print much longer numbers
_TOO_LONG = 10**MAX_DIGITS
_STEPS_BETWEEN_CHECKS = 16


class Proof:
    """`graph` holds fractions, and `rounded` the values that floating point found for the `plan`."""

    def __init__(self, graph: Graph, plan: Ints, rounded: Floats, positions: Sequence[Hashable], meter: Meter) -> None:
        self._mover, self._first, self._target, self._chance, self._payoff = (array.tolist() for array in graph)
        self._rounded = rounded
        self._positions = positions
        self._meter = meter
        self._steps = 0
        self.plan: list[int] = plan.tolist()
        self.values: list[Vector] = []

    def run(self, cycles: Ints) -> None:
        """Fill in `values`, and correct `plan` where it must be."""
        cycle_from = dict(cycles.tolist())
        while (node := len(self.values)) < len(self.plan):
            if node in cycle_from:
                self._solve_cycle(range(node, cycle_from[node]))
            else:
                self._switch(node)
                self.values.append(self._backed_up(node, below=node))
                self._count(self.values[node])
            self._meter.held += sum(map(_bytes_in, self.values[node:]))
        for values, rounded in zip(self.values, self._rounded.tolist(), strict=True):
            for player, value in enumerate(rounded):
                if isinstance(values[player], float) and not math.isfinite(value):
                    values[player] = value  # where gains and losses are both endless, their rates give the sign

    def _solve_cycle(self, part: range) -> None:
        """Policy iteration, as in cycles.py. Nearly always the first plan is the last."""
        tried = set()
        while (plan := tuple(self.plan[part.start : part.stop])) not in tried:
            tried.add(plan)
            self.values[part.start :] = self._evaluate_plan(part)
            last_player_first = reversed(range(len(self._payoff[0])))
            if not any(self._improve_plan(part, player) for player in last_player_first):
                return
        raise self._unproved(part.start)

    def _evaluate_plan(self, part: range) -> list[Vector]:
        rows: list[dict[int, Fraction]] = [defaultdict(Fraction) for _ in part]
        for node, row in zip(part, rows, strict=True):
            for edge in self._followed(node):
                if self._target[edge] in part:
                    row[self._target[edge] - part.start] += self._chance[edge]
        constants = [self._backed_up(node, below=part.start) for node in part]
        return solve_equations(rows, constants, lambda unknown: self._endless(part[unknown]), self._count)

    def _backed_up(self, node: int, below: int) -> Vector:
        """A node's payoff, and what its edges bring from the nodes `below`, which are solved."""
        total: Vector = self._payoff[node]
        for edge in self._followed(node):
            if self._target[edge] < below:
                total = plus_share(total, self._chance[edge], self.values[self._target[edge]])
        return list(total)

    def _endless(self, node: int) -> Vector:
        """A loop that is never left is worth 0 to a player whom it never pays, and has no total for any other."""
        loop = {node}
        waiting = [node]
        while waiting:
            fresh = {self._target[edge] for edge in self._followed(waiting.pop())} - loop
            loop |= fresh
            waiting += fresh
        values: Vector = []
        for player, rounded in enumerate(self._rounded[node].tolist()):
            is_paid = any(self._payoff[member][player] for member in loop)
            if is_paid and math.isfinite(rounded):
                raise self._unproved(node)
            values.append(rounded if is_paid else Fraction(0))
        return values

    def _improve_plan(self, part: range, player: int) -> bool:
        switched = [node for node in part if self._mover[node] == player and self._switch(node)]
        return bool(switched) or self._stall(part, player)

    def _switch(self, node: int) -> bool:
        """Take the first of the best moves, if that is strictly better than the plan's."""
        player = self._mover[node]
        planned = self.plan[node]
        if player >= 0:
            for edge in self._edges(node):
                if self.values[self._target[edge]][player] > self.values[self._target[self.plan[node]]][player]:
                    self.plan[node] = edge
        return self.plan[node] != planned

    def _stall(self, part: range, player: int) -> bool:
        """Where the player stands to lose, but can go round for ever at no cost, switch to doing that."""
        losing = {node for node in part if self.values[node][player] < 0 and not self._payoff[node][player]}
        sources = defaultdict(list)
        for node in losing:
            for edge in self._edges(node):
                sources[self._target[edge]].append(node)

        def can_stay(node: int) -> bool:
            if self._mover[node] == player:
                return any(self._target[edge] in losing for edge in self._edges(node))
            return all(self._target[edge] in losing for edge in self._followed(node))

        doubtful = list(losing)
        while doubtful:
            if (node := doubtful.pop()) in losing and not can_stay(node):
                losing.remove(node)
                doubtful += sources[node]
        for node in losing:
            if self._mover[node] == player:
                self.plan[node] = next(edge for edge in self._edges(node) if self._target[edge] in losing)
        return bool(losing)

    def _edges(self, node: int) -> range:
        return range(self._first[node], self._first[node + 1])

    def _followed(self, node: int) -> Sequence[int]:
        if self._mover[node] >= 0:
            return [self.plan[node]]
        return self._edges(node)

    def _count(self, values: Vector) -> None:
        """Hold one step of the work to the limit on digits, and to the budget."""
        fractions = [value for value in values if isinstance(value, Fraction)]
        if any(max(value.denominator, abs(value.numerator)) >= _TOO_LONG for value in fractions):
            raise TooLarge(f"This game's exact values are fractions of more than {MAX_DIGITS:,} digits.")
        self._steps += 1
        if self._steps % _STEPS_BETWEEN_CHECKS == 0:
            self._meter.check("It is too large to solve in fractions.")

    def _unproved(self, node: int) -> NotConverged:
        return NotConverged(
            f"The plan for the cycle around position {quoted(self._positions[node])} could not be proved in fractions: "
            "it rests on differences that are too small for floating point."
        )


def _bytes_in(values: Vector) -> int:
    return sum(120 + value.denominator.bit_length() // 4 for value in values if isinstance(value, Fraction))
