"""Hypergammon: backgammon with one, two or three checkers a side, where hitting makes positions recur.

With E(a, b) the equity of side a on roll against side b, which is the points that a wins on average,

    E(a, b) = sum over rolls of P(roll) * max over plays of -E(b after any hits, a after the play)

A hit sends a checker back, so no order of the positions solves this in one pass. It is swept over them all until it
holds. The *plan* is a play for each position and roll. Each *round* improves the plan, in one sweep that searches for
the best plays, and then evaluates it, in a few cheaper sweeps that follow them.

At the end, a separate pass measures the residual, and raises `NotConverged` if that is too large.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import NotConverged, TooLarge, require_between
from ..frames import Frame, frame_of
from ..numerics.arrays import Floats, read_only
from ..reading.dice import WrittenDice
from ..runtime.storage import Tables, load_tables, save_tables, table_path
from ..runtime.threads import spans
from . import sweeps
from .advice import Advice, rank_plays
from .board import BAR, ROLLS, points_lost
from .rules import MAX_HYPERGAMMON, Position, as_position, require_checkers
from .sides import Sides, count_sides

RESIDUAL = 1e-9
MAX_SWEEPS = 200
CACHED_FROM = 3  # checkers: smaller games take under a second
CHECKPOINT_SECONDS = 10.0
_VERSION = 1
_SEARCH_WORK = 5  # a sweep that searches for the best plays, in sweeps that only follow them


class _Pace(NamedTuple):
    """With more plays to choose among, it pays to follow the best ones for longer before searching again."""

    follows_per_search: int
    work: int  # of a whole solve, roughly, for estimates and progress


_PACES = {1: _Pace(0, 83), 2: _Pace(2, 98), 3: _Pace(6, 150)}


@dataclass(frozen=True, eq=False)
class HypergammonSolution:
    """Best play without a cube, where a gammon wins 2 points and a backgammon 3.

    No equity differs by more than `residual` from the mean over rolls of its best play's.
    A position defaults to the start, with any of the 36 rolls to come.
    """

    checkers: int
    residual: float
    _sides: Sides = field(repr=False)
    _equities: Floats = field(repr=False)  # [opponent, mover]
    _margins: Floats = field(repr=False)  # the chance of winning less the chance of losing
    _history: Floats = field(repr=False)

    @property
    def rounds(self) -> int:
        """How many rounds the solve took."""
        return len(self._history)

    def equity(self, position: Position | None = None) -> float:
        """The points that the mover wins on average."""
        return float(self._equities[self._cell(position)])

    def win_probability(self, position: Position | None = None) -> float:
        """The mover's chance of winning, when both play for equity. Of tied plays, they make the first."""
        return min(max((1 + float(self._margins[self._cell(position)])) / 2, 0.0), 1.0)

    def advise(self, position: Position, roll: WrittenDice) -> list[Advice]:
        """The plays by the mover's equity after them, highest first."""
        self._cell(as_position(position))
        return rank_plays(position.legal_plays(roll), lambda result: -self.equity(result))

    def frame(self) -> Frame:
        """The convergence: each `round`, the `largest_change` that its search made, and the `start_equity` after it."""
        changes, equities = self._history.T
        return frame_of({"round": range(1, self.rounds + 1), "largest_change": changes, "start_equity": equities})

    def _cell(self, position: Position | None) -> tuple[int, int]:
        position = Position.start(self.checkers) if position is None else as_position(position)
        require_checkers(position, self.checkers)
        return self._sides.index(position.opponent), self._sides.index(position.mover)


