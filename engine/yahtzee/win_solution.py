"""Playing to win: the best chance of reaching a score, or of beating a player who plays for points.

Let W(a, s) be the best chance of winning at the anchor a, which is the start of a turn, with s points so far. Then

    W(full card, s) = the payoff of a final score of s
    W(a, s)         = the value of one turn (turn.py) whose exits are each worth W(next anchor, s + gain)

Each anchor has a band of scores (bands.py). If they do not all fit in memory, only the opening turns are kept
(schedule.py), and a later card is solved when it is asked about. The chances are the same either way.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Progress
from ..errors import require_between
from ..numerics.arrays import Floats
from ..runtime.progress import part_of
from .anchors import layout_of
from .bands import Bands, Turns, solve_rows
from .final_score import score_distribution
from .job import prepare, require_room
from .moves import Move, Turn
from .opening import load_opening, save_opening
from .reach import Reach
from .rules import MAX_SCORE, OFFICIAL, Card, Rules, card_or_new, require_cards
from .schedule import opening_rows

_MOST_SCORE = 2**30  # above any final score


class _Payoffs(NamedTuple):
    """What each final score from `lowest` up is worth. Beyond both ends of `values`, it stays level."""

    lowest: int
    values: Floats


@dataclass(frozen=True, eq=False, repr=False)
class WinSolution:
    """The play with the best chance of winning, from `card` and from every card that can follow it."""

    rules: Rules
    card: Card
    _payoffs: _Payoffs = field(repr=False)
    _reach: Reach = field(repr=False)
    _bands: Bands = field(repr=False)
    _budget: Budget = field(default=DEFAULT_BUDGET, repr=False)  # for solving later cards
    _later: dict[str, WinSolution] = field(default_factory=dict, repr=False)  # the last later card that was solved

    def __repr__(self) -> str:
        return f"<Playing to win with {len(self.card.open)} open boxes: {self.win_probability:.2%} at best>"

    @property
    def win_probability(self) -> float:
        """The chance of winning from `card`."""
        return self.chance(self.card)

    def chance(self, card: Card) -> float:
        """The chance of winning from the start of a turn."""
        require_cards(self.rules, card)
        solution = self._holding(card, len(card.open))
        return solution._bands.at(solution._reach.place_of(self.rules, card), card.score)

    def advise(self, card: Card, dice: Iterable[int] | str, rerolls: int) -> tuple[Move, ...]:
        """Every box and keep for the dice, with so many rerolls left, ranked by the chance of winning."""
        require_cards(self.rules, card)
        open_after_the_turn = max(len(card.open) - 1, 0)
        solution = self._holding(card, open_after_the_turn)
        return Turn(self.rules, card, solution.chance).advise(dice, rerolls)

    def _holding(self, card: Card, fewest_open: int) -> WinSolution:
        """This solution, unless its table has dropped the rows from `card` down to so few open boxes."""
        if self._reach.fewest_open() <= fewest_open or not set(card.open) <= set(self.card.open):
            return self
        later = self._later.get("last")
        if later is None or later._reach.find(self.rules, card) is None or later._reach.fewest_open() > fewest_open:
            later = self._later["last"] = _solve(self.rules, card, self._payoffs, self._budget, None)
        return later


def solve_target(
    rules: Rules, card: Card, *, target: int, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> WinSolution:
    """Find the play from `card` that is most likely to finish with at least `target` points.

    >>> round(solve_target(Rules(), Card(["yahtzee"], score=200), target=201).win_probability, 6)
    0.046029
    """
    require_cards(rules, card)
    return _solve(rules, card, _reaching(target), budget, progress)


def solve_beat(
    rules: Rules = OFFICIAL,
    card: Card | None = None,
    *,
    opponent: Card | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> WinSolution:
    """Find the play from `card` most likely to beat the optimal solitaire player, who plays out `opponent` unseen.

    With X their final score, a final score of s pays P(X < s) + P(X = s) / 2. No score is truncated. Both cards are
    new by default. That takes about a minute of one core, and its opening turns are then cached on disk.
    """
    card = card_or_new(rules, card)
    opponent = card_or_new(rules, opponent)
    payoffs = _beating(rules, opponent, budget, part_of(progress, 0, 0.08))
    is_new = card == opponent == rules.new_card()
    if is_new and (stored := load_opening(rules)):
        return WinSolution(rules, card, payoffs, *stored, _limits(budget))
    solution = _solve(rules, card, payoffs, budget, part_of(progress, 0.08, 1))
    if is_new:
        save_opening(rules, *_opening(solution._reach, solution._bands))
    return solution


def solve_opening(
    rules: Rules, card: Card, aim: int | Card, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> WinSolution:
    """Solve for a target or against an opponent's card, and keep only the opening turns, which take little memory.

    An early card against a new one is answered from the disk cache, if that is there.
    """
    require_cards(rules, card)
    if isinstance(aim, int):
        solution = solve_target(rules, card, target=aim, budget=budget, progress=progress)
    elif aim == rules.new_card() and (stored := load_opening(rules)) and _has_turn(rules, stored[0], card):
        return WinSolution(rules, card, _beating(rules, aim, budget, progress), *stored)
    else:
        solution = solve_beat(rules, card, opponent=aim, budget=budget, progress=progress)
    return WinSolution(rules, solution.card, solution._payoffs, *_opening(solution._reach, solution._bands))


def has_turn(solution: WinSolution, card: Card) -> bool:
    """Whether the solution can advise on a card without solving anything more."""
    return _has_turn(solution.rules, solution._reach, card)


def whole_table(solution: WinSolution, card: Card, budget: Budget, progress: Progress | None) -> tuple[Reach, Bands]:
    """Every row that can follow `card`. If the solution has dropped any, they are solved again."""
    solution.chance(card)  # refuses a card that cannot follow
    solution = solution._holding(card, len(card.open))  # which that may just have solved
    if solution._reach.fewest_open() > 0:
        solution = _solve(solution.rules, card, solution._payoffs, budget, progress, may_drop_rows=False)
    return solution._reach, solution._bands


def seconds_to_win(
    rules: Rules, card: Card, target: int | None, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> float:
    """Estimate a solve for a target, or without one, against any opponent. It is refused as that solve would be."""
    ends = (0, _MOST_SCORE) if target is None else (target - 1, target)
    job = prepare(rules, card, *ends, budget, may_drop_rows=True)
    if not budget.fits(job.cost):
        require_room(card, job, budget)
    return job.cost.seconds


def _reaching(target: int) -> _Payoffs:
    return _Payoffs(require_between("The target", target, 0, MAX_SCORE) - 1, np.array([0.0, 1.0]))


def _beating(rules: Rules, opponent: Card, budget: Budget, progress: Progress | None) -> _Payoffs:
    theirs = score_distribution(rules, opponent, budget=budget, progress=progress)
    beaten = (np.cumsum(theirs.probabilities) - theirs.probabilities / 2) / theirs.probabilities.sum()
    return _Payoffs(int(theirs.values[0]) - 1, np.concatenate([[0.0], np.minimum(beaten, 1), [1.0]]))


def _solve(
    rules: Rules, card: Card, payoffs: _Payoffs, budget: Budget, progress: Progress | None, may_drop_rows: bool = True
) -> WinSolution:
    """Maximise the mean payoff."""
    highest = payoffs.lowest + len(payoffs.values) - 1
    job = prepare(rules, card, payoffs.lowest, highest, budget, may_drop_rows)
    require_room(card, job, budget)
    reach, order = job.reach, job.order
    bands = order.table(job.low, job.high, job.size)
    lookup = reach.lookup()

    full_cards, *batches = order.batches
    for row in full_cards:
        bands.row(row)[:] = payoffs.values[bands.scores(row) - payoffs.lowest]
    done = [order.firsts[rows[0]] / order.cells for rows in batches] + [1.0]
    for number, rows in enumerate(batches):
        turns = Turns(rows.copy(), reach.anchors[rows], np.zeros_like(rows), lookup, 1)
        solve_rows(layout_of(rules), bands, turns, budget, part_of(progress, done[number], done[number + 1]))
    if job.size < order.cells:
        reach, bands = _opening(reach, bands)
    return WinSolution(rules, card, payoffs, reach, bands, _limits(budget))


def _opening(reach: Reach, bands: Bands) -> tuple[Reach, Bands]:
    rows = opening_rows(reach)
    return Reach(*(column[rows] for column in reach)), bands.only(rows)


def _limits(budget: Budget) -> Budget:
    """Just the numbers of a budget, which a solution may keep."""
    return Budget(memory=budget.memory, seconds=budget.seconds, threads=budget.threads)


def _has_turn(rules: Rules, reach: Reach, card: Card) -> bool:
    return reach.find(rules, card) is not None and (len(card.open) > reach.fewest_open() or not card.open)
