"""Find rolls and plays that lead from a position back to it.

Two checkers a side, the runners, may move while the rest stand still. That leaves a game the size of two-checker
hypergammon, which can be searched in full. Several choices of runners are tried, from the rearmost forward.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise, product
from math import prod

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..frames import Frame, frame_of_rows
from ..numerics.arrays import Bools, Ints
from ..runtime.jit import kernel
from .board import BAR, ROLLS, Roll, Side
from .notation import write_roll
from .play_table import DIE_UNPLAYED, SIDE_SHIFT, Contact, PlayTable, contact_plays, facing, hit_by
from .rules import Play, Position, as_position, plays_or_pass
from .sides import Sides

RUNNERS = 2
MAX_TRIES = 40  # with two checkers a side or fewer there is only one choice of runners, so the search is exhaustive
_COST = Cost(memory=100e6, seconds=0.1 * MAX_TRIES)
_TABLES_KEPT = 8  # each up to 10 MB
_UNSEEN = -1


@dataclass(frozen=True)
class Turn:
    """From `position`, the mover throws `roll` and makes `play`, which has no moves if none is legal."""

    position: Position
    roll: Roll
    play: Play


@dataclass(frozen=True)
class Cycle:
    """The `turns` that bring a position back with the same player on roll, or none if none were found.

    If the search `is_exhaustive`, the cycle is a shortest one, and no turns means that there is no cycle.
    """

    turns: tuple[Turn, ...]
    is_exhaustive: bool

    @property
    def probability(self) -> float:
        """The chance of these rolls."""
        return prod(ROLLS[turn.roll] for turn in self.turns) if self.turns else 0.0

    def frame(self) -> Frame:
        """A row for each `turn`: the `player` (the first "mover" or the "opponent"), `roll`, `play` and `result` ID."""
        rows = []
        for number, turn in enumerate(self.turns, start=1):
            player = "mover" if number % 2 == 1 else "opponent"
            rows.append((number, player, write_roll(turn.roll), str(turn.play), turn.play.result.id))
        return frame_of_rows(rows, ["turn", "player", "roll", "play", "result"])


def find_cycle(position: Position, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None) -> Cycle:
    """Search for a legal way back to `position`. With up to two checkers a side, the search is exhaustive.

    >>> [str(turn.play) for turn in find_cycle(Position({20: 1}, {8: 1})).turns]
    ['20/17*/8', 'bar/17*', 'bar/20', '17/8']
    """
    cycle = _search(as_position(position), budget, progress)
    if progress:
        progress(1.0)
    return cycle


def _search(position: Position, budget: Budget, progress: Progress | None) -> Cycle:
    if not position.has_contact:  # every move lowers the pips for good
        return Cycle((), is_exhaustive=True)
    budget.require("The search for a cycle", _COST, lambda: "It has only one size, so raise the budget.")
    if turns := _both_stuck(position):
        return Cycle(turns, is_exhaustive=True)

    sides = Sides.of(RUNNERS, BAR)
    plays_against = lru_cache(_TABLES_KEPT)(lambda standing: contact_plays(sides, np.array(standing)))
    choices = product(enumerate(_runner_choices(position.mover)), enumerate(_runner_choices(position.opponent)))
    tries = sorted(choices, key=lambda pair: pair[0][0] + pair[1][0])[:MAX_TRIES]
    for tried, ((_, own), (_, other)) in enumerate(tries, 1):
        standing = np.subtract(position.mover, own), np.subtract(position.opponent, other)
        rules = [plays_against(tuple(still)) for still in standing[::-1]]
        path = _shortest_path(sides, sides.index(own), sides.index(other), standing, rules)
        if progress:
            progress(tried / len(tries))
        if path:
            turns = tuple(_turn_between(before, after) for before, after in pairwise(path))
            break
    return Cycle(turns, is_exhaustive=max(sum(position.mover), sum(position.opponent)) <= RUNNERS)


def _both_stuck(position: Position) -> tuple[Turn, ...]:
    """The shortest cycle of all: neither player can move."""
    turns = []
    for stuck in (position, position.swapped()):
        roll = next((roll for roll in ROLLS if not stuck.legal_plays(roll)), None)
        if roll is None:
            return ()
        turns.append(Turn(stuck, roll, *plays_or_pass(stuck, roll)))
    return tuple(turns)


def _runner_choices(side: Side) -> list[Side]:
    """The ways to choose runners, rearmost first. A checker on the bar cannot stand still."""
    points = [point for point in range(BAR, 0, -1) for _ in range(side[point - 1])]
    chosen = dict.fromkeys(combinations(points, min(RUNNERS, len(points))))
    return [tuple(map(pair.count, range(1, BAR + 1))) for pair in chosen if pair.count(BAR) == side[BAR - 1]]


def _shortest_path(
    sides: Sides, own: int, other: int, standing: tuple[Ints, Ints], rules: list[tuple[PlayTable, Contact]]
) -> list[Position]:
    """Search breadth first. A state is mover × len(sides) + opponent, and each player has a row of `came_from`."""
    came_from = np.full((2, len(sides) ** 2), _UNSEEN, np.int32)
    start = own * len(sides) + other
    frontier: Ints = np.array([start], np.int32)
    player = length = 0
    while len(frontier) and came_from[0, start] == _UNSEEN:
        # Where a runner leaves a die unplayed, a standing checker might have to play it, unless one is on the bar.
        may_stop_short = (sides.counts[:, BAR - 1] > 0) | (not standing[player].any())
        keeps_runners = sides.counts.sum(axis=1) == sides.counts[other if player else own].sum()
        standing_blots = int(facing(standing[1 - player] == 1))
        table, contact = rules[player]
        frontier = _advance(
            frontier, came_from[1 - player], *table, *contact, keeps_runners, may_stop_short, standing_blots
        )
        player = 1 - player
        length += 1
    if came_from[0, start] == _UNSEEN:
        return []

    path = []
    state = start
    for turn in range(length, -1, -1):
        mover, opponent = divmod(state, len(sides))
        player = turn % 2
        path.append(Position(sides.counts[mover] + standing[player], sides.counts[opponent] + standing[1 - player]))
        state = came_from[player, state]
    return path[::-1]


def _turn_between(before: Position, after: Position) -> Turn:
    """The likeliest roll that makes this change, by the full rules."""
    rolls = sorted(ROLLS, key=ROLLS.__getitem__, reverse=True)
    return next(
        Turn(before, roll, play) for roll in rolls for play in plays_or_pass(before, roll) if play.result == after
    )


@kernel
def _advance(
    frontier: Ints,
    came_from: Ints,
    spans: Ints,
    plays: Ints,
    blocks: Ints,
    blots: Ints,
    after_hits: Ints,
    keeps_runners: Bools,
    may_stop_short: Bools,
    standing_blots: int,
) -> Ints:
    """The states not yet seen that one play reaches from the frontier, without a hit on a standing checker."""
    reached = np.empty(len(came_from), np.int32)
    count = 0
    for state in frontier:
        mover, opponent = state // len(blocks), state % len(blocks)
        for roll in range(spans.shape[2]):
            for index in range(spans[blocks[opponent], mover, roll, 0], spans[blocks[opponent], mover, roll, 1]):
                play = plays[index]
                side = play >> SIDE_SHIFT
                if play & standing_blots or not keeps_runners[side]:
                    continue
                if play & DIE_UNPLAYED and not may_stop_short[side]:
                    continue
                following = np.int64(hit_by(play, blots, after_hits, np.uint64(opponent))) * len(blocks) + side
                if came_from[following] == _UNSEEN:
                    came_from[following] = state
                    reached[count] = following
                    count += 1
    return reached[:count]
