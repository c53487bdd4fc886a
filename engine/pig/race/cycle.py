"""One cycle of a race: the anchors that lead to each other while every player in turn busts.

The table holds `table[place, anchor]`, the chance of winning for the player so many places after the mover. The
score of the player who has just moved is the last index of an anchor. So if a bust leads to anchor `a`, holding t
points leads to `a + t`, and a wipe to `a - score`. All of those but `a` itself are already known.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..jit import inlined
from .turn import Odds, Scratch, banked, best_plan, failing, follow, success

_ROUNDS = 8  # best replies that have not settled by then are going round in a circle


class Cycle(NamedTuple):
    """Entry k is about the turn of seat k. Seats are counted from the mover at the cycle's first anchor."""

    anchors: Ints
    scores: Ints
    rooms: Ints
    turns: Floats  # [k, seat]: the seat's chance of winning by way of a turn that leaves the cycle; then STAYS, LEAVES
    chances: Floats  # [k, seat]: the seat's chance of winning
    guesses: Floats  # the mover's chance after a bust, as assumed for the plan
    margins: Floats  # how far that may be out


STAYS, LEAVES = -2, -1


def new_cycle(players: int) -> Cycle:
    anchors, scores, rooms = (np.zeros(players, dtype=np.int64) for _ in range(3))
    turns, chances = np.zeros((players, players + 2)), np.zeros((players, players))
    return Cycle(anchors, scores, rooms, turns, chances, np.zeros(players), np.zeros(players))


@inlined
def seat_after(seat: int, places: int, players: int) -> int:
    return seat + places if seat + places < players else seat + places - players  # far quicker than %


@inlined
def reply(odds: Odds, table: Floats, cycle: Cycle, mover: int, scratch: Scratch) -> None:
    """Find the mover's best plan for the guess, and record it."""
    players = len(table)
    following, score, room = cycle.anchors[seat_after(mover, 1, players)], cycle.scores[mover], cycle.rooms[mover]
    hold = table[players - 1, following : following + room + 1]
    guess = cycle.guesses[mover]
    fail = failing(odds, hold, guess, table[players - 1, following - score] if score and odds.wipe else guess)
    first_hold, cycle.margins[mover] = best_plan(odds, hold, fail, room, scratch.values, scratch.plan)
    record(odds, table, cycle, mover, first_hold, scratch)


@inlined
def record(odds: Odds, table: Floats, cycle: Cycle, mover: int, first_hold: int, scratch: Scratch) -> None:
    """Work out what the mover's turn is worth to each seat, under the plan in `scratch`."""
    players = len(table)
    following, score, room = cycle.anchors[seat_after(mover, 1, players)], cycle.scores[mover], cycle.rooms[mover]
    end, throws = follow(odds, scratch.plan, first_hold, room, scratch.rolling, scratch.banks)

    wiped = throws * odds.wipe if score else 0.0  # with nothing to lose, a wipe is a bust
    cycle.turns[mover, STAYS] = throws * (odds.bust if score else odds.bust + odds.wipe)
    cycle.turns[mover, LEAVES] = success(odds, scratch, first_hold, end, throws) + wiped
    for place in range(players):
        worth = banked(odds, scratch, first_hold, end, throws, table[place, following : following + room + 1])
        if wiped:
            worth += wiped * table[place, following - score]
        cycle.turns[mover, seat_after(mover, place + 1, players)] = worth


@inlined
def solve_chances(turns: Floats, chances: Floats) -> None:
    """Solve chances[k] = turns[k] + stays[k] * chances[k + 1] round the cycle."""
    players = len(turns)
    leaving = 0.0  # the chance that some turn of one round leaves the cycle
    for mover in range(players - 1, -1, -1):
        leaving = turns[mover, LEAVES] + turns[mover, STAYS] * leaving
    for seat in range(players):
        chance = 0.0
        for mover in range(players - 1, -1, -1):
            chance = turns[mover, seat] + turns[mover, STAYS] * chance
        chances[0, seat] = chance = chance / leaving
        for mover in range(players - 1, 0, -1):
            chances[mover, seat] = chance = turns[mover, seat] + turns[mover, STAYS] * chance


@inlined
def store(table: Floats, cycle: Cycle) -> None:
    players = len(table)
    for mover in range(players):
        for place in range(players):
            table[place, cycle.anchors[mover]] = cycle.chances[mover, seat_after(mover, place, players)]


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
        # Banking nothing is worth about what the values of banking one point and two suggest.
        cycle.guesses[mover] = hold[0] if warm else hold[1] * hold[1] / hold[2] if room > 2 and hold[2] > 0 else 0.0
        cycle.margins[mover] = -1.0
    settled = False
    for _ in range(_ROUNDS):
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
