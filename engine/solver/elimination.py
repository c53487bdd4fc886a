"""Solve x = b + P x, where P holds the chances of moving between the nodes of one part under a fixed plan.

This is sparse Gaussian elimination, read as a game: take a node out, and send whoever would have landed on it
straight on to where it leads. The node with the fewest ways in and out goes first, which keeps the rows short.

A node's chance of moving on is the sum of its ways out, never 1 less the chance of coming back (the idea of
Grassmann, Taksar and Heyman). Nothing is subtracted, so a loop that is left once in 1e19 rounds keeps all its digits,
and a loop that is never left shows itself exactly: its last node has no way out. Such a node is called closed.
"""

from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Floats, Ints
from ..runtime.jit import inlined, inner
from .graph import Graph, wide
from .worth import plan_stop

FINE, OUT_OF_ROOM, UNDERFLOW = 0, -1, -2
BYTES_PER_LINK = 48  # with the dense matrix that may take over
_SMALLEST = 1e-290  # dividing by a smaller chance could overflow
_TRACE = 5e-324  # a product never rounds below this, so a way out is never lost
_CROWDED = 24  # once rows are this long, and an eighth full, a dense matrix is quicker
_STEPS_PER_LINK = 500  # room bounds the work too, so that the budget is consulted before a long run
_WAITING = -1.0  # in place of `onward`, for a node that has not been taken out yet
_LINKS, _ENTRIES, _STEPS = 0, 1, 2  # the places in `used`


class Factors(NamedTuple):
    """What elimination leaves behind. Nodes are counted from the start of the part."""

    order: Ints
    onward: Floats  # each node's chance of moving on, when its turn came; 0 if it is closed
    row_start: Ints  # where it then led: a run of `row_target` and `row_share`
    row_length: Ints
    row_target: Ints
    row_share: Floats
    last_entry: Ints  # who then led to it: a linked list through `entry_source` and `entry_chance`
    entry_before: Ints
    entry_source: Ints
    entry_chance: Floats


class _Work(NamedTuple):
    leaving: Floats  # each node's chance of stepping out of the part
    ways_in: Ints
    row_space: Ints
    slot: Ints  # where each target stands in the row at hand
    used: Ints  # links in rows, entries, and steps of work


