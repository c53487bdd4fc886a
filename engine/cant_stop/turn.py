"""One turn, solved exactly against a guess at the value of the anchor that it began from.

solver.py defines V, W and kept. Put a guess x in place of V(a), the value of a bust, and the turn has no cycle.
Measure a position p by its *gain*, x - W(p): the turns that it saves, compared with a bust. Then

    gain(p) = max(x - V(kept(p)), sum over throws of P(throw) * max over its plays of gain(p after the play))

A bust gains 0. No position gains less, because the player may always throw until they bust. So a play that moves
nothing can stay among the choices with a gain of 0: it is picked only when the throw is a bust.

The anchor is worth 1 + x - gain(start), which equals x when the turn gains exactly one turn. The slope of the
gain in x is the chance of `success`, that the turn is kept, and that is all that Newton's method needs. It takes two
steps in turn: `improve_plan` finds the best plan for the guess, and `evaluate_plan` what that plan is really worth.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Floats, Ints
from ..runtime.jit import kernel
from .choices import Choices
from .rules import MARKERS, Needs

TOLERANCE = 1e-12
MAX_NEWTON_STEPS = 200
_MAX_SLOTS = 256


class Component(NamedTuple):
    """The positions of one turn. Each set of markers has a block of them, ordered by the steps `left` to each marker.

    Every step leads to an earlier position, and the turn's start is the last.
    """

    needs: Ints  # [column], and a 1 for "no column"
    first: Ints  # [set]: where its block starts, and then the end
    left: Ints  # [position, 3]
    step: Ints  # [position, column]: the position one step up, or the same one if that step cannot be taken
    stopped: Floats  # [position]: the value of the anchor that stopping leads to
    gain: Floats  # [position]
    success: Floats  # [position]


def component_size(needs: Needs) -> int:
    """The number of positions in the turn."""
    by_markers = [1] + [0] * MARKERS
    for need in needs:
        for markers in range(MARKERS, 0, -1):
            by_markers[markers] += need * by_markers[markers - 1]
    return sum(by_markers)


def component_bytes(needs: Needs) -> int:
    return component_size(needs) * (MARKERS + 4 * (len(needs) + 1) + 3 * 8)


def empty_component(choices: Choices, needs: Needs) -> Component:
    """Room for the turn from `needs`, or from any later anchor."""
    positions = component_size(needs)
    return Component(
        np.array([*needs, 1], np.int64),
        np.empty(len(choices.markers) + 1, np.int64),
        np.empty((positions, MARKERS), np.uint8),
        np.empty((positions, len(needs) + 1), np.uint32),
        *(np.empty(positions) for _ in range(3)),
    )


@kernel
def lay_out(choices: Choices, turn: Component) -> None:
    """List the positions of the turn from `turn.needs`, and where each step leads."""
    markers = choices.markers
    needs, first, left, step = turn.needs, turn.first, turn.left, turn.step
    nowhere = len(needs) - 1
    now = np.empty(len(needs), np.int64)  # the steps left in each column, at the position in hand
    for column in range(len(needs)):
        now[column] = needs[column]
    position = np.uint64(0)  # an unsigned index spares numba its test for a negative one
    for block in range(len(markers)):
        first[block] = position
        a, b, c = markers[block, 0], markers[block, 1], markers[block, 2]  # the marked columns
        for left_a in range(needs[a]):
            for left_b in range(needs[b]):
                for left_c in range(needs[c]):
                    here = np.int64(position)
                    left[position, 0], left[position, 1], left[position, 2] = left_a, left_b, left_c
                    if a == nowhere:  # a marker is free, so a step may lead into another block
                        now[a], now[b], now[c] = left_a, left_b, left_c
                        for column in range(nowhere):
                            step[position, column] = here
                            if now[column]:
                                target = choices.joined[block, column]
                                x, y, z = markers[target, 0], markers[target, 1], markers[target, 2]
                                now[column] -= 1
                                offset = (now[x] * needs[y] + now[y]) * needs[z] + now[z]
                                step[position, column] = first[target] + offset
                                now[column] += 1
                    else:
                        step[position, a] = here - needs[b] * needs[c] if left_a > 0 else here
                        step[position, b] = here - needs[c] if left_b > 0 else here
                        step[position, c] = here - 1 if left_c > 0 else here
                    step[position, nowhere] = here
                    position += np.uint64(1)
        now[b], now[c] = needs[b], needs[c]
    first[len(markers)] = position


@kernel
def improve_plan(choices: Choices, turn: Component, guess: float) -> tuple[float, float]:
    """Play best against the guess. Fill in each position's gain and chance of success, and return the start's.

    The sum over throws is a sum over slots, each of which is the best play of some throws: see `Choices`.
    """
    gain, success, step = turn.gain, turn.success, turn.step
    pairs, chance = choices.pairs, choices.chance
    best_gain = np.empty(_MAX_SLOTS)
    best_success = np.empty(_MAX_SLOTS)
    start = np.uint64(turn.first[-1] - 1)
    for block in range(len(choices.markers)):
        first_slot = np.uint64(choices.first_slot[block])
        slots = np.uint64(choices.first_slot[block + 1]) - first_slot
        plays = np.uint64(choices.plays[block])
        advance = choices.advance[block]
        for position in range(np.uint64(turn.first[block]), np.uint64(turn.first[block + 1])):
            gain[position] = success[position] = 0.0  # a play that moves nothing reads these
            stop = guess - turn.stopped[position] if position != start else -np.inf
            roll = roll_success = highest = 0.0
            for slot in range(plays):
                after = step[step[position, pairs[first_slot + slot, 0]], pairs[first_slot + slot, 1]]
                play_gain = gain[after]
                play_success = success[after]
                best_gain[slot] = play_gain
                best_success[slot] = play_success
                highest = max(highest, play_gain)
                roll += chance[first_slot + slot] * play_gain
                roll_success += chance[first_slot + slot] * play_success
            # Unless the best play on every throw would beat stopping, the rest of the sum cannot matter.
            if stop < advance * highest:
                for slot in range(plays, slots):
                    one, other = pairs[first_slot + slot, 0], pairs[first_slot + slot, 1]
                    play_gain = max(best_gain[one], best_gain[other])
                    play_success = best_success[one if best_gain[one] >= best_gain[other] else other]
                    best_gain[slot] = play_gain
                    best_success[slot] = play_success
                    roll += chance[first_slot + slot] * play_gain
                    roll_success += chance[first_slot + slot] * play_success
            stops = stop >= roll
            gain[position] = stop if stops else roll
            success[position] = 1.0 if stops else roll_success
    return gain[start], success[start]


@kernel
def evaluate_plan(guess: float, gain: float, success: float) -> float:
    """The anchor's value under that plan. Its gain is a straight line in the guess, so find where that line is 1.

    Under a guess that is far too low, hardly any turn is worth keeping and the line is nearly flat. So a step
    goes no higher than 2 * guess + 2.
    """
    return min(guess + (1 - gain) / success, 2 * guess + 2)


@kernel
def fixed_point(choices: Choices, turn: Component, guess: float) -> float:
    """The anchor's value, or NaN if the steps never settled."""
    for _ in range(MAX_NEWTON_STEPS):
        gain, success = improve_plan(choices, turn, guess)
        previous = guess
        guess = evaluate_plan(guess, gain, success)
        if abs(guess - previous) <= TOLERANCE * guess:
            return guess
    return np.nan


def roll_gain(choices: Choices, turn: Component, block: int, position: int) -> float:
    """The gain of throwing again, even where stopping is better. `improve_plan` must have run."""
    slots = slice(choices.first_slot[block], choices.first_slot[block + 1])
    plays, picks = np.split(choices.pairs[slots], [choices.plays[block]])
    after = turn.step[turn.step[position, plays[:, 0]], plays[:, 1]]
    best = np.where(after == position, 0.0, turn.gain[after]).tolist()
    for one, other in picks.tolist():
        best.append(max(best[one], best[other]))
    return float(choices.chance[slots] @ best)
