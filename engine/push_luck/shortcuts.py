"""Make a turn's graph smaller and simpler, without changing the value of any node that is left."""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Bools, Floats, Ints
from .graph import BUST, ENTRY, WIPE, Edges, Graph, parts_of

_LONGEST_WAY_ROUND = 100  # a longer loop is left to knots.py


class Skips(NamedTuple):
    """From each node, the turn `lands` on the next node that has a choice of edges, and `gathers` points on the way."""

    lands: Ints
    gathers: Ints


def skips_of(graph: Graph) -> Skips:
    has_one_edge = np.diff(graph.first) == 1
    has_one_edge[ENTRY] = False
    edge = graph.first[:-1][has_one_edge]
    lands = np.arange(len(has_one_edge))
    lands[has_one_edge] = graph.edges.target[edge]
    gathers = np.zeros(len(lands), np.int64)
    gathers[has_one_edge] = graph.edges.points[edge]
    while has_one_edge[lands].any():  # each round doubles the length of a skip
        gathers = gathers + gathers[lands]
        lands = lands[lands]
    return Skips(lands, gathers)


def shortened(edges: Edges, skips: Skips, is_choice: Bools) -> Edges:
    """The edges between the nodes that are not skipped. Outcomes of one Chance that come to the same are merged."""
    edges = edges.only(skips.lands[edges.source] == edges.source)
    target = skips.lands[edges.target]
    is_lost = (target == BUST) | (target == WIPE)
    points = np.where(is_lost, 0, edges.points + skips.gathers[edges.target])
    move = np.where(is_choice[edges.source], edges.origin, 0)

    keys = np.stack([points, target, move, edges.source])
    order = np.lexsort(keys)
    is_new = np.append(True, np.diff(keys[:, order]).any(axis=0))
    merged = edges._replace(target=target, points=points).only(order[is_new])
    return merged._replace(chance=np.add.reduceat(edges.chance[order], np.flatnonzero(is_new)))


def with_loops_cut(edges: Edges, is_choice: Bools) -> tuple[Edges, Bools]:
    """Solve each loop that adds no points and has at most one Choice, such as three footprints in Zombie Dice.

    Call that Choice, or else any one node, the loop's head. To come back to the head with the same total is to face
    the same position again, so what the player did there once is still best. The head may therefore go on *given that
    the turn does not come back*. Each other node X of the loop gets a copy X' with those conditional chances, and

        X = leaves * X' + (1 - leaves) * head

    where `leaves` is the chance of not coming back. The head leads to the copies, so the loop is gone.
    """
    nodes = len(is_choice)
    head = _heads(edges, is_choice)
    in_loop = head >= 0
    stays = in_loop[edges.source] & (edges.points == 0) & (head[edges.source] == head[edges.target])
    copied = np.flatnonzero(in_loop & (head != np.arange(nodes)))
    copy_of = np.arange(nodes)
    copy_of[copied] = nodes + np.arange(len(copied))

    leaves = _chances_of_leaving(edges, stays, copied, nodes)
    weight = edges.chance * np.where(stays, leaves[edges.target], 1)
    is_conditional = in_loop[edges.source] & ~is_choice[edges.source]
    totals = np.bincount(edges.source, weight, nodes)
    chance = np.divide(weight, totals[edges.source], out=edges.chance.copy(), where=is_conditional & (weight > 0))
    target = np.where(stays, copy_of[edges.target], edges.target)
    conditional = edges._replace(source=copy_of[edges.source], target=target, chance=chance).only(weight > 0)

    nothing = np.zeros(len(copied), np.int64)
    to_copies = Edges(copied, copy_of[copied], leaves[copied], nothing, nothing)
    to_heads = Edges(copied, head[copied], np.maximum(1 - leaves[copied], 0), nothing, nothing)
    joined = conditional.plus(to_copies).plus(to_heads)
    return joined.only(joined.chance > 0), np.append(is_choice, np.zeros(len(copied), bool))


def _heads(edges: Edges, is_choice: Bools) -> Ints:
    """For each node of a loop that can be cut, the loop's head. For any other node, -1."""
    nodes = len(is_choice)
    free = edges.only(edges.points == 0)
    parts = parts_of(nodes, free.source, free.target)
    heads = parts.order[parts.first[1:] - 1]
    heads[parts.part_of[is_choice]] = np.flatnonzero(is_choice)
    can_be_cut = parts.is_loop & (np.diff(parts.first) <= _LONGEST_WAY_ROUND)
    can_be_cut &= np.bincount(parts.part_of, is_choice) <= 1

    # Every way round must pass the head.
    is_inside = parts.part_of[free.source] == parts.part_of[free.target]
    rest = free.only(is_inside & (free.target != heads[parts.part_of[free.target]]))
    inner = parts_of(nodes, rest.source, rest.target)
    can_be_cut[parts.part_of[inner.is_loop[inner.part_of]]] = False
    return np.asarray(np.where(can_be_cut, heads, -1)[parts.part_of])


def _chances_of_leaving(edges: Edges, stays: Bools, copied: Ints, nodes: int) -> Floats:
    """It is 0 at a head. The other nodes of a loop have no cycle among them, so each round makes one more exact."""
    is_copied = np.isin(edges.source, copied)
    edges = edges.only(is_copied)
    stays = stays[is_copied]
    leaves: Floats = np.zeros(nodes)
    while True:
        earlier = leaves
        by_edge = edges.chance * np.where(stays, earlier[edges.target], 1)
        leaves = np.bincount(edges.source, by_edge, nodes).astype(float)
        if np.array_equal(leaves, earlier):
            return leaves
