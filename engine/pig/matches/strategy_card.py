"""A strategy that fits on one page: a total to hold at, for each block of both players' scores.

Holding at h from the scores (x, y), and playing optimally after that turn, is worth

    Q(x, y, h) = the sum over the turn's results of their chance times 1 - P(y, the next x).

A block gets the h with the highest sum of Q over its scores, each weighted by how often a game has a turn there.
That sum is what the block's mistakes cost against optimal play. The weights are first those of two optimal players,
and then those of the card itself.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...errors import InvalidInput, require_between
from ...frames import Frame, frame_of
from ...numerics.arrays import Floats, Ints, read_only
from ...numerics.ties import TIE
from ...runtime.progress import part_of, tracked
from ..core.rules_of_thumb import KeepPace, Threshold
from ..core.timing import NANOSECOND
from ..core.turn_table import TurnTable, tabulate, threshold_table
from ..race.solver import race_cost, solve_race
from ..rules import MAX_TARGET, STANDARD, Effect, Rules
from .against_optimal import against_optimal
from .flow import flow, optimal_table_cost, states_cost
from .lineup import line_up

_ROUNDS = 2
_SAMPLES = 20  # the most scores of each player that a block is judged by
_RARE = 1e-9  # the weight of scores that never come up, so that every block gets a sensible total

# Fitted estimates: see core/timing.py.
_CELL_NANOSECONDS = 5  # for each sampled score, threshold and result
_BLOCK_NANOSECONDS = 0.05  # more there, for each column of the card
_LAST_TURN_SECONDS = 2e-5  # for each pair of scores
_PAIR_BYTES = 80


class _Trial(NamedTuple):
    """How a player does against optimal play."""

    chances: tuple[float, float]  # moving first, and second
    visits: Floats  # the expected turns that it starts at each [own score, opponent's]


@dataclass(frozen=True, eq=False, repr=False)
class StrategyCard(Threshold):
    """`totals[own // step, leader // step]` is the total to hold at, or sooner if that wins and the rules allow it.

    `against_optimal` has its exact chances against optimal play, moving first and moving second.
    """

    rules: Rules
    step: int
    totals: Ints
    against_optimal: tuple[float, float]
    reads = frozenset({"score", "leader"})

    def __str__(self) -> str:
        return "Strategy card"

    def __repr__(self) -> str:
        return f"<A strategy card to {self.rules.target:,}: it wins {self.win_probability:.2%} against optimal play>"

    @property
    def win_probability(self) -> float:
        """Its chance against optimal play, if a coin decides who starts."""
        return sum(self.against_optimal) / 2

    @property
    def instructions(self) -> str:
        """How to play by the card, in words."""
        winning = "reaches the target"
        if self.rules.minimum_bank > 1:
            winning += f" and you have at least {self.rules.minimum_bank:,} to bank"
        sentences = [
            "Find your score and your opponent's, and roll until your turn total reaches the number.",
            f"Hold sooner if that {winning}.",
        ]
        if self.rules.last_turn:
            sentences.append("In a last turn to answer, roll until you are ahead and may hold.")
        if self.rules.die.chance(Effect.FORCE):
            sentences.append("After a throw that forces another, you must roll whatever your total.")
        return " ".join(sentences)

    def frame(self) -> Frame:
        """A row for each block: its lowest `score` and `opponent`, and the total to `hold_at`.

        `to_win` marks the blocks where, from every score, that means rolling to the target and holding there.
        """

        score, opponent = np.indices(self.totals.shape).reshape(2, -1) * self.step
        hold_at = self.totals.ravel()
        highest_score = np.minimum(score + self.step, self.rules.target) - 1
        may_bank_the_rest = self.rules.target - highest_score >= self.rules.minimum_bank
        to_win = (score + hold_at >= self.rules.target) & may_bank_the_rest
        return frame_of({"score": score, "opponent": opponent, "hold_at": hold_at, "to_win": to_win})

    def holds_at(self, rules: Rules, scores: Ints) -> Ints:
        if rules.target != self.rules.target:
            raise InvalidInput(f"This card was made for a target of {self.rules.target}, not {rules.target}.")
        own = scores[:, 0]
        leader = scores[:, 1:].max(axis=1) if scores.shape[1] > 1 else own  # alone, it plays as if level
        totals = self.totals[own // self.step, np.minimum(leader, rules.target - 1) // self.step]
        needed = np.maximum(rules.target - own, rules.minimum_bank)
        return np.asarray(np.minimum(totals, needed))


def strategy_card(
    rules: Rules = STANDARD, step: int = 10, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None
) -> StrategyCard:
    """Make a card for two players, whose blocks are `step` points wide.

    Under the last-turn rule it has the totals of the game without one, and its answer is to go for the lead.

    >>> card = strategy_card()
    >>> card.totals.shape, card.win_probability > 0.497
    ((10, 10), True)
    """
    step = require_between("The step", step, 1, MAX_TARGET)
    budget.require(f"A strategy card to {rules.target:,}", _cost(rules, step), lambda: "Lower the target.")
    if rules.last_turn:
        card = strategy_card(replace(rules, last_turn=False), step, budget=budget, progress=part_of(progress, 0, 0.4))
        race = solve_race(rules, budget=budget, progress=part_of(progress, 0.4, 0.8))
        return replace(card, rules=rules, against_optimal=against_optimal(card, race))
    race = solve_race(rules, budget=budget, progress=part_of(progress, 0, 0.2))
    optimal = tabulate(race, rules, 2, progress=part_of(progress, 0.2, 0.5))
    after = np.ones((rules.target + 1, rules.target))  # [the score that the turn ends on, the opponent's]
    after[:-1] = 1 - race.chance_map().T
    results = _results(rules)
    visits = _against(optimal, optimal, rules).visits
    cards = []
    for _ in tracked(range(_ROUNDS), part_of(progress, 0.5, 1)):
        totals = _best_totals(rules, step, results, after, visits + _RARE)
        card = StrategyCard(rules, step, totals, against_optimal=(0, 0))  # it must be played to find those
        chances, visits = _against(tabulate(card, rules, 2), optimal, rules)
        cards.append(replace(card, against_optimal=chances))
    return max(cards, key=lambda card: card.win_probability)


def _against(player: TurnTable, optimal: TurnTable, rules: Rules) -> _Trial:
    first = flow(line_up([player, optimal], [2, 2], rules.target), rules, (0, 0))
    second = flow(line_up([optimal, player], [2, 2], rules.target), rules, (0, 0))
    chances = (float(first.wins[0]), float(second.wins[1]))
    return _Trial(chances, visits=first.visits[..., 0] + second.visits[..., 1].T)


def _results(rules: Rules) -> Floats:
    """[threshold - 1, result]: the chance of banking 0, 1 ... `target` or more points, and last, of a wipe."""
    table = threshold_table(rules, np.arange(1, rules.target + 1), 2)
    results = np.zeros((rules.target, rules.target + 2))
    np.add.at(results, (table.row_of_each_entry(), np.minimum(table.points, rules.target)), table.chances)
    results[:, 0] = table.busts
    results[:, -1] = table.wipes
    return results


def _best_totals(rules: Rules, step: int, results: Floats, after: Floats, visits: Floats) -> Ints:
    """The h with the highest weighted sum of Q in each block, a row of the card at a time."""
    target = rules.target
    every = math.ceil(step / _SAMPLES)  # one score stands for so many
    corners = np.arange(0, target, step)  # each block's lowest score
    totals = np.empty((len(corners), len(corners)), dtype=np.int64)
    for block, corner in enumerate(corners.tolist()):
        thresholds = np.arange(1, target - corner + 1)
        worth = np.zeros((len(thresholds), len(corners)))  # [threshold - 1, the opponent's block]
        for score in range(corner, min(corner + step, target), every):
            weights = visits[score : min(score + every, corner + step)].sum(axis=0)
            ends_on = np.append(np.minimum(score + np.arange(target + 1), target), 0)  # the score after each result
            by_block = np.add.reduceat(after * weights, corners, axis=1)[ends_on]
            worth += results[np.minimum(thresholds, target - score) - 1] @ by_block
        is_best = worth >= worth.max(axis=0) * (1 - TIE)
        totals[block] = thresholds[np.argmax(is_best, axis=0)]  # of several, the lowest
    return read_only(np.maximum(totals, rules.minimum_bank))


def _cost(rules: Rules, step: int) -> Cost:
    race = race_cost(rules, 2, rules.target)
    table = optimal_table_cost(rules)
    one_flow = states_cost([KeepPace()], rules, 2)
    flows = 2 * (1 + _ROUNDS)  # in each seat, for optimal play and then for each round's card
    blocks = math.ceil(rules.target / step)
    cells = min(blocks * _SAMPLES, rules.target) * rules.target**2
    choosing = cells * (_CELL_NANOSECONDS + _BLOCK_NANOSECONDS * blocks) * NANOSECOND
    seconds = race.seconds + table.seconds + flows * one_flow.seconds + _ROUNDS * choosing
    if rules.last_turn:
        seconds += 2 * race.seconds + rules.target**2 * _LAST_TURN_SECONDS
    return Cost(race.memory + table.memory + 2 * one_flow.memory + _PAIR_BYTES * rules.target**2, seconds)