@inner
def eliminate(graph: Graph, plan: Ints, start: int, stop: int, room: int) -> tuple[int, Factors]:
    """Take out every node from `start` to `stop`. `room` is the most links to store, and at least the part's edges."""
    size = stop - start
    # The arrays are rows of four blocks, because each separate allocation makes the compiler's work longer.
    counts = np.zeros((9, max(size, 3)), np.int64)
    chances = np.zeros((2, size))
    links = np.empty((3, room), np.int32)
    shares = np.empty((2, room))
    factors = Factors(
        order=counts[0, :size],
        onward=chances[0],
        row_start=counts[1],
        row_length=counts[2],
        row_target=links[0],
        row_share=shares[0],
        last_entry=counts[3],
        entry_before=links[1],
        entry_source=links[2],
        entry_chance=shares[1],
    )
    work = _Work(leaving=chances[1], ways_in=counts[4], row_space=counts[5], slot=counts[6], used=counts[7])
    order, onward, row_length = factors.order, factors.onward, factors.row_length
    ways_in = work.ways_in
    queued_at = counts[8]
    _read_rows(graph, plan, start, stop, factors, work)

    # The queue is a heap of cost * size + node. A cost that has risen is put right when it reaches the front.
    queue = [0][:0]  # This is an empty list whose type numba can tell.
    for node in range(size):
        queued_at[node] = _cost(ways_in, row_length, node)
        heappush(queue, queued_at[node] * size + node)
    turn = wide(0)
    while turn < size:
        cost, node = divmod(heappop(queue), size)
        if onward[node] != _WAITING or cost != queued_at[node]:
            continue
        if _cost(ways_in, row_length, node) > cost:
            queued_at[node] = _cost(ways_in, row_length, node)
            heappush(queue, queued_at[node] * size + node)
            continue
        if min(ways_in[node], row_length[node]) >= max(_CROWDED, (size - turn) // 8):
            return _finish_densely(factors, work, turn), factors
        order[turn] = node
        turn += 1
        if not _take_out(factors, work, node):
            return UNDERFLOW, factors
        entry = factors.last_entry[node]
        while entry >= 0:
            source = factors.entry_source[entry]
            if onward[source] == _WAITING:
                if not _bypass(factors, work, entry, node):
                    return OUT_OF_ROOM, factors
                if _cost(ways_in, row_length, wide(source)) < queued_at[source]:
                    queued_at[source] = _cost(ways_in, row_length, wide(source))
                    heappush(queue, queued_at[source] * size + source)
            entry = factors.entry_before[entry]
    return FINE, factors


@inlined
def _cost(ways_in: Ints, row_length: Ints, node: int) -> int:
    """The most links that taking the node out could add, capped so that it fits the queue's keys."""
    return int(min(ways_in[node] * row_length[node], 2**31))


@inlined
def _read_rows(graph: Graph, plan: Ints, start: int, stop: int, factors: Factors, work: _Work) -> None:
    """A row for each node, with repeated targets merged. A step from a node to itself is simply left out."""
    for node in range(stop - start):
        factors.onward[node] = _WAITING
        factors.last_entry[node] = -1
        work.slot[node] = -1
    link = 0
    for node in range(stop - start):
        factors.row_start[node] = link
        for edge in range(plan[start + node], plan_stop(graph.mover, graph.first, plan, start + node)):
            following = graph.target[edge] - start
            if following < 0:
                work.leaving[node] += graph.chance[edge]
            elif work.slot[following] >= factors.row_start[node]:
                factors.row_share[work.slot[following]] += graph.chance[edge]
            elif following != node:
                factors.row_target[link] = following
                factors.row_share[link] = graph.chance[edge]
                work.slot[following] = link
                link += 1
                _add_entry(factors, work, node, following, 0.0)
        factors.row_length[node] = work.row_space[node] = link - factors.row_start[node]
    work.used[_LINKS] = link


@inlined
def _add_entry(factors: Factors, work: _Work, source: int, node: int, chance: float) -> None:
    entry = work.used[_ENTRIES]
    factors.entry_source[entry] = source
    factors.entry_chance[entry] = chance
    factors.entry_before[entry] = factors.last_entry[node]
    factors.last_entry[node] = entry
    work.used[_ENTRIES] += 1
    work.ways_in[node] += 1


@inlined
def _take_out(factors: Factors, work: _Work, node: int) -> bool:
    """Scale the node's row to say where it leads when it does move on. False if that chance is too small to use."""
    row = range(factors.row_start[node], factors.row_start[node] + factors.row_length[node])
    total = work.leaving[node]
    for link in row:
        total += factors.row_share[link]
    for link in row:
        factors.row_share[link] /= total
        work.ways_in[factors.row_target[link]] -= 1
    factors.onward[node] = total
    work.leaving[node] = work.leaving[node] / total if total > 0 else 1.0  # to reach a closed node is to leave the rest
    return not 0 < total < _SMALLEST


@inlined
def _bypass(factors: Factors, work: _Work, entry: int, node: int) -> bool:
    """Replace the entry's link to the node with links to where the node leads. False if there is no room."""
    row_target = factors.row_target
    row_share = factors.row_share
    slot = work.slot
    source = factors.entry_source[entry]
    begin = factors.row_start[source]
    end = begin + factors.row_length[source]
    for link in range(begin, end):
        slot[row_target[link]] = link - begin
    # Remove the link to the node, by moving the row's last link into its place.
    gone = begin + slot[node]
    chance = factors.entry_chance[entry] = row_share[gone]
    end -= 1
    row_target[gone] = row_target[end]
    row_share[gone] = row_share[end]
    slot[row_target[end]] = gone - begin
    # Share its chance out among the places where the node leads.
    work.leaving[source] += _product(chance, work.leaving[node])
    for link in range(factors.row_start[node], factors.row_start[node] + factors.row_length[node]):
        following = row_target[link]
        share = _product(chance, row_share[link])
        place = begin + slot[following]  # a slot left over from another row fails the test below
        if begin <= place < end and row_target[place] == following:
            row_share[place] += share
        elif following != source:
            if max(work.used[_LINKS] + 2 * work.row_space[source], work.used[_ENTRIES] + 1) > len(row_target):
                return False
            if end - begin == work.row_space[source]:  # move the row to where it can grow
                moved = work.used[_LINKS]
                for offset in range(end - begin):
                    row_target[moved + offset] = row_target[begin + offset]
                    row_share[moved + offset] = row_share[begin + offset]
                work.row_space[source] *= 2
                work.used[_LINKS] = moved + work.row_space[source]
                begin, end = moved, moved + end - begin
            row_target[end] = following
            row_share[end] = share
            end += 1
            _add_entry(factors, work, wide(source), wide(following), 0.0)
    factors.row_start[source] = begin
    factors.row_length[source] = end - begin
    work.used[_STEPS] += end - begin
    return bool(work.used[_STEPS] < _STEPS_PER_LINK * len(row_target))


@inlined
def _product(chance: float, share: float) -> float:
    return max(chance * share, min(share, _TRACE))


@inner
def _finish_densely(factors: Factors, work: _Work, turn: int) -> int:
    """The same elimination on a full matrix, for the nodes that are left. Its last column is for leaving."""
    rest = factors.order[turn:]
    size = 0
    for node in range(len(factors.order)):
        if factors.onward[node] == _WAITING:
            rest[size] = node
            work.slot[node] = size
            size += 1
    if max(work.used[_LINKS], work.used[_ENTRIES]) + size * size // 2 > len(factors.row_target):
        return OUT_OF_ROOM
    matrix = np.zeros((size, size + 1))
    for row, node in enumerate(rest):
        matrix[row, size] = work.leaving[node]
        for link in range(factors.row_start[node], factors.row_start[node] + factors.row_length[node]):
            matrix[row, work.slot[factors.row_target[link]]] = factors.row_share[link]
    link = work.used[_LINKS]
    for row, node in enumerate(rest):
        onward = matrix[row, row + 1 :]
        factors.row_start[node] = link
        work.leaving[node] = matrix[row, size]
        for column in range(row + 1, size):
            factors.row_target[link] = rest[column]
            factors.row_share[link] = matrix[row, column]
            link += 1
        factors.row_length[node] = size - row - 1
        if not _take_out(factors, work, node):
            return UNDERFLOW
        if factors.onward[node] == 0:
            factors.row_length[node] = 0
        for offset in range(factors.row_length[node]):
            onward[offset] = factors.row_share[factors.row_start[node] + offset]
        onward[-1] = work.leaving[node]
        for later in range(row + 1, size):
            chance = matrix[later, row]
            rerouted = matrix[later, row + 1 :]
            if chance > 0:
                _add_entry(factors, work, rest[later], node, chance)
                for offset in range(len(onward)):
                    rerouted[offset] += _product(chance, onward[offset])
    return FINE


@inner
def substitute(factors: Factors, values: Floats, at_closed: Floats) -> None:
    """Turn b into x in place, for each column of `values`. A closed node's x is given by `at_closed`.

    In exchange, `at_closed` receives the sum of b over one round trip from that node.
    """
    order, onward, row_start, row_length, row_target, row_share = factors[:6]
    last_entry, entry_before, entry_source, entry_chance = factors[6:]
    columns = values.shape[1]
    for node in order:
        for column in range(columns):
            if onward[node] > 0:
                values[node, column] /= onward[node]
            else:
                values[node, column], at_closed[node, column] = at_closed[node, column], values[node, column]
        entry = last_entry[node]
        while entry >= 0:
            if entry_chance[entry] > 0:
                for column in range(columns):
                    values[entry_source[entry], column] += entry_chance[entry] * values[node, column]
            entry = entry_before[entry]
    for turn in range(len(order) - 1, -1, -1):
        node = order[turn]
        for link in range(row_start[node], row_start[node] + row_length[node]):
            for column in range(columns):
                values[node, column] += row_share[link] * values[row_target[link], column]
