"""The equities of every pair of sides in a race, in one pass. race.py states the equations."""

from typing import NamedTuple

import numpy as np

from ..budget import Cost, Progress
from ..numerics.arrays import Floats, Ints, read_only
from ..runtime.jit import kernel
from .board import BAR, CHECKERS, HOME, ROLLS
from .play_table import CHANCES
from .sides import NO_STEP, Limits, Sides, count_sides

MAX_SIDES = 2**16  # for each player, so that a play takes two bytes; the whole home board has 54,264

# A position has an equity for each place of the cube. Where gammons count, the equity without a cube no longer tells
# the chance of winning, so a fifth figure is that of a game in which every win is worth 1.
CUBELESS, MINE, CENTRE, THEIRS, WINS_ONLY = range(5)


class Racer(NamedTuple):
    """One player's sides, their plays, and what each side is worth to the player who has just left it.

    A roll takes a side to any of `plays[first_play[roll, side] : first_play[roll, side + 1]]`. With the opponent to
    roll from side b, `left[a, b, c]` is -E(b, a, c'). A play's values against all the opponent's sides are then one
    run of memory, which lets the processor work on several at once.
    """

    sides: Sides
    first_play: Ints
    plays: Ints
    left: Floats


def solve_pairs(mover: Limits, opponent: Limits, progress: Progress | None) -> tuple[Racer, Racer]:
    """Solve every pair of sides within these limits, with either on roll. Equal limits share one table."""
    figures = _figures(mover, opponent)
    first_sides = Sides.within(mover)
    if mover == opponent:
        first = second = _racer(first_sides, first_sides, figures)
        turns = [(first, first)]
    else:
        second_sides = Sides.within(opponent)
        first = _racer(first_sides, second_sides, figures)
        second = _racer(second_sides, first_sides, figures)
        turns = [(first, second), (second, first)]

    # A play lowers the pips. So take the pairs in order of their higher pip count: first with the player who has that
    # count on roll, and then with that player waiting.
    for pips in range(1, max(sum(mover), sum(opponent)) + 1):
        for own, other in turns:
            _solve_block(own, other, _with_pips(own, pips, pips), _with_pips(other, 1, pips - 1))
        for own, other in turns:
            _solve_block(own, other, _with_pips(own, 1, pips), _with_pips(other, pips, pips))
        if progress:
            solved = _with_pips(first, 1, pips).stop * _with_pips(second, 1, pips).stop
            progress(solved / (len(first.sides) * len(second.sides)))
    for racer in (first, second):
        read_only(racer.left)
    return first, second


def pairs_cost(mover: Limits, opponent: Limits) -> Cost:
    """An estimate for `solve_pairs`."""
    figures = _figures(mover, opponent) * count_sides(mover) * count_sides(opponent)
    cost = Cost(0, 0)
    for limits in {mover, opponent}:
        plays = _plays_per_side(limits)
        listing = count_sides(limits) * (5 * plays + 40 * len(limits))
        cost = cost.plus(Cost(memory=8 * figures + listing, seconds=4e-10 * plays * figures + 8e-9 * listing))
    return cost


def _plays_per_side(limits: Limits) -> float:
    """Roughly, over all 21 rolls. It depends on how many points a typical side has checkers on."""
    points = len(limits) - limits.count(0)
    held = points * limits[-1] / max(points + limits[-1], 1)
    return len(ROLLS) + 8 * held**2


def _figures(mover: Limits, opponent: Limits) -> int:
    return 5 if CHECKERS in (mover[-1], opponent[-1]) else 4


def _racer(sides: Sides, opponents: Sides, figures: int) -> Racer:
    """A player whose table holds only the finished games so far."""
    left = np.empty((len(sides), len(opponents), figures))
    left[:, 0] = -_stakes(sides, figures)
    left[0] = _stakes(opponents, figures)
    return Racer(sides, *list_plays(sides), left)


