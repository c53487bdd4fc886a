"""Fixed strategies against each other."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats
from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..distribution import Distribution, Estimate
from ..errors import InvalidInput, NotConverged, TooLarge, require_between
from ..streams import require_seed
from ..threads import part_of, run_chunks, spans
from . import wipes
from .length import game_length, length_seconds
from .lineup import Lineup, flow, line_up, play_games
from .rules import MAX_PLAYERS, STANDARD, Rules, refuse_last_turn
from .simulation import MAX_GAMES
from .solution import Scores, checked_scores
from .strategies import Strategy, StrategyLike, as_strategy
from .turn import odds_of
from .turn_table import TurnTable, table_cost, tabulate, watched

if TYPE_CHECKING:
    import pandas as pd

_UNDECIDED = 1e-13  # the most that may be left when the distributions of turns run out
_TURN_SECONDS = 3e-8


@dataclass(frozen=True, eq=False)
class Match:
    rules: Rules
    _tables: tuple[TurnTable, ...] = field(repr=False)
    _watched: tuple[int, ...] = field(repr=False)
    _states_fit: bool = field(repr=False)

    def chances(self, scores: Scores | None = None, *, progress: Progress | None = None) -> tuple[float, ...]:
        """Each seat's exact chance of winning. `scores` are by seat, and the first seat is on move."""
        start = checked_scores(scores, len(self._tables), self.rules.target - 1)
        if max(self._watched) == 1:
            lengths = [game_length(table, score) for table, score in zip(self._tables, start, strict=True)]
            if wins_apart := decided_apart(lengths):
                return wins_apart
            if not self._states_fit:
                raise TooLarge("These strategies take too many turns to finish. Hold sooner, or lower the target.")
        return self._by_flow(start, progress)

    def _by_flow(self, start: tuple[int, ...], progress: Progress | None = None) -> tuple[float, ...]:
        wins, _ = flow(self._lineup(), self.rules, start, progress)
        if not abs(wins.sum() - 1) < 1e-9:
            raise NotConverged("These strategies so seldom finish that their chances cannot be told. Hold sooner.")
        return tuple(wins.clip(0, 1).tolist())

    def frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame({"seat": range(len(self._tables)), "win_probability": self.chances()})

    def _lineup(self) -> Lineup:
        return line_up(self._tables, self._watched, self.rules.target)


