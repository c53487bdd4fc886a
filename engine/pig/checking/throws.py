"""The number of throws in a game, which is what a program reports if it counts each throw as a turn.

Before each throw, a game is in a state (score, turn total). Each outcome of the die leads from that state to one
other, so the chance of every state can be carried forward, a throw at a time, until next to no game is left.
"""

import numpy as np

from ...distribution import Distribution
from ...errors import TooLarge
from ...numerics.arrays import Ints
from ..core.odds import twists_of
from ..rules import Effect, Outcome, Rules

_NEGLIGIBLE = 1e-15
_MOST_MOVES = 500_000  # from a state by an outcome
_MOST_STEPS = 1e8  # of arithmetic
_STEPS_PER_THROW = 2_000  # the time that numpy takes to start on a throw, in such steps


def throws_in_a_game(rules: Rules, holds_at: Ints) -> Distribution:
    """For a player who holds at `holds_at[score]`."""
    holds_at = np.maximum(holds_at, rules.minimum_bank)
    totals = int(holds_at.max()) + twists_of(rules).spill
    finished = rules.target * totals  # the state after all the others
    outcomes = rules.die.outcomes
    fewest_throws = rules.target / sum(outcome.weight * outcome.points for outcome in outcomes)
    if finished * len(outcomes) > min(_MOST_MOVES, _MOST_STEPS / (5 * fewest_throws)):  # the tail is 5 times as long
        raise _too_long()
    leads_to = np.concatenate([_next_states(rules, outcome, holds_at, totals) for outcome in outcomes])
    chances = np.array([float(outcome.weight) for outcome in outcomes])

    playing = np.zeros(finished)
    playing[0] = 1
    finishing: list[float] = []
    while playing.sum() > _NEGLIGIBLE:
        if len(finishing) * (len(leads_to) + _STEPS_PER_THROW) > _MOST_STEPS:
            raise _too_long()
        reached = np.bincount(leads_to, np.outer(chances, playing).ravel(), minlength=finished + 1)
        playing = reached[:finished].astype(float)
        finishing.append(reached[finished])
    return Distribution(finishing, start=1)


def _next_states(rules: Rules, outcome: Outcome, holds_at: Ints, totals: int) -> Ints:
    """Where this outcome leads from each state. The state (score, total) has the number score * totals + total."""
    score, total = np.divmod(np.arange(rules.target * totals), totals)
    if outcome.effect.adds:
        total = total + outcome.points
        holds = (total >= holds_at[score]) & (outcome.effect is Effect.ADD)
        next_score = np.where(holds, score + total, score)
        next_total = np.where(holds, 0, np.minimum(total, totals - 1))
    else:
        is_thrown_again = (total == 0) & rules.safe_first_throw
        next_score = np.where(is_thrown_again, score, outcome.score_after(score, total))  # type: ignore[arg-type]
        next_total = np.zeros_like(total)
    return np.where(next_score < rules.target, next_score * totals + next_total, rules.target * totals)


def _too_long() -> TooLarge:
    return TooLarge("These games are too long to count their throws.")
