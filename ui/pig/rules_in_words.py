"""The rules in force as one line, for somebody who has never heard of Pig."""

from functools import lru_cache

from engine import pig
from ui import words

from . import dice

_FACES_NAMED = 4
_EFFECTS = {
    pig.Effect.BUST: "loses the turn's points",
    pig.Effect.HALVE: "ends the turn on half its points",
    pig.Effect.WIPE: "wipes your score",
    pig.Effect.FORCE: "forces another throw",
}


@lru_cache(maxsize=64)
def line(rules: pig.Rules) -> str:
    """
    >>> line(pig.Rules())
    "Pig: roll a die as often as you dare, or hold to bank the turn's points. A 1 loses them. Play to 100."
    >>> line(pig.Rules(50, pig.Die.fair(8, bust=[1, 8]), minimum_bank=10))[:58]
    'Pig: roll a die of 8 sides as often as you dare, or hold t'
    """
    ending = ", with a last turn to answer" if rules.last_turn else ""
    return f"{_turn(rules.die)}{_twists(rules)} Play to {rules.target:,}{ending}."


@lru_cache(maxsize=64)
def for_points(rules: pig.Rules, *, is_skunk: bool) -> str:
    """The line for a game that is played for points. SKUNK is one, with the dice of Two-Dice Pig.

    >>> for_points(pig.Rules(), is_skunk=False)[-35:]
    'A 1 loses them. There is no target.'
    """
    return f"{_turn(rules.die, 'SKUNK' if is_skunk else '')}{_twists(rules)} There is no target."


def _twists(rules: pig.Rules) -> str:
    """Each sentence comes after a space."""
    sentences = ""
    if rules.safe_first_throw:
        sentences += " The first throw is safe."
    if rules.minimum_bank:
        sentences += f" Nobody may bank less than {rules.minimum_bank:,}."
    return sentences


def _turn(die: pig.Die, other_name: str = "") -> str:
    name, faces = dice.preset_of(die), dice.faces_of(die)
    if faces and name != "piglet":  # whose die of two sides is a coin
        thrown = "a die" if faces.sides == 6 else f"a die of {faces.sides} sides"
        return f"Pig: roll {thrown} as often as you dare, or hold to bank the turn's points. {_busts(faces.busts)}"
    if name:
        preset = pig.PRESETS[name]
        how_to_throw, what_follows, *_ = preset.description.removesuffix(".").split(". ")
        game = other_name or preset.name
        return f"{game}: {how_to_throw.lower()} as often as you dare, or hold to bank. {what_follows}."
    return f"Your own Pig: roll as often as you dare, or hold to bank the turn's points. {_effects(die)}"


def _busts(faces: list[int]) -> str:
    if not faces:
        return "No face loses them."
    if len(faces) > _FACES_NAMED:
        return f"Any of {len(faces)} faces loses them."
    is_said_with_a_vowel = str(faces[0]).startswith("8") or faces[0] in (11, 18)
    return f"{'An' if is_said_with_a_vowel else 'A'} {words.listing(faces, 'or')} loses them."


def _effects(die: pig.Die) -> str:
    clauses = [
        f"{does} ({words.percent(die.chance(effect), 1)})" for effect, does in _EFFECTS.items() if die.chance(effect)
    ]
    if not clauses:
        return "No throw loses them."
    return f"Sometimes a throw {words.listing(clauses, 'or')}."
