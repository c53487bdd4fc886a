"""A fixed strategy, reduced to what the rest of the game sees of it: the chance of each result of each turn."""

from collections.abc import Iterable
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

_CELLS_AT_ONCE = 200_000
_EVERY_BANK = 2**40  # as `enough`: tell all banks apart
ENTRY_BYTES = 24  # an entry's points and chance, twice, while the parts of a table are joined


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


class SampleTurn(NamedTuple):
    """One turn, by which to estimate the work for a whole table."""

    entries: int
    mean: float  # of the points banked
    square: float  # the mean of their square
    success: float  # the chance of banking any
    wipe: float


def watched(strategy: Planner, players: int) -> int:
    """How many scores a strategy's turn depends on: its own, the leader's too, or all of them."""
    return players if "scores" in strategy.reads else min(players, 2) if "leader" in strategy.reads else 1


@lru_cache(maxsize=64)
def sample_turn(rules: Rules, holds_at: int, players: int = 1) -> SampleTurn:
    """The turn that holds at this total."""
    table = threshold_table(rules, np.array([holds_at]), players)
    chances, points = table.chances, table.points.astype(float)
    return SampleTurn(len(points), chances @ points, chances @ points**2, chances.sum(), table.wipes[0])


def usual_turn(strategy: Planner, rules: Rules, players: int = 1) -> SampleTurn:
    """A turn like the strategy's. Most hold about where one more throw stops paying."""
    if isinstance(strategy, HoldAt):
        return sample_turn(rules, strategy.reach(rules), players)
    adding = [outcome for outcome in rules.die.outcomes if outcome.effect.adds]
    gain = float(sum(outcome.weight * outcome.points for outcome in adding))
    risk = float(1 - sum(outcome.weight for outcome in adding)) - rules.die.chance(Effect.HALVE) / 2
    return sample_turn(rules, int(min(gain / max(risk, 1e-9) + 1, strategy.reach(rules))), players)


def table_cost(strategy: Planner, rules: Rules, players: int) -> tuple[Cost, float]:
    """The cost of a strategy's table, and the bytes that it needs besides while it is being built."""
    situations, reach = float(rules.target) ** watched(strategy, players), strategy.reach(rules)
    is_threshold = isinstance(strategy, Threshold)
    rows = min(situations, reach) if is_threshold else situations
    entries = usual_turn(strategy, rules, players).entries
    one_row = entries * 1e-8 + pass_seconds(rules, odds_of(rules).longest, rules.target)
    seconds = situations * strategy.seconds_per_plan(rules) + rows * one_row
    kept = Cost(16 * situations + rows * (entries * ENTRY_BYTES + 48), seconds)
    return kept, 40 * min(situations * (players if is_threshold else reach), _CELLS_AT_ONCE) + 8 * situations


def tables_cost(strategies: Iterable[Planner], rules: Rules, players: int) -> Cost:
    """The cost of tabulating strategies one after another."""
    kept, passing = zip(*(table_cost(strategy, rules, players) for strategy in strategies), strict=True)
    return Cost(sum(cost.memory for cost in kept) + max(passing), sum(cost.seconds for cost in kept))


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
    at_once = max(1, min(_CELLS_AT_ONCE // strategy.reach(rules), int(0.1 / strategy.seconds_per_plan(rules))))
    return table_of(rules, (plans(*span) for span in spans(situations, at_once)), players)


def threshold_table(rules: Rules, holds_at: Ints, players: int = 1) -> TurnTable:
    """Situation i holds at `holds_at[i]`. Those with the same threshold share a row."""
    thresholds, rows = np.unique(holds_at, return_inverse=True)
    return table_of(rules, [Plans.thresholds(thresholds)], players)._replace(rows=rows)


def table_of(rules: Rules, batches: Iterable[Plans], players: int = 1) -> TurnTable:
    """One row for each plan. Where only the winner matters, forced throws are cut short at the target."""
    enough = rules.target if players > 1 and not rules.last_turn else _EVERY_BANK
    twists, parts = twists_of(rules), []
    for plans in batches:
        room = int(plans.rooms.max())
        odds = odds_of(rules, 1 << room.bit_length())  # rounded up, so that batches share their odds
        tops = np.maximum(plans.rooms, twists.minimum) + min(twists.spill, 2 * enough)
        lowest = 1 if twists.halve else np.maximum(plans.sure, twists.minimum)
        most = int((tops - lowest).sum()) + len(tops) * (odds.longest + len(odds.bust_points))
        DEFAULT_BUDGET.require("A table of these turns", Cost(12 * most, 0), lambda: "Let fewer throws force another.")
        starts, busts, wipes = np.zeros(len(tops) + 1, dtype=np.int64), np.empty(len(tops)), np.empty(len(tops))
        part = TurnTable(np.arange(len(tops)), starts, np.empty(most, dtype=np.int32), np.empty(most), busts, wipes)
        _list_results(odds, plans, enough, scratch_for(odds, room), part)
        parts.append(
            (np.diff(starts), part.points[: starts[-1]].copy(), part.chances[: starts[-1]].copy(), busts, wipes)
        )
    counts, points, chances, busts, wipes = map(np.concatenate, zip(*parts, strict=True))
    return TurnTable(np.arange(len(counts)), np.concatenate([[0], np.cumsum(counts)]), points, chances, busts, wipes)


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
