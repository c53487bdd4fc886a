"""One cycle of a race: the anchors that lead to each other while every player in turn busts.

The table holds `table[place, anchor]`, the chance of winning for the player so many places after the mover. The
score of the player who has just moved is the last index of an anchor. So if a bust leads to anchor `a`, holding t
points leads to `a + t`, and a wipe to `a - score`. All of those but `a` itself are already known.

For fixed plans, with P[k] the chances when seat k is on move, the cycle is the linear system

    P[k] = turns[k] + stays[k] * P[k + 1],

where stays[k] is the chance that seat k's turn banks nothing, and turns[k] sums what its other results are worth.
"""

from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Floats, Ints
from ...runtime.jit import inlined
from ..core.odds import Odds, Scratch
from ..core.passes import banked, best_plan, follow

ROUNDS = 8  # best replies that have not settled by then are going round in a circle


class Cycle(NamedTuple):
    """Entry k is about the turn of seat k. Seats are counted from the mover at the cycle's first anchor."""

    anchors: Ints
    scores: Ints
    rooms: Ints
    turns: Floats  # [k, seat]: the seat's chance of winning by way of a turn that leaves the cycle; then STAYS, LEAVES
    chances: Floats  # [k, seat]: the seat's chance of winning
    guesses: Floats  # the mover's chance after a bust, as assumed for the plan
    margins: Floats  # how far that may be out


def new_cycle(players: int) -> Cycle:
    anchors, scores, rooms = (np.zeros(players, dtype=np.int64) for _ in range(3))
    turns, chances = np.zeros((players, players + 2)), np.zeros((players, players))
    return Cycle(anchors, scores, rooms, turns, chances, np.zeros(players), np.zeros(players))


@inlined
def reply(odds: Odds, table: Floats, cycle: Cycle, mover: int, scratch: Scratch) -> None:
    """Find the mover's best plan for the guess, and record it."""
    last = len(table) - 1
    following = cycle.anchors[seat_after(mover, 1, len(table))]
    score, room, guess = cycle.scores[mover], cycle.rooms[mover], cycle.guesses[mover]
    hold = table[last, following : following + room + 1]
    after_wipe = table[last, following - score] if score and odds.wipe else guess
    first_hold, cycle.margins[mover] = best_plan(odds, odds.twists, hold, guess, after_wipe, room, scratch)
    record(odds, table, cycle, mover, first_hold, scratch)


@inlined
def record(odds: Odds, table: Floats, cycle: Cycle, mover: int, first_hold: int, scratch: Scratch) -> None:
    """Work out what the mover's turn is worth to each seat, under the plan in `scratch`."""
    players = len(table)
    following = cycle.anchors[seat_after(mover, 1, players)]
    score, room = cycle.scores[mover], cycle.rooms[mover]
    turn = follow(odds, odds.twists, scratch.plan, first_hold, room, room, scratch)

    wiped = turn.throws * odds.wipe if score else 0.0  # with nothing to lose, a wipe is a bust
    cycle.turns[mover, STAYS] = turn.bust if score else turn.bust + turn.throws * odds.wipe
    for place in range(players):
        success, worth = banked(odds, turn, scratch.banks, table[place, following : following + room + 1])
        if wiped:
            worth += wiped * table[place, following - score]
        cycle.turns[mover, seat_after(mover, place + 1, players)] = worth
        cycle.turns[mover, LEAVES] = success + wiped


@inlined
def store(table: Floats, cycle: Cycle) -> None:
    """Copy the cycle's chances, which are by seat, to the table, where they are by place after the mover."""
    players = len(table)
    for mover in range(players):
        for place in range(players):
            table[place, cycle.anchors[mover]] = cycle.chances[mover, seat_after(mover, place, players)]


@inlined
def first_guess(hold: Floats, warm: bool) -> float:
    """What banking nothing is worth: as in the last sweep, or about what banking one point and two suggest."""
    if warm:
        return float(hold[0])
    return float(hold[1] * hold[1] / hold[2]) if len(hold) > 3 and hold[2] > 0 else 0.0


@inlined
def settle(odds: Odds, table: Floats, cycle: Cycle, warm: bool, scratch: Scratch) -> bool:
    """Newton's method: reply to the guesses, solve for the chances, and repeat until the plans stand still.

    If `warm`, the table already holds good guesses.
    Returns whether the plans settled; if not, what is stored is only a guess.
    """
    players = len(table)
    for mover in range(players):
        following, room = cycle.anchors[seat_after(mover, 1, players)], cycle.rooms[mover]
        hold = table[players - 1, following : following + room + 1]
        cycle.guesses[mover] = first_guess(hold, warm)
        cycle.margins[mover] = -1.0
    settled = False
    for _ in range(ROUNDS):
        for mover in range(players):
            if cycle.margins[mover] < 0:
                reply(odds, table, cycle, mover, scratch)
        solve_chances(cycle.turns, cycle.chances)
        settled = True
        for mover in range(players):
            after_bust = cycle.chances[seat_after(mover, 1, players), mover]
            if not abs(after_bust - cycle.guesses[mover]) <= cycle.margins[mover]:
                cycle.guesses[mover], cycle.margins[mover], settled = after_bust, -1.0, False
        if settled:
            break
    store(table, cycle)
    return settled


STAYS, LEAVES = -2, -1


@inlined
def seat_after(seat: int, places: int, players: int) -> int:
    """The seat so many places further round the table."""
    return seat + places if seat + places < players else seat + places - players  # far quicker than %


@inlined
def solve_chances(turns: Floats, chances: Floats) -> None:
    """Solve chances[k] = turns[k] + stays[k] * chances[k + 1] round the cycle. Both are [seat on move, seat]."""
    players = len(turns)
    leaving = 0.0  # the chance that some turn of one round leaves the cycle
    for mover in range(players - 1, -1, -1):
        leaving = turns[mover, LEAVES] + turns[mover, STAYS] * leaving
    for seat in range(players):
        chance = 0.0
        for mover in range(players - 1, -1, -1):
            chance = turns[mover, seat] + turns[mover, STAYS] * chance
        chance /= leaving  # the sum of the geometric series of rounds
        chances[0, seat] = chance
        for mover in range(players - 1, 0, -1):
            chance = turns[mover, seat] + turns[mover, STAYS] * chance
            chances[mover, seat] = chance
