"""One game of `simulate`, throw by throw.

A simulated turn is only its result. The throws behind it are drawn afterwards, last first, each in proportion to
the chance that a turn passes that way. That gives them the distribution that they have in a real game.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost
from ...errors import TooLarge, require_between
from ...frames import Frame, frame_of_rows
from ...numerics.arrays import Ints
from ...numerics.streams import require_seed, uniforms
from ...runner import DEFAULT_SEED, MAX_GAMES
from ..core.as_strategy import StrategyLike, as_strategy, walk_turn
from ..core.odds import odds_of, twists_of
from ..core.strategies import Planner
from ..core.turn_table import TurnTable
from ..core.walk import Place, Walk, walk
from ..rules import STANDARD, Effect, Outcome, Rules
from .score_paths import MAX_MEAN_TURNS, play_game
from .simulation import BUST, WIPE, playable_mean
from .turns_to_target import solitaire_table

MAX_THROWS = 50_000
_THROW_STREAMS = 2**40  # the streams for throws are numbered from here, clear of the games'

# Fitted estimates for walking a turn: see core/timing.py.
_PLACE_SECONDS = 1e-6
_OUTCOME_SECONDS = 1e-7  # more at each place, for each outcome that adds
_PLACE_BYTES = 500
_WAYS_TO_A_TOTAL = 5  # the different numbers of throws that lead to it


class _Ending(NamedTuple):
    """Where a turn ends, and how: by a throw that fails, or by holding if that is None."""

    place: Place
    throw: Outcome | None


def replay(
    strategy: StrategyLike,
    rules: Rules = STANDARD,
    *,
    game: int = 0,
    seed: int = DEFAULT_SEED,
    budget: Budget = DEFAULT_BUDGET,
) -> Frame:
    """Every throw of game number `game` of `simulate`: its turn, points and effect, the turn total and the score.

    A safe first throw that was thrown again is not listed.

    >>> from engine.pig import HoldAt, simulate
    >>> int(replay(HoldAt(20), game=7).turn.max()) == int(simulate(HoldAt(20)).results[7])
    True
    """

    player = as_strategy(strategy)
    game = require_between("The game's number", game, 0, MAX_GAMES - 1)
    table = solitaire_table(player, rules, budget, None)
    playable_mean(table, MAX_MEAN_TURNS)
    entries, scores = play_game(table, require_seed(seed), game)
    _require_short(player, rules, scores, budget)

    numbers = _numbers(seed, _THROW_STREAMS + game)
    rows = []
    for turn, entry in enumerate(entries, start=1):
        before, after = scores[turn - 1], scores[turn]
        walked = _walked(player, rules, int(before))
        ending = _draw_ending(_endings(rules, walked, table, before, entry), numbers)
        throws = _draw_throws(rules, walked, ending, numbers)
        total = 0
        for throw, outcome in enumerate(throws, start=1):
            total = total + outcome.points if outcome.effect.adds else outcome.score_after(0, total)
            score = after if throw == len(throws) else before
            rows.append((turn, throw, outcome.points, str(outcome.effect), total, score))
    return frame_of_rows(rows, ["turn", "throw", "points", "effect", "turn_total", "score"])


def _require_short(player: Planner, rules: Rules, scores: Ints, budget: Budget) -> None:
    reach = max(player.reach(rules), rules.minimum_bank)
    if (throws := (len(scores) - 1) * odds_of(rules, reach).throws_below[reach]) > MAX_THROWS:
        raise TooLarge(f"This game has about {throws:,.0f} throws, and at most {MAX_THROWS:,} are replayed.")
    places = reach + twists_of(rules).spill
    if "throws" in player.reads:
        places *= _WAYS_TO_A_TOTAL
    walks = len(set(scores.tolist()))
    seconds = walks * places * (_PLACE_SECONDS + _OUTCOME_SECONDS * len(odds_of(rules).points))
    cost = Cost(_PLACE_BYTES * places, seconds)
    budget.require("Replaying this game", cost, lambda: "Hold sooner, or lower the target.")


def _walked(player: Planner, rules: Rules, score: int) -> Walk:
    """The turn from this score. It counts the throws only if they change a decision."""
    if "throws" in player.reads:
        walked = walk_turn(player, rules, (score,))
        totals = {total for total, _ in walked.choosing}
        decisions = {
            (total, walked.held[total, throws] / chance) for (total, throws), chance in walked.choosing.items()
        }
        if len(decisions) > len(totals):
            return walked
    plans = player.plans(rules, np.array([[score]]), seat=0)
    plan = plans.dense(int(plans.rooms[0]))[0]
    return _walk_plan(rules, tuple(plan.tolist()))


@lru_cache(maxsize=1)  # most turns have the plan of the turn before
def _walk_plan(rules: Rules, plan: tuple[float, ...]) -> Walk:
    return walk(rules, lambda total, _: plan[total] if total < len(plan) else 0.0, counts_throws=False)


def _endings(rules: Rules, walked: Walk, table: TurnTable, score: int, entry: int) -> dict[_Ending, float]:
    """Each way for the turn from `score` to end in the result that is a table's `entry`, with its chance."""
    failing = rules.die.failing
    scoring_busts = [outcome for outcome in failing if outcome.points]  # they are the first entries of each row
    place_in_row = entry - table.starts[table.rows[score]]
    banked = 0 if entry in (BUST, WIPE) else int(table.points[entry])

    endings = {}
    if entry == WIPE:
        last_throws = [outcome for outcome in failing if outcome.effect is Effect.WIPE]
    elif 0 <= place_in_row < len(scoring_busts):
        last_throws = [scoring_busts[place_in_row]]
    else:  # by holding, by halving, or by a bust that scores nothing
        last_throws = [outcome for outcome in failing if outcome.effect is not Effect.WIPE and not outcome.points]
        for (total, throws), chance in walked.held.items():
            if total == banked and chance > 0:
                endings[_Ending((total, throws), None)] = chance
    for outcome in last_throws:
        for (total, throws), chance in walked.rolling.items():
            if outcome.score_after(0, total) == banked and not rules.is_thrown_again(outcome, total):
                endings[_Ending((total, throws), outcome)] = chance * outcome.weight
    return endings