def solve_hypergammon(
    checkers: int = 2, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> HypergammonSolution:
    """Find the equity of every position with up to `checkers` a side, to a residual of 1e-9.

    The three-checker game is cached on disk, and an interrupted solve carries on from its last checkpoint.

    >>> round(solve_hypergammon(checkers=1).equity(), 4)
    0.4528
    """
    checkers = require_between("checkers", checkers, 1, MAX_HYPERGAMMON)
    job = f"Hypergammon with {checkers} {'checker' if checkers == 1 else 'checkers'}"
    name = _table_name(checkers)
    tables = None
    if cached_table(checkers):
        _require(budget, job, _loading_cost(checkers), checkers)
        tables = _load(name, checkers)
    if tables is None:
        _require(budget, job, _cost(checkers), checkers)
        tables = _Solve(checkers, f"{name}-unfinished", progress).run()
        if checkers >= CACHED_FROM:
            _discard(name)  # it is damaged
            save_tables(name, _VERSION, tables)
            if cached_table(checkers):
                _discard(f"{name}-unfinished")
    if progress:
        progress(1.0)
    arrays = (read_only(tables[key]) for key in ("equities", "margins", "history"))
    return HypergammonSolution(checkers, float(tables["residual"]), Sides.of(checkers, BAR), *arrays)


def hypergammon_fits(checkers: int, budget: Budget) -> bool:
    """Whether the budget allows the solve, or else the reading of its table, if that has been built."""
    return budget.fits(_loading_cost(checkers) if cached_table(checkers) else _cost(checkers))


def cached_table(checkers: int) -> Path | None:
    """The file that holds the finished solve, if there is one."""
    path = table_path(_table_name(checkers), _VERSION)
    return path if checkers >= CACHED_FROM and os.path.isfile(path) else None  # noqa: PTH113 (never raises)


class _Solve:
    """One solve. Its whole state is `tables`, which can be saved between sweeps."""

    def __init__(self, checkers: int, checkpoint: str, progress: Progress | None) -> None:
        self.checkers = checkers
        self.checkpoint = checkpoint
        self.progress = progress
        self.sides = Sides.of(checkers, BAR)
        saved = _load(checkpoint, checkers) if checkers >= CACHED_FROM else None
        self.tables = saved or self._first_guess()
        self.graph = sweeps.Graph.of(self.sides)
        self.choices = np.zeros((len(self.sides) ** 2, len(ROLLS)), np.uint8)  # each roll's best play so far
        self.pace = _PACES[checkers]
        self.next_save = 0.0
        searches = len(self.tables["history"])
        follows = len(self.tables["margin_history"])
        self.work_done = float(searches * (_SEARCH_WORK + self.pace.follows_per_search) + follows)

    def run(self) -> Tables:
        """Settle the equities, check them, and then settle the chances of winning under the same plays."""
        start = self.sides.index(Position.start(self.checkers).mover)
        while self._unsettled("history"):
            change = self._improve_plan(only_check=False)
            if change > RESIDUAL:
                for _ in range(self.pace.follows_per_search):
                    self._evaluate_plan("equities")
            self._record("history", change, self.tables["equities"][start, start])

        residual = self._improve_plan(only_check=True)
        if not residual <= RESIDUAL:
            raise NotConverged(f"The equities are left with a residual of {residual:.2g}, above {RESIDUAL:g}.")
        self.tables["residual"] = np.array(residual)

        while self._unsettled("margin_history"):
            self._record("margin_history", self._evaluate_plan("margins"), self.tables["margins"][start, start])
        return self.tables

    def _first_guess(self) -> Tables:
        """0 everywhere, except where one side has borne off its last checker."""
        lost = np.array([points_lost(side, self.checkers) for side in self.sides.counts.tolist()])
        tables: Tables = {"history": np.zeros((0, 2)), "margin_history": np.zeros((0, 2)), "residual": np.array(np.inf)}
        for key, stake in (("equities", lost), ("margins", np.sign(lost))):
            tables[key] = np.zeros((len(lost), len(lost)))
            tables[key][0], tables[key][:, 0] = -stake, stake
        return tables

    def _unsettled(self, history: str) -> bool:
        changes = self.tables[history][:, 0]
        if len(changes) and changes[-1] <= RESIDUAL:
            return False
        if len(changes) >= MAX_SWEEPS:
            raise NotConverged(f"A value still changed by {changes[-1]:.2g} in sweep {len(changes)}.")
        return True

    def _record(self, history: str, change: float, start_value: float) -> None:
        self.tables[history] = np.vstack([self.tables[history], [change, start_value]])
        if self.checkers >= CACHED_FROM and time.monotonic() >= self.next_save:
            save_tables(self.checkpoint, _VERSION, self.tables)
            self.next_save = time.monotonic() + CHECKPOINT_SECONDS

    def _improve_plan(self, *, only_check: bool) -> float:
        kernel = partial(sweeps.improve_plan, self.tables["equities"], self.graph, self.choices, only_check)
        return self._sweep(kernel, _SEARCH_WORK)

    def _evaluate_plan(self, table: str) -> float:
        return self._sweep(partial(sweeps.evaluate_plan, self.tables[table], self.graph, self.choices), 1)

    def _sweep(self, kernel: Callable[[int, int], float], work: int) -> float:
        largest = 0.0
        for first, last in spans(len(self.sides), 128):
            largest = max(largest, kernel(max(first, 1), last))
            self.work_done += work * (last**2 - first**2) / len(self.sides) ** 2
            if self.progress:
                self.progress(min(self.work_done / self.pace.work, 0.99))
        return largest


def _table_name(checkers: int) -> str:
    return f"hypergammon-{checkers}"


def _load(name: str, checkers: int) -> Tables | None:
    """The cached tables, if they are whole and of the right shape."""
    tables = load_tables(name, _VERSION)
    square = (count_sides((checkers,) * BAR),) * 2
    if tables is None or set(tables) != {"equities", "margins", "history", "margin_history", "residual"}:
        return None
    return tables if tables["equities"].shape == tables["margins"].shape == square else None


def _discard(name: str) -> None:
    with suppress(OSError):
        table_path(name, _VERSION).unlink()


def _cost(checkers: int) -> Cost:
    sides = count_sides((checkers,) * BAR)
    memory = sides**2 * (16 + len(ROLLS)) + sides * 25_000
    return Cost(memory, seconds=sides**2 * _PACES[checkers].work * 1.2e-7)


def _loading_cost(checkers: int) -> Cost:
    memory = 16.5 * count_sides((checkers,) * BAR) ** 2
    return Cost(memory, seconds=memory / 3e8)


def _require(budget: Budget, job: str, cost: Cost, checkers: int) -> None:
    try:
        offer = partial(budget.offer, _cost, checkers, "The most that fit is {} a side.")
        budget.require(job, cost, lambda: offer() or "Not even one checker a side fits.")
    except TooLarge as refusal:
        if checkers < CACHED_FROM or not budget.fits(_loading_cost(checkers)):
            raise
        build = "Or run “rollorhold build hypergammon” once, and its table will be read from the cache."
        raise TooLarge(f"{refusal} {build}", plain=refusal.plain) from None