def match(
    strategies: Sequence[StrategyLike],
    rules: Rules = STANDARD,
    *,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Match:
    """Seat the strategies in order. Up to ten are exact if they ignore each other; otherwise all scores must fit.

    >>> from engine.pig import HoldAt
    >>> round(match([HoldAt(20), HoldAt(20)]).chances()[0], 4)
    0.5347
    """
    seated = _seated(strategies, rules)
    watching = tuple(watched(strategy, len(seated)) for strategy in seated)
    states = flow_cost(rules, len(seated))
    cost = _tables_cost(seated, rules).plus(
        states if max(watching) > 1 else Cost(0, len(seated) * length_seconds(rules))
    )
    job = f"An exact match of {len(seated)} players to {rules.target:,}"
    budget.require(job, cost, lambda: "Simulate it, or use strategies that ignore their opponents.")
    if max(watching) == 1 and wipes.has_wipes(rules) and budget.fits(cost.plus(states)):
        budget.require(job, cost.plus(states), str)  # long games fall back on the states, so declare them too
    return Match(rules, _tabulated(seated, rules, progress), watching, budget.fits(cost.plus(states)))


def simulate_match(
    strategies: Sequence[StrategyLike],
    rules: Rules = STANDARD,
    *,
    scores: Scores | None = None,
    games: int = 100_000,
    seed: int = 1,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> tuple[Estimate, ...]:
    """Each seat's share of the wins, for a table too large to solve."""
    seated, seed = _seated(strategies, rules), require_seed(seed)
    games = require_between("The number of games", games, 1, MAX_GAMES)
    start = np.array(checked_scores(scores, len(seated), rules.target - 1))
    job, tables = f"Simulating {games:,} games of {len(seated)} players", _tables_cost(seated, rules)
    budget.require(job, tables, lambda: 'Lower the target, or let strategies read the "leader", not all "scores".')
    watching = [watched(strategy, len(seated)) for strategy in seated]
    lineup = line_up(_tabulated(seated, rules, part_of(progress, 0, 0.3)), watching, rules.target)

    trial, turns = 20, 1_000  # double the turns until they are enough for a few games
    while play_games(lineup, start, seed, 0, trial, turns).sum() < trial:
        if (turns := 2 * turns) > 10_000_000:
            raise TooLarge("These games are too long to simulate. Hold sooner, or lower the target.")
    budget.require(job, Cost(tables.memory, games * turns / trial * _TURN_SECONDS), lambda: "Use fewer games.")
    chunks = spans(games, max(1, 2_000_000 * trial // turns))
    results = run_chunks(
        lambda span: play_games(lineup, start, seed, *span, -1), chunks, budget, part_of(progress, 0.3, 1)
    )
    return tuple(Estimate.of_share(int(wins), games, seed) for wins in np.sum(results, axis=0))


def independent_race(lengths: Sequence[Distribution]) -> Floats:
    """Seat k wins in round n if it needs n turns, the seats before it need more, and those after it at least n."""
    rounds = max(len(length.probabilities) for length in lengths)
    finishing = np.array([np.pad(length.probabilities, (0, rounds - len(length.probabilities))) for length in lengths])
    tails = np.array([[length.tail] for length in lengths])
    at_least = np.cumsum(finishing[:, ::-1], axis=1)[:, ::-1] + tails
    more = np.hstack([at_least[:, 1:], tails])
    known = min((len(length.probabilities) for length in lengths if length.tail > _UNDECIDED), default=rounds)
    wins = [own * more[:seat].prod(axis=0) * at_least[seat + 1 :].prod(axis=0) for seat, own in enumerate(finishing)]
    return np.asarray(np.array(wins)[:, :known].sum(axis=1))


def decided_apart(lengths: Sequence[Distribution]) -> tuple[float, ...] | None:
    """The independent race, unless the tables of turns end before it does."""
    wins = independent_race(lengths)
    return tuple(wins.tolist()) if 1 - wins.sum() < _UNDECIDED else None


def flow_cost(rules: Rules, players: int) -> Cost:
    visits = players * float(rules.target) ** players
    seconds = visits * (20 + 3 * odds_of(rules.die).longest) * 1e-9
    if wipes.has_wipes(rules):
        return Cost(8 * visits * (1 + 5 * wipes.REMEMBERED / rules.target), seconds * wipes.USUAL_SWEEPS)
    return Cost(8 * visits, seconds)


def listed(strategies: Iterable[StrategyLike]) -> list[Strategy]:
    if not isinstance(strategies, Iterable):
        raise InvalidInput("Give a list of strategies.")
    return [as_strategy(strategy) for strategy in strategies]


def _seated(strategies: Sequence[StrategyLike], rules: Rules) -> list[Strategy]:
    refuse_last_turn(rules, "A match between fixed strategies")
    seated = listed(strategies)
    require_between("The number of players", len(seated), 2, MAX_PLAYERS)
    return seated


def _twins(seated: Sequence[Strategy]) -> list[int]:
    """For each seat, the first seat that plays in the same way."""
    return [seat if "seat" in strategy.reads else seated.index(strategy) for seat, strategy in enumerate(seated)]


def _tables_cost(seated: Sequence[Strategy], rules: Rules) -> Cost:
    return reduce(Cost.plus, (table_cost(seated[seat], rules, len(seated)) for seat in set(_twins(seated))))


def _tabulated(seated: Sequence[Strategy], rules: Rules, progress: Progress | None) -> tuple[TurnTable, ...]:
    players = len(seated)
    tables = {
        seat: tabulate(seated[seat], rules, players, seat, part_of(progress, seat / players, (seat + 1) / players))
        for seat in sorted(set(_twins(seated)))
    }
    return tuple(tables[seat] for seat in _twins(seated))
