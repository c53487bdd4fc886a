"""What a position is worth when play may never end, and the backward step that finds it from its successors.

Suppose that each step shrank later payoffs by a factor of 1 + d. Then every loop would have a finite worth, and as
d falls to 0 that worth is a series (Veinott's sensitive discount optimality):

    RATE / d  +  TOTAL  +  HASTE * d  +  ...

RATE is the reward per step of endless play, and 0 unless the value is unbounded. TOTAL is the value. HASTE is higher
when gains come sooner and losses later: it tells a move that makes progress from a tied one that only goes round in
circles. Moves are compared term by term, and the terms after TOTAL are computed only where such circles exist.
They matter only within a part, and are cleared when it is done.

`worth[term, node]` has a column for each player, and then a second set that holds the same sums with every sign made
positive. Those sizes say how much of a difference could be rounding, and whether rewards go on for ever.
"""

from ..numerics.arrays import Floats, Ints
from ..numerics.ties import TIE
from ..runtime.jit import inlined, kernel
from .graph import Graph, wide

RATE, TOTAL = 0, 1
USUAL_TERMS, ALL_TERMS = wide(2), wide(4)
EVERYONE, AFRESH = wide(-1), wide(-2)


@inlined
def compare(worth: Floats, terms: int, player: int, node: int, other: int) -> int:
    """1 if the player prefers `node`, -1 if they prefer `other`, and 0 for a tie."""
    size = player + worth.shape[2] // 2
    for term in range(terms):
        lead = worth[term, node, player] - worth[term, other, player]
        if abs(lead) > TIE * max(worth[term, node, size], worth[term, other, size]):
            return 1 if lead > 0 else -1
    return 0


@inlined
def _is_restless(worth: Floats, node: int) -> bool:
    """Whether play from the node may collect rewards for ever."""
    rate = 0.0
    for column in range(worth.shape[2] // 2, worth.shape[2]):
        rate += worth[RATE, node, column]
    return rate > 0


@inlined
def plan_stop(mover: Ints, first: Ints, plan: Ints, node: int) -> int:
    """Play follows a node's edges from `plan[node]` up to this one: the chosen move, or all of chance's outcomes."""
    if mover[node] >= 0:
        return int(plan[node] + 1)
    return int(first[node + 1])


@kernel
def back_up(graph: Graph, worth: Floats, plan: Ints, start: int, stop: int, terms: int, who: int) -> bool:
    """Work out each node in turn from its successors, and say whether the plan changed.

    `who` may switch to strictly better moves: one player, or EVERYONE. With AFRESH, everyone forgets the plan and
    takes the first of their best moves, preferring one after which the rewards come to an end.
    """
    mover, first, target, chance, payoff = graph
    players = payoff.shape[1]
    changed = False
    for node in range(start, stop):
        if mover[node] >= 0 and (who < 0 or who == mover[node]):
            best = first[node] if who == AFRESH else plan[node]
            for edge in range(first[node], first[node + 1]):
                if edge != best:
                    verdict = compare(worth, terms, wide(mover[node]), target[edge], target[best])
                    if verdict == 0 and who == AFRESH and _is_restless(worth, target[best]):
                        verdict = 0 if _is_restless(worth, target[edge]) else 1
                    if verdict > 0:
                        best = edge
            changed |= best != plan[node]
            plan[node] = best
        edges = range(plan[node], plan_stop(mover, first, plan, node))
        for term in range(terms):
            for player in range(players):
                value, size = own_share(worth, payoff, term, node, player)
                for edge in edges:
                    value += chance[edge] * worth[term, target[edge], player]
                    size += chance[edge] * worth[term, target[edge], players + player]
                worth[term, node, player], worth[term, node, players + player] = value, size
    return changed


@inlined
def own_share(worth: Floats, payoff: Floats, term: int, node: int, player: int) -> tuple[float, float]:
    """What a node adds to the mean of its successors, and its size: match powers of d in (1 + d) V = payoff + P V."""
    if term == RATE:
        return 0.0, 0.0
    paid = payoff[node, player] if term == TOTAL else 0.0
    value = paid - worth[term - 1, node, player]
    size = abs(paid) + worth[term - 1, node, payoff.shape[1] + player]
    return value, size
