"""A fixed strategy, reduced to what the rest of the game sees of it: the chance of each result of each turn."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...budget import DEFAULT_BUDGET, Cost, Progress
from ...errors import InvalidInput
from ...numerics.arrays import Floats, Ints
from ...runtime.jit import kernel
from ...runtime.threads import spans
from ..rules import Effect, Rules
from .odds import Odds, Scratch, odds_of, scratch_for, twists_of
from .passes import follow
from .plans import Plans
from .rules_of_thumb import HoldAt, Threshold
from .strategies import Planner
from .timing import pass_seconds

_CELLS_AT_ONCE = 200_000  # a table is built in parts, to limit the memory that it needs
_SECONDS_AT_ONCE = 0.1  # and so that its progress is reported often
_EVERY_BANK = 2**40  # as `enough`: tell all banks apart

# Fitted estimates: see timing.py.
ENTRY_SECONDS = 1e-8
ENTRY_BYTES = 24  # an entry's points and chance, twice, while the parts of a table are joined
_ROW_BYTES = 48
_SITUATION_BYTES = 16
_WORKING_CELL_BYTES = 40


class TurnTable(NamedTuple):
    """Situation i plays the turn in row `rows[i]`, whose results are the entries `starts[row]:starts[row + 1]`.

    A row lists the busts that score, and then each number of points that the turn can bank by holding or halving.
    """

    rows: Ints
    starts: Ints
    points: Ints  # banked, and never 0
    chances: Floats
    busts: Floats  # for each row, the chance of banking nothing
    wipes: Floats

    def row_of_each_entry(self) -> Ints:
        return np.repeat(np.arange(len(self.busts)), np.diff(self.starts))


class SampleTurn(NamedTuple):
    """One turn, by which to estimate the work for a whole table."""

    entries: int
    mean: float  # of the points banked
    square: float  # the mean of their square
    success: float  # the chance of banking any
    wipe: float


def watched(strategy: Planner, players: int) -> int:
    """How many scores a strategy's turn depends on: its own, the leader's too, or all of them."""
    if "scores" in strategy.reads:
        return players
    if "leader" in strategy.reads:
        return min(players, 2)
    return 1


@lru_cache(maxsize=64)
def sample_turn(rules: Rules, holds_at: int, players: int = 1) -> SampleTurn:
    """The turn that holds at this total."""
    table = threshold_table(rules, np.array([holds_at]), players)
    points = table.points.astype(float)
    return SampleTurn(
        entries=len(points),
        mean=table.chances @ points,
        square=table.chances @ points**2,
        success=table.chances.sum(),
        wipe=table.wipes[0],
    )


def usual_turn(strategy: Planner, rules: Rules, players: int = 1) -> SampleTurn:
    """A turn like the strategy's. Most hold about where one more throw stops paying."""
    if isinstance(strategy, HoldAt):
        return sample_turn(rules, strategy.reach(rules), players)
    adding = rules.die.adding
    gain = float(sum(outcome.weight * outcome.points for outcome in adding))
    risk = float(1 - sum(outcome.weight for outcome in adding)) - rules.die.chance(Effect.HALVE) / 2
    break_even = gain / max(risk, 1e-9)  # the total at which a throw risks as much as it gains
    return sample_turn(rules, int(min(break_even + 1, strategy.reach(rules))), players)


class _TableCost(NamedTuple):
    kept: Cost
    working_bytes: float  # these are needed only while it is being built


def _table_cost(strategy: Planner, rules: Rules, players: int) -> _TableCost:
    situations = float(rules.target) ** watched(strategy, players)
    reach = strategy.reach(rules)
    if isinstance(strategy, Threshold):
        rows = min(situations, reach)
        cells = situations * players
    else:
        rows = situations
        cells = situations * reach
    entries = usual_turn(strategy, rules, players).entries
    row_seconds = entries * ENTRY_SECONDS + pass_seconds(rules, odds_of(rules).longest, rules.target)
    seconds = situations * strategy.seconds_per_plan(rules) + rows * row_seconds
    memory = _SITUATION_BYTES * situations + rows * (entries * ENTRY_BYTES + _ROW_BYTES)
    working_bytes = _WORKING_CELL_BYTES * min(cells, _CELLS_AT_ONCE) + 8 * situations
    return _TableCost(Cost(memory, seconds), working_bytes)


def tables_cost(strategies: Iterable[Planner], rules: Rules, players: int) -> Cost:
    """The cost of tabulating strategies one after another."""
    costs = [_table_cost(strategy, rules, players) for strategy in strategies]
    memory = sum(cost.kept.memory for cost in costs) + max(cost.working_bytes for cost in costs)
    return Cost(memory, sum(cost.kept.seconds for cost in costs))


