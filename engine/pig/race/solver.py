"""Pig for two or more players, each playing to win.

For two players, let P(x, y, t) be the chance of the mover, who has x points and a turn total of t against y:

    P(x, y, t) = 1                        if x + t reaches the target, and otherwise the larger of
    hold(x, y, t) = 1 - P(y, x + t, 0)    (once a throw has been made), and
    roll(x, y, t) = p(bust) * (1 - P(y, x, 0)) + the sum of p * P(x, y, t + points) over the outcomes that add.

textbook.py solves just that. Here only the anchors P(x, y, 0) are stored. two_players.py visits them in an order in
which holding always leads to a known one. sweep.py and cycle.py do that for any number of players and of threads,
and wipes.py, last_turn.py and equilibria/ add what other rules need.
"""

from __future__ import annotations

import math
from functools import partial
from itertools import count

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import require_between
from ...numerics import anderson
from ...numerics.arrays import Floats
from ...runtime.progress import part_of
from ..core.timing import pass_seconds, turn_seconds
from ..rules import MAX_PLAYERS, STANDARD, Rules, refuse_last_turn
from . import last_turn, two_players, wipes
from .equilibria.standoffs import Standoffs
from .solution import LastTurnSolution, RaceSolution, measure_gap
from .sweep import ROWS_FOR_THREADS, sweep
from .table import new_table

# Fitted estimates: see core/timing.py.
_SWEEPS_WITH_STANDOFFS = 100
_TABLES_WITH_STANDOFFS = 4  # the table, and the copies that are searched for flips
_TURNS_PER_ANCHOR = 1.2  # the first guess is seldom wrong
_CHANCE_SECONDS = 3e-8  # for each chance in a cycle's linear system


def solve_race(
    rules: Rules = STANDARD, players: int = 2, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> RaceSolution:
    """Find an equilibrium. With P(x, y, ..., z) each player's chance when x is to move and y is next,

        P(x, y, ..., z) = the sum over the turn's results of their chance times P(y, ..., z, the mover's new score),

    under the plan that gives the mover the most. For two players that is the one optimal solution. For more it
    need not be unique, and may need randomising.

    >>> round(solve_race().chances()[0], 4)
    0.5306
    """
    players = require_between("The number of players", players, 2, MAX_PLAYERS)
    if players > 2:
        refuse_last_turn(rules, f"A game for {players} players")
    overshoot = last_turn.overshoot(rules) if rules.last_turn else 0

    def cost(target: int) -> Cost:
        return race_cost(rules, players, target, overshoot)

    job = f"A game for {players} players to {rules.target:,}"
    offer = f"The largest target for {players} players is {{:,}}."
    budget.require_room(job, cost, rules.target, offer, "No target fits with this die.")
    wipes.require_few_wipes(rules)
    if rules.last_turn:
        table = last_turn.new_table(rules, overshoot)
        wipes.fill(rules, table, 2 * rules.target, partial(last_turn.sweep, rules, table), progress)
        return LastTurnSolution(rules, players, table, _mixed={})

    table = new_table(rules, players)
    if players > 2 and wipes.has_wipes(rules):
        mixed = _with_standoffs(rules, table, cost(rules.target), budget, progress)
    elif players == 2 and rules.target < ROWS_FOR_THREADS:
        mixed = wipes.fill(rules, table, rules.target, partial(two_players.sweep, rules, table), progress)
    else:
        mixed = wipes.fill(rules, table, rules.target, partial(sweep, rules, table, budget.threads), progress)
    return RaceSolution(rules, players, table, mixed)


def _with_standoffs(
    rules: Rules, table: Floats, cost: Cost, budget: Budget, progress: Progress | None
) -> dict[int, Floats]:
    """How many sweeps this takes is not known beforehand, so the budget is asked again before each."""
    sweeps = count(1)

    def sweep_once(pinned: dict[int, Floats]) -> dict[int, Floats]:
        share = next(sweeps) / _SWEEPS_WITH_STANDOFFS
        spent = Cost(cost.memory, cost.seconds * share)
        budget.require("Finding this game's equilibrium", spent, lambda: "Lower the target a little.")
        if progress:
            progress(
                1 - math.exp(-4 * share)
            )  # a curve that nears 1 at the usual number of sweeps, and never passes it
        return sweep(rules, table, budget.threads, warm=True, progress=None, pinned=pinned)

    plans = Standoffs(rules, table, sweep_once).solve()
    if progress:
        progress(1.0)
    return plans


def solve_and_check(
    rules: Rules, players: int, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> tuple[RaceSolution, float]:
    """The solution and its gap, under one progress bar."""
    race = solve_race(rules, players, budget=budget, progress=part_of(progress, 0, 0.6))
    return race, measure_gap(race, part_of(progress, 0.6, 1))


def race_cost(rules: Rules, players: int, target: int, overshoot: int | None = None) -> Cost:
    """The cost of `solve_race`, for these rules with another target."""
    if overshoot is None:
        overshoot = last_turn.overshoot(rules) if rules.last_turn else 0
    rows = float(target) ** (players - 1)
    if overshoot:
        rows *= 2  # with a last turn, each seat has anchors of its own
    memory = 8 * players * rows * (target + 1 + overshoot)
    one_anchor = _TURNS_PER_ANCHOR * turn_seconds(rules, (target + overshoot) / 2) + _CHANCE_SECONDS * players**2
    last_turns = overshoot * pass_seconds(rules, overshoot / 2)
    seconds = rows * target * one_anchor + last_turns
    if not wipes.has_wipes(rules):
        return Cost(memory, seconds)
    guesses = 8 * players * rows * anderson.COPIES
    if players == 2:
        return Cost(memory + guesses, seconds * wipes.usual_sweeps(rules, target))
    return Cost(_TABLES_WITH_STANDOFFS * memory + guesses, seconds * _SWEEPS_WITH_STANDOFFS)
