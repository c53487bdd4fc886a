"""Split a graph into strongly connected parts: the largest sets in which every node can reach every other."""

import numpy as np

from ..numerics.arrays import Ints
from ..runtime.jit import kernel

_UNSEEN, _PLACED = -1, 2**31 - 1


@kernel
def find_parts(first: Ints, target: Ints) -> tuple[Ints, Ints]:
    """The nodes in solving order, and the (start, stop) in that order of each part that has a cycle.

    This is Tarjan's depth-first search, with its own stack in place of recursion. A part comes after every part
    that it can reach. Inside a part, a node comes after its successors, except where an edge closes a cycle.
    """
    nodes = len(first) - 1
    seen_at = np.empty(nodes, np.int32)  # how many nodes the search had seen before this one
    lowest = np.empty(nodes, np.int32)  # the earliest `seen_at` that it can reach, among nodes not yet in a part
    path = np.empty(nodes, np.int32)  # from the start down to the node at hand
    next_edge = np.empty(nodes, np.int64)
    finished = np.empty(nodes, np.int32)  # the nodes that have been searched, and are waiting for their part
    order = np.empty(nodes, np.int32)
    cycles = np.empty((nodes, 2), np.int32)
    for node in range(nodes):
        seen_at[node] = _UNSEEN
        next_edge[node] = first[node]
    path[0] = seen_at[0] = lowest[0] = 0
    seen = 1
    depth = waiting = placed = cyclic = 0  # how far `path`, `finished`, `order` and `cycles` are filled
    while depth >= 0:
        node = path[depth]
        if next_edge[node] < first[node + 1]:
            following = target[next_edge[node]]
            if seen_at[following] == _UNSEEN:
                depth += 1
                path[depth] = following
                seen_at[following] = lowest[following] = seen
                seen += 1
            else:
                lowest[node] = min(lowest[node], lowest[following])
                next_edge[node] += 1
            continue
        depth -= 1
        finished[waiting] = node
        waiting += 1
        if lowest[node] < seen_at[node]:
            continue
        size = 1  # the node is the way into a part, made of the finished nodes that were seen after it
        while size < waiting and seen_at[finished[waiting - size - 1]] > seen_at[node]:
            size += 1
        waiting -= size
        for member in range(size):
            order[placed + member] = finished[waiting + member]
            lowest[finished[waiting + member]] = _PLACED
        has_cycle = size > 1
        for edge in range(first[node], first[node + 1]):
            has_cycle |= target[edge] == node
        if has_cycle:
            cycles[cyclic, 0], cycles[cyclic, 1] = placed, placed + size
            cyclic += 1
        placed += size
    return order, cycles[:cyclic]
