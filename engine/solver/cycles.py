"""Policy iteration on one cyclic part: find what a plan is worth, switch to better moves, and repeat.

With P holding the chances of each step under the plan, the values solve the linear equations

    V = payoffs + P V

`evaluate_plan` solves those, and `improve_plan` switches moves.
A plan that nobody can improve is an equilibrium, so the last round is also the check of the answer.
"""

import numpy as np

from ..numerics.arrays import Floats, Ints
from ..runtime.jit import inner, kernel
from .elimination import FINE, Factors, eliminate, substitute
from .graph import Graph, wide
from .worth import (
    ALL_TERMS,
    EVERYONE,
    RATE,
    TOTAL,
    USUAL_TERMS,
    back_up,
    compare,
    own_share,
    plan_stop,
)

ROUNDS_TOGETHER = 6


@kernel
def evaluate_plan(graph: Graph, worth: Floats, plan: Ints, start: int, stop: int, room: int) -> int:
    """Fill in the part's exact worth under the plan. Return the number of terms, or elimination's negative failure."""
    status, factors = eliminate(graph, plan, start, stop, room)
    if status != FINE:
        return status
    for term in range(ALL_TERMS):
        if term == USUAL_TERMS and not _ties_can_circle(graph, worth, plan, start, stop):
            return USUAL_TERMS
        _solve_term(graph, worth, plan, start, stop, factors, term)
    return ALL_TERMS


@kernel
def improve_plan(graph: Graph, worth: Floats, plan: Ints, start: int, stop: int, terms: int, rounds: int) -> bool:
    """Switch to better moves, if there are any, after so many `rounds`.

    At first everyone switches together, which is quickest but can cycle. Later, player 0 waits until the others have
    their best replies (Hoffman and Karp's rule). Between opposed players that always ends, provided that the reply
    looks one term further ahead.
    """
    if rounds >= ROUNDS_TOGETHER:
        for player in range(graph.payoff.shape[1] - 1, 0, -1):
            if back_up(graph, worth, plan, start, stop, terms, player):
                return True
    return back_up(graph, worth, plan, start, stop, min(terms, ALL_TERMS - 1), EVERYONE)


@inner
def _solve_term(graph: Graph, worth: Floats, plan: Ints, start: int, stop: int, factors: Factors, term: int) -> None:
    """Solve x = own share + P x. In a loop that is never left, that fixes x only up to a constant.

    There, RATE is the mean payoff of a step, and each later term averages 0.
    """
    mover, first, target, chance, payoff = graph
    size = stop - start
    players = payoff.shape[1]
    values = worth[term, start:stop]
    at_closed = np.zeros((size, 2 * players))
    has_closed = False
    for node in range(size):
        has_closed |= factors.onward[node] == 0
    attempts = 2 if has_closed else 1  # the second starts each closed loop from its mean, which the first finds
    for attempt in range(attempts):
        if attempt == 1:
            if term == RATE:
                for node in range(size):
                    for player in range(players):
                        paid = payoff[start + node, player]
                        values[node, player], values[node, players + player] = paid, abs(paid)
            at_closed = _loop_means(factors, values)
            if term >= TOTAL:
                for node in range(size):
                    for player in range(players):
                        at_closed[node, player] = -at_closed[node, player]
        for node in range(start, stop):
            for player in range(players):
                value, magnitude = own_share(worth, payoff, term, node, player)
                for edge in range(plan[node], plan_stop(mover, first, plan, node)):
                    if target[edge] < start:
                        value += chance[edge] * worth[term, target[edge], player]
                        magnitude += chance[edge] * worth[term, target[edge], players + player]
                values[node - start, player], values[node - start, players + player] = value, magnitude
        substitute(factors, values, at_closed)


@inner
def _loop_means(factors: Factors, values: Floats) -> Floats:
    """For each closed node, the mean of `values` over the steps of its loop. This overwrites `values`."""
    size, columns = values.shape
    means = np.zeros((size, columns))
    steps = np.zeros((size, 1))
    trip = np.zeros((size, 1))
    for node in range(size):
        steps[node, 0] = 1.0
    substitute(factors, steps, trip)
    substitute(factors, values, means)
    for node in range(size):
        if factors.onward[node] == 0:
            for column in range(columns):
                means[node, column] /= trip[node, 0]
    return means


@inner
def _ties_can_circle(graph: Graph, worth: Floats, plan: Ints, start: int, stop: int) -> bool:
    """Whether there are ties, and moves as good as the plan's could keep play in the part for ever.

    Strike out each node that cannot help leaving: chance with any outcome struck out, a choice with all its ties.
    """
    mover, first, target = graph.mover, graph.first, graph.target
    size = stop - start
    base = first[start]
    lives = np.empty(size, np.int64)  # how many of a node's successors must be struck out before it is
    struck = np.empty(size, np.int64)
    last_entry = np.empty(size, np.int64)  # who leads to each node, as a linked list through the next two arrays
    entry_before = np.empty(first[stop] - base, np.int64)
    entry_source = np.empty(first[stop] - base, np.int64)
    for node in range(size):
        last_entry[node] = -1
    count = 0
    has_ties = False
    for node in range(start, stop):
        inside = outside = 0
        for edge in range(first[node], first[node + 1]):
            if mover[node] >= 0 and edge != plan[node]:
                if compare(worth, USUAL_TERMS, wide(mover[node]), target[edge], target[plan[node]]) != 0:
                    continue
                has_ties = True
            if target[edge] < start:
                outside += 1
            else:
                inside += 1
                entry_before[edge - base] = last_entry[target[edge] - start]
                entry_source[edge - base] = node - start
                last_entry[target[edge] - start] = edge - base
        if mover[node] >= 0:
            lives[node - start] = inside
        elif outside > 0:
            lives[node - start] = 0
        else:
            lives[node - start] = 1
        if lives[node - start] == 0:
            struck[count] = node - start
            count += 1
    done = 0
    while has_ties and done < count:
        entry = last_entry[struck[done]]
        while entry >= 0:
            lives[entry_source[entry]] -= 1
            if lives[entry_source[entry]] == 0:
                struck[count] = entry_source[entry]
                count += 1
            entry = entry_before[entry]
        done += 1
    return has_ties and count < size
