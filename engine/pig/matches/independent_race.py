"""Strategies that ignore each other. Each plays a game alone, and the one that needs the fewest turns wins."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...distribution import Distribution
from ...numerics.arrays import Floats
from ..core.strategies import Planner
from ..rules import Rules
from ..solo.turns_to_target import longest_table, turns_to_end

_UNDECIDED = 1e-13  # the most that may be left when the distributions of turns run out


def independent_race(lengths: Sequence[Distribution]) -> Floats:
    """Seat k wins in round n if it needs n turns, the seats before it need more, and those after it at least n."""
    rounds = max(len(length.probabilities) for length in lengths)
    tails = np.array([[length.tail] for length in lengths])

    # [seat, round]: the chance of needing exactly so many turns, at least so many, and more
    exactly = np.array([np.pad(length.probabilities, (0, rounds - len(length.probabilities))) for length in lengths])
    at_least = np.cumsum(exactly[:, ::-1], axis=1)[:, ::-1] + tails
    more = np.hstack([at_least[:, 1:], tails])

    wins = np.array(
        [exactly[seat] * more[:seat].prod(axis=0) * at_least[seat + 1 :].prod(axis=0) for seat in range(len(lengths))]
    )
    cut_short = [len(length.probabilities) for length in lengths if length.tail > _UNDECIDED]
    rounds_known = min(cut_short, default=rounds)
    return np.asarray(wins[:, :rounds_known].sum(axis=1))


def decided_apart(lengths: Sequence[Distribution]) -> tuple[float, ...] | None:
    """The independent race, unless the tables of turns end before it does."""
    wins = independent_race(lengths)
    return tuple(wins.tolist()) if 1 - wins.sum() < _UNDECIDED else None


def outlasts_its_table(strategy: Planner, rules: Rules) -> bool:
    """Whether its games may be too long for `game_length`, so that a match must go through every set of scores."""
    return turns_to_end(strategy, rules) > longest_table(strategy, rules) / 2
