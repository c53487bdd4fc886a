"""What all solutions share. Each stores values for anchors only, and works out a turn again when asked about it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost
from ...errors import InvalidInput, require_between
from ...frames import Frame, frame_of
from ...numerics.arrays import Floats, Ints, read_only
from ...numerics.runs_of import runs_of
from ...ranking import rank
from ...runtime.threads import spans
from ..rules import Rules
from .plans import Plans
from .stakes import Stakes, decide
from .strategies import Planner, Position
from .timing import pass_seconds

Action = Literal["roll", "hold"]
Scores = int | Sequence[int]
MAX_TURN_TOTAL = 20_000
_CELLS_AT_ONCE = 200_000  # a map is worked out in parts, to limit the memory that it needs

# Fitted estimates for a row of `policy`: see timing.py.
_ROW_SECONDS = 3e-7
_ROW_BYTES = 70
_OPPONENT_BYTES = 16


@dataclass(frozen=True)
class Move:
    """An action, what the solution's aim is worth after it, and the `cost`: how much worse that is than the best."""

    action: Action
    value: float
    cost: float


class Options(NamedTuple):
    """Both moves, in several turns. Each array is indexed [turn, total], and in the units of the `Stakes`."""

    rolls: Floats  # 1 where rolling is best, and 0 where holding is
    rolled: Floats  # what rolling is worth
    held: Floats  # what holding is worth


