"""What a game designer asks of one set of rules, and of many."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, is_dataclass, replace
from dataclasses import fields as fields_of
from itertools import islice
from typing import Any

from ..budget import DEFAULT_BUDGET, Budget, Progress
from ..errors import REFUSALS, InvalidInput, quoted, require_between, require_one_of
from ..frames import Frame, frame_of_rows
from ..runtime.progress import part_of
from ..solver.meter import Meter
from .at_random import played_at_random
from .explored import explore
from .most_points import solve_turn
from .race import race_of, solve_race
from .rules import Rules, require_rules
from .solitaire import solve_solitaire

MAX_VALUES = 10_000


@dataclass(frozen=True)
class Summary:
    """The most points in a turn, the fewest turns, the first player's chance, the fair head start, and `skill`."""

    turn_score: float
    optimal_turns: float
    first_player: float
    head_start: int
    skill: float


SUMMARY_FIELDS = tuple(field.name for field in fields_of(Summary))


def skill(rules: Rules, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None) -> float:
    """The chance that the best reply beats a player who picks every move at random, as the mean of both seats."""
    require_rules(rules)
    first, second = (explore(turn, budget, progress) for turn in rules.turns)
    random_second = explore(played_at_random(second, budget), budget)
    if first is second and rules.ending != "equal_turns":  # then one race has both seats
        race = race_of(rules, [first, random_second], budget, progress)
        return (race.chances()[0] + race.chances(seat=1)[1]) / 2

    random_first = random_second if first is second else explore(played_at_random(first, budget), budget)
    going_first = race_of(rules, [first, random_second], budget, part_of(progress, 0, 0.5)).chances()[0]
    going_second = race_of(rules, [random_first, second], budget, part_of(progress, 0.5, 1)).chances()[1]
    return (going_first + going_second) / 2


def summarise(rules: Rules, *, budget: Budget = DEFAULT_BUDGET, progress: Progress | None = None) -> Summary:
    """The headline figures of one set of rules."""
    return Summary(**_figures(rules, SUMMARY_FIELDS, budget, progress))


def sweep(
    rules: Rules,
    field: str,
    values: Iterable[Any],
    *,
    fields: Iterable[str] | None = None,
    on_refusal: Callable[[Any, Exception], object] | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: Progress | None = None,
) -> Frame:
    """A row for each of the `values` of a `field`, with the `fields` of `summarise`.

    The field is "target", "ending", or one of the turn's dataclass. A `second_turn` stays as it is. Given `on_refusal`,
    a value that cannot be solved is reported to it and left out, unless they all would be.
    """
    require_rules(rules)
    require_one_of("The field to sweep", field, ("target", "ending", *_names(rules.turn)))
    wanted = SUMMARY_FIELDS if fields is None else (fields,) if isinstance(fields, str) else tuple(fields)
    for name in wanted:
        require_one_of("A field", name, SUMMARY_FIELDS)
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InvalidInput(f"Give a list of values to sweep, not {quoted(values)}.")
    values = list(islice(values, MAX_VALUES + 1))
    require_between("The number of values to sweep", len(values), 1, MAX_VALUES)

    meter = Meter(budget, None)
    rows = []
    refusals = []
    for done, value in enumerate(values):
        meter.check(f"The first {done:,} values fit." if done else "Try fewer values.")
        stage = part_of(progress, done / len(values), (done + 1) / len(values))
        try:
            rows.append((value, *_figures(_with(rules, field, value), wanted, budget, stage).values()))
        except REFUSALS as refusal:
            if on_refusal is None:
                raise
            refusals.append((value, refusal))
    if not rows:
        raise refusals[0][1]
    if on_refusal:
        for value, error in refusals:
            on_refusal(value, error)
    if progress:
        progress(1.0)
    return frame_of_rows(rows, ["value", *dict.fromkeys(wanted)]).set_index("value").rename_axis(field)


def _figures(rules: Rules, wanted: Sequence[str], budget: Budget, progress: Progress | None) -> dict[str, Any]:
    """The race comes first, as it is the likeliest to be refused."""
    found: dict[str, Any] = {}
    if "first_player" in wanted or "head_start" in wanted:
        race = solve_race(rules, budget=budget, progress=part_of(progress, 0, 0.4))
        found["first_player"] = race.chances()[0]
        found["head_start"] = race.fair_head_start()
    if "skill" in wanted:
        found["skill"] = skill(rules, budget=budget, progress=part_of(progress, 0.4, 0.8))
    if "optimal_turns" in wanted:
        solitaire = solve_solitaire(rules, budget=budget, progress=part_of(progress, 0.8, 0.9))
        found["optimal_turns"] = solitaire.expected_turns
    if "turn_score" in wanted:
        found["turn_score"] = solve_turn(rules, budget=budget).expected_score
    if progress:
        progress(1.0)
    return {name: found[name] for name in wanted}


def _names(turn: object) -> list[str]:
    return [field.name for field in fields_of(turn) if field.init] if is_dataclass(turn) else []


def _with(rules: Rules, field: str, value: Any) -> Rules:
    if field in ("target", "ending"):
        return replace(rules, **{field: value})
    turn: Any = rules.turn
    try:
        return replace(rules, turn=replace(turn, **{field: value}))
    except (ValueError, TypeError, ArithmeticError) as error:
        raise InvalidInput(f"The turn does not take {quoted(value)} for {field}: {error}") from error