def tabulate(
    strategy: Planner, rules: Rules, players: int = 1, seat: int = 0, progress: Progress | None = None
) -> TurnTable:
    """Situations are numbered by the watched scores, the mover's first, as the digits of a number in base `target`."""
    if "turns_left" in strategy.reads:
        raise InvalidInput("This strategy counts the turns left, but the game has no limit on turns.")
    shape = (rules.target,) * watched(strategy, players)
    situations = rules.target ** len(shape)

    def plans(start: int, stop: int) -> Plans:
        scores = np.zeros((stop - start, players), dtype=np.int64)
        scores[:, : len(shape)] = np.transpose(np.unravel_index(np.arange(start, stop), shape))
        planned = strategy.plans(rules, scores, seat)
        if progress:
            progress(stop / situations)
        return planned

    if isinstance(strategy, Threshold):
        holds_at = [plans(*span).rooms for span in spans(situations, _CELLS_AT_ONCE // players)]
        return threshold_table(rules, np.concatenate(holds_at), players)
    fit_the_memory = _CELLS_AT_ONCE // strategy.reach(rules)
    fit_the_time = int(_SECONDS_AT_ONCE / strategy.seconds_per_plan(rules))
    at_once = max(1, min(fit_the_memory, fit_the_time))
    return table_of(rules, (plans(*span) for span in spans(situations, at_once)), players)


def threshold_table(rules: Rules, holds_at: Ints, players: int = 1) -> TurnTable:
    """Situation i holds at `holds_at[i]`. Those with the same threshold share a row."""
    thresholds, rows = np.unique(holds_at, return_inverse=True)
    return table_of(rules, [Plans.thresholds(thresholds)], players)._replace(rows=rows)


def table_of(rules: Rules, batches: Iterable[Plans], players: int = 1) -> TurnTable:
    """One row for each plan. Where only the winner matters, forced throws are cut short at the target."""
    only_the_winner_matters = players > 1 and not rules.last_turn
    enough = rules.target if only_the_winner_matters else _EVERY_BANK
    return joined([_table_of_batch(rules, plans, enough) for plans in batches])


def joined(tables: Sequence[TurnTable]) -> TurnTable:
    """The tables end to end. Each one's situations, rows and entries are numbered on from those before it."""
    rows = []
    starts: list[Ints] = [np.zeros(1, dtype=np.int64)]
    rows_before = 0
    entries_before = 0
    for table in tables:
        rows.append(table.rows + rows_before)
        starts.append(table.starts[1:] + entries_before)
        rows_before += len(table.busts)
        entries_before += len(table.points)
    return TurnTable(
        rows=np.concatenate(rows),
        starts=np.concatenate(starts),
        points=np.concatenate([table.points for table in tables]),
        chances=np.concatenate([table.chances for table in tables]),
        busts=np.concatenate([table.busts for table in tables]),
        wipes=np.concatenate([table.wipes for table in tables]),
    )


def _table_of_batch(rules: Rules, plans: Plans, enough: int) -> TurnTable:
    """A kernel cannot grow an array. So make room for the most entries that there could be, and trim afterwards."""
    rows = len(plans.rooms)
    room = int(plans.rooms.max())
    odds = odds_of(rules, 2 ** room.bit_length())  # rounded up to a power of 2, so that batches share their odds
    twists = twists_of(rules)

    highest = np.maximum(plans.rooms, twists.minimum) + min(twists.spill, 2 * enough)
    lowest = 1 if twists.halve else np.maximum(plans.sure, twists.minimum)
    most = int((highest - lowest).sum()) + rows * (odds.longest + len(odds.bust_points))
    cost = Cost(most * ENTRY_BYTES / 2, 0)
    DEFAULT_BUDGET.require("A table of these turns", cost, lambda: "Let fewer throws force another.")

    table = TurnTable(
        rows=np.arange(rows),
        starts=np.zeros(rows + 1, dtype=np.int64),
        points=np.empty(most, dtype=np.int32),
        chances=np.empty(most),
        busts=np.empty(rows),
        wipes=np.empty(rows),
    )
    _list_results(odds, plans, enough, scratch_for(odds, room), table)
    used = table.starts[-1]
    return table._replace(points=table.points[:used].copy(), chances=table.chances[:used].copy())


@kernel
def _list_results(odds: Odds, plans: Plans, enough: int, scratch: Scratch, table: TurnTable) -> None:
    """Fill a row of the table for each plan."""
    entry = 0
    for row in range(len(plans.rooms)):
        turn = follow(odds, odds.twists, plans.rolls[row], plans.sure[row], plans.rooms[row], enough, scratch)
        table.busts[row] = turn.bust
        table.wipes[row] = turn.throws * odds.wipe
        for outcome in range(len(odds.bust_points)):
            table.points[entry] = odds.bust_points[outcome]
            table.chances[entry] = turn.throws * odds.bust_chances[outcome]
            entry += 1
        for total in range(turn.lowest, turn.end):
            if scratch.banks[total] > 0:
                table.points[entry] = total
                table.chances[entry] = scratch.banks[total]
                entry += 1
        table.starts[row + 1] = entry
