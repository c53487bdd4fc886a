"""The link parameters that several Pig pages share. Those of a single view are declared in its own file."""

import numpy as np

from engine import pig
from ui.state.parameters import AnyOf, Flag, OneOf, Whole

from .dice import MAX_SIDES, DieChoice, NamedDie

# The rules, which follow the visitor from one Pig page to the next. SIDES and BUST count only for plain Pig's die.
DIE = DieChoice("die", NamedDie.from_preset("pig"), follows=True)
TARGET = Whole("target", 100, low=1, high=pig.MAX_TARGET, follows=True)
SIDES = Whole("sides", 6, low=2, high=MAX_SIDES, follows=True)
BUST = AnyOf("bust", ["1"], options={str(face): str(face) for face in range(1, MAX_SIDES + 1)}, follows=True)
LAST_TURN = Flag("last_turn", False, follows=True)
MINIMUM_BANK = Whole("minimum_bank", 0, low=0, high=pig.MAX_TARGET, follows=True)
SAFE_FIRST_THROW = Flag("safe_first_throw", False, follows=True)

RULES = (DIE, TARGET, SIDES, BUST, LAST_TURN, MINIMUM_BANK, SAFE_FIRST_THROW)

# Each page has its own value of these.
THRESHOLD = Whole("threshold", 20, low=1, high=pig.MAX_TARGET)
FINISH = OneOf("finish", "stop", options={"stop": "Hold on reaching it", "roll-on": "Always roll to the threshold"})
TURNS = Whole("turns", 10, low=1, high=100)
FRACTIONS = Flag("fractions", False)

# Play's, which the line of rules reads too.
MODE = OneOf("mode", "computer", options={"computer": "Computer", "solo": "Solo", "real": "Real dice"})


def target_for(die: NamedDie) -> Whole:
    """TARGET, whose default is the preset's own."""
    return TARGET.but(default=die.usual_target)


def bust_for(sides: int) -> AnyOf:
    """BUST, among the faces of a die with so many sides."""
    return BUST.but(options={face: face for face in BUST.options if int(face) <= sides})


def threshold_for(rules: pig.Rules) -> Whole:
    """THRESHOLD, up to the target. In a short game, its default is the total at which a throw stops paying."""
    usual = THRESHOLD.default
    if rules.target < usual:
        gains = pig.throw_gains(rules, np.arange(usual))
        usual = int(np.count_nonzero(gains > 0))
    usual = max(usual, rules.minimum_bank, 1)
    return THRESHOLD.but(default=min(usual, rules.target), high=rules.target)
