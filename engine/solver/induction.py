"""Backward induction over a graph with cycles. With V(s) the vector of the players' values at position s,

    V(s) = payoffs(s) + the sum of chance * V(next), over the edges that play follows from s

At a choice, play follows only the move that is best for the mover. A *plan* holds that move for every choice.

Explore the game, split it into strongly connected *parts*, and number the nodes so that each part comes after all
that it leads to. Then one pass solves it: a node outside any cycle is backed up once, and a cyclic part is solved
by policy iteration.
"""

from collections.abc import Hashable

import numpy as np

from ..budget import Budget, Progress
from ..errors import InvalidInput, quoted
from ..numerics.arrays import Floats, Ints
from ..numerics.ties import TIE
from ..runtime.jit import kernel
from .cycles import evaluate, improve
from .elimination import OUT_OF_ROOM
from .explore import Explorer
from .graph import Graph, wide
from .hard_parts import HardPart
from .meter import Meter
from .nodes import Game
from .parts import find_parts
from .proof import Proof
from .solution import Solution
from .tied_moves import settle_ties
from .worth import AFRESH, ALL_TERMS, RATE, TOTAL, USUAL_TERMS, back_up

_QUICK_EDGES, _QUICK_ROUNDS, _QUICK_ROOM = 20_000, 20, 8  # a part that needs more than these is a hard one
_NOISE = 1e-14  # a total this small beside the gains and losses in it is what rounding left of 0
_BATCH = 50_000  # nodes between checks of the budget


def solve_game(game: Game, exact: bool, max_positions: int, budget: Budget, progress: Progress | None) -> Solution:
    """The work behind `game.solve`."""
    meter = Meter(budget, progress)
    explorer = Explorer(game, max_positions, exact)
    graph = explorer.run(meter)
    fractions = explorer.in_fractions(graph) if exact else None
    numbers, moves = explorer.numbers, explorer.moves
    del explorer

    order, cycles = find_parts(graph.first, graph.target)
    cycles = cycles.astype(np.int64)
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order))
    move_counts = np.diff(graph.first) * (graph.mover >= 0)
    first_move = (np.cumsum(move_counts) - move_counts)[order]
    graph = graph.reordered(order, rank)
    positions = [numbers.positions[number] for number in order.tolist()]

    worth, plan = _solve_graph(graph, cycles, positions, meter)
    values, sizes = _values(worth, positions)
    rounding = TIE * sizes
    if fractions:
        proof = Proof(fractions.reordered(order, rank), plan, values, positions, meter)
        proof.run(cycles)
        plan[:] = proof.plan
        values = np.array(proof.values, object)
        rounding[:] = 0
    solution = Solution(positions, dict(numbers), rank, graph, cycles, moves, first_move, plan, values, rounding)
    solution.value(positions[-1])  # This is the start. Asking for its value refuses a game that is unbounded.
    if progress:
        progress(1.0)
    return solution


def _solve_graph(graph: Graph, cycles: Ints, positions: list[Hashable], meter: Meter) -> tuple[Floats, Ints]:
    """Every node's worth (see worth.py) and the plan. `cycles` has the start and stop of each cyclic part."""
    nodes, players = graph.payoff.shape
    worth = np.zeros((ALL_TERMS if len(cycles) else USUAL_TERMS, nodes, 2 * players))
    plan = graph.first[:-1].copy()
    if not len(cycles):  # this spares compiling all the rest
        back_up(graph, worth, plan, 0, nodes, USUAL_TERMS, AFRESH)
        return worth, plan
    solved, part, explored = 0, 0, meter.done
    while solved < nodes:
        goal = min(solved + _BATCH, nodes)
        solved, part = meter.run(_solve_some, graph, worth, plan, cycles, solved, part, goal)
        if solved < goal:
            start, solved = cycles[part].tolist()
            HardPart(graph, worth, plan, (start, solved), quoted(positions[solved - 1]), meter).solve()
            worth[USUAL_TERMS:, start:solved] = 0
            part += 1
        meter.done = explored + (0.99 - explored) * solved / nodes
        meter.check(f"Solving stopped at position {quoted(positions[solved - 1])}.")
    return worth, plan


@kernel
def _solve_some(
    graph: Graph, worth: Floats, plan: Ints, cycles: Ints, solved: int, part: int, goal: int
) -> tuple[int, int]:
    """Solve nodes up to `goal`, or up to a hard part. Return how far that got, in nodes and in cyclic parts."""
    while solved < goal:
        start, stop = (cycles[part, 0], cycles[part, 1]) if part < len(cycles) else (goal, goal)
        # Back up the nodes before the next cyclic part. Going on through the part gives it a first plan.
        back_up(graph, worth, plan, solved, stop, USUAL_TERMS, AFRESH)
        if start >= goal:
            return start, part
        edges = graph.first[stop] - graph.first[start]
        rounds, room = wide(0), _QUICK_ROOM * edges
        while True:
            terms = evaluate(graph, worth, plan, start, stop, room) if edges <= _QUICK_EDGES else OUT_OF_ROOM
            if terms < 0 or rounds == _QUICK_ROUNDS:
                return start, part
            is_stable = not improve(graph, worth, plan, start, stop, terms, rounds)
            if is_stable and settle_ties(graph, worth, plan, start, stop, room):
                break
            rounds += 1
        for term in range(USUAL_TERMS, ALL_TERMS):
            for node in range(start, stop):
                for column in range(worth.shape[2]):
                    worth[term, node, column] = 0.0
        solved, part = stop, part + 1
    return solved, part


def _values(worth: Floats, positions: list[Hashable]) -> tuple[Floats, Floats]:
    """Each total and its size. A total is infinite if it grows for ever, and NaN if endless rewards cancel out."""
    rates, churn = np.hsplit(worth[RATE], 2)
    totals, sizes = np.hsplit(worth[TOTAL], 2)
    if not (is_finite := np.isfinite(sizes).all(axis=1)).all():
        position = quoted(positions[int(np.argmin(is_finite))])
        raise InvalidInput(f"The value of position {position} is too large for floating point. Scale the payoffs down.")
    values = np.where(abs(totals) > _NOISE * sizes, totals, 0.0)
    endless = churn > 0
    grows = abs(rates[endless]) > TIE * churn[endless]
    values[endless] = np.where(grows, np.copysign(np.inf, rates[endless]), np.nan)
    return values, sizes
