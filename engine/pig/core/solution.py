"""What all solutions share. Each stores values for anchors only, and works out a turn again when asked about it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import numpy as np

from ...budget import DEFAULT_BUDGET, Budget, Cost
from ...errors import InvalidInput, require_between
from ...numerics.arrays import Floats, Ints, read_only, runs_of
from ...runtime.threads import spans
from ..rules import Rules
from .plans import Plans
from .stakes import Stakes, decide
from .strategies import Planner, Position
from .timing import pass_seconds

if TYPE_CHECKING:
    import pandas as pd

Scores = int | Sequence[int]
MAX_TURN_TOTAL = 20_000
_CELLS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Move:
    """An action, what the solution's aim is worth after it, and the `cost`: how much worse that is than the best."""

    action: Literal["roll", "hold"]
    value: float
    cost: float = field(default=0.0, compare=False)


class Solution(Planner):
    """Optimal play for some aim. `scores` has the mover's first; for one player, a bare number will do.

    `forced` says that the last throw forces another. A subclass says what each ending of a turn is worth, in `_stakes`.
    """

    rules: Rules

    def advise(
        self, scores: Scores, turn_total: int, *, turns_left: int | None = None, seat: int = 0, forced: bool = False
    ) -> tuple[Move, ...]:
        """Rolling and holding, best first. Where the rules forbid holding, there is only rolling."""
        turn, total = self._checked(scores, seat), require_total(turn_total)
        rolls, *worths = (table[0, total] for table in self._choices(turn, total + 1, turns_left, seat))
        rolled, held = self._worth(np.array(worths), turn[0, 0], turns_left).tolist()
        if not self.rules.may_hold(total, forced):
            return (Move("roll", rolled),)
        if rolls:
            return Move("roll", rolled), Move("hold", held, abs(rolled - held))
        return Move("hold", held), Move("roll", rolled, abs(rolled - held))

    def plan(self, scores: Scores, *, turns_left: int | None = None, seat: int = 0) -> Floats:
        """The chance of rolling at each turn total from 0. The last entry is 0, as all later ones would be."""
        plans = self._best_plans(self._checked(scores, seat), turns_left, seat)
        return read_only(self._as_played(plans, max(int(plans.rooms[0]), self.rules.minimum_bank) + 1).ravel())

    def roll_probability(
        self, scores: Scores, turn_total: int, *, turns_left: int | None = None, seat: int = 0, forced: bool = False
    ) -> float:
        """1 or 0, except where an equilibrium randomises."""
        plan = self.plan(scores, turns_left=turns_left, seat=seat)
        return max(float(plan[min(require_total(turn_total), len(plan) - 1)]), float(forced))

    def should_roll(
        self, scores: Scores, turn_total: int, *, turns_left: int | None = None, seat: int = 0, forced: bool = False
    ) -> bool:
        """Whether to roll. A tie holds; where an equilibrium randomises, this is the likelier move."""
        return self.roll_probability(scores, turn_total, turns_left=turns_left, seat=seat, forced=forced) > 0.5

    def hold_at(self, scores: Scores, turn_total: int = 0, *, turns_left: int | None = None, seat: int = 0) -> int:
        """The total to aim for: the first, from `turn_total` on, at which the solution holds."""
        plan, total = self.plan(scores, turns_left=turns_left, seat=seat), require_total(turn_total)
        return total + int(np.argmax(plan[total:] <= 0.5)) if total < len(plan) else total

    def pockets(self, scores: Scores, *, turns_left: int | None = None, seat: int = 0) -> tuple[tuple[int, int], ...]:
        """The runs of totals beyond `hold_at` at which it rolls again, each as (first, last)."""
        return runs_of(self.plan(scores, turns_left=turns_left, seat=seat) > 0.5)[1:]

    def roll_map(
        self, opponents: Sequence[int] = (), *, every: int = 1, turns_left: int | None = None, seat: int = 0
    ) -> Floats:
        """[score, turn total]: the chance of rolling against the given opponents' scores, for `every` nth score."""
        scores, width = self._scores_against(opponents, every, seat), self._width()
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
        scores, width, totals = self._scores_against(opponents, every, seat), self._width() + 1, []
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
    ) -> pd.DataFrame:
        """A row for each position short of the target, against the given `opponents`' scores or else against all.

        After the scores and the `turn_total` come the `move`, its `roll_probability`, and the values of `roll` and
        `hold`. The value of holding is missing where the rules forbid it.
        """
        import pandas as pd

        others, width, frames = self._size() - 1, self._width(), []
        rows = float(self.rules.target) ** (others if opponents is None else 0) * self._scores_on_map() * width / 2
        cost = Cost(rows * (70 + 16 * others), rows * 3e-7)
        budget.require("The whole policy", cost, lambda: "Give the opponents' scores, or lower the target.")
        names = ["score", "opponent"] if others == 1 else ["score", *(f"opponent_{n + 1}" for n in range(others))]
        for against in np.ndindex((self.rules.target,) * others) if opponents is None else [opponents]:
            scores = self._scores_against(against, 1, seat)
            plans = self._best_plans(scores, turns_left, seat)
            turn, total = np.nonzero(np.arange(width) < np.maximum(plans.rooms, self.rules.minimum_bank)[:, None])
            _, rolled, held = (table[turn, total] for table in self._choices(scores, width, turns_left, seat))
            rolled, held = self._worth(np.array([rolled, held]), scores[turn, 0], turns_left)
            chance = self._as_played(plans, width)[turn, total]
            columns = dict(zip(names, scores[turn].T, strict=True)) | {
                "turn_total": total,
                "move": pd.Categorical.from_codes((chance > 0.5).astype(int), pd.Index(["hold", "roll"])),
                "roll_probability": chance,
                "roll": rolled,
                "hold": np.where(total < max(self.rules.minimum_bank, 1), np.nan, held),
            }
            frames.append(pd.DataFrame(columns))
        return pd.concat(frames).sort_values([*names, "turn_total"], ignore_index=True)

    def chance_of_rolling(self, position: Position, rules: Rules) -> float:
        scores, seat = self._seen(rules, np.array([position.scores]))[0].tolist(), self._seat(position.seat)
        plans = self._best_plans(self._checked(scores, seat), position.turns_left, seat)
        return (
            float(plans.rolls[0, position.turn_total]) if require_total(position.turn_total) < plans.rooms[0] else 0.0
        )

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
        return max(self.reach(self.rules), self.rules.minimum_bank)

    def _seat(self, seat: int) -> int:
        return seat if "seat" in self.reads else 0

    def _best_plans(self, scores: Ints, turns_left: int | None, seat: int) -> Plans:
        stakes = self._stakes(scores, turns_left, seat)
        return Plans(np.ones_like(stakes.rooms), stakes.rooms, decide(self.rules, stakes)[0])

    def _as_played(self, plans: Plans, width: int) -> Floats:
        return plans._replace(sure=np.maximum(plans.sure, self.rules.minimum_bank)).dense(width)

    def _choices(self, scores: Ints, width: int, turns_left: int | None, seat: int) -> tuple[Floats, Floats, Floats]:
        stakes = self._stakes(scores, turns_left, seat)
        rolls, rolled = decide(self.rules, stakes._replace(rooms=np.maximum(stakes.rooms, width)), width)
        return rolls, rolled, stakes.holding(width)

    def _scores_against(self, opponents: Sequence[int], every: int, seat: int) -> Ints:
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
        require_between("The seat", seat, 0, self._size() - 1)
        return np.array([checked_scores(scores, self._size(), self.rules.target - 1)])


def choices(solution: Solution, scores: Ints, width: int) -> tuple[Floats, Floats, Floats]:
    """[row of `scores`, total below `width`]: whether rolling is best, its worth, and the worth of holding."""
    return solution._choices(scores, width, None, 0)


def checked_scores(scores: Scores | None, players: int, highest: int) -> tuple[int, ...]:
    """One score for each player, by default 0."""
    listed = [0] * players if scores is None else list(scores) if isinstance(scores, Iterable) else [scores]
    if len(listed) != players:
        raise InvalidInput(f"Give one score for each player: {players}, not {len(listed)}.")
    return tuple(require_between("A score", score, 0, highest) for score in listed)


def require_total(turn_total: int) -> int:
    return require_between("The turn total", turn_total, 0, MAX_TURN_TOTAL)


def turns_remaining(turns_left: int | None, turns: int) -> int:
    return turns if turns_left is None else require_between("The number of turns left", turns_left, 1, turns)
