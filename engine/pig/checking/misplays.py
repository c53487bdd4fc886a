"""The slips that no strategy can state, because they break the rules of a turn.

Write T(t) for the chance of throwing at the turn total t, and H(t) for the chance of deciding to hold there. Below
the threshold h, every outcome that adds leads to another throw. From h on, only one that forces a throw does:

    T(t) = sum of p * T(t - points) over the outcomes that add (t < h), or that force (t >= h)
    H(t) = sum of p * T(t - points) over the other outcomes that add (t >= h)

A slip changes what a failed throw banks, or puts one more throw after each decision to hold.
"""

import numpy as np

from ...errors import TooLarge
from ...numerics.arrays import Floats, Ints
from ..core.odds import odds_of
from ..core.turn_table import TurnTable, joined
from ..rules import Effect, Rules

MISPLAYS = ("keeps_points", "extra_throw", "extra_points")
MOST_FORCED_TOTALS = 20_000
_NEGLIGIBLE = 1e-17
_MOST_STEPS = 1e9  # of arithmetic


def misplayed_table(rules: Rules, holds_at: Ints, slip: str) -> TurnTable:
    """The results of a turn from each score, for a program with one of the `MISPLAYS`."""
    thresholds, rows = np.unique(np.maximum(holds_at, rules.minimum_bank), return_inverse=True)
    chances = {effect: _by_points(rules, effect) for effect in Effect}
    passing = _passing(rules, chances[Effect.ADD] + chances[Effect.FORCE], int(thresholds[-1]))
    forced_runs = _forced_runs(chances[Effect.FORCE], len(thresholds) * (len(passing) + len(chances[Effect.ADD])))
    tables = []
    for threshold in thresholds:
        throwing, holding = _turn(passing[:threshold], chances, forced_runs)
        if rules.safe_first_throw:
            throwing[0] = 0  # from here on, this counts only the throws that can fail
        banked, wipe = _results(throwing, holding, chances, slip)
        tables.append(_one_row(banked, wipe))
    return joined(tables)._replace(rows=rows)


def _one_row(banked: Floats, wipe: float) -> TurnTable:
    points = np.flatnonzero(banked[1:]).astype(np.int32) + 1
    return TurnTable(
        rows=np.array([0]),
        starts=np.array([0, len(points)]),
        points=points,
        chances=banked[points],
        busts=np.array([banked[0]]),
        wipes=np.array([wipe]),
    )


def _by_points(rules: Rules, effect: Effect) -> Floats:
    chances = np.zeros(max(outcome.points for outcome in rules.die.outcomes) + 1)
    for outcome in rules.die.outcomes:
        if outcome.effect is effect:
            chances[outcome.points] = float(outcome.weight)
    return chances


def _passing(rules: Rules, adding: Floats, highest: int) -> Floats:
    """T(t) below the highest threshold. A safe first throw is repeated until it adds, so T(0) counts the repeats."""
    first_throws: float = 1 / adding.sum() if rules.safe_first_throw and adding.any() else 1
    return first_throws * odds_of(rules, highest).passing[:highest]


def _forced_runs(forcing: Floats, uses: int) -> Floats:
    """The chance that an unbroken run of forced throws adds exactly so many points."""
    runs = np.ones(1)
    latest = np.ones(1)  # for the runs of one length
    while (latest := np.convolve(latest, forcing)).sum() > _NEGLIGIBLE:
        runs = _sum(runs, latest)
        if len(runs) * uses > _MOST_STEPS or len(runs) > MOST_FORCED_TOTALS:
            raise TooLarge("This die forces too many throws to check.")
    return runs


def _turn(below: Floats, chances: dict[Effect, Floats], forced_runs: Floats) -> tuple[Floats, Floats]:
    """T and H, given T below the threshold."""
    forced = np.convolve(below, chances[Effect.FORCE])
    forced[: len(below)] = 0
    throwing = _sum(below, np.convolve(forced, forced_runs))
    holding = np.convolve(throwing, chances[Effect.ADD])
    holding[: len(below)] = 0
    return throwing, holding


def _results(throwing: Floats, holding: Floats, chances: dict[Effect, Floats], slip: str) -> tuple[Floats, float]:
    """The chance of banking each number of points, and the chance of a wipe."""
    adding = chances[Effect.ADD] + chances[Effect.FORCE]
    halve = chances[Effect.HALVE].sum()
    if slip == "keeps_points":
        banked = _sum(holding, throwing * (chances[Effect.BUST].sum() + halve))
    else:
        throwing = _sum(throwing, holding)
        held = np.convolve(holding, adding) if slip == "extra_points" else holding * adding.sum()
        halved = np.bincount(np.arange(len(throwing)) // 2, throwing * halve).astype(float)
        banked = _sum(held, halved, throwing.sum() * chances[Effect.BUST])
    return banked, float(throwing.sum() * chances[Effect.WIPE].sum())


def _sum(*arrays: Floats) -> Floats:
    total = np.zeros(max(map(len, arrays)))
    for array in arrays:
        total[: len(array)] += array
    return total
