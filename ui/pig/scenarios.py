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
from ui.state.parameters import Parsed, Whole

from . import dice, rules_in_links
from .parameters import RULES

_FACES_NAMED = 4
_WITHOUT_A_NUMBER = ("pace", "fewest")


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
    "turn": Kind("best turn of {throws}", "pig.solve_turn(rules, {n})", pig.solve_turn),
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


def _read_scores(text: str) -> tuple[int, ...]:
    scores = [parse_whole(part) for part in text.split(",") if part]
    for score in scores:
        require_between("A score", score, 0, 2 * pig.MAX_TARGET)
    return tuple(scores[: pig.MAX_PLAYERS])


def _write_scores(scores: tuple[int, ...]) -> str:
    return ",".join(map(str, scores))


# What a scenario's text may hold besides the rules.
_AGAINST = Parsed[tuple[int, ...]]("against", (), read=_read_scores, write=_write_scores)
_SEAT = Whole("seat", 0, low=0, high=1)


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
        play, *rest = text.strip().lower().split(".")
        kind, _, digits = play.partition("-")
        require_one_of("A kept strategy", kind, kinds)
        number = 0
        if digits:
            number = require_between("A kept strategy's number", parse_whole(digits), 1, pig.MAX_TARGET)
        elif kind not in _WITHOUT_A_NUMBER:
            raise InvalidInput(f"{quoted(kind)} needs a number, as in hold-20.")

        settings = {}
        for part in rest:
            name, _, value = part.partition("-")
            require_one_of("A kept setting", name, [each.name for each in (*RULES, _AGAINST, _SEAT)])
            settings[name] = value
        seat = require_between("The seat", _SEAT.read_from(settings), _SEAT.low, _SEAT.high)
        return cls(rules_in_links.read(settings), kind, number, _AGAINST.read_from(settings), seat)

    def __str__(self) -> str:
        play = f"{self.kind}-{self.number}" if self.number else self.kind
        settings = rules_in_links.written(self.rules) | _AGAINST.entry(self.opponents) | _SEAT.entry(self.seat)
        parts = [f"{name}-{value}" for name, value in settings.items() if value is not None]
        return ".".join([play, *parts])

    @property
    def threshold(self) -> int | None:
        return self.number if self.kind in ("hold", "past") else None

    @property
    def python(self) -> str:
        """Its strategy, as an expression that may use `rules`."""
        return KINDS[self.kind].python.format(n=self.number)

    @property
    def strategy_words(self) -> str:
        throws = words.count(self.number, "throw")
        turns = words.count(self.number, "turn")
        return KINDS[self.kind].words.format(n=f"{self.number:,}", throws=throws, turns=turns)

    def holding_at(self, threshold: int) -> pig.HoldAt:
        """The strategy with this threshold, which treats the target as this scenario's does."""
        return pig.HoldAt(threshold, stop_at_target=self.kind == "hold")


def strategy(scenario: Scenario, *, budget: Budget, progress: Progress) -> pig.Strategy:
    rules, kind, number = scenario.rules, scenario.kind, scenario.number
    if solve := KINDS[kind].solve:
        return solve(rules, number, budget=budget, progress=progress)
    if kind == "fewest":
        return pig.solve_solitaire(rules, budget=budget, progress=progress)
    if scenario.threshold:
        return scenario.holding_at(number)
    if kind == "pace":
        return pig.KeepPace()
    return pig.HoldAfter(number)


def named(scenarios: Sequence[Scenario]) -> dict[str, Scenario]:
    """Name each by what sets it apart from the others.

    >>> list(named([Scenario(pig.Rules(), "hold", 20), Scenario(pig.Rules(100, pig.Die.fair(8)), "hold", 25)]))
    ['d6, hold at 20', 'd8, hold at 25']
    """
    differing = [aspect for aspect in _side_by_side(scenarios) if len(set(aspect)) > 1]
    names: dict[str, Scenario] = {}
    for place, scenario in enumerate(scenarios):
        name = _phrase([aspect[place] for aspect in differing]) or scenario.strategy_words
        if name in names:
            name += f" ({place + 1})"
        names[name] = scenario
    return names


def in_common(scenarios: Collection[Scenario]) -> str:
    """The settings that they all share, as a line for a chart."""
    return _phrase([aspect[0] for aspect in _side_by_side(scenarios) if len(set(aspect)) == 1])


def exactness(scenarios: Collection[Scenario]) -> str:
    is_rough = [scenario.kind == "approximate" for scenario in scenarios]
    if all(is_rough):
        return "Approximate"
    if any(is_rough):
        return "Exact, unless named approximate"
    return "Exact"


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
            faces = dice.faces_of(rules.die)
            die = _busts(faces.busts) if faces else "one fair die"
        case "bust":
            die = _apart_from_its_busts(rules.die)
    return _phrase([die, target, minimum, *twists])


def twists_note(rules: pig.Rules) -> str:
    """What a method, which is written for plain Pig, must add for these rules."""
    if not rules.has_twists:
        return ""
    return (
        "\nThat is the method without twists. With them, holding is a choice only where the rules allow it, "
        "a safe first throw shares its chance among the outcomes that add, and a halving banks half the turn total.\n"
    )


def _phrase(parts: Sequence[str]) -> str:
    return ", ".join(part for part in parts if part)


def _side_by_side(scenarios: Collection[Scenario]) -> list[tuple[str, ...]]:
    """For each aspect, such as the die or the target, every scenario's words for it."""
    return list(zip(*map(_aspects, scenarios), strict=True))


def _aspects(scenario: Scenario) -> list[str]:
    """The words for each thing in which scenarios can differ. They are empty for a twist that is off."""
    die, target, *twists = _rules_aspects(scenario.rules)
    if scenario.kind in ("points", "turn"):  # those aims have no target
        target = ""
    against = f"against {words.listing(scenario.opponents)}" if scenario.opponents else ""
    seat = "second seat" if scenario.seat else ""
    return [die, target, *twists, scenario.strategy_words, against, seat]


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
    preset = dice.preset_of(die)
    if preset and preset != "pig":
        return pig.PRESETS[preset].name
    faces = dice.faces_of(die)
    if faces is None:
        failing = sum(outcome.weight for outcome in die.failing)
        return f"own outcomes ({words.percent(float(failing), 1)} fail)"
    sides, busts = faces
    return f"d{sides}" if busts == [1] else f"d{sides} ({_busts(busts)})"


def _busts(faces: Sequence[int]) -> str:
    if not faces:
        return "no bust"
    if len(faces) > _FACES_NAMED:
        return words.count(len(faces), "bust face")
    return f"bust on {words.listing(faces)}"


def _apart_from_its_busts(die: pig.Die) -> str:
    if dice.preset_of(die) or dice.faces_of(die):
        return f"otherwise as {die_name(die)}"
    return "own outcomes"
