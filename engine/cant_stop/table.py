"""V(a) for every anchor a that can follow a given one, in a table indexed by the steps that each column needs."""

from itertools import product
from math import prod

import numpy as np

from ..budget import Budget, Cost, Progress
from ..errors import NotConverged
from ..numerics.arrays import Floats, Ints
from ..runtime.jit import inner, kernel
from ..runtime.progress import part_of
from ..runtime.threads import run_chunks
from .choices import Choices, choices_for
from .rules import COLUMNS_TO_WIN, MARKERS, Needs, Rules
from .turn import Component, component_bytes, empty_component, fixed_point, lay_out

_SECONDS_PER_PLAY = 8e-9  # from one position, over all of its anchor's passes
_BYTES_PER_CELL = 36  # at the peak, while the anchors are put in order
_CHUNK_SECONDS = 0.05


def count_cells(needs: Needs) -> int:
    """The size of the table, finished games included."""
    return prod(need + 1 for need in needs)


def count_positions(rules: Rules, needs: Needs) -> list[int]:
    """Over all the unfinished anchors from `needs` on, how many positions have 0, 1, 2 and 3 markers."""
    counts = [[0] * (MARKERS + 1) for _ in range(COLUMNS_TO_WIN)]  # [finished columns][markers]
    counts[0][0] = 1
    for column in rules.open_columns:
        need = needs[column - 2]
        before = counts
        counts = [[0] * (MARKERS + 1) for _ in range(COLUMNS_TO_WIN)]
        for finished, markers in product(range(COLUMNS_TO_WIN), range(MARKERS + 1)):
            count = before[finished][markers] * need  # this column is open and has no marker
            if finished:  # or it is finished
                count += before[finished - 1][markers]
            if markers:  # or it has a marker, anywhere above any progress
                count += before[finished][markers - 1] * need * (need + 1) // 2
            counts[finished][markers] = count
    return [sum(by_markers) for by_markers in zip(*counts, strict=True)]


def table_cost(rules: Rules, needs: Needs, threads: int) -> Cost:
    """An estimate for `solve_table`. A symmetric board takes half the time, as mirror images are solved once."""
    choices = choices_for(rules.sides)
    positions = count_positions(rules, needs)
    markers = (choices.markers < len(needs)).sum(axis=1)
    mean_plays = np.bincount(markers, choices.plays) / np.bincount(markers)
    seconds = _SECONDS_PER_PLAY * float(np.array(positions, np.float64) @ mean_plays)
    memory = _BYTES_PER_CELL * count_cells(needs) + threads * component_bytes(needs)
    return Cost(memory, seconds / (2 if needs == needs[::-1] else 1))


def strides_of(needs: Needs) -> Ints:
    """How far apart two cells are that differ by a step in each column, and 0 for "no column"."""
    return np.array([*(count_cells(needs[column + 1 :]) for column in range(len(needs))), 0], np.int64)


def solve_table(rules: Rules, needs: Needs, budget: Budget, progress: Progress | None) -> Floats:
    """The flat table, which holds 0 for a finished game.

    A turn that is kept lowers the total need. So anchors with the same total, a *level*, depend only on lower levels.
    A first guess from three solved neighbours makes about two passes enough for each anchor.
    """
    choices = choices_for(rules.sides)
    strides = strides_of(needs)
    levels = _levels(rules, needs)
    values = np.zeros(count_cells(needs))
    is_symmetric = needs == needs[::-1]

    def solve_chunk(cells: Ints) -> None:
        _solve_anchors(choices, empty_component(choices, needs), values, strides, cells, is_symmetric)

    weights = np.array([len(cells) * (level + 1.0) ** MARKERS for level, cells in enumerate(levels)])
    shares = weights / weights.sum()  # each level's part of the work
    seconds = table_cost(rules, needs, 1).seconds
    ends = np.minimum(np.cumsum(shares), 1).tolist()
    for cells, share, start, end in zip(levels, shares, [0.0, *ends], [*ends[:-1], 1.0], strict=False):
        pieces = int(min(share * seconds / _CHUNK_SECONDS + 1, len(cells)))
        chunks = np.array_split(cells, pieces) if pieces > 1 else [cells]
        run_chunks(solve_chunk, chunks, budget, part_of(progress, start, end))
    if np.isnan(values).any():
        raise NotConverged("Newton's method did not settle on the value of an anchor.")
    return values


def _levels(rules: Rules, needs: Needs) -> list[Ints]:
    """The cells of the unfinished anchors, by total need. Of two mirror images, only the first is listed."""
    total = np.zeros(1, np.int16)
    full = np.zeros(1, np.int8)
    for need in needs:
        steps = np.arange(need + 1, dtype=np.int16)
        total = np.add.outer(total, steps).ravel()
        full = np.add.outer(full, steps == 0).ravel()
    wanted = full < rules.full_at_a_win
    if needs == needs[::-1]:
        numbered = np.arange(len(total)).reshape([need + 1 for need in needs])
        wanted &= (numbered <= numbered.T).ravel()
    cells = np.flatnonzero(wanted)
    ends = np.cumsum(np.bincount(total[cells])).tolist()
    cells = cells[np.argsort(total[cells], kind="stable")]
    return [cells[start:end] for start, end in zip([0, *ends], ends, strict=False)]


@kernel
def look_up(choices: Choices, turn: Component, values: Floats, strides: Ints) -> None:
    """Fill in what stopping is worth at each position of the turn."""
    needs, left = turn.needs, turn.left
    anchor = 0
    for column in range(len(needs)):
        anchor += needs[column] * strides[column]
    for block in range(len(choices.markers)):
        a = choices.markers[block, 0]
        b = choices.markers[block, 1]
        c = choices.markers[block, 2]
        # Take the marked columns out of the anchor's cell, and put them back with the steps left to each marker.
        rest = anchor - needs[a] * strides[a] - needs[b] * strides[b] - needs[c] * strides[c]
        for position in range(np.uint64(turn.first[block]), np.uint64(turn.first[block + 1])):
            cell = rest + left[position, 0] * strides[a]
            cell += left[position, 1] * strides[b]
            cell += left[position, 2] * strides[c]
            turn.stopped[position] = values[cell]


@kernel
def _solve_anchors(
    choices: Choices, turn: Component, values: Floats, strides: Ints, cells: Ints, is_symmetric: bool
) -> None:
    """Solve the anchors in these `cells` of `values`, with `turn` as the room to work in."""
    needs = turn.needs
    columns = len(needs) - 1
    for cell in cells:
        rest = cell
        mirror = 0
        for column in range(columns):
            needs[column], rest = divmod(rest, strides[column])
            mirror += needs[column] * strides[columns - 1 - column]
        lay_out(choices, turn)
        look_up(choices, turn, values, strides)
        values[cell] = fixed_point(choices, turn, _first_guess(needs, values, strides, cell))
        if is_symmetric:
            values[mirror] = values[cell]


@inner
def _first_guess(needs: Ints, values: Floats, strides: Ints, cell: int) -> float:
    """Suppose that a step in each of the two neediest columns is worth the same whether or not the other is taken."""
    one = other = len(needs) - 1  # "no column", whose stride is 0
    for column in range(len(needs) - 1):
        if needs[column] > needs[one]:
            one, other = column, one
        elif needs[column] > needs[other]:
            other = column
    step, other_step = strides[one], strides[other]
    if other_step == 0:
        return max(values[cell - step], 1.0)
    return max(values[cell - step] + values[cell - other_step] - values[cell - step - other_step], 1.0)