def _draw_ending(endings: dict[_Ending, float], numbers: Iterator[float]) -> _Ending:
    """A hold that is the only ending takes no random number. That is part of what a seed means."""
    ways = list(endings)
    if len(ways) == 1 and ways[0].throw is None:
        return ways[0]
    return ways[_choose(list(endings.values()), next(numbers))]


def _draw_throws(rules: Rules, walked: Walk, ending: _Ending, numbers: Iterator[float]) -> list[Outcome]:
    """The throws that led to an ending. They are drawn last first, and that is part of what a seed means."""
    throws = [ending.throw] if ending.throw else []
    adding = rules.die.adding
    total, made = ending.place
    while total > 0:
        # The chance that the turn does here what it is known to have done, after each kind of throw.
        if throws:  # it threw again
            after_force = 1.0
            after_add = 1 - walked.held.get((total, made), 0) / walked.choosing.get((total, made), 1)
        else:  # it held
            after_force = 0.0
            after_add = 1.0

        origins = [_place_before(walked, total, made, outcome) for outcome in adding]
        weights = []
        for outcome, origin in zip(adding, origins, strict=True):
            thrown = walked.rolling.get(origin, 0)
            if origin == (0, 0) and rules.safe_first_throw:  # it is repeated until it adds
                thrown *= 1 / sum(each.weight for each in adding)
            carried_on = after_force if outcome.effect is Effect.FORCE else after_add
            weights.append(thrown * outcome.weight * carried_on)
        chosen = _choose(weights, next(numbers))
        throws.append(adding[chosen])
        total, made = origins[chosen]

    if rules.die.idle:  # the turn may have begun with throws that added 0
        zeros = made
        while not walked.counts_throws and next(numbers) < rules.die.idle:
            zeros += 1
        throws += [Outcome(rules.die.idle, 0)] * zeros
    return throws[::-1]


def _place_before(walked: Walk, total: int, made: int, outcome: Outcome) -> Place:
    """The place from which this outcome leads to a `total`, with so many throws `made`."""
    before = total - outcome.points
    if walked.counts_throws:
        return before, made - 1
    return before, 1 if before > 0 else 0


def _choose(weights: list[float], uniform: float) -> int:
    """The place in `weights` that a uniform number selects."""
    bounds = np.cumsum(weights)
    return int(np.searchsorted(bounds, uniform * bounds[-1], side="right"))


def _numbers(seed: int, stream: int) -> Iterator[float]:
    """A stream's numbers without end. They are made in ever larger lots."""
    used = 0
    while True:
        made = max(2 * used, 32)
        yield from uniforms(seed, stream, made)[used:].tolist()
        used = made
