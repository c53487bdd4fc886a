"""Mark somebody's table of moves or of values: which cells are wrong, why, and what that costs."""

from __future__ import annotations

from dataclasses import dataclass, replace
from numbers import Real
from typing import Literal

import numpy as np

from ....budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ....errors import InvalidInput, quoted
from ....frames import Frame
from ....runtime.progress import part_of
from ...core.solution import Solution
from ...core.strategies import Planner
from ...core.tables.fitting import fitted_values
from ...core.tables.playing import player_of
from ...core.tables.reading import read_table
from ...core.tables.table import Table
from ...core.timing import pass_seconds
from ...core.turn_table import tabulate
from ...matches.chances import SAME_CHANCE
from ...matches.flow import optimal_table_cost, states_cost, winning_chances
from ...matches.lineup import line_up
from ...race.solution import RaceSolution
from ...race.solver import race_cost, solve_race
from ...rules import STANDARD, Rules, refuse_last_turn
from ...solo.solitaire import solitaire_cost, solve_solitaire
from ...solo.turns_to_target import turns_to_target
from . import reasons
from .cells import Marked, wrong_moves, wrong_values
from .diagnosis import diagnose

Verdict = Literal["right", "wrong moves", "wrong values", "stopped early", "wrong recurrence"]
TOLERANCE = 1e-6
_STRAY = 0.005  # with a smaller share of wrong values, and none of them a near miss, the method is not at fault

# Fitted estimates: see core/timing.py.
_CELL_BYTES = {"moves": 16, "values": 60}
_RACES = 12  # as much as the other games and the slips take


@dataclass(frozen=True, eq=False, repr=False)
class Mark:
    """The verdict on a table. Its `cost` is the chance that playing by it gives up against optimal play, over both
    seats. A table for one player is marked against the fewest turns, and its cost is in turns."""

    verdict: Verdict
    reason: str
    cost: float
    players: int
    marked: Literal["moves", "values"]
    _cells: Marked

    def __repr__(self) -> str:
        return f"<{self.verdict.capitalize()}. {self.reason}>"

    @property
    def is_right(self) -> bool:
        return self.verdict == "right"

    @property
    def wrong_cells(self) -> int:
        return len(self._cells.wrong)

    def frame(self) -> Frame:
        """A row for each wrong cell: its position, what was `given`, what is `right`, and the `error`."""
        return self._cells.wrong.copy()


def mark(
    table: Table | Frame,
    rules: Rules = STANDARD,
    *,
    tolerance: float = TOLERANCE,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Mark:
    """Mark a table's values, and if they are right or it has none, its moves.

    >>> from engine import pig
    >>> rules = pig.Rules(30)
    >>> mark(pig.solve_race(rules).policy(), rules).verdict
    'right'
    >>> mark(pig.read_table("score,0-29\\n0-29,20"), rules).verdict
    'wrong moves'
    """
    if not isinstance(tolerance, Real) or not 0 <= tolerance < 1:
        raise InvalidInput(f"The tolerance must be from 0 to below 1, not {quoted(tolerance)}.")
    tolerance = max(tolerance, SAME_CHANCE)
    table = table if isinstance(table, Table) else read_table(table)
    if table.players > 2:
        raise InvalidInput(f"A table for one or two players can be marked, but this is for {table.players}.")
    refuse_last_turn(rules, "Marking")
    player = player_of(table)
    budget.require(f"Marking a table to {rules.target:,}", _cost(table, player, rules), lambda: "Lower the target.")
    player.plans(rules, np.zeros((1, table.players), dtype=np.int64), seat=0)  # a table that does not fit ends here

    best: Solution
    if table.players == 1:
        best = solve_solitaire(rules, budget=budget)
        cost = turns_to_target(player, rules, budget=budget).mean - best.expected_turns
    else:
        best = solve_race(rules, budget=budget)
        cost = 0.5 - _chance_against(player, best)
    cost = cost if cost > SAME_CHANCE else 0.0
    costing = reasons.cost(cost, table)

    if table.values is not None:
        assert isinstance(best, RaceSolution)
        verdict, reason, cells = _mark_values(table, best, tolerance, budget, part_of(progress, 0, 0.5))
        if verdict != "right" or table.contents == "chances of winning":
            if progress:
                progress(1.0)
            return Mark(verdict, f"{reason} {costing}", cost, table.players, "values", cells)
    verdict, reason, cells = _mark_moves(table, best, tolerance, part_of(progress, 0.5, 1))
    if table.values is not None:
        reason = f"The values are right. {reason}"
    return Mark(verdict, f"{reason} {costing}", cost, table.players, "moves", cells)


def _mark_moves(
    table: Table, best: Solution, tolerance: float, progress: Progress | None
) -> tuple[Verdict, str, Marked]:
    def marked(table: Table, progress: Progress | None) -> Marked:
        is_a_grid = table.holds_at is not None
        return wrong_moves(player_of(table), best, table.players, tolerance, to_first_hold=is_a_grid, progress=progress)

    cells = marked(table, progress)
    reason = reasons.moves(cells, table)
    if cells.wrong.empty:
        return "right", reason, cells
    if table.holds_at is not None and table.players == 2:
        turned = replace(table, holds_at=table.holds_at.T, steps=table.steps[::-1])
        if marked(turned, None).wrong.empty:
            reason += " It would be right with its rows and columns swapped: a row is for one of your own scores."
    return "wrong moves", reason, cells


def _mark_values(
    table: Table, race: RaceSolution, tolerance: float, budget: Budget, progress: Progress | None
) -> tuple[Verdict, str, Marked]:
    assert table.values is not None
    values = fitted_values(table.values, race.rules)
    cells = wrong_values(values, race, table.rounding, tolerance, progress)
    reason = reasons.values(cells, table.rounding, tolerance)
    if cells.wrong.empty:
        return "right", reason, cells
    is_far_out = cells.wrong.error.abs().min() > 3 * (table.rounding + tolerance)
    are_strays = is_far_out and len(cells.wrong) <= max(_STRAY * cells.checked, 1)
    if are_strays:
        return "wrong values", f"{reason} The rest are right, so these look like slips in copying.", cells
    if cells.wrong.turn_total.min() > 0 and (is_far_out or cells.wrong.error.abs().max() > 100 * tolerance):
        return "wrong values", f"{reason} The values at the starts of turns are right.", cells
    verdict, why = diagnose(values[..., 0], race, table.rounding, budget)
    return verdict, f"{reason} {why}", cells


def _chance_against(player: Planner, race: Solution) -> float:
    """Averaged over both seats."""
    rules = race.rules
    ours, optimal = tabulate(player, rules, 2), tabulate(race, rules, 2)
    as_first = winning_chances(line_up([ours, optimal], [2, 2], rules.target), rules, (0, 0))[0]
    as_second = winning_chances(line_up([optimal, ours], [2, 2], rules.target), rules, (0, 0))[1]
    return (as_first + as_second) / 2


def _cost(table: Table, player: Planner, rules: Rules) -> Cost:
    turns = float(rules.target) ** table.players
    cell_bytes = _CELL_BYTES["moves" if table.values is None else "values"]
    comparing = Cost(turns * rules.target * cell_bytes, turns * pass_seconds(rules, 10 * rules.target))
    if table.players == 1:
        return comparing.plus(solitaire_cost(rules, rules.target))
    race = race_cost(rules, 2, rules.target)
    playing = optimal_table_cost(rules).plus(states_cost([player], rules, 2))
    return comparing.plus(Cost(race.memory + playing.memory, _RACES * race.seconds + 2 * playing.seconds))
