"""Where the optimal solitaire player's turn leads, and with what chances. final_score.py adds these up."""

import numpy as np

from ..numerics.arrays import Floats, Ints
from ..numerics.lanes import LANES, new_table
from ..runtime.jit import inner, kernel
from .anchors import BARRED, BOX, MASK_SHIFT, Layout, list_exits
from .keeps import FIRST_ROLL, KEEP_COUNT, WITH_DIE
from .turn import PLAN_ROWS, WORTHLESS, best_exit, best_keep, plan_turn

SLOTS = 1 << MASK_SHIFT  # an anchor's slot is its place among those with the same open boxes


@kernel
def list_flows(layout: Layout, values: Floats, mask: int, slots: Ints) -> tuple[Ints, Floats]:
    """The exits that the player takes from these anchors, given the points to come at each, and their chances.

    To save memory, a flow is packed as (slot, box * SLOTS + the slot that follows, gain).
    """
    ways = len(layout.exits)
    flows = np.empty((len(slots) * ways, 3), dtype=np.uint16)
    chances = np.empty(len(slots) * ways)
    gains = np.empty((LANES, ways), dtype=np.int64)
    followers = np.empty((LANES, ways), dtype=np.int64)
    exit_values = new_table(ways)
    plan = new_table(PLAN_ROWS)
    count = 0
    playing = len(slots) if mask else 0  # a full card has no turn left
    for first in range(0, playing, LANES):
        lanes = min(LANES, len(slots) - first)
        for lane in range(lanes):
            list_exits(layout, mask << MASK_SHIFT | slots[first + lane], gains[lane], followers[lane])
            for way in range(ways):
                gain = gains[lane, way]
                exit_values[way, lane] = WORTHLESS if gain == BARRED else gain + values[followers[lane, way]]
        plan_turn(layout.exit_of, exit_values, mask, plan)
        for lane in range(lanes):
            taken = _exit_chances(layout.exit_of, exit_values, plan, mask, lane)
            for way in range(ways):
                if taken[way] > 0:
                    flows[count, 0] = slots[first + lane]
                    flows[count, 1] = layout.exits[way, BOX] * SLOTS + followers[lane, way] % SLOTS
                    flows[count, 2] = gains[lane, way]
                    chances[count] = taken[way]
                    count += 1
    return flows[:count].copy(), chances[:count].copy()


@inner
def _exit_chances(exit_of: Ints, exit_values: Floats, plan: Floats, mask: int, lane: int) -> Floats:
    """Follow a plan forwards: throw the missing dice one at a time, then move each roll's chance to its best keep."""
    held = np.zeros(KEEP_COUNT)
    stopped = np.zeros(KEEP_COUNT)
    held[0] = 1.0
    for rerolls in range(2, -1, -1):
        for keep in range(FIRST_ROLL):
            share = held[keep] / 6
            held[keep] = 0.0
            for face in range(6):
                held[WITH_DIE[keep, face]] += share
        for roll in range(FIRST_ROLL, KEEP_COUNT):
            chance = held[roll]
            held[roll] = 0.0
            keep = best_keep(plan, lane, roll, rerolls) if chance and rerolls else roll
            if keep == roll:
                stopped[roll] += chance
            else:
                held[keep] += chance
    taken = np.zeros(len(exit_values))
    for roll in range(FIRST_ROLL, KEEP_COUNT):
        if stopped[roll]:
            taken[best_exit(exit_of, exit_values, plan, mask, lane, roll)] += stopped[roll]
    return taken
