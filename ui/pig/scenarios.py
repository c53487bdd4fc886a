"""A scenario is a set of rules and a way to play by them. Here it is written in a link, named, and put into Python."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from engine import InvalidInput, pig
from engine.budget import Budget, Progress
from engine.errors import quoted, require_between, require_one_of
from engine.reading.text import parse_whole
from ui import words
from ui.pig.parameters import PIG_RULES

from . import rules_in_links


class Kind(NamedTuple):
    """A kind of strategy. In its `words` and its `python`, {n} is the scenario's number."""

    words: str
    python: str
    solve: Callable[..., pig.Strategy] | None = None  # given the rules and that number, a budget and a progress bar


KINDS = {
    "hold": Kind("hold at {n}", "pig.HoldAt({n})"),
    "past": Kind("hold at {n}, past the target", "pig.HoldAt({n}, stop_at_target=False)"),
    "throws": Kind("hold after {throws}", "pig.HoldAfter({n})"),
    "pace": Kind("keep pace and end race", "pig.KeepPace()"),
    "fewest": Kind("fewest turns", "pig.solve_solitaire(rules)"),
    "deadline": Kind("target within {turns}", "pig.solve_deadline(rules, {n})", pig.solve_deadline),
    "points": Kind("most points in {turns}", "pig.solve_fixed_turns(rules, {n})", pig.solve_fixed_turns),
    "race": Kind("optimal for {n} players", "pig.solve_race(rules, {n})", pig.solve_race),
    "approximate": Kind("approximate for {n} players", "pig.approximate_race(rules, {n})", pig.approximate_race),
    "limit": Kind("{turns} left", "pig.solve_horizon(rules, {n})", pig.solve_horizon),
    "leader": Kind(
        "{turns} left, the leader wins",
        'pig.solve_horizon(rules, {n}, unfinished="leader")',
        partial(pig.solve_horizon, unfinished="leader"),
    ),
}


@dataclass(frozen=True)
class Scenario:
    rules: pig.Rules
    kind: str
    number: int = 0  # of points, throws, turns or players
    opponents: tuple[int, ...] = ()  # their scores
    seat: int = 0

    def __post_init__(self) -> None:
        """A threshold below the minimum to bank plays exactly as that minimum does, and is named for it."""
        if self.threshold:
            object.__setattr__(self, "number", max(self.number, self.rules.minimum_bank))

    @classmethod
    def holding(cls, rules: pig.Rules, strategy: pig.HoldAt) -> "Scenario":
        return cls(rules, "hold" if strategy.stop_at_target else "past", strategy.threshold)

    @classmethod
    def parse(cls, text: str, kinds: Collection[str]) -> "Scenario":
        """The reverse of `str`.

        >>> kept = Scenario.parse("hold-25.sides-8.target-50", KINDS)
        >>> kept.rules == pig.Rules(50, pig.Die.fair(8)), kept.number, str(kept)
        (True, 25, 'hold-25.sides-8.target-50')
        """
        (kind, _, number), *rest = (part.partition("-") for part in text.strip().lower().split("."))
        settings = {name: value for name, _, value in rest}
        require_one_of("A kept strategy", kind, kinds)
        for name in settings:
            require_one_of("A kept setting", name, (*PIG_RULES, "against", "seat"))
        if not number and kind not in ("pace", "fewest"):
            raise InvalidInput(f"{quoted(kind)} needs a number, as in hold-20.")
        scores = [parse_whole(score) for score in settings.get("against", "").split(",") if score]
        opponents = tuple(require_between("A score", score, 0, 2 * pig.MAX_TARGET) for score in scores)
        seat = require_between("The seat", parse_whole(settings.get("seat", "0")), 0, 1)
        count = require_between("A kept strategy's number", parse_whole(number), 1, pig.MAX_TARGET) if number else 0
        return cls(rules_in_links.read(settings), kind, count, opponents[: pig.MAX_PLAYERS], seat)

    def __str__(self) -> str:
        settings = rules_in_links.written(self.rules)
        settings |= {"against": ",".join(map(str, self.opponents)) or None, "seat": "1" if self.seat else None}
        parts = [f"{name}-{value}" for name, value in settings.items() if value is not None]
        return ".".join([f"{self.kind}-{self.number}" if self.number else self.kind, *parts])

    @property
    def threshold(self) -> int | None:
        return self.number if self.kind in ("hold", "past") else None

    @property
    def python(self) -> str:
        """Its strategy, as an expression that may use `rules`."""
        return KINDS[self.kind].python.format(n=self.number)

    @property
    def strategy_words(self) -> str:
        counts = {noun + "s": words.count(self.number, noun) for noun in ("throw", "turn")}
        return KINDS[self.kind].words.format(n=f"{self.number:,}", **counts)


