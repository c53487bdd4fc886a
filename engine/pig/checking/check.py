"""Check a student's simulation against the exact answer, and name the slips that would explain a misfit."""

from __future__ import annotations

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Real
from typing import TYPE_CHECKING, get_args

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...distribution import Distribution
from ...errors import InvalidInput, TooLarge, require_one_of
from ...runtime.progress import tracked
from ..core.odds import odds_of
from ..core.rules_of_thumb import HoldAt
from ..rules import STANDARD, Effect, Rules, refuse_last_turn
from .evidence import Evidence
from .printed import read_mean
from .refusals import refuse_other_numbers, refuse_whole_games
from .slips import COUNTS_THROWS, SLIPS, Program, Statistic
from .tally import Tally

if TYPE_CHECKING:
    import pandas as pd

LEVEL = 0.002
"""A correct program is called wrong at most this often. It is low because a class makes many checks."""
_DEFAULT_STRATEGY = HoldAt(20)
_OTHER_THRESHOLDS = 20  # the most that are tried on each side of the assumed one
_SEARCH_SECONDS = 1.5  # fewer are tried if, by the estimate, they would take longer
_Z_AT_LEVEL = 3.090
_Z_TO_TELL = _Z_AT_LEVEL + 1.282  # standard errors apart, for the test to catch a slip nine times in ten


@dataclass(frozen=True)
class Hypothesis:
    """A program: the correct one (`slip` is None), or one with a slip.

    `same_as` lists the others that this evidence can never tell from it, with None for the correct one.
    `games_to_tell` is about how many games would tell its mean from the correct one's.
    For the slip "another_threshold", `thresholds` are those of the players in the program that fits best.
    """

    slip: str | None
    description: str
    mean: float
    sd: float
    p_value: float
    same_as: tuple[str | None, ...]
    games_to_tell: float
    thresholds: tuple[int, ...] = ()

    @property
    def fits(self) -> bool:
        return self.p_value >= LEVEL


@dataclass(frozen=True)
class Check:
    """The reported mean lies from `low` to `high`. `slips` are in order of how well they fit.

    It assumed so many `games`, played under these `rules` by the players in `strategies`.
    """

    correct: Hypothesis
    slips: tuple[Hypothesis, ...]
    low: float
    high: float
    games: int
    rules: Rules = STANDARD
    strategies: tuple[HoldAt, ...] = (_DEFAULT_STRATEGY,)

    @property
    def fits(self) -> bool:
        return self.correct.fits

    @property
    def explanations(self) -> tuple[Hypothesis, ...]:
        """The slips that would explain a misfit."""
        return () if self.fits else tuple(slip for slip in self.slips if slip.fits)

    @property
    def not_ruled_out(self) -> tuple[Hypothesis, ...]:
        """The slips that fit as well as the correct program does, and that more games or digits would expose."""
        return tuple(slip for slip in self.slips if self.fits and slip.fits and None not in slip.same_as)

    @property
    def invisible(self) -> tuple[Hypothesis, ...]:
        """The slips that do not change this statistic at all."""
        return tuple(slip for slip in self.slips if None in slip.same_as)

    def frame(self) -> pd.DataFrame:
        """A row for each program. 99.8% of its results lie within `margin` of its mean."""
        import pandas as pd

        errors = _Z_AT_LEVEL / math.sqrt(self.games)
        rows = [(it.description, it.mean, errors * it.sd, it.p_value, it.fits) for it in (self.correct, *self.slips)]
        return pd.DataFrame(rows, columns=["program", "exact_mean", "margin", "p_value", "fits"])


