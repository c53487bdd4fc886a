"""The race for two players: textbook.py's Newton method, compiled. Read this before the general cycle.py.

A bust leads from the anchor (x, y) to (y, x), and another leads back. Fix both players' plans. A turn then has a
chance `stays` of banking nothing, and its other results add `won` to the mover's chance and `lost` to the other's:

    P(x, y) = won(x, y) + stays(x, y) * (lost(y, x) + stays(y, x) * P(x, y)).

That is linear in P(x, y). So guess what a bust is worth, find the best plans for the guess (`improve_plan`), work out
their terms (`evaluate_plan`), solve the equation, and repeat until the plans stand still. The general solver gives the
same table, but takes longer to compile.

The table has two rows: the chance of the player on move, and that of the player who has just moved. The anchor (x, y)
is the column x * (target + 1) + y. So if a bust leads to one column, holding t points leads to the column t further on.
"""

from typing import Any

import numpy as np

from ...budget import Progress
from ...numerics.arrays import Floats
from ...runtime.jit import inlined, kernel
from ..core.odds import Odds, Scratch, odds_of, scratch_for
from ..core.passes import banked, best_plan, follow
from ..rules import Rules
from .cycle import ROUNDS, first_guess, new_cycle
from .equilibria.mixed import equilibrium
from .table import locate

_ON_MOVE, _JUST_MOVED = 0, 1  # the table's rows
_PAIRS_AT_ONCE = 20_000  # between reports of progress

# What is known about one player's turn. This is a numpy record, because a kernel can change a record's fields.
_TURN_FIELDS = [
    ("score", np.int64),
    ("room", np.int64),  # the points still needed
    ("following", np.int64),  # the anchor that a bust leads to
    ("guess", np.float64),  # the player's chance after a bust, as the plan assumes it
    ("margin", np.float64),  # how far out the guess may be, with the plan still the best
    ("needs_plan", np.bool_),  # whether the guess has changed since the plan was made
    ("won", np.float64),
    ("lost", np.float64),
    ("stays", np.float64),
    ("leaves", np.float64),  # 1 - stays, added up by itself because it may be too small to survive a subtraction
]
Turn = Any  # one such record
Turns = Any  # an array of two: the turn of the player with the lower score, and the other's


def sweep(rules: Rules, table: Floats, warm: bool, progress: Progress | None) -> dict[int, Floats]:
    """Fill the table, as `sweep.sweep` does. Returns the plans of the anchors that needed `equilibrium`."""
    target = rules.target
    odds = odds_of(rules, target)
    scratch = scratch_for(odds, target)
    turns = np.recarray(2, np.dtype(_TURN_FIELDS, align=True))
    plans: dict[int, Floats] = {}

    pair = target**2 - 1  # the scores low <= high, numbered as low * target + high
    while pair >= 0:
        last = max(pair - _PAIRS_AT_ONCE, 0)
        pair, is_settled = _solve_pairs(odds, table, target, pair, last, warm, turns, scratch)
        if not is_settled:
            cycle = new_cycle(2)
            cycle.scores[:] = divmod(pair, target)
            locate(cycle, target)
            plans |= equilibrium(rules, table, cycle, scratch)
        if progress:
            progress((1 - pair / target**2) ** 3)  # the work grows as the cube of the points still needed
        pair -= 1
    return plans


@kernel(_nrt=False)  # it makes no arrays, so numba may leave out its memory management
def _solve_pairs(
    odds: Odds, table: Floats, target: int, first: int, last: int, warm: bool, turns: Turns, scratch: Scratch
) -> tuple[int, bool]:
    """Solve the pairs from `first` down to `last`, or to one that does not settle. Returns it, and whether it did."""
    ours, theirs = turns[0], turns[1]
    for pair in range(first, last - 1, -1):
        low, high = divmod(pair, target)
        if low > high:
            continue
        _begin(ours, table, target, low, high, warm)
        _begin(theirs, table, target, high, low, warm)
        for _ in range(ROUNDS):
            for mover in range(2):
                turn = turns[mover]
                if turn.needs_plan:
                    first_hold = improve_plan(odds, table, turn, scratch)
                    evaluate_plan(odds, table, turn, first_hold, scratch)
            _solve_chances(table, ours, theirs)
            _check_guess(table, ours)
            _check_guess(table, theirs)
            if not ours.needs_plan and not theirs.needs_plan:
                break
        else:
            return pair, False
    return last, True


@kernel(inline="always")  # numba pastes it into its caller, and so compiles the passes only once
def improve_plan(odds: Odds, table: Floats, turn: Turn, scratch: Scratch) -> int:
    """Put the best plan for the turn's guess in `scratch`. Returns the lowest total at which it holds."""
    hold = table[_JUST_MOVED, turn.following : turn.following + turn.room + 1]
    after_wipe = turn.guess  # with nothing to lose, a wipe is a bust
    if turn.score > 0 and odds.wipe:
        after_wipe = table[_JUST_MOVED, turn.following - turn.score]
    first_hold, turn.margin = best_plan(odds, odds.twists, hold, turn.guess, after_wipe, turn.room, scratch)
    return first_hold


@kernel(inline="always")
def evaluate_plan(odds: Odds, table: Floats, turn: Turn, first_hold: int, scratch: Scratch) -> None:
    """Work out the turn's terms in the equation, under the plan in `scratch`."""
    played = follow(odds, odds.twists, scratch.plan, first_hold, turn.room, turn.room, scratch)
    end = turn.following + turn.room + 1
    turn.leaves, turn.won = banked(odds, played, scratch.banks, table[_JUST_MOVED, turn.following : end])
    _, turn.lost = banked(odds, played, scratch.banks, table[_ON_MOVE, turn.following : end])
    turn.stays = played.bust

    wiped = played.throws * odds.wipe
    if turn.score == 0:
        turn.stays += wiped
    elif wiped:
        turn.leaves += wiped
        turn.won += wiped * table[_JUST_MOVED, turn.following - turn.score]
        turn.lost += wiped * table[_ON_MOVE, turn.following - turn.score]


@inlined
def _begin(turn: Turn, table: Floats, target: int, score: int, other_score: int, warm: bool) -> None:
    turn.score = score
    turn.room = target - score
    turn.following = other_score * (target + 1) + score
    turn.guess = first_guess(table[_JUST_MOVED, turn.following : turn.following + turn.room + 1], warm)
    turn.needs_plan = True


@inlined
def _solve_chances(table: Floats, ours: Turn, theirs: Turn) -> None:
    """Solve the equation, and store both players' chances at both anchors. Each is where the other's bust leads."""
    leaving = ours.leaves + ours.stays * theirs.leaves  # 1 - stays * stays, without the rounding
    we_win = (ours.won + ours.stays * theirs.lost) / leaving
    they_win = (ours.lost + ours.stays * theirs.won) / leaving
    table[_ON_MOVE, ours.following] = theirs.won + theirs.stays * they_win
    table[_JUST_MOVED, ours.following] = theirs.lost + theirs.stays * we_win
    table[_ON_MOVE, theirs.following] = we_win
    table[_JUST_MOVED, theirs.following] = they_win


@inlined
def _check_guess(table: Floats, turn: Turn) -> None:
    """If the guess was right to within the plan's margin, the plan is proved best. If not, guess the new chance."""
    after_bust = table[_JUST_MOVED, turn.following]
    turn.needs_plan = not abs(after_bust - turn.guess) <= turn.margin
    if turn.needs_plan:
        turn.guess = after_bust
