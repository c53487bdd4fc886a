"""The cycle of any race: each player in turn may fail, and so come back to the same scores.

`turns[k, seat]` is that seat's chance of winning by way of a turn of seat k that leaves the cycle. Two more columns
have the chance that the turn STAYS in the cycle, and the chance that it LEAVES. Those add up to 1, but are carried
apart, because either may be too small to survive a subtraction.
"""

from ..runtime.jit import inlined
from .arrays import Floats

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
