"""Everything that uses a strategy starts with `as_strategy`, which takes a class, a function or a table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import TypeAlias

import numpy as np

from ...errors import InvalidInput, quoted
from ...frames import Frame, is_frame
from ...numerics.arrays import Ints
from ..rules import Rules
from .odds import odds_of
from .plans import Plans
from .strategies import READ_BY_DEFAULT, READABLE, Planner, Position, Strategy
from .tables.playing import player_of
from .tables.reading import read_table
from .tables.table import Table
from .walk import Walk, walk

_PACKAGE = __name__.removesuffix("core.as_strategy")  # "engine.pig." here, and "rollorhold.pig." once installed

# Fitted estimates for a strategy that is asked about each place in a turn: see timing.py.
_WALK_SECONDS = 2e-5
_PLACE_SECONDS = 3e-6
_OUTCOME_SECONDS = 2e-7
_USUAL_THROWS = 8
_WAYS_TO_A_TOTAL = 3  # the different numbers of throws that lead to it

StrategyLike: TypeAlias = "Strategy | Table | Frame | Callable[[tuple[int, ...], int], bool]"


def as_strategy(strategy: StrategyLike) -> Planner:
    """Check a strategy, and give it `plans`. Those of a built-in class do not stand for a subclass's own rule."""
    if is_frame(strategy):
        strategy = read_table(strategy)
    if isinstance(strategy, Table):
        return player_of(strategy)
    if not isinstance(strategy, Strategy):
        if not callable(strategy) or isinstance(strategy, type):
            raise InvalidInput(
                f"{quoted(strategy)} is not a strategy. "
                "Give HoldAt(20), say, or a function of (scores, turn_total), or a table."
            )
        strategy = _Function(strategy)
    reads = frozenset(strategy.reads)
    if unknown := set(reads - READABLE):
        raise InvalidInput(f"A strategy can read {', '.join(sorted(READABLE))}, but not {quoted(unknown.pop())}.")
    if not isinstance(strategy, Planner):
        return _Asked(strategy, reads)
    if _is_built_in(strategy, "chance_of_rolling"):
        return strategy
    if _is_built_in(strategy, "reads"):  # what the parent class reads may be too little for the subclass's rule
        reads |= READ_BY_DEFAULT
    return _Asked(strategy, reads)


def ask(strategy: StrategyLike, position: Position, rules: Rules, forced: bool = False) -> float:
    """The chance that a strategy rolls in a game in progress. `forced` says that the last throw forces another.

    In a last turn, a strategy that was not solved for that rule goes for the lead.
    """
    player = as_strategy(strategy)
    own, *others = position.scores
    if not rules.may_hold(position.turn_total, forced):
        return 1.0
    is_last_turn = rules.last_turn and max(others, default=0) >= rules.target
    knows_the_rule = "seat" in player.reads and getattr(player, "rules", None) == rules
    if is_last_turn and not knows_the_rule:
        return float(own + position.turn_total <= max(others))
    return player.chance_of_rolling(position, rules)


def walk_turn(player: Planner, rules: Rules, scores: tuple[int, ...], seat: int = 0, until: int | None = None) -> Walk:
    """Walk the turn that a strategy plays from these scores."""

    def rolls(total: int, throws: int) -> float:
        return player.chance_of_rolling(Position(scores, total, throws, None, seat), rules)

    return walk(rules, rolls, counts_throws="throws" in player.reads, until=until)


def _is_built_in(strategy: Strategy, name: str) -> bool:
    """Whether this member comes from one of our own classes, and not from somebody's subclass."""
    owner = next(base for base in type(strategy).__mro__ if name in vars(base))
    return owner.__module__.startswith(_PACKAGE)


@dataclass(frozen=True)
class _Function(Strategy):
    rolls: Callable[[tuple[int, ...], int], bool]
    reads = frozenset({"scores"})

    def chance_of_rolling(self, position: Position, rules: Rules) -> float:
        return self.rolls(position.scores, position.turn_total)


@dataclass(frozen=True, eq=False)
class _Asked(Planner):
    """Somebody's own strategy, whose plans come from asking it about every position."""

    strategy: Strategy
    shown: frozenset[str]

    @property
    def reads(self) -> frozenset[str]:
        return self.shown

    def chance_of_rolling(self, position: Position, rules: Rules) -> float:
        if position.scores[0] + position.turn_total >= rules.target and self.strategy.stop_at_target:
            return 0.0
        chance = self.strategy.chance_of_rolling(self._masked(position), rules)
        if not isinstance(chance, int | float | np.bool_ | Real) or not 0 <= float(chance) <= 1:
            raise InvalidInput(
                f"A strategy must give True, False or a chance, but gave {quoted(chance)} at {position}."
            )
        return float(chance)

    def plans(self, rules: Rules, scores: Ints, seat: int) -> Plans:
        """At each total it rolls as often as the strategy does on average, over the throws that lead there."""
        plans = []
        for turn in map(tuple, scores.tolist()):
            until = rules.target - turn[0] if self.strategy.stop_at_target else None
            plans.append(walk_turn(self, rules, turn, seat, until).plan())
        rooms = np.array([len(plan) for plan in plans])
        rolls = np.zeros((len(plans), rooms.max()))
        for row, plan in zip(rolls, plans, strict=True):
            row[: len(plan)] = plan
        return Plans.by_total(rolls, rooms)

    def seconds_per_plan(self, rules: Rules) -> float:
        odds = odds_of(rules)
        places = min(rules.target / 2, _USUAL_THROWS * odds.longest)
        if "throws" in self.shown:
            places *= _WAYS_TO_A_TOTAL
        return _WALK_SECONDS + places * (_PLACE_SECONDS + _OUTCOME_SECONDS * len(odds.points))

    def _masked(self, position: Position) -> Position:
        """The position without what the strategy does not read.

        A table of turns cannot show it that. Hiding it in a game too makes the strategy play alike in both.
        """
        scores = position.scores
        if "scores" not in self.shown and len(scores) > 1:
            leader = max(scores[1:]) if "leader" in self.shown else 0
            scores = (scores[0], leader) + (0,) * (len(scores) - 2)
        throws = position.throws if "throws" in self.shown else 1
        turns_left = position.turns_left if "turns_left" in self.shown else None
        seat = position.seat if "seat" in self.shown else 0
        return Position(scores, position.turn_total, throws, turns_left, seat)
