"""The last step on a cyclic part, where moves that look equal for one step may not be equal when played for ever."""

import numpy as np

from ..numerics.arrays import Floats, Ints
from ..runtime.jit import inlined, inner, kernel
from .cycles import evaluate_plan, improve_plan
from .graph import Graph, wide
from .worth import AFRESH, RATE, TOTAL, USUAL_TERMS, back_up, compare

REAL_GAIN = 1e-10  # relative: two plans' totals that differ by less may differ by rounding alone
_TRIED_TIES = 3  # at each position


@kernel
def settle_ties(graph: Graph, worth: Floats, plan: Ints, start: int, stop: int, room: int) -> bool:
    """Given a plan that no single step improves, finish the part. Return False if a better plan turned up instead.

    A move that wins once in 1e15 tries, and otherwise comes back, gains too little in one step to be seen. So each
    player's tied moves are played out in full. After that the first of tied moves is taken throughout, unless that
    would cost its mover something or spoil the equilibrium.
    """
    old_plan = np.empty(stop - start, np.int64)
    old_worth = np.empty((USUAL_TERMS, stop - start, worth.shape[2]))
    _copy(worth[:, start:stop], plan[start:stop], old_worth, old_plan)
    for player in range(graph.payoff.shape[1]):
        for skip in range(_TRIED_TIES):
            if not _switch_to_ties(graph, worth, plan, start, stop, player, skip):
                break
            if evaluate_plan(graph, worth, plan, start, stop, room) > 0:
                has_gained = False
                for node in range(start, stop):
                    if plan[node] != old_plan[node - start] and _change(worth, old_worth, start, node, player) > 0:
                        has_gained = True
                    else:
                        plan[node] = old_plan[node - start]
                if has_gained:
                    return False
            _copy(old_worth, old_plan, worth[:, start:stop], plan[start:stop])

    if back_up(graph, worth, plan, start, stop, USUAL_TERMS, AFRESH):
        terms = evaluate_plan(graph, worth, plan, start, stop, room)
        is_spoilt = terms < 0
        for node in range(start, stop):
            is_spoilt |= graph.mover[node] >= 0 and _change(worth, old_worth, start, node, wide(graph.mover[node])) < 0
        if is_spoilt or improve_plan(graph, worth, plan, start, stop, terms, wide(0)):
            _copy(old_worth, old_plan, worth[:, start:stop], plan[start:stop])
    return True


@inner
def _switch_to_ties(graph: Graph, worth: Floats, plan: Ints, start: int, stop: int, player: int, skip: int) -> bool:
    """Wherever the player has one, take another tied move that stays in the part, after skipping so many."""
    mover, first, target = graph.mover, graph.first, graph.target
    changed = False
    for node in range(start, stop):
        if mover[node] == player:
            chosen = target[plan[node]]
            passed = 0
            for edge in range(first[node], first[node + 1]):
                is_other = target[edge] >= start and target[edge] != chosen
                if is_other and compare(worth, USUAL_TERMS, player, target[edge], chosen) == 0:
                    if passed == skip:
                        plan[node] = edge
                        changed = True
                    passed += 1
    return changed


@inlined
def _change(worth: Floats, old_worth: Floats, start: int, node: int, player: int) -> int:
    """1 if the player is really better off at the node than before, -1 if worse off, and otherwise 0."""
    size = player + worth.shape[2] // 2
    for term in range(RATE, TOTAL + 1):
        lead = worth[term, node, player] - old_worth[term, node - start, player]
        if abs(lead) > REAL_GAIN * max(worth[term, node, size], old_worth[term, node - start, size]):
            return 1 if lead > 0 else -1
    return 0


@inlined
def _copy(worth: Floats, plan: Ints, to_worth: Floats, to_plan: Ints) -> None:
    for node in range(len(plan)):
        to_plan[node] = plan[node]
        for term in range(USUAL_TERMS):
            for column in range(worth.shape[2]):
                to_worth[term, node, column] = worth[term, node, column]