def check(
    reported: str | float | Iterable[float] | Tally,
    rules: Rules = STANDARD,
    *,
    games: int | None = None,
    statistic: Statistic = "turns",
    strategy: HoldAt = _DEFAULT_STRATEGY,
    opponent: HoldAt | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Check:
    """Test a reported mean over so many `games`, or a list with each game's result.

    Give a mean as text to keep its trailing zeros. It may have its label, as in "Mean turns: 12.64". A win rate is
    the first player's, against `opponent`, who by default plays the same strategy.

    >>> [slip.description for slip in check("13.32", games=1_000_000).explanations]
    ['keeps rolling past the target']
    """
    require_one_of("The statistic", statistic, get_args(Statistic))
    players = [strategy, opponent or strategy] if statistic == "win_rate" else [strategy]
    if not all(_is_a_threshold(player) and player.stop_at_target == strategy.stop_at_target for player in players):
        raise InvalidInput("The check is for HoldAt strategies, which must agree on stopping at the target.")
    if statistic == "win_rate":
        refuse_last_turn(rules, "The check of a win rate")
    evidence = _evidence(reported, games, statistic)

    program = Program(rules, tuple(player.threshold for player in players), strategy.stop_at_target)
    budget.require("This check", _cost(program), lambda: "Lower the threshold.")
    exact: dict[str | None, Distribution] = {None: _reports(program, statistic)}
    fits = evidence.p_value(exact[None]) >= LEVEL
    untried = ("no_reset", *COUNTS_THROWS) if fits else ("no_reset",)  # throws are slow to count, and far from turns
    for slip in tracked([slip for slip in SLIPS if slip not in untried], progress):
        if (slipped := replace(program, slip=slip)).is_possible(statistic):
            with suppress(TooLarge):  # a program that never finishes reported nothing
                exact[slip] = _reports(slipped, statistic)
    correct, *slips = (_judge(slip, exact, evidence) for slip in exact)
    if statistic == "turns" and evidence.games > 1:
        slips.append(_without_reset(exact[None], evidence))
    if not fits:
        slips += _at_another_threshold(program, statistic, evidence, exact[None])
        is_explained = any(slip.fits for slip in slips)
        if statistic == "turn_score":
            refuse_whole_games(program, evidence, is_explained=is_explained)
        if statistic == "turns" and not is_explained:
            refuse_other_numbers(exact[None], evidence)
    slips.sort(key=lambda slip: -slip.p_value)
    return Check(correct, tuple(slips), evidence.low, evidence.high, evidence.games, rules, tuple(players))


def _cost(program: Program) -> Cost:
    """A turn is tabulated for each distinct threshold near the target. Then each program's games are followed."""
    rules, longest = program.rules, odds_of(program.rules).longest
    results = max(*program.thresholds, rules.minimum_bank) + longest
    cells = results * min(results, rules.target)
    forcing = rules.die.chance(Effect.FORCE)
    forced_totals = 40 * longest / -math.log(forcing) if forcing else 0  # until the chance is below 1e-17
    seconds = min(rules.target * results * 1e-5, 4) + cells * longest * 1e-9 + min(forced_totals, 20_000) * 2e-4
    return Cost(30 * cells, len(program.thresholds) * seconds)


@lru_cache(maxsize=150)
def _reports(program: Program, statistic: Statistic) -> Distribution:
    """A class checks many results under the same rules."""
    return program.reports(statistic)


def _is_a_threshold(player: object) -> bool:
    """A subclass with a rule of its own is not one, and the slips would not be its slips."""
    return isinstance(player, HoldAt) and type(player).chance_of_rolling is HoldAt.chance_of_rolling


def _evidence(reported: str | float | Iterable[float] | Tally, games: int | None, statistic: Statistic) -> Evidence:
    is_rate = statistic == "win_rate"
    if isinstance(reported, Tally):
        return Evidence.from_tally(reported)
    if not isinstance(reported, str | Real):
        return Evidence.from_results(reported, is_rate=is_rate)  # type: ignore[arg-type]
    mean = read_mean(str(reported), statistic)
    games = mean.games if games is None else games
    if games is None:
        raise InvalidInput("Say how many games the mean is from.")
    return Evidence.from_mean(mean.digits, games, is_rate=is_rate)


def _at_another_threshold(
    program: Program, statistic: Statistic, evidence: Evidence, correct: Distribution
) -> list[Hypothesis]:
    """The correct program that fits best at another threshold, if any does. If few fit, its description names all."""
    fitting = {}
    for thresholds in _other_thresholds(program):
        with suppress(TooLarge):
            exact = _reports(replace(program, thresholds=thresholds), statistic)
            if evidence.is_near(exact) and (p_value := evidence.p_value(exact)) >= LEVEL:
                fitting[thresholds] = (p_value, exact)
    if not fitting:
        return []
    best, *others = sorted(fitting, key=lambda thresholds: -fitting[thresholds][0])
    p_value, exact = fitting[best]
    if len(others) > 3 or len(best) > 1:
        named = "such as " + " against ".join(map(str, best))
    else:
        named = " or ".join(str(thresholds[0]) for thresholds in (best, *others))
    description = f"holds at another threshold, {named}"
    games = _games_to_tell(exact, correct)
    return [Hypothesis("another_threshold", description, exact.mean, exact.sd, p_value, (), games, best)]


def _other_thresholds(program: Program) -> list[tuple[int, ...]]:
    """Each player's is moved in turn. One player's next threshold up is left out, since that is the slip > for >=."""
    one_program = _cost(program).seconds / len(SLIPS)
    reach = min(_OTHER_THRESHOLDS, int(_SEARCH_SECONDS / one_program / (2 * len(program.thresholds))))
    lowest, highest = max(program.rules.minimum_bank, 1), program.rules.target
    others = []
    for seat, own in enumerate(program.thresholds):
        for threshold in range(max(own - reach, lowest), min(own + reach, highest) + 1):
            if threshold != own and (threshold != own + 1 or len(program.thresholds) > 1):
                others.append((*program.thresholds[:seat], threshold, *program.thresholds[seat + 1 :]))
    return others


def _games_to_tell(own: Distribution, correct: Distribution) -> float:
    if math.isclose(own.mean, correct.mean, rel_tol=1e-10):
        return math.inf
    return (_Z_TO_TELL * max(own.sd, correct.sd) / (own.mean - correct.mean)) ** 2


def _without_reset(correct: Distribution, evidence: Evidence) -> Hypothesis:
    """Only the first game is played. Each later one is over at once, or after one turn if the loop tests at its end."""
    p_values = [evidence.p_value_of_one_game(correct, later) for later in (0, 1)]
    p_value = max(p_values)
    mean = (correct.mean + p_values.index(p_value) * (evidence.games - 1)) / evidence.games
    sd = correct.sd / math.sqrt(evidence.games)
    return Hypothesis(
        "no_reset", SLIPS["no_reset"], mean, sd, p_value, (), (_Z_TO_TELL * correct.sd / correct.mean) ** 2
    )


def _judge(slip: str | None, exact: dict[str | None, Distribution], evidence: Evidence) -> Hypothesis:
    own, correct = exact[slip], exact[None]

    def is_alike(other: Distribution) -> bool:
        same_shape = evidence.tally is None or math.isclose(own.sd, other.sd, rel_tol=1e-10)
        return same_shape and math.isclose(own.mean, other.mean, rel_tol=1e-10)

    games = _games_to_tell(own, correct)
    same_as = tuple(name for name, other in exact.items() if name != slip and is_alike(other))
    return Hypothesis(
        slip, SLIPS[slip] if slip else "is correct", own.mean, own.sd, evidence.p_value(own), same_as, games
    )
