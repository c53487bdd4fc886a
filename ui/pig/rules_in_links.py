"""Pig's rules as the parameters of a link, and back."""

from collections.abc import Callable, Mapping
from typing import Any

from engine import pig
from engine.errors import require_between
from ui.state import parameters, undo
from ui.state.parameters import Parameter
from ui.state.visit import Address

from .dice import NamedDie, faces_of
from .parameters import BUST, DIE, LAST_TURN, MINIMUM_BANK, RULES, SAFE_FIRST_THROW, SIDES, TARGET, bust_for, target_for

_ValueOf = Callable[[Parameter[Any]], Any]
"""Finds a parameter's value: in the page's own link, or in another address."""


def in_force() -> pig.Rules:
    """The rules in the page's link. A button acts on these, since they may have changed since it was drawn."""
    return _rules(lambda parameter: parameter.get())


def read(address: Mapping[str, str | None]) -> pig.Rules:
    """The rules in another address. A value that cannot be used is refused."""
    given = {name: text for name, text in address.items() if text is not None}
    return _rules(lambda parameter: parameter.read_from(given))


def written(rules: pig.Rules) -> dict[str, str | None]:
    """The shortest way to write these rules. None stands for a parameter that the link leaves out.

    >>> {name: text for name, text in written(pig.Rules(55, pig.Die.fair(8))).items() if text}
    {'sides': '8', 'target': '55'}
    """
    address = _shortest(rules)
    left_out = {each.name: None for each in RULES if each.name not in address}
    return {**address, **left_out}


def rewritten(rules: pig.Rules) -> Address:
    """These rules for the page's link. If it has their die already, that stays as the link spells it."""
    if rules.die != in_force().die:
        return _shortest(rules)
    return parameters.saved([DIE, SIDES, BUST]) | _target_and_twists(rules, DIE.get())


def with_die(die: NamedDie) -> Address:
    """The link's rules with another die. A target that the visitor gave stays, and otherwise it is the die's own."""
    address = parameters.saved(each for each in RULES if each is not DIE)
    if TARGET.text == TARGET.written(die.usual_target):
        del address[TARGET.name]
    return DIE.entry(die) | address


def adopt(rules: pig.Rules) -> None:
    """Make these the rules of every Pig page."""
    parameters.restore(RULES, rewritten(rules))


def replace(address: Address) -> None:
    """Take up the rules in this address, in a way that the Undo of House Rules can take back."""
    undo.checkpoint(*RULES)
    parameters.restore(RULES, address)


def _rules(value_of: _ValueOf) -> pig.Rules:
    named: NamedDie = value_of(DIE)
    die = named.die
    if named.preset == "pig":
        sides = require_between("The number of sides", value_of(SIDES), SIDES.low, SIDES.high)
        die = pig.Die.fair(sides, bust=map(int, value_of(bust_for(sides))))
    return pig.Rules(
        value_of(target_for(named)),
        die,
        last_turn=value_of(LAST_TURN),
        minimum_bank=value_of(MINIMUM_BANK),
        safe_first_throw=value_of(SAFE_FIRST_THROW),
    )


def _shortest(rules: pig.Rules) -> Address:
    named = NamedDie.of(rules.die)
    faces = faces_of(rules.die)
    if named.preset or faces is None:
        address = DIE.entry(named)
    else:
        address = SIDES.entry(faces.sides) | BUST.entry([str(face) for face in faces.busts])
    return address | _target_and_twists(rules, named)


def _target_and_twists(rules: pig.Rules, die: NamedDie) -> Address:
    return {
        **target_for(die).entry(rules.target),
        **LAST_TURN.entry(rules.last_turn),
        **MINIMUM_BANK.entry(rules.minimum_bank),
        **SAFE_FIRST_THROW.entry(rules.safe_first_throw),
    }
