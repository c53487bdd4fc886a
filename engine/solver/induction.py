"""Backward induction over a graph with cycles. With V(s) the vector of the players' values at position s,

    V(s) = payoffs(s) + the sum of chance * V(next), over the edges that play follows from s

At a choice, play follows only the move that is best for the mover. A *plan* holds that move for every choice.

Explore the game, split it into strongly connected *parts*, and number the nodes so that each part comes after all
that it leads to. Then one pass solves it: a node outside any cycle is backed up once, and a cyclic part is solved
by policy iteration, which takes two steps in turn: evaluate the plan, and improve it.
"""

from collections.abc import Hashable

import numpy as np

from ..budget import Budget, Progress
from ..errors import InvalidInput, quoted
from ..numerics.arrays import Floats, Ints
from ..numerics.ties import TIE
from ..runtime.jit import inner, kernel
from .cycles import evaluate_plan, improve_plan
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

# A part that needs more than any of these three is a hard one, and goes to hard_parts.py.
_QUICK_EDGES = 20_000
_QUICK_ROUNDS = 20
_QUICK_ROOM = 8  # links that elimination may store, for each edge

_NOISE = 1e-14  # a total this small beside the gains and losses in it is what rounding left of 0
_BATCH = 50_000  # nodes between checks of the budget


def solve_game(game: Game, exact: bool, max_positions: int, budget: Budget, progress: Progress | None) -> Solution:
    """The work behind `game.solve`."""
    meter = Meter(budget, progress)

    # 1. Explore the game, and write it down as arrays.
    explorer = Explorer(game, max_positions, exact)
    graph = explorer.run(meter)
    fractions = explorer.in_fractions(graph) if exact else None
    numbers, moves = explorer.numbers, explorer.moves
    del explorer  # its buffers are as large as the graph

    # 2. Number the nodes in the order of solving. `order` lists their old numbers, and `rank` their new ones.
    order, cycles = find_parts(graph.first, graph.target)
    cycles = cycles.astype(np.int64)
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order))
    first_move = _first_moves(graph)[order]
    graph = graph.reordered(order, rank)
    positions = [numbers.positions[number] for number in order.tolist()]

    # 3. Work back from the ends.
    worth, plan = _solve_graph(graph, cycles, positions, meter)
    values, sizes = _values(worth, positions)
    rounding = TIE * sizes

    # 4. For an exact answer, solve that plan again in fractions, and prove it.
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


def _first_moves(graph: Graph) -> Ints:
    """Where each node's moves start, in the explorer's list of the names of all moves. Only a choice has any."""
    counts = np.where(graph.mover >= 0, np.diff(graph.first), 0)
    return np.asarray(np.cumsum(counts) - counts)


def _solve_graph(graph: Graph, cycles: Ints, positions: list[Hashable], meter: Meter) -> tuple[Floats, Ints]:
    """Every node's worth (see worth.py) and the plan. `cycles` has the start and stop of each cyclic part."""
    nodes, players = graph.payoff.shape
    plan = graph.first[:-1].copy()  # everyone's first move
    if len(cycles) == 0:  # this spares compiling all the rest
        worth = np.zeros((USUAL_TERMS, nodes, 2 * players))
        back_up(graph, worth, plan, 0, nodes, USUAL_TERMS, AFRESH)
        return worth, plan

    worth = np.zeros((ALL_TERMS, nodes, 2 * players))
    done_exploring = meter.done
    solved = 0  # nodes
    part = 0  # the next cyclic part
    while solved < nodes:
        goal = min(solved + _BATCH, nodes)
        solved, part = meter.run(_solve_some, graph, worth, plan, cycles, solved, part, goal)
        if solved < goal:  # it has come to a hard part
            start, stop = cycles[part].tolist()
            HardPart(graph, worth, plan, (start, stop), quoted(positions[stop - 1]), meter).solve()
            worth[USUAL_TERMS:, start:stop] = 0
            solved = stop
            part += 1
        meter.done = done_exploring + (0.99 - done_exploring) * solved / nodes
        meter.check(f"Solving stopped at position {quoted(positions[solved - 1])}.")
    return worth, plan


@kernel
def _solve_some(
    graph: Graph, worth: Floats, plan: Ints, cycles: Ints, solved: int, part: int, goal: int
) -> tuple[int, int]:
    """Solve nodes up to `goal`, or up to a hard part. Return how far that got, in nodes and in cyclic parts."""
    while solved < goal:
        start = stop = goal
        if part < len(cycles):
            start, stop = cycles[part, 0], cycles[part, 1]
        # Back up the nodes before the next cyclic part. Going on through the part gives it a first plan.
        back_up(graph, worth, plan, solved, stop, USUAL_TERMS, AFRESH)
        if start >= goal or not _iterate_plans(graph, worth, plan, start, stop):
            return start, part
        for term in range(USUAL_TERMS, ALL_TERMS):  # these matter only within a part
            for node in range(start, stop):
                for column in range(worth.shape[2]):
                    worth[term, node, column] = 0.0
        solved = stop
        part += 1
    return solved, part


@inner
def _iterate_plans(graph: Graph, worth: Floats, plan: Ints, start: int, stop: int) -> bool:
    """Policy iteration on one cyclic part. Return whether that settled it, or it is a hard one."""
    edges = graph.first[stop] - graph.first[start]
    if edges > _QUICK_EDGES:
        return False
    room = _QUICK_ROOM * edges
    rounds = wide(0)
    while True:
        terms = evaluate_plan(graph, worth, plan, start, stop, room)
        has_failed = terms < 0
        if has_failed or rounds == _QUICK_ROUNDS:
            return False
        has_changed = improve_plan(graph, worth, plan, start, stop, terms, rounds)
        if not has_changed and settle_ties(graph, worth, plan, start, stop, room):
            return True
        rounds += 1


def _values(worth: Floats, positions: list[Hashable]) -> tuple[Floats, Floats]:
    """Each total and its size. A total is infinite if it grows for ever, and NaN if endless rewards cancel out."""
    rates, churn = np.hsplit(worth[RATE], 2)
    totals, sizes = np.hsplit(worth[TOTAL], 2)
    is_finite = np.isfinite(sizes).all(axis=1)
    if not is_finite.all():
        position = quoted(positions[int(np.argmin(is_finite))])
        raise InvalidInput(f"The value of position {position} is too large for floating point. Scale the payoffs down.")
    values = np.where(abs(totals) > _NOISE * sizes, totals, 0.0)
    endless = churn > 0
    grows = abs(rates[endless]) > TIE * churn[endless]
    values[endless] = np.where(grows, np.copysign(np.inf, rates[endless]), np.nan)
    return values, sizes
