"""How often play comes to each position. With N(s) the expected visits to s, and P the chances under a fixed plan,

    N(s) = (1 if s is the start, else 0) + the sum of N(r) * P(r, s), over the positions r that lead to s

These are the equations for values with every arrow reversed, so the same elimination solves them.
"""

import numpy as np

from ..errors import NotConverged
from ..numerics.arrays import Floats, Ints
from ..runtime.jit import kernel
from .elimination import BYTES_PER_LINK, FINE, UNDERFLOW, eliminate
from .graph import TERMINAL, Graph
from .meter import Meter

_NODE_BYTES = 140


def count_visits(graph: Graph, plan: Ints, meter: Meter) -> Floats:
    """N for each node. It is infinite in a loop that play may enter and never leave."""
    visits = np.zeros(len(plan))
    visits[-1] = 1  # the start is the last node to be solved
    room = 3 * len(graph.target) + 1
    while True:
        memory = room * BYTES_PER_LINK + len(plan) * _NODE_BYTES
        meter.check("It is too large to count the visits to its positions.", memory=memory)
        status = meter.run(_spread, graph, plan, visits, 0, room)
        if status == FINE:
            return visits
        if status == UNDERFLOW:
            raise NotConverged("Visits cannot be counted: the chance of leaving one loop is below 1e-290.")
        room *= 2


@kernel
def _spread(graph: Graph, plan: Ints, visits: Floats, start: int, room: int) -> int:
    """Turn first arrivals into all visits, in place. Return elimination's status."""
    status, factors = eliminate(graph, plan, start, len(plan), room)
    if status != FINE:
        return status
    # Whoever arrives at a node that was taken out is passed on to the nodes that were still there.
    for node in factors.order:
        for link in range(factors.row_start[node], factors.row_start[node] + factors.row_length[node]):
            visits[factors.row_target[link]] += factors.row_share[link] * visits[node]
    # Put the nodes back, last first. Each arrival stays for 1 / (the chance of moving on) visits.
    for turn in range(len(plan) - 1, -1, -1):
        node = factors.order[turn]
        entry = factors.last_entry[node]
        while entry >= 0:
            if factors.entry_chance[entry] > 0:
                visits[node] += factors.entry_chance[entry] * visits[factors.entry_source[entry]]
            entry = factors.entry_before[entry]
        if visits[node] > 0 and graph.mover[node] != TERMINAL:
            visits[node] /= factors.onward[node]
    return FINE
