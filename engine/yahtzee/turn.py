"""One turn, solved backwards from the values of its exits, for a row of positions side by side.

A roll is five dice, a keep is any set of up to five, and an exit is a way to score a roll (anchors.py). Then

    stop(roll)    = max over the open boxes of the exit's value
    average(keep) = mean over the six faces of average(keep + face); for a whole roll, its value
    choose(keep)  = max of average(keep) and, for each die in it, choose(keep - die)

and a turn is stop, average, and for each reroll, choose and average again. Every table has a row for each keep or
exit, and a lane for each position (numerics/lanes.py).

Averaging and choosing walk the lattice of keeps in 1,260 steps each, where a keep-to-roll matrix has 116,424 entries.
"""

import numpy as np

from ..numerics.arrays import Floats, Ints
from ..numerics.lanes import add, get, higher, put, times
from ..numerics.ties import beats
from ..runtime.jit import inner, kernel
from .keeps import FACE_COUNT, FIRST_ROLL, KEEP_COUNT, KEEPS_OF, WAYS, WITH_DIE, WITHOUT_DIE

WORTHLESS = -2.0  # the value of a barred exit: below any score, any chance, and any chance's negative
PLAN_ROWS = 3 * KEEP_COUNT


@inner
def stop(exit_of: Ints, exit_values: Floats, mask: int, table: Floats) -> None:
    """Give each roll the value of its best box among those in `mask`."""
    boxes = np.empty(exit_of.shape[1], dtype=np.uint8)
    count = 0
    for box in range(len(boxes)):
        if mask >> box & 1:
            boxes[count] = box
            count += 1
    for roll in range(KEEP_COUNT - FIRST_ROLL):
        best = get(exit_values, exit_of[roll, boxes[0]])
        for place in range(1, count):
            best = higher(best, get(exit_values, exit_of[roll, boxes[place]]))
        put(table, FIRST_ROLL + roll, best)


@inner
def average(table: Floats) -> None:
    """From the values of the rolls, give each keep the value of rolling the other dice."""
    for keep in range(FIRST_ROLL - 1, -1, -1):
        total = get(table, WITH_DIE[keep, 0])
        for face in range(1, 6):
            total = add(total, get(table, WITH_DIE[keep, face]))
        put(table, keep, times(total, 1 / 6))


@inner
def choose(table: Floats) -> None:
    """From the values of the keeps, give each roll the value of the best keep within it."""
    for keep in range(1, KEEP_COUNT):
        best = get(table, keep)
        for face in range(FACE_COUNT[keep]):
            best = higher(best, get(table, WITHOUT_DIE[keep, face]))
        put(table, keep, best)


@inner
def solve_turn(exit_of: Ints, exit_values: Floats, mask: int, table: Floats) -> None:
    """Leave the value of the whole turn in `table[0]`, the row of the empty keep."""
    stop(exit_of, exit_values, mask, table)
    for _ in range(2):
        average(table)
        choose(table)
    total = times(get(table, FIRST_ROLL), WAYS[0])  # the last average is needed for the empty keep alone
    for roll in range(1, len(WAYS)):
        total = add(total, times(get(table, FIRST_ROLL + roll), WAYS[roll]))
    put(table, 0, times(total, 1 / 6**5))


@kernel
def plan_turn(exit_of: Ints, exit_values: Floats, mask: int, plan: Floats) -> None:
    """Solve a turn and keep its steps. With r rerolls left, row `r * KEEP_COUNT + keep` has a keep's value.

    With none left, the rows of the rolls have the value of stopping.
    """
    stop(exit_of, exit_values, mask, plan)
    for rerolls in range(1, 3):
        table = plan[rerolls * KEEP_COUNT :]
        for keep in range(KEEP_COUNT):
            put(table, keep, get(plan, (rerolls - 1) * KEEP_COUNT + keep))
        if rerolls == 2:
            choose(table)
        average(table)


@kernel(inline="always")
def best_keep(plan: Floats, lane: int, roll: int, rerolls: int) -> int:
    """The keep to make of a roll, or the roll itself to stop. Stopping wins a tie, and then the first keep listed."""
    best = roll
    value = plan[roll, lane]
    for keep in KEEPS_OF[roll - FIRST_ROLL]:
        candidate = plan[rerolls * KEEP_COUNT + keep, lane]
        if candidate > value and beats(candidate, value):
            best = int(keep)
            value = candidate
        if keep == 0:
            break
    return best


@kernel(inline="always")
def best_exit(exit_of: Ints, exit_values: Floats, plan: Floats, mask: int, lane: int, roll: int) -> int:
    """The exit to take with a roll. The first box on the card wins a tie."""
    for box in range(exit_of.shape[1]):
        way: int = exit_of[roll - FIRST_ROLL, box]
        if mask >> box & 1 and not beats(plan[roll, lane], exit_values[way, lane]):
            break
    return way
