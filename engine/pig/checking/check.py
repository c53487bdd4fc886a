"""Check a student's simulation against the exact answer, and name the slips that would explain a misfit."""

from __future__ import annotations

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Real
from typing import get_args

from ...budget import DEFAULT_BUDGET, Budget, Cost, Progress
from ...distribution import Distribution
from ...errors import InvalidInput, TooLarge, require_one_of
from ...frames import Frame, frame_of_rows
from ...runtime.progress import tracked
from ..core.odds import odds_of
from ..core.rules_of_thumb import HoldAt
from ..core.timing import NANOSECOND
from ..rules import STANDARD, Effect, Rules, refuse_last_turn
from .evidence import Evidence
from .misplays import MOST_FORCED_TOTALS
from .printed import read_mean
from .refusals import refuse_other_numbers, refuse_whole_games
from .slips import COUNTS_THROWS, SLIPS, Program, Statistic
from .tally import Tally

LEVEL = 0.002
"""A correct program is called wrong at most this often. It is low because a class makes many checks."""
_DEFAULT_STRATEGY = HoldAt(20)
_OTHER_THRESHOLDS = 20  # the most that are tried on each side of the assumed one
_SEARCH_SECONDS = 1.5  # fewer are tried if, by the estimate, they would take longer
_MOST_ALTERNATIVES = 3  # if more other thresholds than this fit, only the best is named
_Z_AT_LEVEL = 3.090  # a normal variable is further than this from its mean with the chance LEVEL
_Z_TO_TELL = _Z_AT_LEVEL + 1.282  # standard errors apart, for the test to catch a slip nine times in ten

# Fitted estimates: see core/timing.py.
_RESULT_SECONDS = 1e-5  # for each score and each result of a turn
_MOST_FOLLOWING_SECONDS = 4  # by then, the tables of turns have been cut short
_FORCED_TOTAL_SECONDS = 2e-4
_CELL_BYTES = 30


@dataclass(frozen=True)
class Hypothesis:
    """A program: the correct one (`slip` is None), or one with a slip.

    `same_as` lists the others that this evidence can never tell from it, with None for the correct one.
    `games_to_tell` is about how many games would tell its mean from the correct one's.
    For the slip "another_threshold", `thresholds` are those of the players in the program that fits best, and
    the figures are that program's. `alternatives` are the other thresholds that fit, if the description names them.
    """

    slip: str | None
    description: str
    mean: float
    sd: float
    p_value: float
    same_as: tuple[str | None, ...]
    games_to_tell: float
    thresholds: tuple[int, ...] = ()
    alternatives: tuple[int, ...] = ()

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
    rules: Rules
    strategies: tuple[HoldAt, ...]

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

    def frame(self) -> Frame:
        """A row for each program. 99.8% of its results lie within `margin` of its mean."""

        errors = _Z_AT_LEVEL / math.sqrt(self.games)
        rows = [(it.description, it.mean, errors * it.sd, it.p_value, it.fits) for it in (self.correct, *self.slips)]
        return frame_of_rows(rows, ["program", "exact_mean", "margin", "p_value", "fits"])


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
    rules = program.rules
    longest = odds_of(rules).longest
    results = max(*program.thresholds, rules.minimum_bank) + longest
    cells = results * min(results, rules.target)
    following = min(rules.target * results * _RESULT_SECONDS, _MOST_FOLLOWING_SECONDS)
    seconds = following + cells * longest * NANOSECOND
    if forcing := rules.die.chance(Effect.FORCE):
        forced_totals = 40 * longest / -math.log(forcing)  # until the chance is exp(-40), which is below 1e-17
        seconds += min(forced_totals, MOST_FORCED_TOTALS) * _FORCED_TOTAL_SECONDS
    return Cost(_CELL_BYTES * cells, len(program.thresholds) * seconds)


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
    p_values = {}
    for thresholds in _other_thresholds(program):
        with suppress(TooLarge):
            exact = _reports(replace(program, thresholds=thresholds), statistic)
            if evidence.is_near(exact) and (p_value := evidence.p_value(exact)) >= LEVEL:
                p_values[thresholds] = p_value
    if not p_values:
        return []
    best, *others = sorted(p_values, key=lambda thresholds: -p_values[thresholds])
    exact = _reports(replace(program, thresholds=best), statistic)
    if len(others) > _MOST_ALTERNATIVES or len(best) > 1:
        alternatives: tuple[int, ...] = ()
        named = "such as " + " against ".join(map(str, best))
    else:
        alternatives = tuple(threshold for (threshold,) in others)
        named = " or ".join(map(str, best + alternatives))
    hypothesis = Hypothesis(
        slip="another_threshold",
        description=f"holds at another threshold, {named}",
        mean=exact.mean,
        sd=exact.sd,
        p_value=p_values[best],
        same_as=(),
        games_to_tell=_games_to_tell(exact, correct),
        thresholds=best,
        alternatives=alternatives,
    )
    return [hypothesis]


def _other_thresholds(program: Program) -> list[tuple[int, ...]]:
    """Each player's is moved in turn. One player's next threshold up is left out, since that is the slip > for >=."""
    one_program = _cost(program).seconds / len(SLIPS)
    reach = min(_OTHER_THRESHOLDS, int(_SEARCH_SECONDS / one_program / (2 * len(program.thresholds))))
    lowest, highest = program.rules.lowest_hold, program.rules.target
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
    p_values = {turns: evidence.p_value_of_one_game(correct, turns) for turns in (0, 1)}
    later_turns = max(p_values, key=lambda turns: p_values[turns])
    return Hypothesis(
        slip="no_reset",
        description=SLIPS["no_reset"],
        mean=(correct.mean + later_turns * (evidence.games - 1)) / evidence.games,
        sd=correct.sd / math.sqrt(evidence.games),
        p_value=p_values[later_turns],
        same_as=(),
        games_to_tell=(_Z_TO_TELL * correct.sd / correct.mean) ** 2,
    )


def _judge(slip: str | None, exact: dict[str | None, Distribution], evidence: Evidence) -> Hypothesis:
    own, correct = exact[slip], exact[None]

    def is_alike(other: Distribution) -> bool:
        same_shape = evidence.tally is None or math.isclose(own.sd, other.sd, rel_tol=1e-10)
        return same_shape and math.isclose(own.mean, other.mean, rel_tol=1e-10)

    return Hypothesis(
        slip=slip,
        description=SLIPS[slip] if slip else "is correct",
        mean=own.mean,
        sd=own.sd,
        p_value=evidence.p_value(own),
        same_as=tuple(name for name, other in exact.items() if name != slip and is_alike(other)),
        games_to_tell=_games_to_tell(own, correct),
    )
