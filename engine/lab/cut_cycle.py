"""Solve one cycle as it is done on a blackboard, keeping every step so that it can be shown.

Choose an *anchor* that every loop passes through, and let the arrows into it lead to a copy. What is left, the
anchor's *component*, has no loops. If the copy is worth x, backing the component up gives the anchor a value f(x), and
the true value solves f(x) = x. While the best moves stay the same, f is a line,

    f(x) = base + slope * x,    where the slope is the chance of coming back to the copy

so Newton's step from one guess is the next, base / (1 - slope). Where a best move changes, f has a kink. With a
discount, each way of coming back counts for less in the slope.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from ..game import Choice
from .table_game import Arrow, Later, Paid, TableGame, Values, with_targets

MAX_POSITIONS, MAX_ROUNDS, MAX_PIECES = 200, 6, 30
_HAIR = Fraction(1, 10**30)  # just past a kink, where the moves that tie there have parted


class Round(NamedTuple):
    """The component backed up from one `guess`. `slopes` holds each position's chance of reaching the copy."""

    guess: Values
    values: dict[str, Values]
    moves: dict[str, str]
    slopes: dict[str, Fraction]
    result: Values
    slope: Fraction

    @property
    def base(self) -> Values:
        return tuple(value - self.slope * guessed for value, guessed in zip(self.result, self.guess, strict=True))

    @property
    def next_guess(self) -> Values:
        return tuple(base / (1 - self.slope) for base in self.base)


class Piece(NamedTuple):
    """From x = `low` to `high`, the same `moves` are best, and the first player's f(x) is `base + slope * x`."""

    low: Fraction
    high: Fraction
    base: Fraction
    slope: Fraction
    moves: dict[str, str]


@dataclass(frozen=True)
class Cut:
    """The `component` lists its positions in the order of backing up, the anchor last. `exits` are solved already.

    `preferred` breaks ties between moves. If one number decides the game, the players' values add up to `total`.
    """

    component: TableGame
    copy: str
    exits: Mapping[str, Values]
    preferred: Mapping[str, str]
    total: Fraction | None

    @property
    def anchor(self) -> str:
        return list(self.component.nodes)[-1]

    def guess(self, x: Fraction) -> Values:
        """The copy's values, if it is worth x to the first player."""
        players = self.component.players
        if players == 2 and self.total is not None:
            return x, self.total - x
        return (x,) * players

    def back_up(self, guess: Values) -> Round:
        values = {**self.exits, self.copy: guess}
        slopes = dict.fromkeys(self.exits, Fraction(0)) | {self.copy: Fraction(1)}
        moves = {}
        for position, node in self.component.nodes.items():
            arrows = self.component.arrows(position)
            if isinstance(node, Choice):
                best = self._best_move(position, node.player, values)
                moves[position] = best.move
                arrows = [best]
            shares = ([arrow.chance * value for value in arrow.worth(values)] for arrow in arrows)
            values[position] = tuple(map(sum, zip(*shares, strict=True)))
            slopes[position] = Fraction(sum(arrow.chance * arrow.discount * slopes[arrow.next] for arrow in arrows))
        return Round(guess, values, moves, slopes, values[self.anchor], slopes[self.anchor])

    def newton(self, guess: Values) -> list[Round]:
        """The rounds until a guess gives itself back, or none if that does not happen soon."""
        rounds = [self.back_up(guess)]
        while rounds[-1].result != rounds[-1].guess:
            if rounds[-1].slope >= 1 or len(rounds) == MAX_ROUNDS:
                return []
            rounds.append(self.back_up(rounds[-1].next_guess))
        return rounds

    def pieces(self, low: Fraction, high: Fraction) -> list[Piece]:
        """The straight pieces of f, from the left, for a game that one number decides. There are none if too many."""
        pieces: list[Piece] = []
        for _ in range(MAX_PIECES):
            here = self.back_up(self.guess(low + _HAIR))
            piece = Piece(low, min([high, *self._overtakings(here)]), here.base[0], here.slope, here.moves)
            if pieces and (pieces[-1].base, pieces[-1].slope) == (piece.base, piece.slope):
                piece = pieces.pop()._replace(high=piece.high)  # the move that changed is one that play never meets
            pieces.append(piece)
            if piece.high == high:
                return pieces
            low = piece.high
        return []

    def _best_move(self, position: str, mover: int, values: Mapping[str, Values]) -> Arrow:
        def merit(arrow: Arrow) -> tuple[Fraction, bool]:
            return arrow.worth(values)[mover], arrow.move == self.preferred[position]

        return max(self.component.arrows(position), key=merit)

    def _overtakings(self, here: Round) -> list[Fraction]:
        """Each higher x at which another move would catch up with the best one."""
        found = []
        for position, node in self.component.nodes.items():
            if isinstance(node, Choice):
                for arrow in self.component.arrows(position):
                    lead = here.values[position][0] - arrow.worth(here.values)[0]
                    closing = arrow.discount * here.slopes[arrow.next] - here.slopes[position]
                    if lead * closing > 0:
                        found.append(here.guess[0] + lead / closing)
        return found