def strategy(scenario: Scenario, *, budget: Budget, progress: Progress) -> pig.Strategy:
    rules, kind, number = scenario.rules, scenario.kind, scenario.number
    if solve := KINDS[kind].solve:
        return solve(rules, number, budget=budget, progress=progress)
    if kind == "fewest":
        return pig.solve_solitaire(rules, budget=budget, progress=progress)
    if scenario.threshold:
        return pig.HoldAt(number, stop_at_target=kind == "hold")
    return pig.KeepPace() if kind == "pace" else pig.HoldAfter(number)


def named(scenarios: Sequence[Scenario]) -> dict[str, Scenario]:
    """Name each by what sets it apart from the others.

    >>> list(named([Scenario(pig.Rules(), "hold", 20), Scenario(pig.Rules(100, pig.Die.fair(8)), "hold", 25)]))
    ['d6, hold at 20', 'd8, hold at 25']
    """
    differing = [column for column in zip(*map(_aspects, scenarios), strict=True) if len(set(column)) > 1]
    names: dict[str, Scenario] = {}
    for place, scenario in enumerate(scenarios):
        name = ", ".join(filter(None, (column[place] for column in differing))) or scenario.strategy_words
        names[f"{name} ({place + 1})" if name in names else name] = scenario
    return names


def in_common(scenarios: Collection[Scenario]) -> str:
    """The settings that they all share, as a line for a chart."""
    columns = zip(*map(_aspects, scenarios), strict=True)
    return ", ".join(column[0] for column in columns if len(set(column)) == 1 and column[0])


def exactness(scenarios: Collection[Scenario]) -> str:
    rough = [scenario.kind == "approximate" for scenario in scenarios]
    return "Approximate" if all(rough) else "Exact, unless named approximate" if any(rough) else "Exact"


def described(rules: pig.Rules, *, apart_from: str | None = None) -> str:
    """The rules, perhaps apart from one that is ignored or varied. That is named as in `pig.variations`.

    >>> rules = pig.Rules(50, pig.Die.fair(8, bust=[1, 8]), minimum_bank=10)
    >>> described(rules)
    'd8 (bust on 1 and 8), to 50, bank at least 10'
    >>> described(rules, apart_from="sides")
    'bust on 1 and 8, to 50, bank at least 10'
    """
    die, target, minimum, *twists = _rules_aspects(rules)
    match apart_from:
        case "target":
            target = ""
        case "minimum_bank":
            minimum = ""
        case "sides":
            faces = rules_in_links.faces_of(rules.die)
            die = _busts(faces[1]) if faces else "one fair die"
        case "bust":
            die = _apart_from_its_busts(rules.die)
    return ", ".join(filter(None, [die, target, minimum, *twists]))


def twists_note(rules: pig.Rules) -> str:
    """What a method, which is written for plain Pig, must add for these rules."""
    return (
        "\nThat is the method without twists. With them, holding is a choice only where the rules allow it, "
        "a safe first throw shares its chance among the outcomes that add, and a halving banks half the turn total.\n"
    ) * rules.has_twists


def _aspects(scenario: Scenario) -> list[str]:
    """The words for each thing in which scenarios can differ. They are empty for a twist that is off."""
    is_endless = scenario.kind == "points"
    die, target, *twists = _rules_aspects(scenario.rules)
    against = f"against {words.listing(scenario.opponents)}" if scenario.opponents else ""
    return [die, "" if is_endless else target, *twists, scenario.strategy_words, against, "second seat" * scenario.seat]


def _rules_aspects(rules: pig.Rules) -> list[str]:
    return [
        die_name(rules.die),
        f"to {rules.target:,}",
        f"bank at least {rules.minimum_bank:,}" if rules.minimum_bank else "",
        "safe first throw" if rules.safe_first_throw else "",
        "a last turn" if rules.last_turn else "",
    ]


def die_name(die: pig.Die) -> str:
    """A table of outcomes may stand for several dice, or for none, so only a fair die is called one."""
    slug, faces = rules_in_links.preset_of(die), rules_in_links.faces_of(die)
    if slug and slug != "pig":
        return pig.PRESETS[slug].name
    if faces is None:
        failing = sum(outcome.weight for outcome in die.outcomes if not outcome.effect.adds)
        return f"own outcomes ({words.percent(float(failing), 1)} fail)"
    sides, busts = faces
    return f"d{sides}" if busts == [1] else f"d{sides} ({_busts(busts)})"


def _busts(faces: Sequence[int]) -> str:
    if not faces:
        return "no bust"
    return f"bust on {words.listing(faces)}" if len(faces) <= 4 else words.count(len(faces), "bust face")


def _apart_from_its_busts(die: pig.Die) -> str:
    if rules_in_links.preset_of(die) or rules_in_links.faces_of(die):
        return f"otherwise as {die_name(die)}"
    return "own outcomes"