class Solution(Planner):
    """Optimal play for some aim. `scores` has the mover's first; for one player, a bare number will do.

    `forced` says that the last throw forces another. A subclass says what each ending of a turn is worth, in `_stakes`.
    """

    rules: Rules

    def advise(
        self, scores: Scores, turn_total: int, *, turns_left: int | None = None, seat: int = 0, forced: bool = False
    ) -> tuple[Move, ...]:
        """Rolling and holding, best first. Where the rules forbid holding, there is only rolling."""
        turn = self._checked(scores, seat)
        total = require_total(turn_total)
        options = self._options(turn, total + 1, turns_left, seat)
        worths: dict[Action, float] = {}
        if self.rules.may_hold(total, forced):
            worths["hold"] = float(options.held[0, total])  # first, so that a tie holds
        worths["roll"] = float(options.rolled[0, total])

        # Rank them as the solver did, by the stakes. In the aim's own units, close moves may be rounded into a tie.
        moves = [Move(*ranked) for ranked in rank(worths)]
        values = self._worth(np.array([move.value for move in moves]), turn[0, 0], turns_left)
        return revalued(moves, values.tolist())

    def plan(self, scores: Scores, *, turns_left: int | None = None, seat: int = 0) -> Floats:
        """The chance of rolling at each turn total from 0. The last entry is 0, as all later ones would be."""
        plans = self._best_plans(self._checked(scores, seat), turns_left, seat)
        always_holds_from = max(int(plans.rooms[0]), self.rules.minimum_bank)
        return read_only(self._as_played(plans, always_holds_from + 1).ravel())

    def roll_probability(
        self, scores: Scores, turn_total: int, *, turns_left: int | None = None, seat: int = 0, forced: bool = False
    ) -> float:
        """1 or 0, except where an equilibrium randomises."""
        plan = self.plan(scores, turns_left=turns_left, seat=seat)
        total = require_total(turn_total)
        if forced:
            return 1.0
        return float(plan[total]) if total < len(plan) else 0.0

    def should_roll(
        self, scores: Scores, turn_total: int, *, turns_left: int | None = None, seat: int = 0, forced: bool = False
    ) -> bool:
        """Whether to roll. A tie holds; where an equilibrium randomises, this is the likelier move."""
        return self.roll_probability(scores, turn_total, turns_left=turns_left, seat=seat, forced=forced) > 0.5

    def hold_at(self, scores: Scores, turn_total: int = 0, *, turns_left: int | None = None, seat: int = 0) -> int:
        """The total to aim for: the first, from `turn_total` on, at which the solution holds."""
        plan = self.plan(scores, turns_left=turns_left, seat=seat)
        total = require_total(turn_total)
        if total >= len(plan):
            return total
        holds = plan[total:] <= 0.5
        return total + int(np.argmax(holds))

    def pockets(self, scores: Scores, *, turns_left: int | None = None, seat: int = 0) -> tuple[tuple[int, int], ...]:
        """The runs of totals beyond `hold_at` at which it rolls again, each as (first, last)."""
        runs = runs_of(self.plan(scores, turns_left=turns_left, seat=seat) > 0.5)
        return runs[1:]  # the first run is from 0 to `hold_at`

    def roll_map(
        self, opponents: Sequence[int] = (), *, every: int = 1, turns_left: int | None = None, seat: int = 0
    ) -> Floats:
        """[score, turn total]: the chance of rolling against the given opponents' scores, for `every` nth score."""
        scores = self._scores_against(opponents, every, seat)
        width = self._width()
        job = f"A map of {len(scores):,} scores"
        DEFAULT_BUDGET.require(job, Cost(8 * len(scores) * width, 0), lambda: "Ask for `every` tenth score, say.")
        rolls = np.empty((len(scores), width))
        for start, stop in spans(len(scores), max(_CELLS_AT_ONCE // width, 1)):
            rolls[start:stop] = self._as_played(self._best_plans(scores[start:stop], turns_left, seat), width)
        return read_only(rolls)

    def hold_map(
        self, opponents: Sequence[int] = (), *, every: int = 1, turns_left: int | None = None, seat: int = 0
    ) -> Ints:
        """`hold_at` against the given opponents' scores, for `every` nth score."""
        scores = self._scores_against(opponents, every, seat)
        width = self._width() + 1  # so that every plan has a total at which it holds
        totals = []
        for start, stop in spans(len(scores), max(_CELLS_AT_ONCE // width, 1)):
            rolls = self._as_played(self._best_plans(scores[start:stop], turns_left, seat), width)
            totals.append(np.argmax(rolls <= 0.5, axis=1))
        return read_only(np.concatenate(totals))

    def policy(
        self,
        opponents: Sequence[int] | None = None,
        *,
        turns_left: int | None = None,
        seat: int = 0,
        budget: Budget = DEFAULT_BUDGET,
    ) -> Frame:
        """A row for each position short of the target, against the given `opponents`' scores or else against all.

        After the scores and the `turn_total` come the `move`, its `roll_probability`, and the values of `roll` and
        `hold`. The value of holding is missing where the rules forbid it.
        """
        import pandas as pd

        others = self._size() - 1
        sets_of_opponents = float(self.rules.target) ** others if opponents is None else 1
        rows = sets_of_opponents * self._scores_on_map() * self._width() / 2
        cost = Cost(rows * (_ROW_BYTES + _OPPONENT_BYTES * others), rows * _ROW_SECONDS)
        budget.require("The whole policy", cost, lambda: "Give the opponents' scores, or lower the target.")

        wanted = np.ndindex((self.rules.target,) * others) if opponents is None else [opponents]
        table = pd.concat([self._policy_against(against, turns_left, seat) for against in wanted])
        return table.sort_values([*_score_columns(self._size()), "turn_total"], ignore_index=True)

    def chance_of_rolling(self, position: Position, rules: Rules) -> float:
        scores = self._seen(rules, np.array([position.scores]))[0].tolist()
        seat = self._seat(position.seat)
        plans = self._best_plans(self._checked(scores, seat), position.turns_left, seat)
        total = require_total(position.turn_total)
        return float(plans.rolls[0, total]) if total < plans.rooms[0] else 0.0

    def plans(self, rules: Rules, scores: Ints, seat: int) -> Plans:
        return self._best_plans(self._seen(rules, scores), None, self._seat(seat))

    def seconds_per_plan(self, rules: Rules) -> float:
        return 2 * pass_seconds(self.rules, rules.target)

    @abstractmethod
    def _stakes(self, scores: Ints, turns_left: int | None, seat: int) -> Stakes:
        """What the endings of the turn from each row of `scores` are worth. More is better."""

    def _worth(self, values: Floats, scores: Ints, turns_left: int | None) -> Floats:
        """Values of `_stakes` at the mover's `scores`, in the aim's own units."""
        return values

    def _size(self) -> int:
        """The number of players that it was solved for."""
        return 1

    def _scores_on_map(self) -> int:
        return self.rules.target

    def _width(self) -> int:
        """A turn total from which it holds at every score."""
        return max(self.reach(self.rules), self.rules.minimum_bank)

    def _seat(self, seat: int) -> int:
        """The seat that it plays by."""
        return seat if "seat" in self.reads else 0

    def _best_plans(self, scores: Ints, turns_left: int | None, seat: int) -> Plans:
        stakes = self._stakes(scores, turns_left, seat)
        return Plans.by_total(decide(self.rules, stakes).rolls, stakes.rooms)

    def _as_played(self, plans: Plans, width: int) -> Floats:
        """[turn, total]: the chance of rolling, which is 1 wherever the rules forbid holding."""
        return plans._replace(sure=np.maximum(plans.sure, self.rules.minimum_bank)).dense(width)

    def _options(self, scores: Ints, width: int, turns_left: int | None, seat: int) -> Options:
        """Both moves at each total below `width`, even at those where the game is won by holding."""
        stakes = self._stakes(scores, turns_left, seat)
        widened = stakes._replace(rooms=np.maximum(stakes.rooms, width))
        rolls, rolled = decide(self.rules, widened, width)
        return Options(rolls, rolled, held=stakes.holding(width))

    def _policy_against(self, opponents: Sequence[int], turns_left: int | None, seat: int) -> Frame:
        import pandas as pd

        scores = self._scores_against(opponents, 1, seat)
        width = self._width()
        plans = self._best_plans(scores, turns_left, seat)
        options = self._options(scores, width, turns_left, seat)

        always_holds_from = np.maximum(plans.rooms, self.rules.minimum_bank)
        turn, total = np.nonzero(np.arange(width) < always_holds_from[:, None])  # a pair for each row of the table
        both = np.array([options.rolled[turn, total], options.held[turn, total]])
        rolled, held = self._worth(both, scores[turn, 0], turns_left)
        chance = self._as_played(plans, width)[turn, total]
        return frame_of(
            {
                **dict(zip(_score_columns(self._size()), scores[turn].T, strict=True)),
                "turn_total": total,
                "move": pd.Categorical.from_codes(np.where(chance > 0.5, 1, 0), pd.Index(["hold", "roll"])),
                "roll_probability": chance,
                "roll": rolled,
                "hold": np.where(total < self.rules.lowest_hold, np.nan, held),
            }
        )

    def _scores_against(self, opponents: Sequence[int], every: int, seat: int) -> Ints:
        """A row of scores for `every` nth of the mover's own."""
        own = np.arange(0, self._scores_on_map(), require_between("every", every, 1, MAX_TURN_TOTAL))
        scores = np.repeat(self._checked((0, *opponents), seat), len(own), axis=0)
        scores[:, 0] = own
        return scores

    def _seen(self, rules: Rules, scores: Ints) -> Ints:
        """The scores that it plays by. At a larger table, a two-player solution plays against the leader."""
        if rules.target != self.rules.target:
            raise InvalidInput(f"This strategy was solved for a target of {self.rules.target}, not {rules.target}.")
        if self._size() == 2 and scores.shape[1] > 2:
            return np.column_stack([scores[:, 0], scores[:, 1:].max(axis=1)])
        if self._size() not in (1, scores.shape[1]):
            raise InvalidInput(f"This strategy was solved for {self._size()} players, not {scores.shape[1]}.")
        return scores[:, : self._size()]

    def _checked(self, scores: Scores | None, seat: int) -> Ints:
        """A caller's scores, as an array with one row."""
        require_between("The seat", seat, 0, self._size() - 1)
        return np.array([checked_scores(scores, self._size(), self.rules.target - 1)])


def options_of(solution: Solution, scores: Ints, width: int) -> Options:
    """Both moves, for each row of `scores` and each total below `width`."""
    return solution._options(scores, width, None, 0)


def stakes_of(solution: Solution, score: int) -> Stakes:
    """What the endings of one player's turn from this score are worth."""
    return solution._stakes(solution._checked(score, 0), None, 0)


def in_the_aims_units(solution: Solution, value: float, score: int) -> float:
    """A value in the units of `stakes_of`, as the points, turns or chance that it stands for."""
    return float(solution._worth(np.array([value]), np.array([score]), None)[0])


def revalued(moves: Sequence[Move], values: Sequence[float]) -> tuple[Move, ...]:
    """Ranked moves with their `values` in other units. Those that tied with the best still cost nothing."""
    best = values[0]
    return tuple(
        Move(move.action, value, abs(best - value) if move.cost else 0.0)
        for move, value in zip(moves, values, strict=True)
    )


def _score_columns(players: int) -> list[str]:
    if players == 2:
        return ["score", "opponent"]
    return ["score", *(f"opponent_{place}" for place in range(1, players))]


def checked_scores(scores: Scores | None, players: int, highest: int) -> tuple[int, ...]:
    """One score for each player, by default 0."""
    if scores is None:
        return (0,) * players
    listed = list(scores) if isinstance(scores, Iterable) else [scores]
    if len(listed) != players:
        raise InvalidInput(f"Give one score for each player: {players}, not {len(listed)}.")
    return tuple(require_between("A score", score, 0, highest) for score in listed)


def require_total(turn_total: int) -> int:
    return require_between("The turn total", turn_total, 0, MAX_TURN_TOTAL)


def turns_remaining(turns_left: int | None, turns: int) -> int:
    return turns if turns_left is None else require_between("The number of turns left", turns_left, 1, turns)