def _stakes(losers: Sides, figures: int) -> Floats:
    """[side, figure]: `points_lost` for all the sides at once."""
    is_gammon = losers.counts.sum(axis=1) == CHECKERS
    is_backgammon = is_gammon & losers.counts[:, BAR - HOME - 1 :].any(axis=1)
    stakes = np.ones((len(losers), figures))
    stakes[:, :WINS_ONLY] += is_gammon[:, None]
    stakes[:, :WINS_ONLY] += is_backgammon[:, None]
    return stakes


def list_plays(sides: Sides) -> tuple[Ints, Ints]:
    """A `Racer`'s `first_play` and `plays`.

    Nothing blocks in a race, so a roll is its dice played one after another. Write a die as a matrix that says which
    sides it leads to from which, and a roll is a product of such matrices.
    """
    from scipy.sparse import csr_array

    steps = sides.steps()
    steps[0, :, 0] = 0  # a player who has finished stays finished
    by_die = {}
    for die in range(1, 7):
        before, points = np.nonzero(steps[:, die - 1] != NO_STEP)
        links = (before.astype(np.int32), steps[before, die - 1, points])
        by_die[die] = csr_array((np.ones(len(before), bool), links), shape=(len(sides), len(sides)))

    first_play = np.empty((len(ROLLS), len(sides) + 1), np.uint32)
    plays: list[Ints] = []
    for roll, (high, low) in enumerate(ROLLS):
        both = by_die[high] @ by_die[low]
        whole = both @ both if high == low else both + by_die[low] @ by_die[high]
        first_play[roll] = whole.indptr + sum(map(len, plays))
        plays.append(whole.indices.astype(np.uint16))
    return first_play, np.concatenate(plays)


def _with_pips(racer: Racer, fewest: int, most: int) -> range:
    """The sides whose pip counts lie between these two."""
    return range(*np.searchsorted(racer.sides.pips, np.array([fewest, most + 1], np.int16)))


def _solve_block(own: Racer, other: Racer, movers: range, waiting: range) -> None:
    if movers and waiting:
        rows = own.left.reshape(len(own.left), -1)
        _fill(rows, other.left, own.first_play, own.plays, movers.start, movers.stop, waiting.start, waiting.stop)


@kernel
def _fill(
    rows: Floats, left: Floats, first_play: Ints, plays: Ints, first_mover: int, last_mover: int, first: int, last: int
) -> None:
    """Solve a range of the mover's sides against the opponent's from `first` up to `last`.

    It reads the mover's table, with each side's figures in one of the `rows`, and writes the opponent's, `left`.
    """
    figures = left.shape[2]
    width = figures * (last - first)
    best = np.empty(width)  # the most that a play of the roll in hand is worth
    rolling = np.empty(width)  # N, the mean of that over the rolls
    for mover in range(first_mover, last_mover):
        for cell in range(width):
            rolling[cell] = 0
        for roll in range(len(CHANCES)):
            for cell in range(width):
                best[cell] = -np.inf
            for play in range(first_play[roll, mover], first_play[roll, mover + 1]):
                values = rows[plays[play], figures * first :]
                for cell in range(width):
                    best[cell] = values[cell] if values[cell] > best[cell] else best[cell]
            for cell in range(width):
                rolling[cell] += CHANCES[roll] * best[cell]
        # Seen from the other side of the board, the sign changes, and my cube is theirs.
        for opponent in range(first, last):
            cell = figures * (opponent - first)
            doubling = min(2 * rolling[cell + THEIRS], 1.0)
            left[opponent, mover, CUBELESS] = -rolling[cell + CUBELESS]
            left[opponent, mover, THEIRS] = -max(rolling[cell + MINE], doubling)
            left[opponent, mover, CENTRE] = -max(rolling[cell + CENTRE], doubling)
            left[opponent, mover, MINE] = -rolling[cell + THEIRS]
            if figures > WINS_ONLY:
                left[opponent, mover, WINS_ONLY] = -rolling[cell + WINS_ONLY]
