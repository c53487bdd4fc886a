"""The race for two players: textbook.py's Newton method, compiled. Read this before the general cycle.py.

A bust leads from the anchor (x, y) to (y, x), and another leads back. Fix both players' plans. A turn then has a
chance `stays` of banking nothing, and its other results add `won` to the mover's chance and `lost` to the other's:

    P(x, y) = won(x, y) + stays(x, y) * (lost(y, x) + stays(y, x) * P(x, y)).

That is linear in P(x, y). So guess what a bust is worth, find the best plans, solve the equation, and repeat until
the plans stand still. The general solver gives the same table, but takes twice as long to compile.
"""

import numpy as np

from ...budget import Progress
from ...numerics.arrays import Floats
from ...runtime.jit import kernel
from ..core.odds import Odds, Scratch, odds_of, scratch_for
from ..core.passes import banked, best_plan, follow
from ..rules import Rules
from .cycle import ROUNDS, first_guess, new_cycle
from .equilibria.mixed import equilibrium
from .table import locate

_WON, _LOST, _STAYS, _LEAVES, _GUESS, _MARGIN = range(6)  # what is noted about each of a pair's two turns
_PAIRS_AT_ONCE = 20_000


def sweep(rules: Rules, table: Floats, warm: bool, progress: Progress | None) -> dict[int, Floats]:
    """Fill the table, as `sweep.sweep` does. Returns the plans of the anchors that needed `equilibrium`."""
    target, odds = rules.target, odds_of(rules, rules.target)
    scratch, turns, plans = scratch_for(odds, target), np.zeros((2, 6)), dict[int, Floats]()
    pair = target**2 - 1  # the scores low <= high, as low * target + high
    while pair >= 0:
        pair, is_settled = _solve_pairs(odds, table, target, pair, max(pair - _PAIRS_AT_ONCE, 0), warm, scratch, turns)
        if not is_settled:
            cycle = new_cycle(2)
            cycle.scores[:] = divmod(pair, target)
            locate(cycle, target)
            plans |= equilibrium(rules, table, cycle, scratch)
        if progress:
            progress((1 - pair / target**2) ** 3)
        pair -= 1
    return plans


@kernel
def _solve_pairs(
    odds: Odds, table: Floats, target: int, first: int, last: int, warm: bool, scratch: Scratch, turns: Floats
) -> tuple[int, bool]:
    """Solve the pairs from `first` down to `last`, or to one that does not settle. Returns it, and whether it did."""
    on_move, just_moved = table[0], table[1]  # each player's chance, by anchor
    for pair in range(first, last - 1, -1):
        low, high = pair // target, pair % target
        if low > high:
            continue
        anchor, mirror = low * (target + 1) + high, high * (target + 1) + low
        for attempt in range(ROUNDS):
            for mover in range(2):
                turn = turns[mover]
                if attempt and turn[_MARGIN] >= 0:  # this plan is still the best
                    continue
                score, following = (high, anchor) if mover else (low, mirror)
                room = target - score
                hold = just_moved[following : following + room + 1]
                guess = turn[_GUESS] = turn[_GUESS] if attempt else first_guess(hold, warm)
                after_wipe = just_moved[following - score] if score and odds.wipe else guess
                first_hold, turn[_MARGIN] = best_plan(odds, odds.twists, hold, guess, after_wipe, room, scratch)
                played = follow(odds, odds.twists, scratch.plan, first_hold, room, room, scratch)

                wiped = played.throws * odds.wipe if score else 0.0  # with nothing to lose, a wipe is a bust
                turn[_STAYS] = played.bust + (played.throws * odds.wipe - wiped)
                for column in range(_WON, _LOST + 1):
                    chances = on_move if column == _LOST else just_moved
                    success, worth = banked(odds, played, scratch.banks, chances[following : following + room + 1])
                    turn[column] = worth + (wiped * chances[following - score] if wiped else 0.0)
                    turn[_LEAVES] = success + wiped

            ours, theirs = turns[0], turns[1]
            leaving = ours[_LEAVES] + ours[_STAYS] * theirs[_LEAVES]  # 1 - stays * stays, without the rounding
            we_win = (ours[_WON] + ours[_STAYS] * theirs[_LOST]) / leaving
            they_win = (ours[_LOST] + ours[_STAYS] * theirs[_WON]) / leaving
            on_move[mirror] = theirs[_WON] + theirs[_STAYS] * they_win
            just_moved[mirror] = theirs[_LOST] + theirs[_STAYS] * we_win
            on_move[anchor], just_moved[anchor] = we_win, they_win

            for mover in range(2):
                after_bust = just_moved[anchor if mover else mirror]
                if not abs(after_bust - turns[mover, _GUESS]) <= turns[mover, _MARGIN]:
                    turns[mover, _GUESS], turns[mover, _MARGIN] = after_bust, -1.0
            if ours[_MARGIN] >= 0 and theirs[_MARGIN] >= 0:
                break
        else:
            return pair, False
    return last, True
