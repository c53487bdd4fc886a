"""One cycle of a race: the anchors that lead to each other while every player in turn busts.

The table holds `table[place, anchor]`, the chance of winning for the player so many places after the mover. The
score of the player who has just moved is the last index of an anchor. So if a bust leads to anchor `a`, holding t
points leads to `a + t`, and a wipe to `a - score`. All of those but `a` itself are already known.

For fixed plans, with P[k] the chances when seat k is on move, the cycle is the linear system

    P[k] = turns[k] + stays[k] * P[k + 1],

where stays[k] is the chance that seat k's turn banks nothing, and turns[k] sums what its other results are worth.
The two steps are those of two_players.py: `improve_plan` for a guess, and `evaluate_plan` to find those terms.
"""

from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Bools, Floats, Ints
from ...runtime.jit import inlined
from ..core.odds import Odds, Scratch
from ..core.passes import banked, best_plan, follow

ROUNDS = 8  # best replies that have not settled by then are going round in a circle

# The last two columns of `Cycle.turns`: the chance that a turn stays in the cycle, and the chance that it leaves.
# They add up to 1, but each is worked out by itself, because either may be too small to survive a subtraction.
STAYS, LEAVES = -2, -1


class Cycle(NamedTuple):
    """Entry k is about the turn of seat k. Seats are counted from the mover at the cycle's first anchor."""

    anchors: Ints
    scores: Ints
    rooms: Ints
    turns: Floats  # [k, seat]: the seat's chance of winning by way of a turn that leaves the cycle; then STAYS, LEAVES
    chances: Floats  # [k, seat]: the seat's chance of winning
    guesses: Floats  # the mover's chance after a bust, as the plan assumes it
    margins: Floats  # how far out the guess may be, with the plan still the best
    needs_plan: Bools  # whether the guess has changed since the plan was made


def new_cycle(players: int) -> Cycle:
    return Cycle(
        anchors=np.zeros(players, dtype=np.int64),
        scores=np.zeros(players, dtype=np.int64),
        rooms=np.zeros(players, dtype=np.int64),
        turns=np.zeros((players, players + 2)),
        chances=np.zeros((players, players)),
        guesses=np.zeros(players),
        margins=np.zeros(players),
        needs_plan=np.zeros(players, dtype=bool),
    )


@inlined
def settle(odds: Odds, table: Floats, cycle: Cycle, warm: bool, scratch: Scratch) -> bool:
    """Newton's method: make plans for the guesses, solve for the chances, and repeat until the plans stand still.

    If `warm`, the table already holds good guesses.
    Returns whether the plans settled; if not, what is stored is only a guess.
    """
    players = len(table)
    for mover in range(players):
        following = cycle.anchors[seat_after(mover, 1, players)]
        hold = table[players - 1, following : following + cycle.rooms[mover] + 1]
        cycle.guesses[mover] = first_guess(hold, warm)
        cycle.needs_plan[mover] = True

    is_settled = False
    for _ in range(ROUNDS):
        for mover in range(players):
            if cycle.needs_plan[mover]:
                first_hold = improve_plan(odds, table, cycle, mover, scratch)
                evaluate_plan(odds, table, cycle, mover, first_hold, scratch)
        solve_chances(cycle.turns, cycle.chances)

        is_settled = True
        for mover in range(players):
            after_bust = cycle.chances[seat_after(mover, 1, players), mover]
            is_proved_best = abs(after_bust - cycle.guesses[mover]) <= cycle.margins[mover]
            cycle.needs_plan[mover] = not is_proved_best
            if not is_proved_best:
                cycle.guesses[mover] = after_bust
                is_settled = False
        if is_settled:
            break
    store(table, cycle)
    return is_settled


@inlined
def improve_plan(odds: Odds, table: Floats, cycle: Cycle, mover: int, scratch: Scratch) -> int:
    """Put the mover's best plan for the guess in `scratch`. Returns the lowest total at which it holds."""
    players = len(table)
    just_moved = players - 1  # the mover's place, once the turn is over
    following = cycle.anchors[seat_after(mover, 1, players)]
    score = cycle.scores[mover]
    room = cycle.rooms[mover]

    hold = table[just_moved, following : following + room + 1]
    after_bust = cycle.guesses[mover]
    after_wipe = after_bust  # with nothing to lose, a wipe is a bust
    if score > 0 and odds.wipe:
        after_wipe = table[just_moved, following - score]
    first_hold, cycle.margins[mover] = best_plan(odds, odds.twists, hold, after_bust, after_wipe, room, scratch)
    return first_hold


@inlined
def evaluate_plan(odds: Odds, table: Floats, cycle: Cycle, mover: int, first_hold: int, scratch: Scratch) -> None:
    """Fill the mover's row of `cycle.turns`: what the turn is worth to each seat, under the plan in `scratch`."""
    players = len(table)
    following = cycle.anchors[seat_after(mover, 1, players)]
    score = cycle.scores[mover]
    room = cycle.rooms[mover]

    turn = follow(odds, odds.twists, scratch.plan, first_hold, room, room, scratch)
    stays = turn.bust
    wiped = turn.throws * odds.wipe
    if score == 0:  # with nothing to lose, a wipe is a bust
        stays += wiped
        wiped = 0.0
    cycle.turns[mover, STAYS] = stays
    for place in range(players):
        banks, worth = banked(odds, turn, scratch.banks, table[place, following : following + room + 1])
        if wiped:
            worth += wiped * table[place, following - score]
        cycle.turns[mover, seat_after(mover, place + 1, players)] = worth
        cycle.turns[mover, LEAVES] = banks + wiped


@inlined
def solve_chances(turns: Floats, chances: Floats) -> None:
    """Solve chances[k] = turns[k] + stays[k] * chances[k + 1] round the cycle. Both are [seat on move, seat]."""
    players = len(turns)
    leaving = 0.0  # the chance that some turn of one round leaves the cycle
    for mover in range(players - 1, -1, -1):
        leaving = turns[mover, LEAVES] + turns[mover, STAYS] * leaving
    for seat in range(players):
        chance = 0.0  # of winning by way of the first round
        for mover in range(players - 1, -1, -1):
            chance = turns[mover, seat] + turns[mover, STAYS] * chance
        chance /= leaving  # or of any round: the sum of a geometric series
        chances[0, seat] = chance
        for mover in range(players - 1, 0, -1):
            chance = turns[mover, seat] + turns[mover, STAYS] * chance
            chances[mover, seat] = chance


@inlined
def store(table: Floats, cycle: Cycle) -> None:
    """Copy the cycle's chances, which are by seat, to the table, where they are by place after the mover."""
    players = len(table)
    for mover in range(players):
        for place in range(players):
            table[place, cycle.anchors[mover]] = cycle.chances[mover, seat_after(mover, place, players)]


@inlined
def first_guess(hold: Floats, warm: bool) -> float:
    """What banking nothing is worth, given `hold`, the worth of banking each number of points."""
    if warm:  # as in the last sweep
        return float(hold[0])
    if len(hold) > 3 and hold[2] > 0:  # extrapolate: each point raises the chance by about the same factor
        return float(hold[1] * hold[1] / hold[2])
    return 0.0


@inlined
def seat_after(seat: int, places: int, players: int) -> int:
    """The seat so many places further round the table. This is far quicker than taking a remainder with %."""
    later = seat + places
    return later if later < players else later - players
