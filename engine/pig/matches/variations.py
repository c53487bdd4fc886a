"""Games that differ in one thing, for a sweep."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ...errors import InvalidInput, quoted, require_between, require_one_of
from ..rules import MAX_PLAYERS, MAX_POINTS, Die, Effect, Outcome, Rules

VARIES = ("target", "sides", "bust", "minimum_bank", "head_start", "players")

OnRefusal = Callable[[Any, Exception], object]
"""Is told the name of a game that is left out, and the reason."""


@dataclass(frozen=True)
class Setup:
    """Rules, how many play by them, and the points that everyone but the first player starts with."""

    rules: Rules
    players: int = 2
    head_start: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.rules, Rules):
            raise InvalidInput(f"A sweep is over Rules, such as Rules(50), not {quoted(self.rules)}.")
        require_between("The number of players", self.players, 2, MAX_PLAYERS)
        require_between("The head start", self.head_start, 0, self.rules.target - 1)


def variations(
    rules: Rules, vary: str, values: Iterable[int], *, on_refusal: OnRefusal | None = None
) -> dict[int, Setup]:
    """The rules with one thing set to each of the `values`. `vary` is one of `VARIES`.

    "sides" gives a fair die with the same bust faces. "bust" is the percentage of throws that bust.
    Given `on_refusal`, a value that makes no game is left out, unless they all would be.

    >>> variations(Rules(), "bust", [50])[50].rules.die.chance(Effect.BUST)
    0.5
    """
    require_one_of("What varies", vary, VARIES)
    setups = {}
    refusals = {}
    for value in values:
        try:
            setups[value] = _varied(rules, vary, value)
        except InvalidInput as refusal:
            refusals[value] = refusal
    pass_on(refusals, on_refusal if setups else None)
    return setups


def pass_on(refusals: Mapping[Any, Exception], on_refusal: OnRefusal | None) -> None:
    """Report each game that was refused. With nobody to report to, raise the first refusal."""
    for name, refusal in refusals.items():
        if on_refusal is None:
            raise refusal
        on_refusal(name, refusal)


def _varied(rules: Rules, vary: str, value: int) -> Setup:
    match vary:
        case "target":
            return Setup(replace(rules, target=value))
        case "sides":
            return Setup(replace(rules, die=_with_sides(rules.die, value)))
        case "bust":
            return Setup(replace(rules, die=_with_busts(rules.die, value)))
        case "minimum_bank":
            return Setup(replace(rules, minimum_bank=value))
        case "head_start":
            return Setup(rules, head_start=value)
        case _:
            return Setup(rules, players=value)


def _with_sides(die: Die, sides: int) -> Die:
    """Faces keep what they do, and new ones add their pips. So the die must be one whose faces can be told."""
    sides = require_between("The number of sides", sides, 2, MAX_POINTS)
    faces = _faces_of(die)
    if faces is None:
        raise InvalidInput("Only a single fair die has sides to vary. Vary something else, or choose such a die.")
    by_points = {outcome.points: outcome for outcome in die.adding}
    outcomes = []
    for face in range(1, sides + 1):
        if face > faces:
            outcomes.append(Outcome(1, face))
        elif face in by_points:
            outcomes.append(replace(by_points[face], weight=1))
        else:
            outcomes.append(replace(die.failing[0], weight=1))
    return Die(outcomes)


def _faces_of(die: Die) -> int | None:
    """How many faces it has, if it is one fair die whose faces either add their pips or all fail in the same way."""
    points = [outcome.points for outcome in die.adding]
    chances = {Fraction(outcome.weight) for outcome in die.adding}
    if len(chances) != 1 or len(set(points)) < len(points) or 0 in points or len(die.failing) > 1:
        return None
    faces = 1 / chances.pop()
    if faces.denominator > 1 or not max(points) <= faces <= MAX_POINTS:
        return None
    return int(faces)


def _with_busts(die: Die, percent: int) -> Die:
    """The outcomes that bust or halve share this chance, and the rest keep their proportions."""
    chance = Fraction(require_between("The percentage of busts", percent, 0, 99), 100)
    busts = [outcome for outcome in die.outcomes if outcome.effect in (Effect.BUST, Effect.HALVE)]
    others = [outcome for outcome in die.outcomes if outcome not in busts]
    return Die([*_scaled(busts or [Outcome(1, 0, Effect.BUST)], chance), *_scaled(others, 1 - chance)])


def _scaled(outcomes: list[Outcome], chance: Fraction) -> list[Outcome]:
    total = sum(outcome.weight for outcome in outcomes)
    return [replace(outcome, weight=outcome.weight * chance / total) for outcome in outcomes]
