"""A strategy for the fewest turns that a person can read: a row for each situation, and a few bands of scores.

situations.py finds the rows, and cells.py what each cell would lose at one score. Here those losses are added up over
the scores, and the bands are placed where they lose the least. The card is then played exactly as it is printed.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, count, pairwise
from typing import Any, NamedTuple

import numpy as np

from ..budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ..errors import InvalidInput
from ..frames import Frame, frame_of_rows
from ..numerics.arrays import Floats
from ..runtime.progress import part_of, tracked
from .cells import Cell, cheapest, following, losses
from .explored import Explored, explore
from .graph import BANK, WIPE
from .most_points import dense_cost
from .race import RaceSolution
from .rules import Rules, require_rules
from .situations import Rows, Situation, rows_of
from .solitaire import SolitaireSolution, solitaire_cost, solve_solitaire
from .solo import Outcomes

_MOST_BANDS = 5
_MOST_STEPS = 20  # a band begins at one of so many round scores
_WORTH_A_BAND = 1e-4  # turns
_SELDOM = 1e-4  # no score counts for less, and no turn is less likely to change the score
_MOST_TRIES = 3
_GOOD_ENOUGH = 1.03  # times the fewest turns

Column = tuple[Cell, ...]


class Reply(NamedTuple):
    """The `cells` for one turn of a race, by row. To follow them in that turn has a `cost`, in chance of winning."""

    cells: dict[str, str]
    cost: float


@dataclass(frozen=True, eq=False, repr=False)
class StrategyCard:
    """A player who follows it takes `expected_turns`, where the `best` play takes its own. Both are exact.

    A game whose choices do not fit on a card has no `cells`.
    """

    best: SolitaireSolution
    rows: Rows
    starts: tuple[int, ...]  # the lowest score of each band, in units
    columns: tuple[Column, ...]
    at_each_score: tuple[Column, ...]
    expected_turns: float

    def __repr__(self) -> str:
        return f"<A card to {self.best.rules.target:,}: {self.expected_turns:.4f} turns on average>"

    @property
    def bands(self) -> list[range]:
        """The scores of each column."""
        unit = self.best.turn.unit
        return [range(unit * low, unit * stop, unit) for low, stop in pairwise([*self.starts, self.best.target])]

    @property
    def cells(self) -> dict[str, list[str]]:
        """Each row as it is printed."""
        unit = self.best.turn.unit
        printed: dict[str, list[str]] = {situation.label: [] for situation in self.rows.situations}
        for start, column in zip(self.starts, self.columns, strict=True):
            for situation, cell in zip(self.rows.situations, column, strict=True):
                printed[situation.label].append(_in_words(situation, cell, unit, self.best.target - start))
        return printed

    @property
    def instructions(self) -> str:
        situations = self.rows.situations
        if not situations:
            return "This game's choices do not fit on a card." if self.has_choices else "This game has no choices."
        can_hold = any(situation.can_hold for situation in situations)
        names_moves = any(situation.names for situation in situations)
        aim = "This card is for the fewest turns, so it takes no notice of an opponent or a last turn."
        if not can_hold:
            return f"{aim} Make the move in the cell."
        moves = " Where a cell names a move, go on with that." if names_moves else ""
        return (
            f"{aim} Go on until your turn total reaches the number in the cell, or is enough for the target, "
            f"and then bank.{moves}"
        )

    @property
    def has_choices(self) -> bool:
        return bool(self.rows.situations or len(self.rows.left_out.nodes))

    @property
    def left_to_best_play(self) -> list[str]:
        """The choices that the card does not make. Its `expected_turns` are for a player who makes them perfectly."""
        left = []
        if any(situation.leaves_the_way_open for situation in self.rows.situations):
            left.append("which way to go on, where no move is named")
        if len(self.rows.left_out.nodes):
            left.append("any choice that has no row, or where going on could lead round in circles")
        if self.rows.may_choose_past_the_target:
            left.append("any choice after you have enough for the target, but before you may bank")
        return left

    def move(self, state: Hashable, turn_total: int = 0, score: int = 0) -> Any:
        """The name of the move that a player who follows the card makes at a Choice."""
        advised = self.best.advise(state, turn_total, score)
        turn = self.best.turn
        units = self.best.in_units(score)
        if len(advised) == 1:
            return advised[0].name
        plan = following(self.rows, _column_at(units, self.starts, self.columns), self.best.solved(units).plan)
        node = turn.graph.number(state)
        option = plan.option(turn_total // turn.unit, int(turn.index.menu_of_node[node]))
        return turn.graph.moves[node][turn.index.edge_of_option[option] - turn.graph.first[node]]

    def frame(self) -> Frame:
        """Columns `situation`, `score`, `score_last` and `cell`."""
        rows = [
            (label, band[0], band[-1], cell)
            for label, cells in self.cells.items()
            for band, cell in zip(self.bands, cells, strict=True)
        ]
        return frame_of_rows(rows, ["situation", "score", "score_last", "cell"])

    def holds(self) -> Frame:
        """Columns `situation`, `score` and `hold_at`: the total on each row that is nearest to the best play."""
        unit = self.best.turn.unit
        rows = [
            (situation.label, unit * score, unit * column[place].hold_at)
            for place, situation in enumerate(self.rows.situations)
            for score, column in enumerate(self.at_each_score)
            if situation.can_hold
        ]
        return frame_of_rows(rows, ["situation", "score", "hold_at"])

    def against(self, race: RaceSolution, scores: Sequence[int] = (0, 0), seat: int = 0) -> Reply:
        """The cells on the same rows that come nearest to the best play for a win. The mover's score is first."""
        race.chances(scores, seat)  # which checks them
        if race.rules.turns[seat] != self.best.rules.turn:
            raise InvalidInput("This card is for another turn than that player's.")
        own, other = scores
        if own % race.unit or other % race.unit:
            raise InvalidInput(f"In this game a score is a multiple of {race.unit}.")
        solved = race.solved(own // race.unit, other // race.unit, seat)
        best = solved.plan
        visits = best.visits()
        reachable = race.endings[seat].uncapped.reachable(best.top + best.menus.longest)
        column = [cheapest(losses(situation, best, visits, reachable)) for situation in self.rows.situations]

        outcome = following(self.rows, column, best).outcome()
        value = solved.bust + outcome.banked @ solved.gain[:, BANK] + outcome.wipe * solved.gain[0, WIPE]
        wins_at_the_top = not race.rules.is_answered(seat) and other < race.rules.target
        cells = {}
        for situation, cell in zip(self.rows.situations, column, strict=True):
            totals = np.flatnonzero(reachable[:, best.menus.row_of_menu[situation.menus]].any(axis=1))
            never = best.top if wins_at_the_top else totals.max(initial=0) + 1
            cells[situation.label] = _in_words(situation, cell, race.unit, never)
        return Reply(cells, max(solved.value - float(value), 0.0))


def strategy_card(rules: Rules, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None) -> StrategyCard:
    """Make a small card that comes near to the fewest turns, and measure it."""
    require_rules(rules)
    turn = explore(rules.turn, budget, progress)
    rows = rows_of(rules.turn, turn)
    budget.require_room(
        f"A card for a game to {rules.target:,}",
        lambda points: _cost(turn, rows, turn.units_for(points)),
        rules.target,
        "The highest target that fits is {:,}.",
        "Try a turn with fewer states.",
    )
    best = solve_solitaire(rules, budget=budget, progress=part_of(progress, 0, 0.3))
    card = _fitted(best, rows, part_of(progress, 0.3, 1)) if rows.situations else None
    if progress:
        progress(1.0)
    if card and np.isfinite(card.expected_turns):  # or else the rows lump together Choices that are too unlike
        return card
    return StrategyCard(best, rows_of(rules.turn, turn, most_rows=0), (0,), ((),), (), best.expected_turns)


def _fitted(best: SolitaireSolution, rows: Rows, progress: Progress | None) -> StrategyCard:
    """A poor card leads to positions that the best play avoids. So the next try is charged for those as well."""
    step = _step(best.target)
    cards: list[StrategyCard] = []
    charged, at_each_score = _charges(best, rows, step, None, part_of(progress, 0, 0.4))
    for tries in range(1, _MOST_TRIES + 1):
        stage = part_of(progress, 1 - 0.6 / tries, 1 - 0.6 / (tries + 1))
        starts, columns = _bands(charged, step, best.target)
        turns = _turns_taken(best, rows, starts, columns, part_of(stage, 0, 0.5))
        cards.append(StrategyCard(best, rows, starts, columns, at_each_score, turns))
        if turns <= _GOOD_ENOUGH * best.expected_turns or tries == _MOST_TRIES:
            break
        more, _ = _charges(best, rows, step, cards[-1], part_of(stage, 0.5, 1))
        charged = [earlier + later for earlier, later in zip(charged, more, strict=True)]
    return min(cards, key=lambda card: card.expected_turns)


def _step(target: int) -> int:
    """
    >>> _step(13), _step(30), _step(100), _step(101)
    (1, 2, 5, 10)
    """
    steps: Iterator[int] = (digit * 10**zeros for zeros in count() for digit in (1, 2, 5))
    return next(step for step in steps if target <= step * _MOST_STEPS)


def _charges(
    best: SolitaireSolution, rows: Rows, step: int, player: StrategyCard | None, progress: Progress | None
) -> tuple[list[Floats], tuple[Column, ...]]:
    """For each row, the losses of a game by [score // step, hold_at, way]. And the cheapest cells at each score.

    Positions count as often as they are met by the `player` of a card, or else by the best play.
    """
    target = best.target
    reachable = best.turn.reachable(target)
    charged = [np.zeros((-(-target // step), target + 1, len(each.names) or 1)) for each in rows.situations]
    at_each_score = []
    arrivals = np.eye(1, target)[0]  # the chance that a game comes to each score, without a wipe
    for score in tracked(range(target), progress):
        plan = best.solved(score).plan
        played = following(rows, _column_at(score, player.starts, player.columns), plan) if player else plan
        outcome = played.outcome()
        turns_here = arrivals[score] / max(outcome.success + outcome.wipe, _SELDOM)
        arrivals[score + 1 :] += turns_here * outcome.banked[1 : target - score]

        visits = played.visits()
        here = [losses(situation, plan, visits, reachable) for situation in rows.situations]
        at_each_score.append(tuple(map(cheapest, here)))
        for total, lost in zip(charged, here, strict=True):
            total[score // step] += (turns_here + _SELDOM) * np.pad(lost, [(0, score), (0, 0)], mode="edge")
    return charged, tuple(at_each_score)


def _bands(charged: list[Floats], step: int, target: int) -> tuple[tuple[int, ...], tuple[Column, ...]]:
    """Try every way to cut the steps into a few bands."""
    steps = len(charged[0])
    columns = {}
    lost = {}
    for low, stop in combinations(range(steps + 1), 2):
        sums = [each[low:stop, : target - step * low + 1].sum(axis=0) for each in charged]
        columns[low, stop] = tuple(map(cheapest, sums))
        lost[low, stop] = sum(each.min() for each in sums) + _WORTH_A_BAND

    cuts = (cut for bands in range(_MOST_BANDS) for cut in combinations(range(1, steps), bands))
    edges = min(([0, *cut, steps] for cut in cuts), key=lambda edges: sum(lost[band] for band in pairwise(edges)))
    return tuple(step * low for low in edges[:-1]), tuple(columns[band] for band in pairwise(edges))


def _turns_taken(
    best: SolitaireSolution, rows: Rows, starts: Sequence[int], columns: Sequence[Column], progress: Progress | None
) -> float:
    ends = [
        following(rows, _column_at(score, starts, columns), best.solved(score).plan).outcome()
        for score in tracked(range(best.target), progress)
    ]
    with np.errstate(invalid="ignore"):  # the game may never end
        turns = Outcomes.of(ends, best.target).expected_sums(np.arange(best.target), np.ones(best.target))[0]
    return float(turns) if np.isfinite(turns) else np.inf


def _column_at(score: int, starts: Sequence[int], columns: Sequence[Column]) -> Column:
    return columns[bisect_right(starts, score) - 1]


def _in_words(situation: Situation, cell: Cell, unit: int, never: int) -> str:
    """The total `never` wins the game, or cannot be reached."""
    move = situation.names[cell.way] if situation.names else ""
    if not situation.can_hold:
        return move
    if cell.hold_at >= never:
        return move or "Go on"
    if cell.hold_at == 0:
        must_go_on = (situation.holds < 0).any()
        return f"Bank, or else {move}" if move and must_go_on else "Bank"
    total = f"{unit * cell.hold_at:,}"
    return f"{move} until {total}" if move else total


def _cost(turn: Explored, rows: Rows, target: int) -> Cost:
    """Each try at a card takes two more solves at each score, and two tables by total and option."""
    capped = turn.capped(target)
    options = sum(situation.ways.size + len(situation.holds) for situation in (*rows.situations, rows.left_out))
    ways = sum(len(situation.names) or 1 for situation in rows.situations)
    memory = target * (40 * options + 8 * len(turn.menus.chance) + 8 * (2 * _MOST_STEPS) * ways)
    at_each_score = 3 * dense_cost(capped, target // 2).seconds + 2e-8 * target * options + 2e-4 * len(rows.situations)
    seconds = _MOST_TRIES * target * at_each_score
    return solitaire_cost(turn, target).plus(Cost(memory + dense_cost(capped, target).memory, seconds))