def cut_cycle(
    table: TableGame,
    cycle: Sequence[str],
    values: Mapping[str, Values],
    best: Mapping[str, str],
    x: Fraction = Fraction(0),
) -> tuple[Cut, list[Round]] | None:
    """Cut a solved cycle at the first of its positions that will do, and find the solver's values again from a guess x.

    There is no such cut if every position is avoided by some loop, or if a value nearby has no bound.
    """
    members = set(cycle)
    successors = {position: [arrow.next for arrow in table.arrows(position)] for position in cycle}
    nearby = dict.fromkeys(after for position in cycle for after in successors[position])
    if len(cycle) > MAX_POSITIONS or not all(math.isfinite(value) for name in nearby for value in values[name]):
        return None
    order = _order_of_backing_up(successors)
    if not order:
        return None

    anchor = order[-1]
    copy = f"copy of {anchor}"
    while copy in nearby:
        copy += "'"
    to_copy = partial(_redirected, anchor, copy)
    component = replace(table, nodes={name: with_targets(table.nodes[name], to_copy) for name in order})
    exits = {name: tuple(map(Fraction, values[name])) for name in nearby if name not in members}

    truth = tuple(map(Fraction, values[anchor]))
    totals = {sum(value) for value in (truth, *exits.values())}
    is_one_number = table.players == 1 or (table.is_opposed and len(totals) == 1)
    cut = Cut(component, copy, exits, best, sum(truth, Fraction(0)) if is_one_number else None)

    # The guess may lead nowhere: to a plan that never leaves the loop, or to another equilibrium.
    for guess in (cut.guess(x), truth):
        rounds = cut.newton(guess)
        if rounds and all(_agree(rounds[-1].values[name], values[name]) for name in cycle):
            return cut, rounds
    return None


def _order_of_backing_up(successors: Mapping[str, Sequence[str]]) -> list[str]:
    """The positions, each after those that it leads to and an anchor last; or none, if no anchor cuts every loop."""
    candidates = list(successors)
    while candidates:
        anchor = candidates[0]
        inner = successors.keys() - {anchor}
        needs = {position: [after for after in afters if after in inner] for position, afters in successors.items()}
        try:
            return list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            candidates = [position for position in candidates if position in error.args[1]]
    return []


def _redirected(anchor: str, copy: str, after: Any) -> Any:
    if isinstance(after, Paid | Later):
        return replace(after, next=_redirected(anchor, copy, after.next))
    return copy if after == anchor else after


def _agree(found: Values, solved: Values) -> bool:
    return all(math.isclose(one, other, abs_tol=1e-12) for one, other in zip(found, solved, strict=True))
