"""One game of `simulate`, throw by throw.

A simulated turn is only its result. The throws behind it are drawn afterwards, last first, each in proportion to
the chance that a turn passes that way. That gives them the distribution that they have in a real game.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost
from ...errors import TooLarge, require_between
from ...numerics.arrays import Ints
from ...numerics.streams import require_seed, uniforms
from ..core.odds import odds_of, twists_of
from ..core.strategies import Planner, StrategyLike, as_strategy, walk_turn
from ..core.turn_table import TurnTable
from ..core.walk import Place, Walk, walk
from ..rules import STANDARD, Effect, Outcome, Rules
from .score_paths import MAX_MEAN_TURNS, turns_of_game
from .simulation import MAX_GAMES, WIPE, playable_mean
from .turns_to_target import solitaire_table

if TYPE_CHECKING:
    import pandas as pd

MAX_THROWS = 50_000
_THROW_STREAMS = 2**40  # the streams for throws are numbered from here, clear of the games'


def replay(
    strategy: StrategyLike, rules: Rules = STANDARD, *, game: int = 0, seed: int = 1, budget: Budget = DEFAULT_BUDGET
) -> pd.DataFrame:
    """Every throw of game number `game` of `simulate`: its turn, points and effect, the turn total and the score.

    A safe first throw that was thrown again is not listed.

    >>> from engine.pig import HoldAt, simulate
    >>> int(replay(HoldAt(20), game=7).turn.max()) == int(simulate(HoldAt(20)).turns[7])
    True
    """
    import pandas as pd

    player, game = as_strategy(strategy), require_between("The game's number", game, 0, MAX_GAMES - 1)
    table = solitaire_table(player, rules, budget, None)
    playable_mean(table, MAX_MEAN_TURNS)
    entries, scores = turns_of_game(table, require_seed(seed), game)
    _require_short(player, rules, scores, budget)
    numbers, rows = _numbers(seed, _THROW_STREAMS + game), []
    for turn, (entry, before, after) in enumerate(zip(entries, scores, scores[1:], strict=False), start=1):
        walked = _walked(player, rules, int(before))
        endings = _endings(rules, walked, table, table.starts[table.rows[before]], entry)
        throws, total = _throws(rules, walked, endings, numbers), 0
        for throw, outcome in enumerate(throws, start=1):
            total = total + outcome.points if outcome.effect.adds else outcome.score_after(0, total)
            score = after if throw == len(throws) else before
            rows.append((turn, throw, outcome.points, str(outcome.effect), total, score))
    return pd.DataFrame(rows, columns=["turn", "throw", "points", "effect", "turn_total", "score"])


def _require_short(player: Planner, rules: Rules, scores: Ints, budget: Budget) -> None:
    reach = max(player.reach(rules), rules.minimum_bank)
    if (throws := (len(scores) - 1) * odds_of(rules, reach).throws_below[reach]) > MAX_THROWS:
        raise TooLarge(f"This game has about {throws:,.0f} throws, and at most {MAX_THROWS:,} are replayed.")
    places = (reach + twists_of(rules).spill) * (5 if "throws" in player.reads else 1)
    seconds = len(set(scores.tolist())) * places * (1e-6 + 1e-7 * len(odds_of(rules).points))
    budget.require("Replaying this game", Cost(500 * places, seconds), lambda: "Hold sooner, or lower the target.")


def _walked(player: Planner, rules: Rules, score: int) -> Walk:
    if "throws" in player.reads:
        walked = walk_turn(player, rules, (score,))
        decisions = {(place[0], walked.held[place] / chance) for place, chance in walked.choosing.items()}
        if len(decisions) > len({total for total, _ in decisions}):  # the count makes a difference at some total
            return walked
    plans = player.plans(rules, np.array([[score]]), 0)
    return _walk_plan(rules, tuple(plans.dense(int(plans.rooms[0]))[0].tolist()))


@lru_cache(maxsize=1)  # most turns have the plan of the turn before
def _walk_plan(rules: Rules, plan: tuple[float, ...]) -> Walk:
    return walk(rules, lambda total, _: plan[total] if total < len(plan) else 0.0, counts_throws=False)


def _endings(
    rules: Rules, walked: Walk, table: TurnTable, first_entry: int, entry: int
) -> dict[tuple[Place, Outcome | None], float]:
    """Each way to the result in a table's `entry`, with its chance: a place, and the throw there, or None to hold."""
    failing = [outcome for outcome in rules.die.outcomes if not outcome.effect.adds]
    scoring = [outcome for outcome in failing if outcome.points]
    banked, endings = int(table.points[entry]) if entry >= 0 else 0, dict[tuple[Place, Outcome | None], float]()
    if entry == WIPE:
        outcomes = [outcome for outcome in failing if outcome.effect is Effect.WIPE]
    elif 0 <= entry - first_entry < len(scoring):
        outcomes = [scoring[entry - first_entry]]
    else:
        outcomes = [outcome for outcome in failing if outcome.effect is not Effect.WIPE and not outcome.points]
        endings |= {(place, None): chance for place, chance in walked.held.items() if place[0] == banked and chance}
    for outcome in outcomes:
        for place, chance in walked.rolling.items():
            if outcome.score_after(0, place[0]) == banked and not rules.is_thrown_again(outcome, place[0]):
                endings[place, outcome] = chance * outcome.weight
    return endings


def _throws(
    rules: Rules,
    walked: Walk,
    endings: dict[tuple[Place, Outcome | None], float],
    numbers: Iterator[float],
) -> list[Outcome]:
    """Draw one of the endings, and then the throws that led to it. This order is part of what a seed means."""
    is_plain_hold = [last for _, last in endings] == [None]
    (total, made), last = list(endings)[0 if is_plain_hold else _choose(list(endings.values()), next(numbers))]
    throws = [last] if last else []
    adding = [outcome for outcome in rules.die.outcomes if outcome.effect.adds]
    while total:
        # After a forcing throw the turn always goes on. After another, it goes on as often as the strategy rolls.
        held, choosing = walked.held.get((total, made), 0), walked.choosing.get((total, made), 1)
        after_add, after_force = (1 - held / choosing, 1) if throws else (1, 0)
        origins = [
            (total - way.points, made - 1 if walked.counts_throws else int(total > way.points)) for way in adding
        ]
        weights = []
        for way, origin in zip(adding, origins, strict=True):
            repeats = 1 / sum(each.weight for each in adding) if origin[0] == 0 and rules.safe_first_throw else 1
            goes_on = after_force if way.effect is Effect.FORCE else after_add
            weights.append(walked.rolling.get(origin, 0) * repeats * way.weight * goes_on)
        chosen = _choose(weights, next(numbers))
        throws.append(adding[chosen])
        total, made = origins[chosen]
    if rules.die.idle:  # the turn may have begun with throws that added 0
        zeros = made
        while not walked.counts_throws and next(numbers) < rules.die.idle:
            zeros += 1
        throws += [Outcome(rules.die.idle, 0)] * zeros
    return throws[::-1]


def _choose(weights: list[float], uniform: float) -> int:
    bounds = np.cumsum(weights)
    return int(np.searchsorted(bounds, uniform * bounds[-1], side="right"))


def _numbers(seed: int, stream: int) -> Iterator[float]:
    used = 0
    for doubling in count(5):
        yield from uniforms(seed, stream, 2**doubling)[used:].tolist()
        used = 2**doubling
