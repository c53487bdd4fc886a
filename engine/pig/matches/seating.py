"""Fixed strategies against each other."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...distribution import Distribution
from ...errors import InvalidInput, TooLarge, require_between
from ...estimate import Estimate
from ...numerics.arrays import Floats
from ...numerics.streams import require_seed
from ...runtime.progress import part_of
from ...runtime.threads import run_chunks, spans
from ..core.odds import pass_seconds
from ..core.solution import Scores, checked_scores
from ..core.strategies import KeepPace, Planner, StrategyLike, as_strategy
from ..core.tabulation import ENTRY_BYTES, TurnTable, tables_cost, tabulate, usual_turn, watched
from ..rules import MAX_PLAYERS, STANDARD, Rules, refuse_last_turn
from ..solo.length import game_length, length_cost, longest_table, turns_to_end
from ..solo.simulation import MAX_GAMES
from .lineup import Lineup, flow_cost, line_up, play_games, winning_chances

if TYPE_CHECKING:
    import pandas as pd

_UNDECIDED = 1e-13  # the most that may be left when the distributions of turns run out
_TURN_SECONDS = 3e-8


@dataclass(frozen=True, eq=False, repr=False)
class Match:
    """Strategies in their seats, each reduced to its table of turns."""

    rules: Rules
    _tables: tuple[TurnTable, ...] = field(repr=False)
    _watched: tuple[int, ...] = field(repr=False)
    _states_fit: bool = field(repr=False)

    def __repr__(self) -> str:
        return f"<A match of {len(self._tables)} players to {self.rules.target:,}>"

    def chances(self, scores: Scores | None = None, *, progress: Progress | None = None) -> tuple[float, ...]:
        """Each seat's exact chance of winning. `scores` are by seat, and the first seat is on move."""
        start = checked_scores(scores, len(self._tables), self.rules.target - 1)
        if max(self._watched) == 1:
            lengths = [game_length(table, score) for table, score in zip(self._tables, start, strict=True)]
            if wins_apart := decided_apart(lengths):
                return wins_apart
            if not self._states_fit:
                raise TooLarge("These strategies take too many turns to finish. Hold sooner, or lower the target.")
        return winning_chances(line_up(self._tables, self._watched, self.rules.target), self.rules, start, progress)

    def frame(self) -> pd.DataFrame:
        """Each seat's chance at the start of the game."""
        import pandas as pd

        return pd.DataFrame({"seat": range(len(self._tables)), "win_probability": self.chances()})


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
    tables = _tables_cost(seated, rules)
    by_states = tables.plus(states_cost(seated, rules, len(seated)))
    cost = by_states if max(watching) > 1 else reduce(Cost.plus, (length_cost(each, rules) for each in seated), tables)
    states_fit = budget.fits(by_states)
    if max(watching) == 1 and states_fit and all(outlasts_its_table(each, rules) for each in seated):
        cost = Cost(by_states.memory, min(cost.seconds + by_states.seconds, max(budget.seconds, cost.seconds)))
    job = f"An exact match of {len(seated)} players to {rules.target:,}"
    budget.require(job, cost, lambda: "Simulate it, or use strategies that ignore their opponents.")
    return Match(rules, _tabulated(seated, rules, progress), watching, states_fit)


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
    lineup = lineup_of(seated, rules, part_of(progress, 0, 0.3))

    trial, turns = 20, 1_000  # double the turns until they are enough for a few games
    while play_games(lineup, start, seed, 0, trial, turns).sum() < trial:
        if (turns := 2 * turns) > 10_000_000:
            raise TooLarge("These games are too long to simulate. Hold sooner, or lower the target.")
    turn_seconds = _TURN_SECONDS + 3e-10 * len(lineup.table.points) / len(lineup.table.busts)
    budget.require(job, Cost(tables.memory, games * turns / trial * turn_seconds), lambda: "Use fewer games.")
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


def outlasts_its_table(strategy: Planner, rules: Rules) -> bool:
    """Whether its games may be too long for `game_length`, so that a match must go through every set of scores."""
    return turns_to_end(strategy, rules) > longest_table(strategy, rules) / 2


def states_cost(strategies: Sequence[Planner], rules: Rules, players: int) -> Cost:
    """The cost of one match of so many of these strategies, through every set of scores."""
    return flow_cost(rules, players, float(np.mean([usual_turn(each, rules, players).entries for each in strategies])))


def optimal_table_cost(rules: Rules) -> Cost:
    """The cost of the table of two-player optimal play, which can be known before that is solved."""
    entries, situations = usual_turn(KeepPace(), rules, 2).entries, rules.target**2
    seconds = situations * (2 * pass_seconds(rules, rules.target) + entries * 1e-8)
    return Cost(situations * (entries * ENTRY_BYTES + 72) + 8e6 * min(rules.target / 60, 1) ** 3, seconds)


def lineup_of(strategies: Sequence[Planner], rules: Rules, progress: Progress | None = None) -> Lineup:
    """The strategies in their seats, ready for `flow` or `play_games`."""
    watching = [watched(strategy, len(strategies)) for strategy in strategies]
    return line_up(_tabulated(strategies, rules, progress), watching, rules.target)


def listed(strategies: Iterable[StrategyLike]) -> list[Planner]:
    if not isinstance(strategies, Iterable):
        raise InvalidInput("Give a list of strategies.")
    given = list(strategies)
    players = {id(strategy): as_strategy(strategy) for strategy in given}  # one strategy in two seats stays one
    return [players[id(strategy)] for strategy in given]


def _seated(strategies: Sequence[StrategyLike], rules: Rules) -> list[Planner]:
    refuse_last_turn(rules, "A match between fixed strategies")
    seated = listed(strategies)
    require_between("The number of players", len(seated), 2, MAX_PLAYERS)
    return seated


def _twins(seated: Sequence[Planner]) -> list[int]:
    """For each seat, the first seat that plays in the same way."""
    return [seat if "seat" in strategy.reads else seated.index(strategy) for seat, strategy in enumerate(seated)]


def _tables_cost(seated: Sequence[Planner], rules: Rules) -> Cost:
    return tables_cost([seated[seat] for seat in set(_twins(seated))], rules, len(seated))


def _tabulated(seated: Sequence[Planner], rules: Rules, progress: Progress | None) -> tuple[TurnTable, ...]:
    players = len(seated)
    tables = {
        seat: tabulate(seated[seat], rules, players, seat, part_of(progress, seat / players, (seat + 1) / players))
        for seat in sorted(set(_twins(seated)))
    }
    return tuple(tables[seat] for seat in _twins(seated))
