"""Pig's rules as the parameters of a link, and back."""

from collections.abc import Mapping
from fractions import Fraction

from engine import pig
from engine.errors import require_between
from engine.pig import die_from_link, die_to_link
from engine.reading.text import parse_whole

MAX_SIDES = 100
_DIE = ("die", "sides", "bust")

Parameters = dict[str, str | None]
"""None stands for a parameter that the link leaves out."""


def written(rules: pig.Rules) -> Parameters:
    """The shortest way to write these rules.

    >>> {name: value for name, value in written(pig.Rules(55, pig.Die.fair(8))).items() if value}
    {'sides': '8', 'target': '55'}
    """
    return _written_with(_die_parameters(rules.die), rules)


def rewritten(rules: pig.Rules, current: Mapping[str, str | None]) -> Parameters:
    """Like `written`, but a die that the `current` parameters already give stays as they spell it."""
    try:
        is_same_die = _die(current) == rules.die
    except ValueError:
        is_same_die = False
    return _written_with({name: current.get(name) for name in _DIE}, rules) if is_same_die else written(rules)


def read(parameters: Mapping[str, str | None]) -> pig.Rules:
    target = parameters.get("target")
    return pig.Rules(
        parse_whole(target) if target else usual_target(parameters.get("die") or "pig"),
        _die(parameters),
        last_turn=_is_on(parameters.get("last_turn")),
        minimum_bank=parse_whole(parameters.get("minimum_bank") or "0"),
        safe_first_throw=_is_on(parameters.get("safe_first_throw")),
    )


def usual_target(slug: str) -> int:
    preset = pig.PRESETS.get(slug.strip().lower())
    return preset.rules.target if preset else 100


def preset_of(die: pig.Die) -> str | None:
    return next((slug for slug, preset in pig.PRESETS.items() if preset.rules.die == die), None)


def faces_of(die: pig.Die) -> tuple[int, list[int]] | None:
    """The sides and the bust faces, if this is a fair die that the sidebar can make.

    >>> faces_of(pig.Die.fair(8, bust=[1, 8])), faces_of(pig.PRESETS["two-dice"].rules.die)
    ((8, [1, 8]), None)
    """
    sides = Fraction(die.outcomes[-1].weight).denominator
    if not 2 <= sides <= MAX_SIDES:
        return None
    scoring = {outcome.points for outcome in die.outcomes}
    busts = [face for face in range(1, sides + 1) if face not in scoring]
    return (sides, busts) if len(busts) < sides and pig.Die.fair(sides, bust=busts) == die else None


def _is_on(text: str | None) -> bool:
    return (text or "").strip().lower() in ("1", "true", "yes")


def _written_with(die: Parameters, rules: pig.Rules) -> Parameters:
    return die | {
        "target": None if rules.target == usual_target(die["die"] or "pig") else str(rules.target),
        "last_turn": "1" if rules.last_turn else None,
        "minimum_bank": str(rules.minimum_bank) if rules.minimum_bank else None,
        "safe_first_throw": "1" if rules.safe_first_throw else None,
    }


def _die_parameters(die: pig.Die) -> Parameters:
    slug, faces, left_out = preset_of(die), faces_of(die), dict.fromkeys(_DIE)
    if slug or not faces:
        return left_out | {"die": None if slug == "pig" else slug or die_to_link(die)}
    sides, busts = faces
    return left_out | {
        "sides": None if sides == 6 else str(sides),
        "bust": None if busts == [1] else ",".join(map(str, busts)),
    }


def _die(parameters: Mapping[str, str | None]) -> pig.Die:
    if (name := (parameters.get("die") or "pig").strip().lower()) != "pig":
        return die_from_link(name)
    sides = require_between("The number of sides", parse_whole(parameters.get("sides") or "6"), 2, MAX_SIDES)
    busts = parameters.get("bust")
    faces = [1] if busts is None else [parse_whole(face) for face in busts.split(",") if face.strip()]
    return pig.Die.fair(sides, bust=faces)
